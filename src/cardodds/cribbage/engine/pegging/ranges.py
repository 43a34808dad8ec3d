"""The other seat's range: the hands that they may have, and what they would lay from each.

It starts from what a skilled player keeps at this score, less the cards that we have seen. Each
card that they lay then makes a hand as likely as that player is to lay that card from it.
"""

from typing import NamedTuple

from cardodds.cards import JACK
from cardodds.compiled import inner, lean_kernel
from cardodds.cribbage.engine import shows as showing
from cardodds.cribbage.engine.endgame import cards
from cardodds.cribbage.engine.holdings import (
    COPIES,
    FIRST,
    HAND_POINTS,
    HOLDINGS,
    RANKS_HELD,
    WITH,
    WITHOUT,
)
from cardodds.cribbage.engine.pegging.lines import Line, Search, after, mover_needs
from cardodds.cribbage.engine.situation import rank_of
from cardodds.cribbage.engine.strategy import chance_of, is_option, sure_move
from cardodds.cribbage.engine.workspace import Range
from cardodds.cribbage.play import pegging
from cardodds.cribbage.play.game import HOME, UNSEEN, View
from cardodds.cribbage.play.pegging import GO
from cardodds.layout import wide

END = -1  # of a list
SLIPS = 0.05  # how often they are taken to have laid a card that the model wouldn't
ENDGAME_SLIPS = 0.15  # good players differ more there
OVERSIGHTS = 1e-6  # how often they are taken to have missed a card that pegs out


class Entries(NamedTuple):
    """A list in the workspace's `Range`."""

    head: int
    free: int  # the first entry that no list uses
    turn: int  # how many times it has been split


@lean_kernel
def find_range(search: Search, view: View, most_hands: int, slipping: bool) -> tuple[Line, Entries]:
    """The play so far, and the hands that fit it. Beyond `most_hands`, the rarest are sampled."""
    hands, line = search.work.range, search.opening
    showing.look(search.work.shows, view)
    size = _deal_hands(search, view)
    slips = (ENDGAME_SLIPS if search.in_endgame else SLIPS) if slipping else OVERSIGHTS
    for age in range(pegging.moves_in(view.moves) - 1, -1, -1):
        move = pegging.move_in(view.moves, age)
        if pegging.turn(line.position) != search.seat and move != GO:
            if search.in_endgame:
                rate_cards(search, line, size - 1)
            _learn_from(search, line, move, size, slips)
        line = after(search, line, move)

    showing.normalise(hands.weight[:size])
    for holding in range(HOLDINGS):
        hands.chances[holding] = 0
    for hand in range(size):
        hands.chances[hands.holding[hand]] += hands.weight[hand]
    size = _sample(hands, size, 1 / most_hands if size > most_hands else 0.0)
    return line, Entries(size - 1, size, wide(0))


@inner
def split(search: Search, line: Line, entries: Entries) -> tuple[int, int]:
    """Make a list for each move of theirs. Gives a bit for each move, and the first free entry."""
    hands, (entry, free, turn), moves = search.work.range, entries, 0
    number = 0
    while entry != END:
        holding, hand = wide(hands.holding[entry]), wide(hands.hand[entry])
        sure = sure_move(line.position, holding, mover_needs(line))
        for place in range(4 if sure < 0 else 1):
            share = _share(search, line, holding, number, place) if sure < 0 else 1.0
            if share:
                move = wide(RANKS_HELD[holding, place]) if sure < 0 else sure
                hands.holding[free] = holding if move == GO else WITHOUT[holding, move]
                hands.hand[free], hands.weight[free] = hand, hands.weight[entry] * share
                hands.following[free] = hands.heads[turn, move] if moves >> move & 1 else END
                hands.heads[turn, move], moves, free = free, moves | 1 << move, free + 1
        entry, number = wide(hands.following[entry]), number + 1
    return moves, free


@lean_kernel
def rate_cards(search: Search, line: Line, entry: int) -> None:
    """In an endgame, fill `shares` for the list that starts here, before a turn of theirs.

    Its callers call it directly. Each step in between would compile the networks over again.
    """
    work, hands = search.work, search.work.range
    needs = HOME - search.opening.pone, HOME - search.opening.dealer
    cards.read_play(work.reading, search.endgame, search.habits, needs, line.moves, 1 - search.seat)
    number = 0
    while entry != END:
        holding, hand = wide(hands.holding[entry]), hands.hand[entry]
        if sure_move(line.position, holding, mover_needs(line)) < 0:
            theirs = cards.Hand(holding, wide(hands.cut[hand]), wide(hands.points[hand]))
            cards.share_cards(work.reading, work.signals, search.endgame, theirs)
            for place in range(4):
                hands.shares[number, place] = work.reading.shares[place]
        entry, number = wide(hands.following[entry]), number + 1


