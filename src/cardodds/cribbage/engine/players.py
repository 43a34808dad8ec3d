"""How each built-in player chooses. A choice rests on a `View`, so nobody sees a hidden card."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardodds.compiled import inner, lean_kernel, share
from cardodds.cribbage.engine import model, shows, stakes, strategy
from cardodds.cribbage.engine.endgame import cards
from cardodds.cribbage.engine.holdings import HAND_POINTS
from cardodds.cribbage.engine.model import Model, Strategy
from cardodds.cribbage.engine.pegging import search
from cardodds.cribbage.engine.situation import endgame_needs, in_endgame, scores_at_lead
from cardodds.cribbage.engine.throwing import endgame, midgame
from cardodds.cribbage.engine.throwing.options import SPLITS, THROWS, Throws
from cardodds.cribbage.engine.workspace import Choosing, Workspace
from cardodds.cribbage.exact import show, throw_totals
from cardodds.cribbage.exact.bulk_kernels import price_deal
from cardodds.cribbage.exact.throw_tables import Factors, against_random, against_skilled
from cardodds.cribbage.play import game, pegging
from cardodds.cribbage.play.game import HOME, UNSEEN, View
from cardodds.layout import wide
from cardodds.probability.splitmix import below, uniform

RANDOM, GREEDY, FAST, EXPERT = range(4)
_NEAR, _FAR = 30, 70  # holes from home, where looking harder stops paying for its time
_HANDS, _ENDGAME_HANDS = 400, 250  # of the other seat's, that a search walks
_SPLITS, _OPTIONS = throw_totals.splits(6), throw_totals.options(6)
# By a bit for each of four places: how many are set, and the place of each.
_PLACES = np.array(
    [([place for place in range(4) if bits >> place & 1] + [0] * 4)[:4] for bits in range(16)]
)
_SIZES = np.array([bits.bit_count() for bits in range(16)])

share(*game.RULES)


class Knowledge(NamedTuple):
    """The tables, which all threads share."""

    by_ranks: NDArray[np.float64]  # by whether the opponent is taken to be skilled, and by seat
    model: Model
    stakes: stakes.Stakes  # by seat


@cache
def knowledge(best_player: int = EXPERT, aim: stakes.Aim = "win") -> Knowledge:
    """All that this player and the weaker ones need."""
    if best_player < EXPERT:
        return knowledge_of(model.shipped(play=best_player == FAST), np.zeros((2, 1, 1)))
    whole = model.shipped(endgame=True, play=True, outcomes=True)
    return knowledge_of(whole, stakes.for_playing(stakes.chances(), aim))


def knowledge_of(skilled: Model, worths: stakes.Stakes) -> Knowledge:
    totals = Factors(1, -1, 1), Factors(1, 1, 1)  # for pone and for the dealer
    by_ranks = [
        [against_random(6, factors) for factors in totals],
        [against_skilled(*seat) for seat in enumerate(totals)],
    ]
    return Knowledge(np.array(by_ranks), skilled, worths)


@lean_kernel
def choose(player: int, known: Knowledge, work: Workspace, view: View) -> tuple[int, int]:
    """The places of the two cards to throw, or twice the place of the card to lay."""
    if view.cut == UNSEEN:
        option = choose_throw(player, known, work, view)
        return SPLITS[option, 4], SPLITS[option, 5]
    place = choose_card(player, known, work, view)
    return place, place


@inner
def choose_throw(player: int, known: Knowledge, work: Workspace, view: View) -> int:
    """The place of the throw in `SPLITS`."""
    if player == RANDOM:
        return _draw(work.choosing, THROWS)
    by_ranks = known.by_ranks[1 * (player != GREEDY), view.seat]
    best = _price_throws(work.choosing, work.throws, by_ranks, view)
    if player != EXPERT:
        return best
    worths, stake = work.throws.worths, known.stakes[view.seat]
    if in_endgame(view):
        endgame.weigh_throws(work.throws, work.shows, work.signals[0], known.model, stake, view)
        for option in range(THROWS):
            worths[option] = round(worths[option], endgame.PLACES)
            worths[option] += stakes.TIE_BREAK * work.throws.points[option]
        return _best(worths)
    wanted = _contenders(work.throws, view, best)
    if wanted == 1 << best:
        return best
    midgame.weigh_throws(work.throws, work.sums, work.shows, known.model, stake, view, wanted)
    return _best(worths)


@inner
def choose_card(player: int, known: Knowledge, work: Workspace, view: View) -> int:
    """The place of the card to lay; one must fit."""
    places = game.playable(view.kept, view.position)
    if player == GREEDY:
        places = _most_points(view, places)
    if player <= GREEDY or _SIZES[places] == 1:
        return int(_PLACES[places, _draw(work.choosing, _SIZES[places])])
    if player == EXPERT and _searches(view):
        task = search.Task(
            False, _ENDGAME_HANDS if in_endgame(view) else _HANDS, True, search.EVERY_RANK
        )
        search.weigh_cards(work, known.model, known.stakes[view.seat], view, task)
        rank = _best(work.choosing.worths)
    elif player == EXPERT and in_endgame(view):
        rank = endgame_rank(work, known.model, view)
    else:
        rank = _solved_rank(known.model.strategy, view, _draw(work.choosing, strategy.LOTS))
    place = 0
    while view.kept[place] >> 2 != rank:
        place += 1
    return place


@lean_kernel
def endgame_rank(work: Workspace, skilled: Model, view: View) -> int:
    """The model's own card in an endgame, with no search. The cut and all suits must be known."""
    (a, b, c, d), cut = view.kept, view.cut
    holding = shows.holding_in(view.kept, pegging.held(view.position, view.seat))
    points = wide(HAND_POINTS[shows.holding_in(view.kept, 4), cut >> 2])
    points += show.flush(a, b, c, d, cut, False) + show.nobs(a, b, c, d, cut)
    pone, dealer = scores_at_lead(view)
    rates, needs = skilled.habits[endgame_needs(view)], (HOME - pone, HOME - dealer)
    work.choosing.generator, lot = uniform(work.choosing.generator)
    hand = cards.Hand(holding, cut >> 2, points)
    cards.read_play(work.reading, skilled.endgame, rates, needs, view.moves, view.seat)
    return cards.draw_move(work.reading, work.signals, skilled.endgame, hand, lot)


