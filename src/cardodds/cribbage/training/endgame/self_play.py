"""Deals between two endgame players, from which one of them learns.

To learn its cards, the learner tries every one at each turn against the same hidden hand, and moves
its ratings towards the results. To learn its keeps, it plays a deal once and notes how it ended.
"""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardodds.cards import JACK
from cardodds.compiled import inner, lean_kernel
from cardodds.cribbage.engine import shows
from cardodds.cribbage.engine.endgame import cards, keeps, network
from cardodds.cribbage.engine.endgame.cards import Hand, Reading
from cardodds.cribbage.engine.endgame.network import Signals
from cardodds.cribbage.engine.endgame.plays import OpenPlay, after, is_over
from cardodds.cribbage.engine.holdings import (
    COPIES,
    FIRST_KEEP,
    HAND_POINTS,
    RANKS_HELD,
)
from cardodds.cribbage.engine.model import REACH, Endgame, Habits
from cardodds.cribbage.engine.strategy import is_option, sure_move
from cardodds.cribbage.exact.show import heels
from cardodds.cribbage.play import pegging
from cardodds.cribbage.play.pegging import DEALER, PONE
from cardodds.cribbage.training.endgame.learning import Blame, correct, pass_back
from cardodds.layout import Floats, Int, Ints, Records, Seed, wide
from cardodds.probability.splitmix import uniform

_TREMBLE = 0.02  # how often the other seat lays any card, so that the learner can answer it
_CONTENDING = 0.06  # a card rated this far behind the best needs a less exact rating
_OFF_PATH = 0.3  # the weight of a turn that the learner's own play would never reach


class Scores(NamedTuple):
    """What self-play needs at each score, by pone's need and the dealer's."""

    habits: Records[Habits]
    chosen: NDArray[np.float64]  # running chances of being dealt at, over the scores in a row
    kept: NDArray[np.float32]  # running chances of each keep: by whether learning, and seat
    cribs: NDArray[np.float64]  # the chance of each count, by cut
    wins: NDArray[np.float64]  # the dealer's, as a deal starts


class Deal:
    generator: Seed
    needs: Annotated[Ints, 2]  # when dealt, by seat
    cut: Int
    keeps: Annotated[Ints, 2]
    points: Annotated[Ints, 2]  # in each hand
    lots: Annotated[Floats, 2, 5]  # by seat and cards held: the same in every line that is tried
    results: Annotated[Floats, 5, 2, 4]  # by cards held: each card's rating, and how it did


class Lesson(NamedTuple):
    learner: int
    step: float
    endgame: Endgame
    scores: Scores
    deal: Deal
    reading: Reading
    signals: Records[Records[Signals]]  # by cards held, and by place
    blame: Blame


@lean_kernel
def learn_cards(lesson: Lesson, deals: int) -> None:
    for _ in range(deals):
        _try_cards(lesson, _deal(lesson), 1.0)


@lean_kernel
def learn_keeps(lesson: Lesson, deals: int) -> None:
    deal, seat, signals = lesson.deal, lesson.learner, lesson.signals[0][0]
    for _ in range(deals):
        start = play = _deal(lesson)
        while not is_over(play):
            play = after(play, _move(lesson, play, 0.0))
        hand = _hand(deal, start, seat)
        keeps.describe(signals, seat, start.needs, hand)
        network.run(signals, lesson.endgame)
        pone, dealer = (
            play.needs[PONE] - deal.points[PONE],
            play.needs[DEALER] - deal.points[DEALER],
        )
        goes_on = _note(lesson, keeps.DEALER_PEGS_OUT, play.needs[DEALER] <= 0)
        if goes_on and start.needs[DEALER] > 1:
            goes_on = _note(lesson, keeps.PONE_PEGS_OUT, play.needs[PONE] <= 0)
        if goes_on and play.needs[PONE] > 0 and (seat == DEALER or hand.points < start.needs[PONE]):
            _note(lesson, keeps.PONE_COUNTS_OUT, pone <= 0)
        if goes_on and pone > 0:
            crib = _draw_crib(lesson)
            last = keeps.to_go(seat, start.needs, hand, crib) - 1
            if last > 0 and _note(lesson, keeps.DEALER_COUNTS_OUT + last, dealer <= crib):
                later = 1 - lesson.scores.wins[dealer - crib, pone]
                _note(lesson, keeps.DEALER_WINS_LATER + last, later)
        pass_back(lesson.blame, signals, lesson.endgame)


