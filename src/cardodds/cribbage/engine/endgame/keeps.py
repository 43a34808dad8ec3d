"""How an endgame's deal ends, for a player who has kept four cards and seen the cut.

A network gives the chance of each way out in turn, given that nobody went out before. The crib
isn't among its inputs: it has outputs for each number of holes that the crib could leave to go.
"""

from typing import NamedTuple

import numpy as np

from cardodds.compiled import inner
from cardodds.cribbage.engine.endgame import network
from cardodds.cribbage.engine.endgame.cards import Hand
from cardodds.cribbage.engine.endgame.network import Signals, switch_on
from cardodds.cribbage.engine.holdings import FIRST_KEEP, HOLDINGS, RANKS_HELD
from cardodds.cribbage.engine.model import REACH, Endgame
from cardodds.cribbage.play.pegging import DEALER, PONE

FIRST_NETWORK = 6
# The outputs. The last two groups go by the holes that the dealer has to go.
DEALER_PEGS_OUT, PONE_PEGS_OUT, PONE_COUNTS_OUT, DEALER_COUNTS_OUT = range(4)
DEALER_WINS_LATER = DEALER_COUNTS_OUT + REACH

_NEEDS = REACH + 1
_KEEP, _CARD, _PAIR, _NEED, _THEIR_NEED, _BOTH_NEEDS, _SHORT, _SHORT_AND_THEIRS, _CUT = (
    network.groups(
        *(HOLDINGS - FIRST_KEEP, 13, 13 * 13, _NEEDS, _NEEDS, 13 * 13, _NEEDS, 13 * _NEEDS),
        13 * _NEEDS,
    )
)


class Play(NamedTuple):
    """The chances that a deal ends before the dealer counts, and that it doesn't."""

    dealer_pegs_out: float
    pone_pegs_out: float
    pone_counts_out: float
    dealer_counts: float


@inner
def describe(signals: Signals, seat: int, needs: tuple[int, int], hand: Hand) -> None:
    """`needs` are pone's and the dealer's as the play begins."""
    need, theirs, ranks = needs[seat], needs[1 - seat], RANKS_HELD[hand.holding]
    short = max(need - hand.points, 0)
    network.begin(signals, FIRST_NETWORK + seat)
    for number in (
        _KEEP + hand.holding - FIRST_KEEP,
        _NEED + need,
        _THEIR_NEED + theirs,
        _BOTH_NEEDS + 13 * min(need, 12) + min(theirs, 12),
        _SHORT + short,
        _SHORT_AND_THEIRS + _NEEDS * min(short, 12) + theirs,
        _CUT + _NEEDS * hand.cut + theirs,
    ):
        switch_on(signals, number, 1.0)
    for place in range(4):
        switch_on(signals, _CARD + ranks[place], 0.5)
        for lower in range(place):
            switch_on(signals, _PAIR + 13 * ranks[lower] + ranks[place], 0.5)


@inner
def chance(signals: Signals, endgame: Endgame, output: int) -> float:
    return float(1 / (1 + np.exp(-network.output(signals, endgame, output))))


@inner
def foresee(
    signals: Signals, endgame: Endgame, seat: int, needs: tuple[int, int], hand: Hand
) -> Play:
    """Run the network, after which `dealer_show` may be asked about the same hand."""
    describe(signals, seat, needs, hand)
    network.run(signals, endgame)
    dealer_out = chance(signals, endgame, DEALER_PEGS_OUT)
    pone_out = chance(signals, endgame, PONE_PEGS_OUT)
    counts_out = chance(signals, endgame, PONE_COUNTS_OUT)
    # The rules settle these: the dealer always pegs a point, and pone's hand is certain.
    if needs[DEALER] == 1:
        pone_out = 1.0
    if seat == PONE and hand.points >= needs[PONE]:
        counts_out = 1.0
    played_out = (1 - dealer_out) * (1 - pone_out)
    return Play(
        dealer_out,
        (1 - dealer_out) * pone_out,
        played_out * counts_out,
        played_out * (1 - counts_out),
    )


@inner
def to_go(seat: int, needs: tuple[int, int], hand: Hand, crib: int) -> int:
    """What the dealer needs beyond the points that this seat knows of."""
    return needs[DEALER] - crib - (hand.points if seat == DEALER else 0)


@inner
def dealer_show(signals: Signals, endgame: Endgame, holes: int) -> tuple[float, float]:
    """With `to_go` holes, the dealer's chances to count out and to win in a later deal."""
    if holes <= 1:
        return 1.0, 0.0
    out = chance(signals, endgame, DEALER_COUNTS_OUT + holes - 1)
    return out, (1 - out) * chance(signals, endgame, DEALER_WINS_LATER + holes - 1)
