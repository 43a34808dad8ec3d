"""Which card a player lays in an endgame.

`read_play` sums up what both players have seen. For any holding, `share_cards` then has a network
rate each card, mostly from the replies that it invites and the answers that would be left.
"""

from typing import Annotated, NamedTuple

import numpy as np

from cardodds.compiled import inner, lean_kernel, share
from cardodds.cribbage.engine.endgame import network
from cardodds.cribbage.engine.endgame.network import Signals, switch_on
from cardodds.cribbage.engine.holdings import (
    COPIES,
    EMPTY,
    FIRST_KEEP,
    HAND_POINTS,
    RANKS_HELD,
    WITH,
    WITHOUT,
)
from cardodds.cribbage.engine.model import PILES, REACH, Endgame, Habits
from cardodds.cribbage.engine.strategy import is_option, sure_move
from cardodds.cribbage.exact.show import pips
from cardodds.cribbage.play import pegging
from cardodds.cribbage.play.pegging import GO, MOST
from cardodds.layout import Floats, Int, Ints, Records, wide

share(*pegging.RULES)

CLOSE = 0.012  # in the chance to win: cards about this close are mixed
_RARE = 0.05  # a card laid less often than this, against the best, is never laid
_PASSED_UP = 0.4  # how likely they still are to hold a card that would have pegged more
_LOUD = 3.0  # an input that is on by a chance is turned up, to be learned as quickly as the rest
_FEW = 8  # needs beyond this are alike, where two are taken together
_STANDINGS = 4 * 3 * 5 * 3 * 4  # what they then need and lack, what we do, and how it goes
_UNANSWERED, _ANSWERED, _SCORED_ON, _UNOPPOSED = range(4)
_WINS, _PEGS, _FITS, _TOO_BIG = range(4)  # their cards, in the order that they would choose them

(
    _COUNT,
    _PILE,
    _NEED,
    _THEIR_NEED,
    _NEEDS,
    _SHORT,
    _SHORT_AND_THEIRS,
    _CUT,
    _SHOWN,
    _REST,
    _REST_ON_COUNT,
    _THREAT,
    _STANDING,
) = network.groups(
    *(2 * 32, 16 * 16, REACH + 1, REACH + 1, (_FEW + 1) ** 2, REACH + 1, (_FEW + 1) ** 2, 13),
    *(FIRST_KEEP + 1, FIRST_KEEP, 32 * 13, 2 * 13, _STANDINGS + 1),
)


class Hand(NamedTuple):
    """A player's cards, and what their keep will show with the rank cut."""

    holding: int
    cut: int
    points: int


class _Exchange(NamedTuple):
    """How things stand once our card is laid, before their reply and our answer to it."""

    total: int  # the count
    pile: int
    rest: int
    need: int
    points: int  # in our hand
    their_need: int


class Reading:
    """What the player to move can tell from the play so far."""

    position: Int
    needs: Annotated[Ints, 2]  # by seat
    shown: Int  # the holding that the other has laid
    unlaid: Annotated[Ints, 13]  # copies of each rank
    beliefs: Annotated[Floats, 13]  # how readily the other would hold a card of each rank
    replies: Annotated[Floats, 13]  # the weight of each, for the card being rated
    kinds: Annotated[Floats, 4]  # of reply: their weight, and then the chance for each unit of it
    ratings: Annotated[Floats, 4]  # by place in the holding
    shares: Annotated[Floats, 4]


