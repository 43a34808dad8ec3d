"""Exact chances, by counting deals."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from math import comb, factorial, perm, sumprod
from operator import mul
from typing import NamedTuple

from cardodds.best_card.deal import Deal
from cardodds.best_card.order import FOLLOWS, HIGHER, OTHER, ROLES, RUFF
from cardodds.cards import Card


class Draw(NamedTuple):
    """`dealt` cards come out of `unseen`, of which `beaters` beat yours."""

    unseen: int
    beaters: int
    dealt: int
    beaten: bool  # by a card known to be there

    @property
    def miss(self) -> Fraction:
        if self.beaten:
            return Fraction(0)
        return Fraction(
            comb(self.unseen - self.dealt, self.beaters), comb(self.unseen, self.beaters)
        )


def best(deal: Deal) -> Fraction:
    return others_draw(deal).miss


def unbeaten(deal: Deal) -> Fraction:
    return opponents_draw(deal).miss


def no_higher(deal: Deal) -> Fraction:
    """No opponent holds a card that beats it without ruffing."""
    unseen, held = unseen_roles(deal), count_roles(deal, deal.with_opponents)
    return opponents_draw(deal)._replace(beaters=unseen[HIGHER], beaten=held[HIGHER] > 0).miss


def opponents_draw(deal: Deal) -> Draw:
    return _draw(deal, deal.opponents, deal.with_opponents)


def others_draw(deal: Deal) -> Draw:
    return _draw(deal, deal.players - 1, deal.with_partner + deal.with_opponents)


def trick(deal: Deal) -> Fraction:
    """No opponent holds a higher card, and none holds a trump without a card to follow with."""
    unseen = unseen_roles(deal)
    if unseen[RUFF] and not deal.with_opponents:
        return _trick_by_hands(deal, unseen)
    held = count_roles(deal, deal.with_opponents)
    if held[HIGHER] or not unseen[RUFF] + held[RUFF]:
        return unbeaten(deal)
    return _trick_by_cards(deal, unseen, held)


def _trick_by_hands(deal: Deal, unseen: list[int]) -> Fraction:
    """A safe hand has nothing higher, less those that also have no follower, plus those with no
    trump either. Each kind's cards are among the last's, so dealing the narrowest hands first
    counts any mixture of them. It is quick, but can't allow for cards known to be held.
    """
    higher, trumps, followers, others = unseen
    hands, size, yours = deal.opponents, deal.hand_size, _harmless_of_yours(deal, unseen)
    safe, lower = 0, trumps + followers + others - yours
    following = [comb(followers, count) for count in range(yours, -1, -1)]
    for plain in range(min(hands, others // size) + 1):
        spare, rest, mixtures = others - plain * size, hands - plain, 0
        # The ways for your unnamed cards to take 0, 1, 2... of the spare ones, and else followers.
        mine = [*map(mul, _binomials(spare), following)] if yours else [1]  # noqa: B912
        pool, left, taken = spare + trumps, lower - plain * size, len(mine)
        for void in range(min(rest, pool // size, left // size) + 1):
            places = void * size
            voids = int(sumprod(mine, _fewer_line_ups(pool, places, taken)))
            ways = comb(rest, void) * voids * perm(left - places, rest * size - places)
            mixtures += -ways if void % 2 else ways
        safe += comb(hands, plain) * perm(others, plain * size) * mixtures
    return Fraction(safe, comb(followers + others, yours) * perm(lower + higher, hands * size))


def _trick_by_cards(deal: Deal, unseen: list[int], held: list[int]) -> Fraction:
    """Sums over how many followers and trumps the opponents hold between them: the ways to choose
    those cards, times the ways to spread them safely.
    """
    harmless, yours = unseen[FOLLOWS] + unseen[OTHER], _harmless_of_yours(deal, unseen)
    places = deal.opponents * deal.hand_size
    dealt = places - len(deal.with_opponents)
    followers, trumps, others = (
        _line_ups(unseen[role], held[role], places) for role in (FOLLOWS, RUFF, OTHER)
    )
    for count in range(held[RUFF], len(trumps)):
        # Your own unnamed cards come from the harmless ones that the opponents leave.
        left = harmless - (dealt - (count - held[RUFF]))
        trumps[count] *= comb(left, yours) if left >= 0 else 0
    safe = [0] * len(trumps)
    for following, ways in enumerate(followers):
        rest = places - following
        counts = range(max(0, rest - len(others) + 1), min(rest + 1, len(trumps)))
        if ways and counts:
            spreads = _safe_spreads(deal.opponents, deal.hand_size, following, len(trumps))
            for count in counts:
                safe[count] += spreads[count] * ways * others[rest - count]
    deals = comb(harmless, yours) * perm(sum(unseen) - yours, dealt) * perm(places, sum(held))
    return Fraction(sum(map(mul, safe, trumps, strict=False)), deals)


def favourite(deal: Deal) -> Card | None:
    """The lowest card of this suit, or trump, that would be best more often than not."""
    elsewhere = deal.seen + deal.with_partner + deal.with_opponents
    for card in reversed(deal.order.ladder(deal.card)):
        free = elsewhere.count(card) < deal.order.copies[card]
        if free and best(deal.leading(card)) > 0.5:
            return card
    return None


def count_roles(deal: Deal, cards: Iterable[Card]) -> list[int]:
    roles, _ = deal.order.roles(deal.card)
    counts = [0] * len(ROLES)
    for card in cards:
        counts[roles[card]] += 1
    return counts


def unseen_roles(deal: Deal) -> list[int]:
    """How many cards of each role aren't placed, your own unnamed ones included."""
    roles, totals = deal.order.roles(deal.card)
    counts = list(totals)
    for card in deal.known:
        counts[roles[card]] -= 1
    return counts


