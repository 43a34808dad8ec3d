"""The parts of a record's lines: a hand, the play, the show, a score and the players."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import combinations, pairwise

from cardodds import limits
from cardodds.cards import Card, check_copies, read_cards
from cardodds.cribbage.exact import show
from cardodds.cribbage.play.game import HOME
from cardodds.cribbage.play.rules import SIX_CARD, Rules, Scores, ShowPoints
from cardodds.cribbage.play.scores import read_sides
from cardodds.cribbage.play.sequence import Mark, read_marks
from cardodds.cribbage.records.model import Correction, Hand
from cardodds.errors import ImpossibleError, LimitError, UnreadableError, quoted

# No player can be called by one of these. Stored games rely on that list never growing.
TAGS = ("date", "time", "event", "place", "round", "seed", "counting")
RESERVED = {
    *TAGS,
    *("players", "names", "target", "to", "title", "deal", "game", "note", "notes", "comment"),
    *("cut", "starter", "play", "pegging", "played", "crib", "box", "show", "count", "counts"),
    *("score", "result", "final", "final score"),
}
COMMENT = re.compile(r"^#|(?<= )#(?!\d)|(?<![^ ])//")  # "Deal #2" has none

_DASHES = re.compile("[\u2010-\u2015\u2212\ufe58\ufe63\uff0d]")
_THROW = re.compile(r"(.*)[(\[]([^()\[\]]*)[)\]]")
_SLASHED_THROW = re.compile("([^/]+)/([^/]+)")
_HEELS = re.compile(
    r"[-,( ]+(?:\+?2|(?:(?:\+?2|two) (?:for |to )?)?(?:his |her )?(?:heels|nibs|dealer))\)?$",
    re.IGNORECASE,
)
_SHOWN = re.compile(
    r"[ ,;/-]*(\d{1,2})(?!\d)"
    r"(?: ?\( ?(?:claimed:? ?(\d{1,2})[ ,;]*)?(?:muggins:? ?(\d{1,2}) ?)?(?<=[\d ])\))?",
    re.ASCII | re.IGNORECASE,
)
_CORRECTION = re.compile(
    r"(.*?),? after (?:(?:the )?cut|card (\d\d?)|(\d\d?) cards?)", re.IGNORECASE | re.ASCII
)
# Each way to part names, with the numbers of players that it may part.
_BETWEEN_NAMES = [
    (re.compile(between, re.IGNORECASE), players)
    for between, players in (
        *((each, (2, 3, 4)) for each in (" vs[.]? ", " (?:v[.]?|versus|against) ", ";")),
        (",? (?:and|&) |,", (3, 4)),
        *((each, (2,)) for each in (",", " (?:and|&|-) ", "/", " ")),
    )
]
_NUMBERS = {3: "three", 4: "four", 5: "five", 6: "six", 8: "eight", 12: "twelve", 16: "sixteen"}


def plain_dashes(text: str) -> str:
    return _DASHES.sub("-", text)


def plain_text(text: str) -> str:
    """One line with single spaces, free of anything that could steer a terminal."""
    if not text.isprintable():
        text = "".join(letter if letter.isprintable() else " " for letter in text)
    return " ".join(text.split())


def read_group(text: str, what: str, *sizes: int) -> tuple[Card, ...]:
    """The cards seen among some, where `?` is one never seen. A lone `?` is all of them."""
    cards = read_cards(text.replace("?", " "))
    size = len(cards) + text.count("?")
    if size not in sizes and (cards or size > 1):
        raise ImpossibleError(
            f"{what} is {sizes[0]} card{'s' * (sizes[0] > 1)}, but {quoted(text.strip())} is "
            f"{size}. Write ? for a card never seen."
        )
    check_copies(cards)
    return cards


def read_hand(text: str, rules: Rules = SIX_CARD) -> Hand:
    """
    >>> read_hand("4-?-?-? (8-9)")
    Hand(kept=(Card('4'),), thrown=(Card('8'), Card('9')))
    """
    found = _THROW.fullmatch(text) or _SLASHED_THROW.fullmatch(text)
    before, bracketed = found.groups() if found else (text, "")
    kept = read_group(before, "A keep", rules.kept, rules.dealt)
    if "?" in before and len(kept) + before.count("?") == rules.dealt:
        raise unparted(rules)
    return with_throw(kept, read_throw(bracketed, rules), rules)


def read_throw(text: str, rules: Rules) -> tuple[Card, ...]:
    return read_group(text, "A throw", rules.thrown)


def unparted(rules: Rules) -> UnreadableError:
    kept, thrown = "2-5-J-K"[: 2 * rules.kept - 1], "8-9"[: 2 * rules.thrown - 1]
    return UnreadableError(
        f"Write the {_NUMBERS[rules.kept]} cards kept, then the throw: {kept} ({thrown})."
    )


def with_throw(held: tuple[Card, ...], thrown: tuple[Card, ...], rules: Rules) -> Hand:
    """A hand from the cards kept, or from all that were dealt."""
    kept = without(held, thrown) if len(held) == rules.dealt else held
    if rules.kept < len(kept) < rules.dealt:
        raise unparted(rules)
    check_copies((*kept, *thrown))
    return Hand(kept, thrown)


def without(dealt: Sequence[Card], cards: Sequence[Card]) -> tuple[Card, ...]:
    rest = [*dealt]
    for card in cards:
        if card not in rest:
            raise ImpossibleError(
                f"The {_NUMBERS[len(dealt)]} cards dealt don't hold "
                f"{card}{' twice' * (card in dealt)}."
            )
        rest.remove(card)
    return tuple(rest)


def read_cut(text: str) -> Card | None:
    """
    >>> read_cut("J (2 for heels)")
    Card('J')
    """
    cut = next(iter(read_group(card := _HEELS.sub("", text), "The cut", 1)), None)
    if card != text and not (cut and show.heels(cut.rank)):
        raise ImpossibleError(f"The cut is 1 card, and only a jack pegs 2: not {quoted(text)}.")
    return cut


def read_play(text: str, rules: Rules) -> tuple[Mark, ...]:
    if "?" in text.rstrip("? -,"):
        raise UnreadableError("Every card laid was seen: end the play before the first ?.")
    marks = read_marks(text.rstrip("? -,.\u2026"), "file", rules)
    most = rules.players * rules.kept
    if (laid := sum(mark.card is not None for mark in marks)) > most:
        raise ImpossibleError(f"A deal's play has {_NUMBERS[most]} cards, but {laid} are given.")
    return tuple(marks)


def read_show(text: str, rules: Rules) -> tuple[ShowPoints, ...]:
    found = _SHOWN.findall(text)
    if _SHOWN.sub("", text) or len(found) > len(rules.show_order):
        hands = "pone's hand, the dealer's hand" if rules.players == 2 else "each hand in turn"
        raise UnreadableError(
            f"{quoted(text)} is not a show: write the points of {hands} "
            "and the crib, like 8, 6 (muggins 2), 4."
        )
    return tuple(
        ShowPoints(int(points), int(muggins or 0), int(claimed) if claimed else None)
        for points, claimed, muggins in found
    )


def read_correction(text: str, rules: Rules) -> Correction:
    if not (found := _CORRECTION.fullmatch(text)):
        raise UnreadableError(
            f"{quoted(text)} is not a correction: write it like 45-50 after card 3."
        )
    return Correction(int(found[2] or found[3] or 0), read_score(found[1], rules)[0])


def read_score(text: str, rules: Rules) -> tuple[Scores, int | None]:
    """The scores, which stop at the target, and the side that has the dealer's star."""
    target, numbers = rules.target, [int(number) for number in re.findall("[0-9]+", text)]
    worded = re.search("[a-np-su-z]", text.lower())
    if len(numbers) != rules.sides or max(numbers) >= 2 * HOME or worded:
        raise UnreadableError(
            f"{quoted(text)} is not a score: write it like 111*-102{'-95' * (rules.sides > 2)}, "
            "in the order that the players are named, with a star on the dealer's."
        )
    if sum(number >= target for number in numbers) > 1:
        raise ImpossibleError(f"Only one player can reach {target}.")
    # A winning score is no standing, but is written in the same way.
    form = re.sub("[0-9]+", lambda number: str(min(int(number[0]), target - 1)), text)
    return tuple(min(number, target) for number in numbers), read_sides(form, rules)[1]


