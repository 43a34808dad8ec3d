"""Weighing a player's moves: guess the hidden hands, try each move, and play the deal out.

Every move meets the same guesses, so their differences are far surer than their means. Guesses come
in batches, and intervals are taken over batches, since one guess is somewhat like the next.
"""

from dataclasses import dataclass
from functools import cached_property, partial
from math import ceil

import numpy as np
from numpy.typing import NDArray

from cardodds.compiled import inner, lean_kernel
from cardodds.layout import Records
from cardodds.probability import Estimate
from cardodds.tricks.engine import skilled
from cardodds.tricks.engine.playouts import play_out
from cardodds.tricks.engine.workspace import SKILLED, Workspace, new_workspace
from cardodds.tricks.engine.worlds import TRIAL, WORLD, Hidden, first_guess, stir
from cardodds.tricks.model.bits import count
from cardodds.tricks.model.deal import PLAYING, THROWING, Deal, are_allies, push, unseen_by
from cardodds.tricks.model.rules import NO_SUIT, Rules
from cardodds.tricks.model.scoring import is_made, points
from cardodds.tricks.model.table import Table

# A tally's columns: points, bids made by seat, the spread of tricks, and tricks by card in hand.
POINTS, MADE, TRICKS, TAKERS, COLUMNS = 0, 1, 8, 29, 49
# Thinking is measured in work and not by the clock, so that a seed gives one answer.
WORK_A_SECOND = 10_000_000
BID_SECONDS, CARD_SECONDS = 0.09, 0.026
_BATCH, _BATCH_SECONDS = 8, 0.1  # worlds in a batch, for each so long of thinking
_FIRST_BATCHES = 5
_WORLDS_A_CALL = 4096  # a kernel can't be interrupted
_SURE = 2.5  # standard errors
_FOR_ALL = 0.25  # the share of advice's work that every move gets, however bad it looks


@dataclass(frozen=True)
class Weighed:
    """One move, and its mean tally in each batch that it met."""

    move: int
    tried: int  # the move that was played out for it, which comes to the same
    batches: NDArray[np.float64]
    size: int  # worlds in a batch

    @cached_property
    def means(self) -> NDArray[np.float64]:
        return np.asarray(self.batches.mean(0))

    @property
    def worlds(self) -> int:
        return self.size * len(self.batches)

    @property
    def points(self) -> Estimate:
        return _mean(self.batches[:, POINTS])

    def chance(self, column: int) -> Estimate:
        """Wilson's interval, for as many independent worlds as would vary as these do."""
        share, spread = float(self.means[column]), float(self.batches[:, column].var(ddof=1))
        worth = min(self.size, share * (1 - share) / spread if spread else self.size) * len(
            self.batches
        )
        wilson = Estimate.of_proportion(share * worth, worth)
        return Estimate(share, min(wilson.low, share), max(wilson.high, share))

    def wins(self, card: int, hand: int) -> Estimate:
        """The chance that this card of the hand takes a trick."""
        return self.chance(TAKERS + count(hand & (1 << card) - 1))

    def gain_over(self, other: Weighed) -> Estimate:
        shared = min(len(self.batches), len(other.batches))
        return _mean(self.batches[:shared, POINTS] - other.batches[:shared, POINTS])


def _mean(samples: NDArray[np.float64]) -> Estimate:
    return Estimate.of_mean(samples.sum(), float(samples @ samples), len(samples))


