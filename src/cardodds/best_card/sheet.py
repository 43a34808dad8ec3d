"""`best_card.table`: the cheat sheet by card, players and hand size."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from cardodds import limits
from cardodds.best_card import exact
from cardodds.best_card.deal import Deal, check_room
from cardodds.best_card.order import Order, read_deck, read_order
from cardodds.best_card.wording import TIES, spoken
from cardodds.cards import KING, SUITS, Card, Cards, Deck
from cardodds.errors import LimitError, UnreadableError, items_of, quoted, read_flag, within
from cardodds.results import Block, Fields, Report, Result, Table, percent

type Numbers = str | int | Iterable[int]

PLAYERS, HAND_SIZES = "2-6", "1-6"
_COLUMNS = 15  # as many as fit across a page
_SPAN = re.compile(r"([0-9]{1,9})(?:-([0-9]{1,9}))?")


@dataclass(frozen=True)
class Cell(Fields):
    card: Card
    players: int
    hand_size: int
    best: Fraction
    trick: Fraction | None = None  # given only with trumps

    @property
    def shown(self) -> Fraction:
        """With trumps a side card is hardly ever best, yet often takes the trick."""
        return self.best if self.trick is None else self.trick


@dataclass(frozen=True, repr=False)
class Sheet(Result):
    """A cell for each card, number of players and hand size that the deck can deal."""

    order: Order
    cards: Sequence[Card]
    players: Sequence[int]
    hand_sizes: Sequence[int]
    partner: bool = False  # one other player is on your side, where there are three or more

    table = "cells"

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        trumps = self.gives_trick
        return tuple(
            Cell(card, players, size, exact.best(deal), exact.trick(deal) if trumps else None)
            for card in self.cards
            for found in [self.order.find(card, "card", any_suit=True)]
            for players in self.players
            for size in self.hand_sizes
            if players * size <= self.order.size
            for deal in [
                Deal(self.order, found, players, size, partner=self.partner and players > 2)
            ]
        )

    @property
    def gives_trick(self) -> bool:
        """Its work grows with the square of the players, so a huge table has `best` alone."""
        return self.order.has_trumps and max(self.players) <= limits.BEST_CARD_TRICK_PLAYERS

    @property
    def feat(self) -> str:
        """What each figure shown is the chance of."""
        return "can't be beaten when led" if self.gives_trick else "is the best dealt"

    def fields(self) -> dict[str, Any]:
        return {"rows": self.cells}

    @property
    def caveats(self) -> list[str]:
        tied = any(self.order.copies[card] > 1 for card in self.order.ladder())
        sides = "One other player is your partner." if self.partner else "You have no partner."
        notes = ["Your other cards are taken not to beat it.", *[sides] * self.gives_trick]
        return notes + [TIES] * tied

    def report(self) -> Report:
        one = len(self.cards) == 1
        what = f"your {spoken(self.cards[0])}" if one else "your card"
        blocks: list[Block] = list(self._by_players() if one else self._by_card())
        return Report(
            f"The chance in 100 that {what} {self.feat} ({self.order}).",
            [*blocks, "\n".join(self.caveats)],
        )

    def _by_players(self) -> Iterator[Table]:
        figures = {(cell.hand_size, cell.players): _figure(cell.shown, 1) for cell in self.cells}
        for players in _pages(sorted({players for _, players in figures}), 6):
            rows = [
                (str(size), *(figures.get((size, count), "") for count in players))
                for size in self.hand_sizes
                if (size, players[0]) in figures
            ]
            yield Table(("Cards each", *(f"{count} players" for count in players)), rows)

    def _by_card(self) -> Iterator[Table]:
        figures: dict[tuple[int, int], dict[Card, str]] = {}
        for cell in self.cells:
            figures.setdefault((cell.players, cell.hand_size), {})[cell.card] = _figure(cell.shown)
        for cards in _pages(self.cards, _COLUMNS):
            rows = [
                (str(players), str(size), *(row[card] for card in cards))
                for (players, size), row in figures.items()
            ]
            yield Table(("Players", "Cards", *map(_heading, cards)), rows, labels=0)

    def __repr__(self) -> str:
        return f"<Sheet of {len(self.cells):,} cells: {self.order}>"


def table(
    card: Cards | None = None,
    *,
    players: Numbers = PLAYERS,
    hand_size: Numbers = HAND_SIZES,
    game: str | None = None,
    deck: str | Deck = "standard",
    decks: int = 1,
    jokers: int = 0,
    trump: str | None = None,
    partner: bool = False,
) -> Sheet:
    """How often each card is the best dealt, and with trumps, takes the trick when it is led.

    Without `card`, it gives the highest cards that fit on a page.

    >>> table("K", players="4-5", hand_size=3).cells[-1].best
    Fraction(37, 49)
    """
    whole = items_of(card) in ([None], [""], [])
    if trump is None and whole and (chosen := read_deck(deck, game)).bowers:
        trump = SUITS[max(chosen.suit_numbers())]  # any suit gives the same sheet
    order = read_order(deck, decks, jokers, trump, game)
    cards = () if card is None else order.read(card, "card")
    sheet = Sheet(
        order,
        tuple(dict.fromkeys(cards)) or order.top_cards(_COLUMNS),
        _read_numbers("players", players, 2, limits.BEST_CARD_PLAYERS),
        _read_numbers("hand_size", hand_size, 1, limits.BEST_CARD_DECK),
        read_flag("partner", partner),
    )
    for each in sheet.cards:
        found = order.find(each, "card", any_suit=True)
        check_room(Deal(order, found, sheet.players[0], sheet.hand_sizes[0]))
    deals = sum(count * size <= order.size for count in sheet.players for size in sheet.hand_sizes)
    if (rows := deals * len(sheet.cards)) > limits.BEST_CARD_ROWS:
        raise LimitError(
            f"A table may have {limits.BEST_CARD_ROWS:,} rows, not {rows:,}: "
            "ask for fewer cards, players or hand sizes.",
            "hand_size",
        )
    return sheet


def _read_numbers(field: str, numbers: Numbers, lowest: int, highest: int) -> list[int]:
    """From `4`, `2-6` or `2,4,6`."""
    if not isinstance(numbers, str):
        listed = items_of(numbers)
        numbers = " ".join(str(within(field, number, lowest, highest)) for number in listed)
    words = numbers.replace(",", " ").split()
    plain = re.sub(r" ?(?:[-\u2010-\u2015]|to|\.\.) ?", "-", " ".join(words))
    found: set[int] = set()
    for word in set(plain.split(" ")):
        if not (span := _SPAN.fullmatch(word)):
            raise UnreadableError(
                f"Write {field.replace('_', '-')} as 4, 2-6 or 2,4,6, not {quoted(numbers)}.", field
            )
        ends = [within(field, int(end), lowest, highest) for end in span.groups() if end]
        found.update(range(min(ends), max(ends) + 1))
    return sorted(found)


def _pages(items: Sequence[Any], size: int) -> list[Sequence[Any]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def _figure(chance: Fraction, places: int = 0) -> str:
    return percent(chance, places).removesuffix("%")


def _heading(card: Card) -> str:
    return card.face if card.rank <= KING else card.name[:3].capitalize()
