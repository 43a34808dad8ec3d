"""Cards whose suits may be unknown: which could be which, and what they count in the show."""

from collections.abc import Iterable, Sequence

from cardodds.cards import JACK, Card
from cardodds.cribbage.exact import show
from cardodds.cribbage.exact.rank_tables import points_by_ranks


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(sorted(cards, key=lambda card: (card.rank, card)))


def matching(card: Card, cards: Iterable[Card]) -> list[Card]:
    """Those that could be this card, starting with any written just like it."""
    alike = [
        other
        for other in cards
        if other == card or (other.rank == card.rank and None in (other.suit, card.suit))
    ]
    return sorted(alike, key=lambda other: other != card)


def paired(wanted: Iterable[Card], cards: Iterable[Card]) -> tuple[list[Card], list[Card]]:
    """Each wanted card, with its suit if its match among `cards` has one; and the cards left."""
    found, rest = [*wanted], [*cards]
    for place in sorted(range(len(found)), key=found.__getitem__):  # those with suits first
        if found[place] in rest:
            rest.remove(found[place])
        elif alike := matching(found[place], rest):
            rest.remove(alike[0])
            found[place] = min(found[place], alike[0])
    return found, rest


def show_total(cards: Sequence[Card], cut: Card, crib: bool) -> int:
    """The points that a hand of three or four cards, or a crib, is known to hold."""
    ranks = (*[card.rank for card in cards], cut.rank)
    points = int(points_by_ranks()[ranks]) if len(cards) == 4 else show.rank_points(ranks)
    return points + flush(cards, cut, crib) + (nobs(cards, cut) or 0)


def flush(cards: Sequence[Card], cut: Card, crib: bool) -> int:
    """A flush counts only as far as the suits given show it."""
    if max(cards).suit is None:
        return 0
    a, b, c, d, *_ = *cards, cards[0]  # three cards count as four, less one
    points = show.flush(a, b, c, d, a + 1 if cut.suit is None else cut, crib)
    return points and points - (4 - len(cards))


def nobs(cards: Sequence[Card], cut: Card) -> int | None:
    """1 or 0 where the cards given settle it, as holding all four jacks does; otherwise None."""
    jacks = [card.suit for card in cards if card.rank == JACK]
    if not jacks or cut.rank == JACK:
        return 0
    cut_suits = {0, 1, 2, 3} if cut.suit is None else {cut.suit}
    cut_suits -= {card.suit for card in cards if card.rank == cut.rank}
    if len(jacks) == 4 or cut_suits <= {*jacks}:
        return 1
    return 0 if None not in jacks and cut_suits.isdisjoint(jacks) else None
