"""Five-card cribbage at a score: what each throw and each card is worth, against solved play."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from cardodds.cards import JACK, RANKS_ALONE, Card
from cardodds.cribbage.engine import stakes
from cardodds.cribbage.engine.stakes import Aim
from cardodds.cribbage.exact import show
from cardodds.cribbage.exact.rank_sets import copies, rank_sets, ways
from cardodds.cribbage.exact.rank_tables import crib_points, hand_points
from cardodds.cribbage.exact.throw_outcomes import SCORES, Outcomes
from cardodds.cribbage.play.game import HOME
from cardodds.cribbage.play.pegging import DEALER, PONE
from cardodds.cribbage.play.rules import FIVE_CARD
from cardodds.cribbage.play.seat_view import SeatView
from cardodds.cribbage.play.suits import show_total
from cardodds.cribbage.variants import habits
from cardodds.cribbage.variants.five_card_play import Ints, Plays, plays_from
from cardodds.cribbage.variants.habits import Floats

_PEGS, _HANDS = 24, 20  # more points than a seat can peg, or hold in three cards
_FLUSH = 3


class Shows(NamedTuple):
    """Your own hand and the crib, by the rank cut and by what its suit adds."""

    hand: Ints
    cribs: Floats  # the chance of that cut and of each crib score
    flush: float  # the chance that three different ranks of theirs are of one suit


class Outlook(NamedTuple):
    """What follows a card, or a throw."""

    worth: float
    mine: float  # points pegged from here on
    theirs: float
    out: float  # the chance that you peg out
    lost: float  # and that they do


@cache
def stakes_for(aim: Aim) -> Floats:
    """By seat, pone's score and the dealer's as a deal ends."""
    return stakes.for_playing(habits.five_card_board(), aim)


def weigh_throws(known: SeatView, aim: Aim, wanted: Sequence[int] = range(10)) -> list[float]:
    """What each of the `wanted` throws is worth, in the order of `throw_totals.splits`."""
    seat, deal, left = known.seat, known.hand, habits.unseen(known.hand)
    weights = habits.crib_weights(FIVE_CARD, left, habits.skilled_rates(FIVE_CARD, seat))
    outcomes = Outcomes(deal, seat == DEALER, weights / weights.sum(), FIVE_CARD.kept)
    pone, dealer = known.score[:: 1 if seat == PONE else -1]
    is_jack, flush, worths = np.arange(13) == JACK, _flush_chance([]), []
    for throw in wanted:
        hand = [deal[place].rank for place in habits.places(FIVE_CARD)[throw, :3]]
        plays, worth = plays_from(seat, hand, ([], []), left), 0.0
        for cuts, heels in (~is_jack, 0), (is_jack, show.HEELS):
            cribs = outcomes.joint[throw] * cuts[:, None, None]
            if chance := cribs.sum():
                shows = Shows(outcomes.hand_points[throw], cribs / chance, flush)
                worth += chance * _before_lead(plays, shows, (pone, dealer + heels), aim)
        worths.append(_rounded(worth))
    return worths


def weigh_cards(known: SeatView, aim: Aim | None) -> tuple[dict[int, Outlook], Plays]:
    """For each rank held, playing for an aim, or with none for points."""
    seat, laid, so_far = known.seat, (list[Card](), list[Card]()), np.zeros(2, np.int64)
    for turn in known.turns:
        laid[turn.seat].extend(filter(None, [turn.card]))
        so_far[turn.scorer] += turn.points
    left = habits.unseen([*known.kept, *known.thrown, *laid[1 - seat], *filter(None, [known.cut])])
    pone, dealer = ([card.rank for card in cards] for cards in laid)
    hand, floor = [card.rank for card in known.hand], known.play.floors[1 - seat]
    plays = plays_from(seat, hand, (pone, dealer), left, floor)
    plays = plays._replace(pegged=(plays.pegged - so_far).clip(0))
    if not (len(plays.orders) and known.legal):
        return {}, plays
    if aim is None:
        mine, theirs = plays.pegged[:, -1, [seat, 1 - seat]].T
        measures = np.array([mine - theirs, mine, theirs, 0 * mine, 0 * mine], np.float64)
    else:
        scores = known.score[:: 1 if seat == PONE else -1]
        measures = _measures(plays, _shows(known, left, laid[1 - seat]), scores, aim)
    replies = plays.best_reply(measures, len(laid[seat]))
    return {rank: Outlook(*map(_rounded, means)) for rank, means in replies.items()}, plays


def _rounded(figure: float) -> float:
    """Without the stakes' own tie-break, or the noise of sums taken in different orders."""
    return round(float(figure), 5) + 0.0


def _before_lead(plays: Plays, shows: Shows, scores: tuple[int, int], aim: Aim) -> float:
    if scores[DEALER] >= HOME:
        return float(stakes_for(aim)[plays.seat, scores[PONE], HOME])
    return plays.worth(_measures(plays, shows, scores, aim)[0])


