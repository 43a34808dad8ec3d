"""A deal as one player knows it, read and checked."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from cardodds import limits
from cardodds.best_card.order import Order
from cardodds.cards import Card, Cards
from cardodds.errors import (
    ImpossibleError,
    LimitError,
    UnreadableError,
    items_of,
    one_of,
    quoted,
    read_flag,
    within,
)
from cardodds.results import plural

type Held = str | Iterable[str] | Mapping[str, str] | Mapping[Card, str]


class Deal(NamedTuple):
    order: Order
    card: Card
    players: int
    hand_size: int
    hand: tuple[Card, ...] = ()  # your other cards, as far as they are named
    seen: tuple[Card, ...] = ()
    partner: bool = False
    with_partner: tuple[Card, ...] = ()
    with_opponents: tuple[Card, ...] = ()

    @property
    def opponents(self) -> int:
        return self.players - 1 - self.partner

    @property
    def unnamed(self) -> int:
        """How many of your own cards aren't named."""
        return self.hand_size - 1 - len(self.hand)

    @property
    def known(self) -> tuple[Card, ...]:
        return (self.card, *self.hand, *self.seen, *self.with_partner, *self.with_opponents)

    def leading(self, card: Card) -> Deal:
        """The same deal with another of your cards in question, or an unseen one in its place."""
        hand = list(self.hand)
        if card in hand:
            hand[hand.index(card)] = self.card
        return self._replace(card=card, hand=tuple(hand))


def read_deal(
    order: Order,
    cards: tuple[Card, ...],
    players: int,
    hand_size: int | None,
    hand: Cards,
    seen: Cards,
    held: Held,
    partner: bool,
) -> Deal:
    if not cards:
        raise ImpossibleError("Give your card, as in KS or king.", "card")
    own = _find(order, cards[1:], "card") + _find(order, hand, "hand")
    if hand_size is None and not own:
        raise ImpossibleError("Give hand-size, or name your whole hand.", "hand_size")
    size = len(own) + 1 if hand_size is None else hand_size
    gone, (with_partner, with_opponents) = _find(order, seen, "seen"), _read_held(order, held)
    alone = not (own or gone or with_partner or with_opponents)
    deal = Deal(
        order,
        order.find(cards[0], "card", any_suit=alone),
        within("players", players, 2, limits.BEST_CARD_PLAYERS),
        within("hand_size", size, 1, limits.BEST_CARD_DECK),
        own,
        gone,
        read_flag("partner", partner) or bool(with_partner),
        with_partner,
        with_opponents,
    )
    if not alone and len(set(known := deal.known)) < len(known):
        _check_copies(deal)
    check_room(deal)
    return deal


def _find(order: Order, cards: Cards, field: str) -> tuple[Card, ...]:
    if cards is None or (isinstance(cards, tuple | str) and not cards):
        return ()
    found = order.read(cards, field)
    if all(map(order.copies.__contains__, found)):
        return found
    return tuple(order.find(card, field) for card in found)


def _read_held(order: Order, held: Held) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
    """The cards with your partner and with opponents, from `JH=partner AS KS=opponent`."""
    if held is None or (isinstance(held, tuple) and not held):
        return (), ()
    if isinstance(held, Mapping):
        held = [f"{cards}={holder}" for cards, holder in held.items()]
    text = " ".join(map(str, items_of(held)))
    if len(text) > limits.CARD_TEXT:
        raise LimitError(f"held may take at most {limits.CARD_TEXT:,} characters.", "held")
    *parts, rest = re.split(r"[=:]\s*(\w*)", text)
    places: dict[str, tuple[Card, ...]] = {"partner": (), "opponent": ()}
    groups = [_find(order, cards, "held") for cards in parts[::2]]
    if rest.strip(" ,;") or not all(groups):
        raise UnreadableError(
            f"Write held as CARD=partner or CARD=opponent, not {quoted(text)}.", "held"
        )
    for cards, holder in zip(groups, parts[1::2], strict=True):
        places[one_of("held", holder.lower().removesuffix("s"), places)] += cards
    return places["partner"], places["opponent"]


def _check_copies(deal: Deal) -> None:
    left = deal.order.copies.copy()
    left[deal.card] -= 1
    held = deal.with_partner + deal.with_opponents
    for field, cards in (("hand", deal.hand), ("seen", deal.seen), ("held", held)):
        for card in cards:
            left[card] -= 1
            if left[card] < 0:
                given, copies = Counter(deal.known)[card], deal.order.copies[card]
                times = "twice" if given == 2 else f"{given} times"
                there = f", but there are only {copies}" if copies > 1 else ""
                raise ImpossibleError(f"{card} is given {times}{there}.", field)


def check_room(deal: Deal) -> None:
    size, dealt = deal.hand_size, deal.players * deal.hand_size
    if dealt + len(deal.seen) > deal.order.size:
        seen = f", and {len(deal.seen)} of those are seen" if deal.seen else ""
        raise ImpossibleError(
            f"{deal.players} players with {plural(size, 'card')} each need {dealt:,} cards, "
            f"but there are only {deal.order.size}{seen}.",
            "hand_size",
        )
    if deal.unnamed < 0:
        raise ImpossibleError(
            f"You name {len(deal.hand) + 1} cards of your own, but hand-size is {size}.", "hand"
        )
    if not deal.opponents:
        raise ImpossibleError("A partner needs at least 3 players.", "partner")
    if deal.with_partner or deal.with_opponents:
        _check_held(deal)


def _check_held(deal: Deal) -> None:
    size = deal.hand_size
    for whose, cards, room in (
        ("your partner", deal.with_partner, size),
        ("opponents", deal.with_opponents, size * deal.opponents),
    ):
        if len(cards) > room:
            raise ImpossibleError(
                f"{len(cards)} cards are held by {whose}, who can hold only {room}.", "held"
            )