def think(
    table: Table,
    seed: int,
    seconds: float | None = None,
    opponents: int = SKILLED,
    choosing: bool = False,
) -> list[Weighed]:
    """Every legal move, best first. With `choosing`, it stops as soon as it knows the best."""
    game, seat = table.game, table.turn
    styles = [SKILLED if are_allies(table.rules, seat, each) else opponents for each in range(8)]
    workspace = new_workspace(game.name, styles, seed)
    seconds = seconds or (CARD_SECONDS if table.phase >= THROWING else BID_SECONDS)
    # A long think has larger batches instead of more, so that it takes no more memory.
    budget, size = seconds * WORK_A_SECOND, _BATCH * ceil(seconds / _BATCH_SECONDS)
    weigh = partial(_weigh, table.rules, *first_guess(table, seat, workspace), workspace)
    # With no moves to try, this only lets the chain forget its first guess.
    weigh(np.zeros(0, np.int64), _BATCH, np.zeros((2, 0, COLUMNS)))

    kinds = _kinds(table, workspace)
    live = np.array(list(dict.fromkeys(kinds.values())), np.int64)
    tallies = np.zeros((0, len(live), COLUMNS))
    tried: dict[int, NDArray[np.float64]] = {}
    batches = _FIRST_BATCHES
    while batches > 0 and not (choosing and len(live) == 1 and tried):
        fresh, spent = np.zeros((batches, len(live), COLUMNS)), workspace.work
        step = max(1, _WORLDS_A_CALL // size)
        for start in range(0, batches, step):
            weigh(live, size, fresh[start : start + step])
        tallies = np.concatenate([tallies, fresh / size])
        tried |= dict(zip(live.tolist(), tallies.swapaxes(0, 1), strict=True))
        # Guessing a world costs about as much as trying one move in it.
        cost = (workspace.work - spent) / batches / (len(live) + 1)
        if choosing or workspace.work > _FOR_ALL * budget:
            kept = _contenders(tallies[:, :, POINTS].T, game.swing, size, choosing)
            live, tallies = live[kept], tallies[:, kept]
        affordable = int((budget - workspace.work) / (cost * (len(live) + 1)))
        batches = min(len(tallies) * 2 // 3, affordable)
    options = [Weighed(move, kind, tried[kind], size) for move, kind in kinds.items()]
    return sorted(
        options, key=lambda each: (choosing and each.tried not in live, -each.means[POINTS])
    )


def _kinds(table: Table, workspace: Workspace) -> dict[int, int]:
    """Each move, the model's favourites first, and the first of those that come to the same."""
    rules, deal, moves = table.rules, table.deal, table.legal()
    skilled.rate_moves(rules, deal, workspace, sum(1 << move for move in moves))
    moves.sort(key=lambda move: -workspace.ratings[move])
    if deal.phase < THROWING:
        return {move: move for move in moves}
    rivals = unseen_by(rules, deal, table.turn)
    rivals |= 1 << int(deal.best) if deal.phase == PLAYING and deal.laid else 0
    suits, beaters = rules.suit_of[deal.trump], rules.beaters[deal.trump]
    firsts: dict[tuple[int, int], int] = {}
    return {
        card: firsts.setdefault(
            (suits[card], card if suits[card] == NO_SUIT else beaters[card] & rivals), card
        )
        for card in moves
    }


def _contenders(
    scores: NDArray[np.float64], swing: int, size: int, choosing: bool
) -> NDArray[np.bool_]:
    """Which moves may yet be best, from their points in each batch."""
    batches, means = scores.shape[1], scores.mean(1)
    leader = int(means.argmax())
    behind = means[leader] - means
    # Allow for one big swing that hasn't come up yet.
    unmet = (swing / size / batches) ** 2
    sure = _SURE * (1 + 1.5 / batches)  # few batches say little of their own spread
    doubt = sure * np.sqrt((scores - scores[leader]).var(1, ddof=1) / batches + unmet)
    if choosing:
        kept = behind - doubt < -0.01 * swing
    else:
        # A move that is left must also stay behind the leader's mean, wherever that ends up.
        kept = behind <= np.maximum(doubt, _SURE * np.sqrt(scores[leader].var(ddof=1) / batches))
    kept[leader] = True
    return np.asarray(kept)


@lean_kernel
def _weigh(
    rules: Rules,
    hidden: Hidden,
    deals: Records[Deal],
    workspace: Workspace,
    moves: NDArray[np.int64],
    size: int,
    tallies: NDArray[np.float64],
) -> None:
    seat = deals[WORLD].turn
    for batch in range(len(tallies)):
        for _ in range(size):
            stir(rules, hidden, deals, workspace)
            for option in range(len(moves)):
                deals[TRIAL] = deals[WORLD]
                push(rules, deals[TRIAL], moves[option])
                play_out(rules, deals[TRIAL], workspace)
                _tally(rules, deals[TRIAL], seat, deals[WORLD].hands[seat], tallies[batch, option])
                # Forced cards need no rating, but they take time too.
                workspace.work += 2 + count(deals[TRIAL].gone ^ deals[WORLD].gone) // 4
            workspace.work += 8


@inner
def _tally(rules: Rules, deal: Deal, seat: int, hand: int, tally: NDArray[np.float64]) -> None:
    tally[POINTS] += points(rules, deal, seat)
    for each in range(rules.players):
        tally[MADE + each] += is_made(rules, deal, each)
    tally[TRICKS + deal.taken[seat] + (deal.taken[seat ^ 2] if rules.calls_trumps else 0)] += 1
    winners = hand & deal.winners
    while winners:
        lowest = winners & -winners
        tally[TAKERS + count(hand & (lowest - 1))] += 1
        winners ^= lowest
