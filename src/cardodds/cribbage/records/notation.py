"""The parts of a record's lines: a hand, the play, the show, a score and the players."""

import re
import unicodedata
from collections.abc import Sequence

from cardodds import limits
from cardodds.cards import Card, check_copies, read_cards
from cardodds.cribbage.exact import show
from cardodds.cribbage.play.game import HOME
from cardodds.cribbage.play.rules import Scores, ShowPoints
from cardodds.cribbage.play.scores import read_standing
from cardodds.cribbage.play.sequence import Mark, read_marks
from cardodds.cribbage.records.model import Hand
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
    r"[ ,;/-]*(\d{1,2})(?!\d)(?: ?\( ?(muggins|claimed):? ?(\d{1,2}) ?\))?",
    re.ASCII | re.IGNORECASE,
)
_BETWEEN_NAMES = [
    re.compile(between, re.IGNORECASE)
    for between in (" vs[.]? ", " (?:v[.]?|versus|against) ", ";", ",", " (?:and|&|-) ", "/", " ")
]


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


def read_hand(text: str) -> Hand:
    """
    >>> read_hand("4-?-?-? (8-9)")
    Hand(kept=(Card('4'),), thrown=(Card('8'), Card('9')))
    """
    found = _THROW.fullmatch(text) or _SLASHED_THROW.fullmatch(text)
    before, bracketed = found.groups() if found else (text, "")
    kept = read_group(before, "A keep", 4, 6)
    if "?" in before and len(kept) + before.count("?") == 6:
        raise UnreadableError("Write the four cards kept, then the throw: 2-5-J-K (8-9).")
    return with_throw(kept, read_throw(bracketed))


def read_throw(text: str) -> tuple[Card, ...]:
    return read_group(text, "A throw", 2)


def with_throw(held: tuple[Card, ...], thrown: tuple[Card, ...]) -> Hand:
    """A hand from the four cards kept, or from the six dealt."""
    kept = without(held, thrown) if len(held) == 6 else held
    if len(kept) == 5:
        raise UnreadableError("Write the four cards kept, then the throw: 2-5-J-K (8-9).")
    check_copies((*kept, *thrown))
    return Hand(kept, thrown)


def without(dealt: Sequence[Card], cards: Sequence[Card]) -> tuple[Card, ...]:
    rest = [*dealt]
    for card in cards:
        if card not in rest:
            raise ImpossibleError(
                f"The six cards dealt don't hold {card}{' twice' * (card in dealt)}."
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


def read_play(text: str) -> tuple[Mark, ...]:
    if "?" in text.rstrip("? -,"):
        raise UnreadableError("Every card laid was seen: end the play before the first ?.")
    marks = read_marks(text.rstrip("? -,.\u2026"), "file")
    if (laid := sum(mark.card is not None for mark in marks)) > 8:
        raise ImpossibleError(f"A deal's play has eight cards, but {laid} are given.")
    return tuple(marks)


def read_show(text: str) -> tuple[ShowPoints, ...]:
    found = _SHOWN.findall(text)
    if _SHOWN.sub("", text) or len(found) > 3:
        raise UnreadableError(
            f"{quoted(text)} is not a show: write the points of pone's hand, the dealer's hand "
            "and the crib, like 8, 6 (muggins 2), 4."
        )
    return tuple(
        ShowPoints(int(points), **({word.lower(): int(more)} if word else {}))
        for points, word, more in found
    )


def read_score(text: str, target: int) -> tuple[Scores, int | None]:
    """The scores, of which the winner's stops at the target, and whose has the dealer's star."""
    numbers = [int(number) for number in re.findall("[0-9]+", text)]
    if len(numbers) != 2 or max(numbers) >= 2 * HOME or re.search("[a-np-su-z]", text.lower()):
        raise UnreadableError(
            f"{quoted(text)} is not a score: write it like 111*-102, in the order that the "
            "players are named, with a star on the dealer's."
        )
    if min(numbers) >= target:
        raise ImpossibleError(f"Only one player can reach {target}.")
    # A winning score is no standing, but is written in the same way.
    form = re.sub("[0-9]+", lambda number: str(min(int(number[0]), HOME - 1)), text)
    first_deals = read_standing(form, None if "*" in text else True).dealer
    scores = min(numbers[0], target), min(numbers[1], target)
    return scores, int(not first_deals) if "*" in text else None


def read_players(text: str) -> tuple[str, str]:
    for between in _BETWEEN_NAMES:
        if len(names := between.split(plain_dashes(text))) == 2:
            return two_names([text[: len(names[0])], text[len(text) - len(names[1]) :]])
    raise UnreadableError(f"{quoted(text)} is not two names: write them like North vs South.")


def two_names(names: Sequence[str]) -> tuple[str, str]:
    first, second = map(read_name, names)
    if first.casefold() == second.casefold():
        raise ImpossibleError(f"Both players are called {quoted(first)}.", "name")
    return first, second


def name_key(name: str) -> str:
    """What two spellings of one name share, whatever their case, apostrophes and accents."""
    letters = unicodedata.normalize("NFD", plain_dashes(name).casefold())
    return re.sub("[\u0300-\u036f'`\u00b4\u02bc\u2018\u2019]", "", letters)


def read_name(text: str) -> str:
    """A name that a record can hold, and give back the same."""
    name = plain_text(text).strip(" ,;")
    if len(name) > limits.NAME:
        raise LimitError(f"A name may take at most {limits.NAME} characters.", "name")
    marked = re.search(r"(?i)[:*]|(?:^| )vs\.?(?: |$)|\((?:dealer|pone)\)|^(?:deal|game)\b", name)
    if not name or name.lower() in RESERVED or marked or COMMENT.search(name):
        raise UnreadableError(
            f"{quoted(name)} can't be a name: a record would read it as something else.", "name"
        )
    return name