def read_players(text: str) -> tuple[str, ...]:
    for between, players in _BETWEEN_NAMES:
        gaps = [found.span() for found in between.finditer(plain_dashes(text))]
        if len(gaps) + 1 in players:
            edges = pairwise([(0, 0), *gaps, (len(text), 0)])
            return read_names([text[start:end] for (_, start), (end, _) in edges])
    raise UnreadableError(
        f"{quoted(text)} is not two names, or three or four: write them like North vs South."
    )


def read_names(texts: Sequence[str]) -> tuple[str, ...]:
    names = tuple(map(read_name, texts))
    for first, second in combinations(names, 2):
        if first.casefold() == second.casefold():
            who = "Both" if len(names) == 2 else "Two"
            raise ImpossibleError(f"{who} players are called {quoted(first)}.", "name")
    return names


def name_key(name: str) -> str:
    """What two spellings of one name share, whatever their case, apostrophes and accents."""
    letters = unicodedata.normalize("NFD", plain_dashes(name).casefold())
    return re.sub("[\u0300-\u036f'`\u00b4\u02bc\u2018\u2019]", "", letters)


def read_name(text: str) -> str:
    """A name that a record can hold, and give back the same."""
    if not isinstance(text, str):
        raise UnreadableError(f"A name must be text, not {quoted(text)}.", "name")
    name = plain_text(text).strip(" ,;")
    if len(name) > limits.NAME:
        raise LimitError(f"A name may take at most {limits.NAME} characters.", "name")
    marked = re.search(r"(?i)[:*]|(?:^| )vs\.?(?: |$)|\((?:dealer|pone)\)|^(?:deal|game)\b", name)
    if not name or name.lower() in RESERVED or marked or COMMENT.search(name):
        raise UnreadableError(
            f"{quoted(name)} can't be a name: a record would read it as something else.", "name"
        )
    return name