@inner
def _note(lesson: Lesson, output: int, result: float) -> bool:
    """Move an output's chance towards a result. Gives whether the deal goes on."""
    signals = lesson.signals[0][0]
    error = result - keeps.chance(signals, lesson.endgame, output)
    correct(lesson.blame, signals, lesson.endgame, output, lesson.step * error)
    return not result


@lean_kernel
def _try_cards(lesson: Lesson, play: OpenPlay, reach: float) -> float:
    """The learner's chance to win. `reach` is how often its own play comes this way."""
    seat = lesson.learner
    while not is_over(play):
        if pegging.turn(play.position) == seat and _sure_move(play) < 0:
            break
        play = after(play, _move(lesson, play, _TREMBLE))
    else:
        win = _dealer_wins(lesson, play)
        return win if seat == DEALER else 1 - win

    held, holding = pegging.held(play.position, seat), play.holdings[seat]
    signals, (ratings, results) = lesson.signals[held], lesson.deal.results[held]
    _read(lesson, play)
    cards.share_cards(lesson.reading, signals, lesson.endgame, _hand(lesson.deal, play, seat))
    a, b, c, d = lesson.reading.shares
    best = -np.inf
    for place in range(4):
        ratings[place] = lesson.reading.ratings[place]
        best = max(best, ratings[place])
    win = mean_error = whole = 0.0
    for place, share in enumerate((a, b, c, d)):
        if is_option(play.position, holding, place):
            laid = after(play, wide(RANKS_HELD[holding, place]))
            result = _try_cards(lesson, laid, reach * share)
            # From here on, `ratings` holds how much each card's error counts.
            results[place] = result - ratings[place]
            ratings[place] = 1 / (1 + ((best - ratings[place]) / _CONTENDING) ** 2)
            win, whole = win + share * result, whole + ratings[place]
            mean_error += ratings[place] * results[place]
    # Only the gaps between cards matter, so the error that they share is left alone.
    step = lesson.step * (_OFF_PATH + (1 - _OFF_PATH) * reach)
    for place in range(4):
        if is_option(play.position, holding, place):
            error = ratings[place] * (results[place] - mean_error / whole)
            correct(lesson.blame, signals[place], lesson.endgame, 0, step * error)
            pass_back(lesson.blame, signals[place], lesson.endgame)
    return win


@lean_kernel
def _move(lesson: Lesson, play: OpenPlay, tremble: float) -> int:
    move, seat = _sure_move(play), pegging.turn(play.position)
    if move >= 0:
        return move
    holding, held = play.holdings[seat], pegging.held(play.position, seat)
    lot = lesson.deal.lots[seat, held]
    if lot < tremble and RANKS_HELD[holding, int(held * lot / tremble)] <= pegging.ceiling(
        play.position
    ):
        return wide(RANKS_HELD[holding, int(held * lot / tremble)])
    _read(lesson, play)
    hand = _hand(lesson.deal, play, seat)
    return cards.draw_move(lesson.reading, lesson.signals[1], lesson.endgame, hand, lot)


@inner
def _sure_move(play: OpenPlay) -> int:
    seat = pegging.turn(play.position)
    return sure_move(play.position, play.holdings[seat], play.needs[seat])


