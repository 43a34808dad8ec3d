"""A card is a small integer that knows its name."""

from collections.abc import Iterable

from cardodds.errors import UnreadableError, quoted

RANKS = "A23456789TJQK"
SUITS = "CDHS"
SUIT_SYMBOLS = "♣♦♥♠"
RANK_NAMES = (
    *("ace", "two", "three", "four", "five", "six", "seven"),
    *("eight", "nine", "ten", "jack", "queen", "king"),
)
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
ACE, TEN, JACK, QUEEN, KING = 0, 9, 10, 11, 12

_EXTRAS = ("joker", "wizard", "jester", "big-joker", "little-joker")
_NAMES = (*(rank + suit for rank in RANKS for suit in SUITS), *RANKS, *_EXTRAS)
_NUMBERS = {name: number for number, name in enumerate(_NAMES)}


class Card(int):
    """`4 * rank + suit`. Ranks whose suit is unknown follow from 52, then the extras.

    >>> int(Card("TS")), Card(39), Card("K").suit
    (39, Card('TS'), None)
    """

    __slots__ = ()

    def __new__(cls, card: int | str) -> Card:
        number = _NUMBERS.get(card, -1) if isinstance(card, str) else card
        if number not in range(len(_NAMES)):
            raise UnreadableError(f"{quoted(card)} is not a card.")
        return super().__new__(cls, number)

    @property
    def rank(self) -> int:
        """0 for an ace up to 12 for a king; jokers, wizards and jesters are 13 and over."""
        return self >> 2 if self < 52 else self - 52

    @property
    def suit(self) -> int | None:
        return self & 3 if self < 52 else None

    @property
    def face(self) -> str:
        """As printed on the card: `10♠`."""
        if self.rank > KING:
            return str(self)
        rank = "10" if self.rank == TEN else RANKS[self.rank]
        return rank if self.suit is None else rank + SUIT_SYMBOLS[self.suit]

    @property
    def name(self) -> str:
        """As spoken: `ten of spades`."""
        if self.rank > KING:
            return str(self).replace("-", " ")
        rank = RANK_NAMES[self.rank]
        return rank if self.suit is None else f"{rank} of {SUIT_NAMES[self.suit]}"

    def __bool__(self) -> bool:
        return True  # the ace of clubs is number 0, but it is still a card

    def __str__(self) -> str:
        return _NAMES[self]

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"Card({str(self)!r})"


PACK = tuple(map(Card, range(52)))
RANKS_ALONE = tuple(map(Card, RANKS))
JOKER, WIZARD, JESTER, BIG_JOKER, LITTLE_JOKER = EXTRAS = tuple(map(Card, _EXTRAS))


def bowers(trump: int) -> tuple[Card, Card]:
    """Euchre's right and left. In CDHS order, the suits of one colour add up to 3."""
    return PACK[4 * JACK + trump], PACK[4 * JACK + 3 - trump]


def spell(cards: Iterable[Card]) -> str:
    """Cards for a sentence or a table. Renderers colour the suits, or fall back to letters."""
    return " ".join(card.face for card in cards)
