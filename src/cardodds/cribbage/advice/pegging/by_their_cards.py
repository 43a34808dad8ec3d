"""Which of their cards a choice wins or loses against: the gap, shared out among their holdings."""

import numpy as np
from numpy.typing import NDArray

from cardodds.cribbage.advice.pegging.options import Lay, Lays
from cardodds.cribbage.advice.wording import any_of
from cardodds.cribbage.engine.holdings import COPIES
from cardodds.cribbage.play import pegging
from cardodds.results import percent

_HOLDS = COPIES > 0
_MOST = 2 / 3  # of the gap, which the ranks that are named must account for
_FEW, _SELDOM = 4, 0.6  # more ranks than this, held more often than this, explain nothing
_SLIGHT = 0.1  # of what the card gains or loses in all: a rank that brings less isn't named


def cause(lays: Lays, best: Lay, other: Lay, anyway: bool = False) -> str:
    """Nothing, unless `anyway`, where the gain is spread over most of what they could hold."""
    one, two = lays.sequel(best, "win"), lays.sequel(other, "win")
    left = pegging.held(lays.view.position, 1 - lays.view.seat)
    if not left:
        return f"they have no cards left, and {best.card.face} pegs more" if anyway else ""
    gains = one.worths - two.worths
    ranks = _telling(gains, one.chances, left)
    held = _HOLDS[:, ranks].any(1)
    chance = one.chances[held].sum()
    if not anyway and left > 1 and (len(ranks) > _FEW or chance > _SELDOM):
        return ""
    wins, other_wins = (round(float(each.worths[held].sum() / chance), 2) for each in (one, two))
    reason = (
        f"if {'their last card is' if left == 1 else 'they hold'} {any_of(ranks)} "
        f"({percent(chance, 0)}), {best.card.face} wins {wins:.0%} of the time and "
        f"{other.card.face} wins {other_wins:.0%}"
    )
    hurting = {reply.card.rank: reply.points for reply in other.replies}
    if len(pegs := {hurting.get(rank, 0) for rank in ranks}) == 1 and 0 not in pegs:
        reason += f", since it lets them peg {pegs.pop()}"
    if left == 1 and (lost := _telling(-gains, one.chances, left)):
        chance = one.chances[_HOLDS[:, lost].any(1)].sum()
        reason += (
            f". {other.card.face} does better only against {any_of(lost)} ({percent(chance, 0)})"
        )
    return reason


def _telling(gains: NDArray[np.float64], chances: NDArray[np.float64], left: int) -> list[int]:
    """The ranks against which the card gains most, when they are held."""
    if left == 1:
        by_rank = gains @ _HOLDS
        return [*map(int, np.flatnonzero(by_rank > max(_SLIGHT * by_rank.max(), 1e-6)))]
    ranks, unexplained = list[int](), np.ones(len(gains), bool)
    while gains[~unexplained].sum() < _MOST * gains.sum() and unexplained @ gains > 0:
        by_rank, held = (gains * unexplained) @ _HOLDS, (chances * unexplained) @ _HOLDS
        notable = by_rank >= by_rank.max() / 3
        ranks.append(int(np.where(notable, by_rank / held.clip(1e-12), 0).argmax()))
        unexplained &= ~_HOLDS[:, ranks[-1]]
    return ranks
