"""Teaching the skilled model player by self-play: `python -m cardodds.tricks.training GAME`.

At some of its decisions, every move is tried, and the player itself plays the deal out. Adam then
moves the network's softmax towards the moves that did best, with a little entropy to keep it open.
"""

import sys
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardodds.compiled import inner, lean_kernel
from cardodds.layout import Records, blank, blanks
from cardodds.tricks.engine import playouts, skilled
from cardodds.tricks.engine.features import BID_FEATURES
from cardodds.tricks.engine.workspace import (
    FEATURES,
    SITUATION_FEATURES,
    SKILLED,
    UNITS,
    WEIGHTS,
    Workspace,
    happens,
)
from cardodds.tricks.games import GAMES, Game, read_game
from cardodds.tricks.model.bits import count, first
from cardodds.tricks.model.deal import BIDDING, OVER, PLAYING, THROWING, Deal, legal, push
from cardodds.tricks.model.rules import Rules, rules_of
from cardodds.tricks.model.scoring import points

type Singles = NDArray[np.float32]

ROUNDS = 10_000  # each plays at one table, then takes one step
_ROWS = 1000  # moves tried in a round
_REMEMBERED, _STUDIED = 400, 6  # rounds: those kept, and those that a step learns from


class Trials(NamedTuple):
    """A row for each move tried. One decision's rows are together."""

    features: Singles
    points: Singles
    phases: NDArray[np.int64]  # -1 in a row that is unused
    opens: NDArray[np.bool_]  # whether it is a decision's first row


def train(name: str, rounds: int = ROUNDS, seed: int = 1) -> Singles:
    """One game's weights, from nothing."""
    random = np.random.default_rng(seed)
    workspace, deals = blank(Workspace), blanks(Deal, 2)
    workspace.generator, workspace.styles[:] = np.uint64(seed), SKILLED
    workspace.weights = random.normal(0, 0.2, workspace.weights.shape).astype(np.float32)
    momenta = np.zeros((OVER, 2, FEATURES + 2, UNITS), np.float32)
    shape = _REMEMBERED, _ROWS
    trials = Trials(
        np.zeros((*shape, FEATURES), np.float32),
        np.zeros(shape, np.float32),
        np.zeros(shape, np.int64),
        np.zeros(shape, np.bool_),
    )
    for number in range(rounds):
        newest = Trials(*(column[number % _REMEMBERED] for column in trials))
        newest.features[:], newest.phases[:], newest.opens[:] = 0, -1, False
        _try_moves(rules_of(_any_table(name, random)), deals, workspace, newest)
        to_go = 1 - number / rounds
        entropy, pace = 0.004 + 0.03 * to_go**4, 0.0001 + 0.008 * to_go**1.5
        chosen = random.integers(min(number + 1, _REMEMBERED), size=_STUDIED)
        features, gains, phases, opens = (column[chosen] for column in trials)
        for phase, weights in enumerate(workspace.weights):
            if (rows := phases == phase).any():
                scaled = gains[rows] / GAMES[name].swing
                slope = _slope(weights, features[rows], scaled, opens[rows], entropy)
                _adam(weights, momenta[phase], slope, pace)
    return np.array(workspace.weights)


def _any_table(name: str, random: np.random.Generator) -> Game:
    """Any table, though most often a usual one."""
    game = GAMES[name]
    house = [rule for rule in game.alternatives if random.random() < 0.2]
    if game.partners:
        return read_game(name, house=house)
    players = int(random.choice([*game.player_counts, 4, 4, 5]))
    most = game.cards // players
    size = min(most, round(random.triangular(0.5, most / 2, most + 0.5)))
    return read_game(name, players, max(1, size), house)


@lean_kernel
def _try_moves(rules: Rules, deals: Records[Deal], workspace: Workspace, trials: Trials) -> None:
    deal, row = deals[0], 0
    deal.phase = OVER
    while True:
        if deal.phase == OVER:
            playouts.shuffle(rules, deal, workspace)
        moves, seat = legal(rules, deal), deal.turn
        if row + count(moves) > len(trials.points):
            return
        if count(moves) > 1 and happens(
            workspace, 0.7 if deal.phase == PLAYING else 2 / count(moves)
        ):
            trials.opens[row], rest = True, moves
            while rest:
                move, rest = first(rest), rest & (rest - 1)
                skilled.rate_moves(rules, deal, workspace, 1 << move)
                used = FEATURES if deal.phase >= THROWING else SITUATION_FEATURES + BID_FEATURES
                for feature in range(used):
                    trials.features[row, feature] = workspace.features[feature]
                deals[1] = deal
                push(rules, deals[1], move)
                playouts.play_out(rules, deals[1], workspace)
                trials.points[row], trials.phases[row] = points(rules, deals[1], seat), deal.phase
                row += 1
        push(rules, deal, _explore(rules, deal, workspace, moves))


@inner
def _explore(rules: Rules, deal: Deal, workspace: Workspace, moves: int) -> int:
    """Mostly the player's own move, but others too, so that it learns to play on from them."""
    if deal.phase == BIDDING and rules.nil and happens(workspace, 0.04):
        return 0
    if deal.phase == BIDDING and rules.calls_trumps and happens(workspace, 0.06):
        return playouts.any_of(workspace, moves)
    best = playouts.choose(rules, deal, workspace)
    if count(moves) > 1 and happens(workspace, 0.08):
        return skilled.rate_moves(rules, deal, workspace, moves ^ 1 << best)
    return best


def _slope(
    weights: Singles, features: Singles, gains: Singles, opens: NDArray[np.bool_], entropy: float
) -> Singles:
    """The gradient of the softmax's mean gain, plus its entropy."""
    starts, decisions = np.flatnonzero(opens), np.cumsum(opens) - 1
    units = np.maximum(features @ weights[:FEATURES] + weights[FEATURES], 0)
    ratings = units @ weights[-1]
    ratings -= np.maximum.reduceat(ratings, starts)[decisions]
    chances = np.exp(np.maximum(ratings, -30))
    chances /= np.add.reduceat(chances, starts)[decisions]
    gains = gains - np.float32(entropy) * ratings
    pulls = chances * (gains - np.add.reduceat(chances * gains, starts)[decisions])
    back = (units > 0) * pulls[:, None] * weights[-1]
    return np.vstack([features.T @ back, back.sum(0), pulls @ units])


def _adam(weights: Singles, momenta: Singles, slope: Singles, pace: float) -> None:
    momenta[0] += 0.1 * (slope - momenta[0])
    momenta[1] += 0.01 * (slope**2 - momenta[1])
    weights += pace * momenta[0] / (np.sqrt(momenta[1]) + 1e-6)


def save(name: str, weights: Singles) -> None:
    with np.load(WEIGHTS) as stored:
        kept = dict(stored)
    np.savez_compressed(WEIGHTS, allow_pickle=False, **kept | {name: weights})


if __name__ == "__main__":
    for name in sys.argv[1:] or GAMES:
        save(name, train(name))
