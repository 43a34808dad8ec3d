"""What is typed at the table, as short events: `5 QH bet:3 9 pass shuffle pot:12`."""

import re
from collections.abc import Iterable, Iterator, Mapping

from cardodds import limits
from cardodds.acey_deucey.rules.amounts import read_money
from cardodds.acey_deucey.rules.rules_file import spelt
from cardodds.acey_deucey.tracking.seating import SETTINGS
from cardodds.cards import Card, read_cards
from cardodds.errors import ImpossibleError, LimitError, UnreadableError, items_of, quoted

PLAIN = ("pass", "low", "high", "higher", "lower", "shuffle", "ante", "me", "undo")
WITH_AMOUNT = ("bet", "pot", "bankroll")
_SHORT = {"p": "pass", "b": "bet", "u": "undo"}
_WORDS = (*PLAIN, *WITH_AMOUNT, "seen", "set")
SURE = "!"  # ends a bet or a pass that was made although the rules don't allow it
_TEXT = 20 * limits.TRACKED_EVENTS  # characters
# An action's word, and any value joined to it. What lies between actions is cards.
_ACTION = re.compile(
    rf"(?<![^\s,;])({'|'.join([*_WORDS, *_SHORT])})(?![a-z])(?:[:=] ?(\S*))?",
    re.IGNORECASE | re.ASCII,
)
# The longest name first, so that `pair sting 3` isn't taken for a `pair` of `sting`.
_NAMES = "|".join(sorted(SETTINGS, key=len, reverse=True)).replace("_", "[-_ ]")
_SET = re.compile(rf"\bset\s+({_NAMES}|[\w-]+)\s*[=:\s]\s*(no limit|\S+)", re.IGNORECASE)


def read_events(typed: str | Iterable[str], earlier: Iterable[str] = ()) -> tuple[str, ...]:
    """One event for each card or action, after those `earlier`. `undo` drops the one before it.

    >>> read_events("queen of spades, 3 bet 2.50 7 p 8 undo")
    ('QS', '3', 'bet:2.5', '7', 'pass')
    """
    events = list(earlier)
    lines = items_of(typed)
    if not all(isinstance(line, str | Card) for line in lines):
        raise UnreadableError(f"Events are text, like 5 Q bet 2, not {quoted(typed)}.", "events")
    text = "\n".join(map(str, lines))
    too_long = LimitError(
        f"The tracker holds at most {limits.TRACKED_EVENTS:,} events: start a new one.", "events"
    )
    if len(text) > _TEXT:
        raise too_long
    for line in text.lstrip("\ufeff").splitlines():
        for event in _read_line(line):
            if event != "undo":
                events.append(event)
            elif events:
                events.pop()
            else:
                raise ImpossibleError("There is nothing to undo.", "events")
    if len(events) > limits.TRACKED_EVENTS:
        raise too_long
    return tuple(events)


def _read_line(line: str) -> Iterator[str]:
    line = re.sub(r"\b(?:bet|b)\s+pot\b(?![:=])", "bet:pot", line, flags=re.IGNORECASE)
    line = _SET.sub(
        lambda found: f"set:{spelt(found[1])}={found[2].replace('no limit', 'none')}", line
    )
    line = re.sub(r"\s*(!|\banyway\b)", SURE, line, flags=re.IGNORECASE)
    cards, *actions = _ACTION.split(line)
    yield from _cards(cards)
    for word, joined, after in zip(actions[::3], actions[1::3], actions[2::3], strict=True):
        name = _SHORT.get(word.lower(), word.lower())
        if name == "set":
            yield f"set:{_read_changes((joined or '').rstrip(',;'))}"
        elif name == "pass" and joined is None and after.startswith(SURE):
            yield name + SURE
            after = after.removeprefix(SURE)
        elif name == "seen":
            seen = _cards(after if joined is None else joined.rstrip(",;"))
            if not seen:
                raise UnreadableError("seen needs cards, as in: seen 5 K.", "events")
            yield from (f"seen:{card}" for card in seen)
            after = "" if joined is None else after
        elif name in WITH_AMOUNT:
            amount = joined
            if amount is None:
                amount, after = [*after.split(None, 1), "", ""][:2]
            plain = amount.strip(",;").removesuffix(SURE)
            yield _with_amount(name, plain) + SURE * (name == "bet" and SURE in amount)
        elif joined is None:
            yield name
        else:
            raise UnreadableError(f"{name} takes no value, so not {quoted(joined)}.", "events")
        yield from _cards(after)


def _read_changes(text: str) -> str:
    changes = changes_in(text)
    if not all(changes.values()):
        raise UnreadableError("set needs a name and a value, as in: set sting 3.", "events")
    return change_text(changes)


def changes_in(text: str) -> dict[str, str]:
    """Of a `set` event, such as `players=5&sting=3`."""
    pairs = (pair.partition("=") for pair in text.split("&"))
    return {spelt(name): value.lower() for name, _, value in pairs}


def change_text(changes: Mapping[str, str]) -> str:
    return "&".join(f"{name.replace('_', '-')}={text}" for name, text in changes.items())


def _with_amount(name: str, amount: str) -> str:
    if name == "bet" and amount.lower() in ("pot", "advised", ""):
        return f"bet:{amount.lower() or 'advised'}"
    return f"{name}:{read_money(name, amount, positive=name == 'bet')}"


def _cards(text: str) -> list[str]:
    return [str(card) for card in read_cards(text, "events")]