def _measures(plays: Plays, shows: Shows, scores: Sequence[int], aim: Aim) -> Floats:
    """Each of `Outlook`'s figures for each play."""
    seat, stake, needs = plays.seat, stakes_for(aim)[plays.seat], HOME - np.array(scores)
    is_out = (plays.pegged >= needs).any(2)
    is_out[:, -1] = True
    pegged = plays.pegged[np.arange(len(is_out)), is_out.argmax(1)]
    pone, dealer = (pegged + scores).clip(max=HOME).T
    mine, theirs = pegged[:, seat], pegged[:, 1 - seat]

    cuts = shows.cribs.any((1, 2)).nonzero()[0]
    going_on, counting_out = _after_shows(seat, shows, cuts, scores, stake)
    keeps = plays.orders[:, 1 - seat]
    hands = hand_points(3)[keeps @ (169, 13, 1)][:, cuts]
    cells = (np.arange(len(cuts)) * _PEGS + mine[:, None]) * going_on.shape[-1]
    cells += theirs[:, None] + hands
    flush = shows.flush * (keeps != np.roll(keeps, 1, 1)).all(1)
    nobs = (keeps == JACK).sum(1, keepdims=True) / 4 * (cuts != JACK)
    worths = counting_out[mine] * stake[HOME, dealer]
    for chance, extra in (1 - flush, 0), (flush, _FLUSH):
        plain, more = going_on.take(cells + extra), going_on.take(cells + extra + 1)
        worths += chance * (plain + nobs * (more - plain)).sum(1)
    worths = np.where(np.maximum(pone, dealer) == HOME, stake[pone, dealer], worths)
    return np.array([worths, mine, theirs, mine >= needs[seat], theirs >= needs[1 - seat]])


def _after_shows(
    seat: int, shows: Shows, cuts: Ints, scores: Sequence[int], stake: Floats
) -> tuple[Floats, Floats]:
    """The deal's worth by cut, your pegging, and their pegging and hand together.

    It leaves out your counting out as pone, whose chance by your pegging comes second: a skunk
    then turns on their pegging alone.
    """
    span, cribs = _PEGS + _HANDS, shows.cribs[cuts]
    rows = (scores[PONE] + np.arange(span)).clip(max=HOME)
    columns = (scores[DEALER] + np.arange(span + SCORES - 1)).clip(max=HOME)
    nearby = stake[rows[:, None], columns] * (rows < HOME)[:, None]
    with_crib = np.tensordot(cribs, sliding_window_view(nearby, SCORES, 1), (2, 2))
    by_mine = with_crib if seat == PONE else with_crib.mT
    mine = shows.hand[cuts, :, None].clip(max=_HANDS) + np.arange(_PEGS)
    going_on = by_mine[np.arange(len(cuts))[:, None, None], np.arange(mine.shape[1])[:, None], mine]
    is_out = (scores[PONE] + mine >= HOME) * (seat == PONE)
    return going_on.sum(1), (cribs.sum(2)[..., None] * is_out).sum((0, 1))


def _shows(known: SeatView, left: Ints, shown: Sequence[Card]) -> Shows:
    """From ranks, but for your own hand. A throw that isn't given is taken to be a skilled one."""
    seat, cut = known.seat, known.cut
    mine = habits.shipped(FIVE_CARD, "throw_rates")[seat] * ways(2, left)
    throws = rank_sets(2)
    if known.thrown:
        mine, throws = np.ones(1), np.array([[card.rank for card in known.thrown]])
    others = ways(2, left) * habits.skilled_rates(FIVE_CARD, seat)
    cuts = np.eye(13)[cut.rank] if cut else left - copies(2)
    weights = mine[:, None, None] * (others[:, None] * cuts)
    jacks = (throws == JACK).sum(1)[:, None, None] + copies(2)[:, JACK, None]
    nobs = weights * jacks / 4 * (np.arange(13) != JACK)
    cells = np.arange(13) * SCORES + crib_points(2)[throws @ (13, 1)].clip(max=SCORES - 2)
    cribs = np.bincount(cells.ravel(), (weights - nobs).ravel(), 13 * SCORES)
    cribs += np.bincount(cells.ravel() + 1, nobs.ravel(), 13 * SCORES)
    hand = [show_total(known.kept, cut or rank, crib=False) for rank in RANKS_ALONE]
    cribs = cribs.reshape(13, 1, SCORES) / cribs.sum()
    return Shows(np.array(hand)[:, None], cribs, _flush_chance(shown))


def _flush_chance(shown: Sequence[Card]) -> float:
    share = float(habits.shipped(FIVE_CARD, "flush_share"))
    suits = [card.suit for card in shown if card.suit is not None]
    if len({*suits}) > 1:
        return 0.0
    # Of the suitings that aren't a flush, one in five starts with two of a suit.
    return share / (share + (1 - share) * (1, 1, 1 / 5, 0)[len(suits)])