@inner
def _read(lesson: Lesson, play: OpenPlay) -> None:
    deal = lesson.deal
    habits = lesson.scores.habits[deal.needs[PONE], deal.needs[DEALER]]
    seat = pegging.turn(play.position)
    cards.read_play(lesson.reading, lesson.endgame, habits, _at_lead(deal), play.moves, seat)


@inner
def _hand(deal: Deal, play: OpenPlay, seat: int) -> Hand:
    return Hand(play.holdings[seat], deal.cut, deal.points[seat])


@inner
def _at_lead(deal: Deal) -> tuple[int, int]:
    return deal.needs[PONE], deal.needs[DEALER] - heels(deal.cut)


@inner
def _dealer_wins(lesson: Lesson, play: OpenPlay) -> float:
    deal, scores = lesson.deal, lesson.scores
    pone, dealer = play.needs[PONE] - deal.points[PONE], play.needs[DEALER] - deal.points[DEALER]
    if play.needs[DEALER] <= 0 or pone <= 0:
        return 1.0 * (play.needs[DEALER] <= 0)
    win, cribs = 1.0, scores.cribs[deal.needs[PONE], deal.needs[DEALER], deal.cut]
    for crib in range(dealer):
        win -= cribs[crib] * scores.wins[dealer - crib, pone]
    return win


@lean_kernel
def _deal(lesson: Lesson) -> OpenPlay:
    """A score, two keeps and a cut that fit in one pack, and that leave something to play for."""
    deal, scores = lesson.deal, lesson.scores
    pone, dealer = divmod(_draw(deal, scores.chosen), REACH + 1)
    deal.needs[PONE], deal.needs[DEALER] = pone, dealer
    seat, kept = lesson.learner, scores.kept[pone, dealer]
    mine = theirs = FIRST_KEEP + _draw(deal, kept[1, seat])
    fits = 0.0
    while _lot(deal) >= fits:
        theirs, fits, alike = FIRST_KEEP + _draw(deal, kept[0, 1 - seat]), 1.0, 0
        for place in range(4):
            rank = RANKS_HELD[theirs, place]
            alike = alike + 1 if place and rank == RANKS_HELD[theirs, place - 1] else 0
            fits *= max(0, 4 - alike - COPIES[mine, rank]) / (4 - alike)
    deal.keeps[seat], deal.keeps[1 - seat] = mine, theirs
    cut, suit = 0, -1
    while suit < COPIES[mine, cut] + COPIES[theirs, cut] or heels(cut) >= dealer:
        cut, suit = divmod(int(52 * _lot(deal)), 4)
    deal.cut = cut
    for seat, keep in enumerate(deal.keeps):
        flush = scores.habits[pone, dealer].flush_share[seat] * shows.all_different(keep)
        deal.points[seat] = HAND_POINTS[keep, cut]
        deal.points[seat] += cut != JACK and 4 * _lot(deal) < COPIES[keep, JACK]
        deal.points[seat] += 4 + (_lot(deal) < 9 / 44) if _lot(deal) < flush else 0
        for held in range(2, 5):
            deal.lots[seat, held] = _lot(deal)
    return OpenPlay(pegging.opening(0), 0, (deal.keeps[PONE], deal.keeps[DEALER]), _at_lead(deal))


@inner
def _draw_crib(lesson: Lesson) -> int:
    deal, crib = lesson.deal, 0
    cribs, lot = lesson.scores.cribs[deal.needs[PONE], deal.needs[DEALER], deal.cut], _lot(deal)
    while crib < REACH and lot >= cribs[crib]:
        crib, lot = crib + 1, lot - cribs[crib]
    return crib


@inner
def _draw(deal: Deal, running: NDArray[np.floating]) -> int:
    lot, low, high = _lot(deal) * running[-1], 0, len(running) - 1
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if running[middle] <= lot else (low, middle)
    return low


@inner
def _lot(deal: Deal) -> float:
    deal.generator, lot = uniform(deal.generator)
    return lot