@lean_kernel
def read_play(
    reading: Reading,
    endgame: Endgame,
    habits: Habits,
    needs: tuple[int, int],
    moves: int,
    seat: int,
) -> None:
    """`needs` are pone's and the dealer's as the play began, and `seat` is to move."""
    position, shown = pegging.opening(0), EMPTY
    reading.needs[0], reading.needs[1] = needs
    for rank in range(13):
        reading.unlaid[rank], reading.beliefs[rank] = 4, 1
    for age in range(pegging.moves_in(moves) - 1, -1, -1):
        move, mover = pegging.move_in(moves, age), pegging.turn(position)
        if move != GO:
            reading.unlaid[move] -= 1
        if move != GO and mover != seat:
            shown = wide(WITH[shown, move])
            pegs = _pegs_on(endgame, pegging.count(position), pegging.pile(position))
            for rank in range(pegging.ceiling(position) + 1):
                if _pegged_by(pegs, rank) > _pegged_by(pegs, move):
                    missed_game = _pegged_by(pegs, rank) >= reading.needs[mover]
                    reading.beliefs[rank] *= 0 if missed_game else _PASSED_UP
        position, points = pegging.step(position, move)
        reading.needs[pegging.last(position)] -= points
    reading.position, reading.shown = position, shown
    for rank in range(13):
        possible = shown < FIRST_KEEP and rank >= pegging.floor(position, 1 - seat)
        reading.beliefs[rank] *= habits.keep_rates[1 - seat, WITH[shown, rank]] if possible else 0


@lean_kernel
def share_cards(reading: Reading, signals: Records[Signals], endgame: Endgame, hand: Hand) -> None:
    """Fill `reading.shares` for a hand that has a choice, and no card that pegs out."""
    best, total = -np.inf, 0.0
    for place in range(4):
        reading.ratings[place] = -np.inf
        if is_option(reading.position, hand.holding, place):
            _describe(signals[place], reading, endgame, hand, wide(RANKS_HELD[hand.holding, place]))
            network.run(signals[place], endgame)
            reading.ratings[place] = network.output(signals[place], endgame, 0)
            best = max(best, reading.ratings[place])
    for place in range(4):
        behind = (reading.ratings[place] - best) / CLOSE
        reading.shares[place] = np.exp(behind) if behind > np.log(_RARE) else 0
        total += reading.shares[place]
    for place in range(4):
        reading.shares[place] /= total


@inner
def draw_move(
    reading: Reading, signals: Records[Signals], endgame: Endgame, hand: Hand, lot: float
) -> int:
    """The move that is made, for a lot drawn from 0 up to 1."""
    position = reading.position
    move = sure_move(position, hand.holding, reading.needs[pegging.turn(position)])
    if move < 0:
        share_cards(reading, signals, endgame, hand)
        for place in range(4):
            if reading.shares[place] and lot >= 0:
                move, lot = wide(RANKS_HELD[hand.holding, place]), lot - reading.shares[place]
    return move


@inner
def _describe(signals: Signals, reading: Reading, endgame: Endgame, hand: Hand, rank: int) -> None:
    """Switch on the inputs for the position that laying `rank` leaves."""
    seat, rest = pegging.turn(reading.position), wide(WITHOUT[hand.holding, rank])
    after, points = pegging.step(reading.position, rank)
    count, held = pegging.count(after), pegging.held(after, seat)
    need, their_need = max(reading.needs[seat] - points, 1), max(reading.needs[1 - seat], 1)
    short, theirs = max(need - hand.points, 0), min(their_need, _FEW)
    network.begin(signals, 3 * seat + held - 1)
    for number in (
        _COUNT + 2 * count + (pegging.turn(after) == seat),
        _PILE + (pegging.pile(after) & 0xFF),
        _NEED + need,
        _THEIR_NEED + their_need,
        _NEEDS + min(need, _FEW) * (_FEW + 1) + theirs,
        _SHORT + short,
        _SHORT_AND_THEIRS + min(short, _FEW) * (_FEW + 1) + theirs,
        _CUT + hand.cut,
        _SHOWN + min(reading.shown, FIRST_KEEP),
        _REST + rest,
    ):
        switch_on(signals, number, 1.0)
    for place in range(held):
        switch_on(signals, _REST_ON_COUNT + 13 * count + RANKS_HELD[rest, place], 1.0)
    exchange = _Exchange(count, pegging.pile(after), rest, need, hand.points, their_need)
    if pegging.turn(after) == seat:
        _note_go(signals, reading, endgame, hand, exchange, 1.0)
        return
    pegs, left = _pegs_on(endgame, count, exchange.pile), pegging.held(after, 1 - seat)
    go = _weigh_replies(reading, hand, pegs, pegging.ceiling(after), their_need, left)
    if go:
        _note_go(signals, reading, endgame, hand, exchange, go)
    for reply in range(pegging.ceiling(after) + 1):
        pegged = _pegged_by(pegs, reply)
        chance = reading.replies[reply] * reading.kinds[_kind(pegged, their_need)]
        if not chance:
            continue
        if pegged:
            switch_on(signals, _THREAT + 2 * reply + (pegged >= their_need), _LOUD * chance)
        total, pile = count + pips(reply), exchange.pile << 4 | reply + 1
        answer = _best_answer(endgame, total, pile, rest, left == 1)
        pegged += answer < 0 and total < MOST
        shown = wide(HAND_POINTS[WITH[reading.shown, reply], hand.cut])
        flow = _ANSWERED + min(answer, 1)
        _note(signals, exchange, (pegged, max(answer, 0)), shown, flow, chance)


