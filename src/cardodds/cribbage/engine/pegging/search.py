"""The worth of each card in the play: a walk over our choices, against the other seat's range.

At our turn the walk tries each card and keeps the best. At theirs it splits the range by what each
hand would lay, and adds up the parts. So a worth is always a sum over a list of their hands.
"""

from typing import NamedTuple

import numpy as np

from cardodds.compiled import inner, lean_kernel
from cardodds.cribbage.engine import shows as showing
from cardodds.cribbage.engine.holdings import RANKS_HELD, WITHOUT
from cardodds.cribbage.engine.model import Model
from cardodds.cribbage.engine.pegging import ranges, tracing
from cardodds.cribbage.engine.pegging.lines import Line, Search, after, is_won
from cardodds.cribbage.engine.pegging.ranges import END, Entries
from cardodds.cribbage.engine.situation import endgame_needs, scores_at_lead
from cardodds.cribbage.engine.stakes import Stakes
from cardodds.cribbage.engine.strategy import forced_move, is_ending, is_option
from cardodds.cribbage.engine.workspace import Workspace
from cardodds.cribbage.play import pegging
from cardodds.cribbage.play.game import HOME, View
from cardodds.cribbage.play.pegging import GO, PONE
from cardodds.layout import wide

EVERY_RANK = -1


class Task(NamedTuple):
    """How to search."""

    for_points: bool  # or else for the game, from the score in the view
    most_hands: int  # of theirs; beyond that, the rarest are sampled
    slipping: bool  # whether they may have laid a card that the model wouldn't
    traced: int  # a rank to weigh alone and follow in `work.trace`, or `EVERY_RANK`


@lean_kernel
def weigh_cards(work: Workspace, model: Model, stakes: Stakes, view: View, task: Task) -> None:
    """Fill `work.choosing.worths` and `work.range.chances`. A rank that can't be laid gets -inf.

    Where it is the other seat's turn, fill `work.range.next_moves` instead.
    """
    pone, dealer = (0, 0) if task.for_points else scores_at_lead(view)
    needs = (0, 0) if task.for_points else endgame_needs(view)
    search = Search(
        view.seat,
        task.for_points,
        needs[PONE] > 0,
        Line(pegging.opening(0), 0, 0, showing.holding_in(view.kept, 4), pone, dealer),
        pegging.moves_in(view.moves),
        model.habits[needs],
        model.strategy,
        model.endgame,
        stakes,
        work,
    )
    line, entries = ranges.find_range(search, view, task.most_hands, task.slipping)
    if pegging.turn(line.position) != view.seat:
        if search.in_endgame:
            ranges.rate_cards(search, line, entries.head)
        ranges.foresee(search, line, entries)
        return
    if not task.for_points:
        work.show_worths.stamp += 1
        showing.count_mine(work.shows, view.kept)
        showing.count_crib(work.shows, search.habits, view.seat, view.thrown)
    for rank in range(13):
        work.choosing.worths[rank] = -np.inf
        fits = rank <= pegging.ceiling(line.position) and WITHOUT[line.mine, rank] >= 0
        if fits and (task.traced == EVERY_RANK or task.traced == rank):
            laid = after(search, line, rank)
            work.choosing.worths[rank] = _worth(search, laid, entries, task.traced == rank)


@lean_kernel
def _worth(search: Search, line: Line, entries: Entries, traced: bool) -> float:
    if is_ending(line.position) or is_won(line):
        return _worth_of_ending(search, line, entries, traced)

    if pegging.turn(line.position) == search.seat:
        best, best_move = -np.inf, forced_move(line.position, line.mine)
        if best_move == GO:
            return _worth(search, after(search, line, GO), entries, traced)
        for place in range(4):
            if is_option(line.position, line.mine, place):
                move = wide(RANKS_HELD[line.mine, place])
                worth = _worth(search, after(search, line, move), entries, traced & False)
                if worth > best:
                    best, best_move = worth, move
        return _worth(search, after(search, line, best_move), entries, traced) if traced else best

    if search.in_endgame:
        ranges.rate_cards(search, line, entries.head)
    (moves, free), total = ranges.split(search, line, entries), 0.0
    for move in range(GO + 1):
        if moves >> move & 1:
            part = Entries(search.work.range.heads[entries.turn, move], free, entries.turn + 1)
            total += _worth(search, after(search, line, move), part, traced)
    return total


@inner
def _worth_of_ending(search: Search, line: Line, entries: Entries, traced: bool) -> float:
    """With no choice left: the last cards, and then the show."""
    # Our forced moves are the same whatever they hold, so make them once.
    while pegging.turn(line.position) == search.seat and _goes_on(line):
        line = after(search, line, forced_move(line.position, line.mine))
    hands, entry, total = search.work.range, entries.head, 0.0
    while entry != END:
        end = line
        while _goes_on(end):
            ours = pegging.turn(end.position) == search.seat
            holding = end.mine if ours else wide(hands.holding[entry])
            end = after(search, end, forced_move(end.position, holding))
        worth = _worth_of_show(search, end, wide(hands.hand[entry]))
        total += hands.weight[entry] * worth
        if traced:
            tracing.note(search, end, entry, worth)
        entry = wide(hands.following[entry])
    return total


@inner
def _goes_on(line: Line) -> bool:
    return not pegging.is_over(line.position) and not is_won(line)


@inner
def _worth_of_show(search: Search, end: Line, hand: int) -> float:
    if search.for_points or is_won(end):
        return float(search.stakes[min(end.pone, HOME), end.dealer])
    work, known = search.work, search.work.show_worths
    cut, theirs = wide(work.range.cut[hand]), wide(work.range.points[hand])
    at = cut, end.pone - search.opening.pone, end.dealer - search.opening.dealer, theirs
    if known.stamps[at] != known.stamp:
        known.stamps[at] = known.stamp
        known.worths[at] = showing.show_worth(
            work.shows, search.stakes, search.seat, cut, (end.pone, end.dealer), theirs
        )
    return float(known.worths[at])
