"""Adding up what happens along the lines that a search would play, so that advice can say why."""

from cardodds.compiled import inner, lean_kernel
from cardodds.cribbage.engine import shows as showing
from cardodds.cribbage.engine.pegging.lines import Line, Search, is_won
from cardodds.cribbage.engine.stakes import Way
from cardodds.cribbage.play import pegging
from cardodds.cribbage.play.game import HOME
from cardodds.cribbage.play.pegging import DEALER, GO, PONE
from cardodds.layout import wide


@lean_kernel
def note(search: Search, end: Line, entry: int, worth: float) -> None:
    """Add a finished play to `work.trace`."""
    hands, trace = search.work.range, search.work.trace
    hand, chance = wide(hands.hand[entry]), hands.weight[entry]
    trace.chances[hands.holding[hand]] += chance
    trace.worths[hands.holding[hand]] += chance * worth
    _note_cards(search, end.moves, chance)
    if is_won(end):
        way = Way.PONE_PEGS_OUT if end.pone >= HOME else Way.DEALER_PEGS_OUT
        trace.ways[way.value] += chance
    elif not search.for_points:
        cut, theirs = wide(hands.cut[hand]), wide(hands.points[hand])
        for seat, way in ((PONE, Way.PONE_COUNTS_OUT), (DEALER, Way.DEALER_COUNTS_OUT)):
            trace.ways[way.value] += chance * showing.show_worth(
                search.work.shows,
                trace.going_out[seat],
                search.seat,
                cut,
                (end.pone, end.dealer),
                theirs,
            )


@inner
def _note_cards(search: Search, moves: int, chance: float) -> None:
    trace, position, before = search.work.trace, pegging.opening(0), 0
    for age in range(pegging.moves_in(moves) - 1, -1, -1):
        move, seat = pegging.move_in(moves, age), pegging.turn(position)
        to_come = chance * (age < pegging.moves_in(moves) - search.moves_made)
        pegged = 0 if move == GO else pegging.card_points(position, move)
        if move != GO:
            trace.cards[seat, 4 - pegging.held(position, seat), before, move, pegged] += to_come
            before = move
        position, points = pegging.step(position, move)
        trace.goes[pegging.last(position)] += to_come * (points - pegged)