@inner
def foresee(search: Search, line: Line, entries: Entries) -> None:
    """Fill `next_moves`, at a turn of theirs."""
    hands, (moves, _) = search.work.range, split(search, line, entries)
    for move in range(GO + 1):
        entry = wide(hands.heads[entries.turn, move]) if moves >> move & 1 else END
        hands.next_moves[move] = 0
        while entry != END:
            hands.next_moves[move] += hands.weight[entry]
            entry = wide(hands.following[entry])


@inner
def _share(search: Search, line: Line, holding: int, number: int, place: int) -> float:
    """How often a card is laid from a holding that has a choice, and this number in its list."""
    if search.in_endgame:
        return float(search.work.range.shares[number, place])
    return chance_of(search.strategy, line.node, line.position, holding, place)


@inner
def _deal_hands(search: Search, view: View) -> int:
    """List every keep that holds the cards laid, with each cut and count. Gives how many."""
    hands, shows, other, size = search.work.range, search.work.shows, 1 - search.seat, 0
    held, flush_share = pegging.held(view.position, other), _flush_share(search, view)
    first_cut = 0 if view.cut == UNSEEN else rank_of(view.cut)
    end_cut = 13 if view.cut == UNSEEN and not search.for_points else first_cut + 1
    for holding in range(FIRST[held, pegging.floor(view.position, other)], FIRST[held, 13]):
        keep = holding
        for card in view.shown:
            keep = keep if card == UNSEEN else wide(WITH[keep, rank_of(card)])
        chance = showing.keep_chance(shows, search.habits, search.seat, keep)
        flush = 0.0 if search.for_points else flush_share * showing.all_different(keep)
        for cut in range(first_cut, end_cut if chance else 0):
            cuts = shows.left[cut] - COPIES[keep, cut] if end_cut > first_cut + 1 else 1
            nobs = 0.0
            if COPIES[keep, JACK] and not search.for_points:
                nobs = COPIES[holding, JACK] * shows.jack_nobs[cut]
                for card in view.shown:
                    nobs += showing.nobs_chance(shows, card, cut)
            for extra, share in showing.suit_points(min(nobs, 1.0), flush):
                if cuts * share > 0:
                    hands.holding[size], hands.weight[size] = keep, chance * cuts * share
                    hands.cut[size], hands.points[size] = cut, wide(HAND_POINTS[keep, cut]) + extra
                    hands.hand[size], hands.following[size] = size, size - 1
                    size += 1
    return size


@inner
def _flush_share(search: Search, view: View) -> float:
    """Each further card of one suit makes a flush likelier; two suits rule it out."""
    suits, suited, usual = 0, 0, 1.0 * search.habits.flush_share[1 - search.seat]
    for card in view.shown:
        if 0 <= card < 52:
            suits, suited = suits | 1 << (card & 3), suited + 1
    by_luck = (1 - usual) * (0.25 ** max(0, suited - 1) if suited < 4 else 0)
    return 0.0 if suits & suits - 1 else float(usual / (usual + by_luck))


@inner
def _learn_from(search: Search, line: Line, move: int, size: int, slips: float) -> None:
    hands = search.work.range
    for hand in range(size):
        holding = wide(hands.holding[hand])
        sure = sure_move(line.position, holding, mover_needs(line))
        if sure < 0:
            options, share = 0, 0.0
            for place in range(4):
                options += is_option(line.position, holding, place)
                if RANKS_HELD[holding, place] == move:
                    share += _share(search, line, holding, size - 1 - hand, place)
            hands.weight[hand] *= (1 - slips) * share + slips / options
        elif sure != move:
            hands.weight[hand] *= OVERSIGHTS
        hands.holding[hand] = WITHOUT[holding, move]


@inner
def _sample(hands: Range, size: int, least: float) -> int:
    """A hand that weighs under `least` passes its weight on until there is that."""
    kept, passed = 0, 0.0
    for hand in range(size):
        weight = hands.weight[hand]
        if weight < least:
            passed += weight
            weight, passed = (passed, 0.0) if passed >= least else (0.0, passed)
        if weight:
            hands.holding[kept], hands.weight[kept] = hands.holding[hand], weight
            hands.cut[kept], hands.points[kept] = hands.cut[hand], hands.points[hand]
            kept += 1
    if kept:
        hands.weight[kept - 1] += passed
    return kept
