"""Cards in pages: whole, from the drawing in cards.svg, or as a rank and suit in a line of text."""

from collections.abc import Collection
from functools import cache

from markupsafe import Markup

from cardodds.cards import EXTRAS, PACK, SUIT_SYMBOLS, Card

# Where a card's pips stand, as (across, down): from -1 to 1, with 0 the middle.
_CORNERS = [(x, y) for y in (-1, 1) for x in (-1, 1)]
_SIX = [*_CORNERS, (-1, 0), (1, 0)]
_EIGHT = [*_CORNERS, *((x, y / 3) for x, y in _CORNERS)]
PIPS = {
    "2": [(0, -1), (0, 1)],
    "3": [(0, -1), (0, 0), (0, 1)],
    "4": _CORNERS,
    "5": [*_CORNERS, (0, 0)],
    "6": _SIX,
    "7": [*_SIX, (0, -1 / 2)],
    "8": [*_SIX, (0, -1 / 2), (0, 1 / 2)],
    "9": [*_EIGHT, (0, 0)],
    "T": [*_EIGHT, (0, -2 / 3), (0, 2 / 3)],
}
SUITS_IN_ROWS = [PACK[suit::4] for suit in (3, 2, 0, 1)]  # colours alternate

_AS_TEXT = "\ufe0e"  # or phones draw a suit as an emoji


@cache
def face(card: Card | str | None) -> Markup:
    """None is a card's back."""
    drawing, name = ("back", "face down") if card is None else (Card(card), Card(card).name)
    return Markup(
        '<svg class="card" viewBox="0 0 100 140" role="img" aria-label="{}">'
        '<use href="/cards.svg#card-{}"/></svg>'
    ).format(name, str(drawing))


@cache
def index(card: Card) -> Markup:
    """What is printed in a card's corner."""
    suit = "" if card.suit is None else SUIT_SYMBOLS[card.suit]
    return Markup('<span class="index{}" role="img" aria-label="{}">{}</span>').format(
        " red" if suit in ("♦", "♥") else "", card.name, card.face + _AS_TEXT * bool(suit)
    )


def key_rows(deck: Collection[Card]) -> list[list[Card]]:
    """A trick-taking deck as a keypad: each suit with its ace high, then any other cards."""
    rows = [*([*suit[1:], suit[0]] for suit in SUITS_IN_ROWS), EXTRAS]
    return [keys for row in rows if (keys := [card for card in row if card in deck])]


def indices(cards: tuple[Card, ...]) -> Markup:
    return Markup("".join(map(index, cards)))
