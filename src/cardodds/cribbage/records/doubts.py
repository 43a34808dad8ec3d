"""Written scores that no suits or unseen cards could produce. They stand, and are pointed out."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, product
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardodds.cards import PACK, Card, spell
from cardodds.cribbage.exact import show
from cardodds.cribbage.exact.rank_tables import points_by_ranks
from cardodds.cribbage.play import pegging
from cardodds.cribbage.play.pegging import DEALER
from cardodds.cribbage.play.rules import Scores, ShowPoints
from cardodds.cribbage.records.model import by_seat
from cardodds.cribbage.records.replay import Replayed
from cardodds.cribbage.records.writing import write_score

_NAMES = ("Pone's hand", "The dealer's hand", "The crib")
_WORTH_TRYING = 1_000_000  # hands for one show; with more left open, any score is taken to fit
_ANY = {(points, False) for points in range(show.MOST_POINTS + 1)} - {
    (points, False) for points in (19, 25, 26, 27)
}

Totals = set[tuple[int, bool]]  # a show's points, and whether they need nobs


def doubts(deal: Replayed) -> Iterator[str]:
    return _usual_doubts(deal) if deal.rules.is_usual else _plain_doubts(deal)


def _plain_doubts(deal: Replayed) -> Iterator[str]:
    """In the other games, only what cards that are known with their suits contradict."""
    if not _is_exact(deal):
        return
    for place, shown in enumerate(deal.deal.show):
        if (count := deal.count(place)) and count.total != shown.total:
            yield f"{spell(count.cards)} is counted as {shown.total}, but it counts {count.total}."
    if deal.counted and deal.end and deal.end != deal.counted:
        yield (
            f"The cards give {write_score(deal.counted)}, not {write_score(deal.end)}. "
            "The written score stands."
        )


def _usual_doubts(deal: Replayed) -> Iterator[str]:
    for place, shown in enumerate(deal.deal.show):
        total = shown.total
        if not any(total in dict(_totals(deal, place, cut)) for cut in _cuts(deal)):
            count = deal.count(place)
            cause = f"it counts {count.total}" if count else "no cards could make that"
            yield f"{_NAMES[place]} is counted as {total}, but {cause}."
    if deal.end is None or (deal.end == deal.counted and _is_exact(deal)):
        return
    end = by_seat(deal.end, deal.deal.dealer)
    if not any(_can_end(deal, cut, end) for cut in _cuts(deal)):
        counted = f" The cards give {write_score(deal.counted)}." if deal.counted else ""
        yield (
            f"The score can't go from {write_score(deal.start)} to {write_score(deal.end)}, "
            f"whatever the suits and unseen cards.{counted} The written score stands."
        )


def _is_exact(deal: Replayed) -> bool:
    return all(card.suit is not None for card in _seen(deal))


def _seen(deal: Replayed) -> list[Card]:
    cut = [deal.deal.cut] if deal.deal.cut else []
    return [*(card for hand in deal.hands for card in hand.kept), *deal.crib, *cut]


def _candidates(card: Card, seen: Sequence[Card]) -> list[Card]:
    suited = PACK[4 * card.rank : 4 * card.rank + 4]
    return [card] if card.suit is not None else [each for each in suited if each not in seen]


def _cuts(deal: Replayed) -> list[Card]:
    seen = _seen(deal)
    if deal.deal.cut:
        return _candidates(deal.deal.cut, seen)
    ranks = [card.rank for card in seen]
    return [card for card in PACK if card not in seen and ranks.count(card.rank) < 4]


def _can_end(deal: Replayed, cut: Card, end: Scores) -> bool:
    rules, written, order = deal.rules, deal.deal.show, deal.rules.show_order
    start = rules.pegged(deal.pegged, DEALER, 0 if deal.deal.cut else show.heels(cut.rank))
    # Cards laid but not written could have pegged anything, each with a go.
    left = [0 if deal.played_out else deal.play.held[seat] for seat in range(2)]
    slack = [cards * pegging.MOST_AT_ONCE + (not deal.played_out) for cards in left]
    reached = {(start, False)}
    for place in range(len(order) + 1):
        if (rules.target in end or place == len(order)) and any(
            all(0 <= end[seat] - scores[seat] <= slack[seat] for seat in range(2))
            for scores, _ in reached
        ):
            return True
        if place < len(order):
            ways = (
                {(written[place], False)}
                if place < len(written)
                else {(ShowPoints(points), nobs) for points, nobs in _totals(deal, place, cut)}
            )
            reached = {
                (rules.after_show(scores, order[place], shown), nobs or taken)
                for scores, taken in reached
                for shown, nobs in ways
                if not (nobs and taken)
            }
    return False


def _totals(deal: Replayed, place: int, cut: Card) -> Totals:
    """Every count that a hand or the crib could have had, with this cut."""
    known, seen = deal.shown_cards[place], _seen(deal)
    gone, unknown = [*seen, cut], 4 - len(known)
    dealt = deal.hands[place].kept if place < 2 and len(deal.hands[place].kept) > 4 else None
    if dealt:
        suited = [
            product(*(_candidates(card, gone) for card in keep)) for keep in combinations(dealt, 4)
        ]
        return _counts(np.array([hand for keep in suited for hand in keep], int), cut, False)
    named = np.array([*product(*(_candidates(card, gone) for card in known))], int)
    free = np.array([card for card in PACK if card not in gone], int)
    if len(named) * comb(len(free), unknown) * (1 if deal.deal.cut else 52) > _WORTH_TRYING:
        return _ANY
    drawn = free[_draws(len(free), unknown)]
    left = 4 - np.bincount([card.rank for card in (seen if deal.deal.cut else gone)], minlength=13)
    ranks = drawn >> 2
    drawn = drawn[((ranks[:, :, None] == ranks[:, None]).sum(2) <= left[ranks]).all(1)]
    if not len(named):
        return set()
    hands = np.hstack([np.repeat(named, len(drawn), 0), np.tile(drawn, (len(named), 1))])
    return _counts(hands, cut, place == 2)


def _counts(hands: Any, cut: Card, crib: bool) -> Totals:
    a, b, c, d = hands.reshape(-1, 4).T
    real = (a != b) & (a != c) & (a != d) & (b != c) & (b != d) & (c != d)
    nobs = show.nobs(a, b, c, d, cut)
    points = points_by_ranks()[a >> 2, b >> 2, c >> 2, d >> 2, cut.rank]
    totals = points + show.flush(a, b, c, d, int(cut), crib) + nobs
    found = np.flatnonzero(np.bincount((2 * totals + nobs)[real]))
    return {(code >> 1, bool(code & 1)) for code in found.tolist()}


@cache
def _draws(cards: int, drawn: int) -> NDArray[np.uint8]:
    return np.array([*combinations(range(cards), drawn)], np.uint8)
