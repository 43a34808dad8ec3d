"""A game's title and tags. Words that could be a fact about the game are neither."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from cardodds.cribbage.records import phrases
from cardodds.cribbage.records.facts import Fact
from cardodds.cribbage.records.lines import Line
from cardodds.cribbage.records.notation import name_key
from cardodds.cribbage.records.players import VERSUS, rivals
from cardodds.errors import AmbiguousError, UnreadableError, quoted

_DAYS = r"\d\d?(?:st|nd|rd|th)?(?: ?- ?\d\d?(?:st|nd|rd|th)?)?"
_DATE = re.compile(
    rf"(?:{phrases.WEEKDAY}[.,]? (?:the )?)?(?<![-\w/.])"
    rf"(?:(?:{_DAYS}[- ]?(?:of )?{phrases.MONTH}|{phrases.MONTH} {_DAYS})"
    rf"(?:,? \d{{4}}|[- ]'?\d\d(?:\d\d)?)?"
    r"|(?:\d{4}|\d\d?)(?P<mark>[-/.])\d\d?(?P=mark)(?:\d{4}|\d\d?))(?![-/:\w]|\.\d)",
    re.IGNORECASE,
)
# Numbers that are no score: a time, "Table 4", a year, "2nd" and the standing of a match.
_HARMLESS = re.compile(
    rf"{phrases.TIME}|\b(?:{phrases.NUMBERED})[-.: ]*(?!61)(?:#?\d\d?|a)(?: of \d+)?\b"
    r"|#\d+|\b(?:19|20)\d\d(?:[-/]\d+)?\b|\d+(?:st|nd|rd|th)\b|\d games? (?:to \d|all)"
    r"|best of \d|\bat \w+'s",
    re.IGNORECASE,
)
_COULD_BE_A_FACT = re.compile(
    rf"[\d*♣♦♥♠]|\b(?:{phrases.GAME_WORDS})\b|\bfirst$|\b(?:[ajqk][cdhs]?\b\W*){{2}}"
    r"|\b[ajqkt]{4,6}\b|\b[ajqk][cdhs]?$|\b(?:aces?|jacks|queens|kings|fives|tens)\b(?! [a-z])"
    r"|(?:\b(?:my|his|her|their|your|first|the|has|had|to)|'s) (?:crib|box)\b(?! \w)"
    r"|\b(?:crib|box) ?(?::|to\b)",
    re.IGNORECASE,
)


@dataclass
class Heading:
    names: Sequence[str]
    titles: list[str] = field(default_factory=list)
    tags: list[tuple[str, str]] = field(default_factory=list)
    lines: dict[str, int] = field(default_factory=dict)
    date: tuple[str, Line] | None = None  # one among other words, with its line

    def take_tag(self, key: str, value: str, line: Line) -> None:
        key = key.capitalize()
        if key == "Date" and dict(self.tags).get(key, value) != value and not line.stored:
            raise AmbiguousError("This game has two dates: write each below its 'Game' line.")
        self.tags.append((key, value))
        self.lines[key] = line.number

    def take_words(self, fact: Fact, may_be_tag: bool) -> None:
        words = fact.value
        if found := _DATE.search(words):
            self.date, words = self.date or (found[0], fact.line), words.replace(found[0], ",")
        if self._could_be_a_fact(words):
            raise not_understood(fact, "Title: for a title")
        key, value = fact.line.parts
        if may_be_tag and key and fact.value.startswith(f"{key}:") and not key[-1].isdigit():
            self.take_tag(key, value, fact.line)
        else:
            self.titles.append(fact.value)

    def finish(self, date_before: str | None) -> None:
        if "Date" not in self.lines and self.date:
            self.take_tag("Date", *self.date)
        elif "Date" not in self.lines and date_before:
            self.tags.append(("Date", date_before))

    def _could_be_a_fact(self, words: str) -> bool:
        pair = rivals(words, self.names)
        rest = _HARMLESS.sub(",", VERSUS.sub(",", words) if pair else words)
        for name in self.names:
            mention = rf"(?<!\w){re.escape(name_key(name))}s?(?!\w)"
            if not pair and re.search(mention, name_key(rest)):
                return True
            rest = re.sub(rf"(?i)(?<!\w){re.escape(name)}(?!\w)", "player", rest)
        return bool(_COULD_BE_A_FACT.search(rest))


def not_understood(fact: Fact, otherwise: str) -> UnreadableError:
    text = fact.line.text
    if re.search(r"\d\*|\*\d", text):
        return UnreadableError(
            f"{quoted(text)} has a score: start its deal like 'Deal 3: 111*-102'."
        )
    if phrases.fits(phrases.LIKE_CARDS, fact.value):
        return UnreadableError("Say what these cards are, like 'North: 2-5-J-K (8-9)'.")
    return UnreadableError(
        f"{quoted(text)} is not part of a deal as written: start it with a player's name and four "
        f"cards, with Players, Target, Score, Dealer, Cut, Play, Crib or Show, or with {otherwise}."
    )