@inner
def _weigh_replies(
    reading: Reading, hand: Hand, pegs: int, ceiling: int, their_need: int, held: int
) -> float:
    """Fill `replies` and `kinds`, as if their cards were drawn one by one. Gives a go's chance."""
    kinds, left = reading.kinds, 0.0
    for kind in range(4):
        kinds[kind] = 0
    for reply in range(13):
        unseen = reading.unlaid[reply] - COPIES[hand.holding, reply] - (reply == hand.cut)
        reading.replies[reply] = weight = reading.beliefs[reply] * max(unseen, 0)
        kinds[_TOO_BIG if reply > ceiling else _kind(_pegged_by(pegs, reply), their_need)] += weight
        left += weight
    whole, none_so_far = left + 1e-12, 1.0
    for kind in range(_TOO_BIG):
        if kinds[kind]:
            left -= kinds[kind]
            none = share = left / whole
            for _ in range(held - 1):
                none *= share
            kinds[kind], none_so_far = (none_so_far - none) / kinds[kind], none
    return none_so_far if kinds[_TOO_BIG] else 0.0


@inner
def _kind(pegged: int, need: int) -> int:
    return _WINS if pegged >= need else _PEGS if pegged else _FITS


@inner
def _note_go(
    signals: Signals,
    reading: Reading,
    endgame: Endgame,
    hand: Hand,
    exchange: _Exchange,
    chance: float,
) -> None:
    answer = _best_answer(endgame, exchange.total, exchange.pile, exchange.rest, True)
    shown = wide(HAND_POINTS[reading.shown, hand.cut])
    _note(signals, exchange, (0, max(answer, 1)), shown, _UNOPPOSED, chance)


@inner
def _note(
    signals: Signals,
    exchange: _Exchange,
    pegged: tuple[int, int],
    their_hand: int,
    flow: int,
    chance: float,
) -> None:
    """Switch on the inputs for an exchange in which they and we peg this much."""
    theirs, ours = pegged
    their_need, need = exchange.their_need - theirs, max(exchange.need - ours, 0)
    standing = _STANDINGS
    if their_need > 0:
        standing = 3 * (min(their_need, 4) - 1) + _lack(their_need - their_hand)
        standing = 3 * (5 * standing + min(need, 4)) + _lack(need - exchange.points)
        standing = 4 * standing + flow
    network.turn_up(signals, _STANDING + standing, _LOUD * chance)


@inner
def _lack(holes: int) -> int:
    """Whether a hand counts out, nearly does, or doesn't."""
    return 1 * (holes > 0) + 1 * (holes > 2)


@inner
def _best_answer(endgame: Endgame, count: int, pile: int, rest: int, unopposed: bool) -> int:
    """The most that a card of `rest` pegs, with the go if they can't follow; -1 if none fits."""
    pegs, most = _pegs_on(endgame, count, pile), -1
    for place in range(3):
        rank = wide(RANKS_HELD[rest, place])
        if rank < 13 and count + pips(rank) <= MOST:
            most = max(most, _pegged_by(pegs, rank) + (unopposed and count + pips(rank) < MOST))
    return most


@inner
def _pegs_on(endgame: Endgame, count: int, pile: int) -> int:
    return wide(endgame.on_pile[pile & PILES - 1] + endgame.on_count[count & 31])


@inner
def _pegged_by(pegs: int, rank: int) -> int:
    return pegs >> 4 * rank & 15