def _harmless_of_yours(deal: Deal, unseen: list[int]) -> int:
    """Your unnamed cards don't beat it, as far as there are such cards to hold."""
    return min(deal.unnamed, unseen[FOLLOWS] + unseen[OTHER])


def _draw(deal: Deal, hands: int, held: tuple[Card, ...]) -> Draw:
    unseen, placed = unseen_roles(deal), count_roles(deal, held)
    return Draw(
        sum(unseen) - _harmless_of_yours(deal, unseen),
        unseen[HIGHER] + unseen[RUFF],
        hands * deal.hand_size - len(held),
        placed[HIGHER] + placed[RUFF] > 0,
    )


def _line_ups(unseen: int, held: int, most: int) -> list[int]:
    """The ways to line up 0, 1, 2... cards of one role, the held ones among them."""
    choices = _binomials(unseen)[: most - held + 1]
    return [0] * held + [ways * factorial(count) for count, ways in enumerate(choices, held)]


@lru_cache(maxsize=1024)
def _safe_spreads(hands: int, size: int, followers: int, most: int) -> tuple[int, ...]:
    """For each number of trumps under `most`, the ways to place them and the followers in the
    hands so that every hand with a trump has a follower."""
    spreads = [0] * most
    # Differencing the ways to fit the followers in 0, 1, 2... hands leaves the ways that use all.
    fits = [comb(used * size, followers) for used in range(min(hands, followers) + 1)]
    for used in range(len(fits)):
        if ways := comb(hands, used) * fits[0]:
            for trumps, placings in enumerate(_binomials(used * size - followers)[:most]):
                spreads[trumps] += ways * placings
        fits = [more - fewer for fewer, more in pairwise(fits)]
    return tuple(spreads)


@lru_cache(maxsize=4096)
def _fewer_line_ups(cards: int, places: int, count: int) -> tuple[int, ...]:
    """The ways to fill the places from these cards, then from one card fewer, and so on."""
    return tuple(perm(cards - fewer, places) for fewer in range(count))


@cache
def _binomials(count: int) -> tuple[int, ...]:
    """The ways to choose 0, 1, 2... of `count`."""
    return tuple(accumulate(range(count), lambda ways, k: ways * (count - k) // (k + 1), initial=1))