@lean_kernel
def _price_throws(
    choosing: Choosing, throws: Throws, by_ranks: NDArray[np.float64], view: View
) -> int:
    """Fill `throws.points`, and give the best throw."""
    for place, card in enumerate((*view.kept, *view.thrown)):
        choosing.pricing[0, place] = card
    factors = Factors(1, 2 * view.seat - 1, 0)
    price_deal(choosing.pricing, throws.points, _SPLITS, _OPTIONS, by_ranks, factors)
    return _best(throws.points)


@inner
def _contenders(throws: Throws, view: View, best: int) -> int:
    """A bit for each throw that the score could make best. Far from home it sways few."""
    need = HOME - max(view.score, view.other_score)
    sway = np.inf if need <= 8 else 3.0 if need <= 16 else 1.2 if need <= 35 else 0.5
    wanted = 1 << best
    for option in range(THROWS if need <= _FAR else 0):
        wanted |= (throws.points[option] >= throws.points[best] - sway) << option
    return wanted


@inner
def _searches(view: View) -> bool:
    """Whether a search is worth its time. First cards take longest, above all in an endgame."""
    if in_endgame(view):
        return pegging.held(view.position, view.seat) < 4
    return view.moves != 0 or HOME - max(view.score, view.other_score) <= _NEAR


@lean_kernel
def _solved_rank(solved: Strategy, view: View, lot: int) -> int:
    holding = shows.holding_in(view.kept, pegging.held(view.position, view.seat))
    node = strategy.node_after(solved.first_child, view.moves)
    return strategy.solved_move(solved, node, view.position, holding, lot)


@inner
def _most_points(view: View, places: int) -> int:
    most, best = -1, 0
    for place in range(4):
        if places >> place & 1:
            points = pegging.card_points(view.position, view.kept[place] >> 2)
            best = 1 << place if points > most else best | (points == most) << place
            most = max(most, points)
    return best


@inner
def _best(worths: NDArray[np.float64]) -> int:
    best = 0
    for place in range(len(worths)):
        best = place if worths[place] > worths[best] else best
    return best


@inner
def _draw(choosing: Choosing, bound: int) -> int:
    choosing.generator, drawn = below(choosing.generator, bound)
    return drawn
