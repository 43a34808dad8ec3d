"""What a model player thinks with: a small network for each phase, and room to work."""

from functools import cache
from pathlib import Path
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from cardodds.compiled import inner
from cardodds.layout import Floats, Int, Ints, Seed, Singles, blank
from cardodds.probability.splitmix import below, uniform
from cardodds.tricks.model.deal import OVER
from cardodds.tricks.model.rules import CARDS

# How a seat moves. One that is `ASKED` is played from Python.
ASKED, RANDOM, GREEDY, SKILLED = range(4)

# A network's inputs describe the situation, then one move. Its one output rates that move.
HAND_FEATURES, SITUATION_FEATURES, MOVE_FEATURES = 15, 32, 18
FEATURES = SITUATION_FEATURES + MOVE_FEATURES
UNITS = 24
WEIGHTS = Path(__file__).with_name("weights.npz")


class Workspace:
    generator: Seed
    styles: Annotated[Ints, 8]  # by seat
    work: Int  # situations and moves rated so far
    # By phase: a row for each feature, then the units' biases, then their weights in the output.
    weights: Annotated[Singles, OVER, FEATURES + 2, UNITS]
    features: Annotated[Singles, FEATURES]
    primed: Annotated[Singles, UNITS]  # the units' sums for the situation alone
    ratings: Annotated[Floats, len(CARDS)]  # by move
    # The rest is the last survey of a hand.
    unseen: Int
    density: Int  # the chance that one other hand holds an unseen card, as a row of `NONE_HELD`
    standing: Annotated[Floats, len(CARDS)]  # the share of its suit's unseen cards that it beats
    lowest: Annotated[Floats, 6]  # standing, by suit
    highest: Annotated[Floats, 6]
    unruffed: Annotated[Floats, 6]


def new_workspace(game: str, styles: list[int], seed: int | np.uint64) -> Workspace:
    workspace = blank(Workspace)
    workspace.generator, workspace.weights = np.uint64(seed), weights_for(game)
    workspace.styles[: len(styles)] = styles
    return workspace


@cache
def weights_for(game: str) -> NDArray[np.float32]:
    with np.load(WEIGHTS) as stored:
        return np.asarray(stored[game], np.float32)


@inner
def draw(workspace: Workspace, bound: int) -> int:
    workspace.generator, number = below(workspace.generator, bound)
    return number


@inner
def happens(workspace: Workspace, chance: float) -> bool:
    workspace.generator, number = uniform(workspace.generator)
    return number < chance


@inner
def prime(workspace: Workspace, phase: int) -> None:
    """Take in the situation's features, which every move shares."""
    workspace.work += 1
    for unit in range(UNITS):
        total = workspace.weights[phase, FEATURES, unit]
        for feature in range(SITUATION_FEATURES):
            total += workspace.weights[phase, feature, unit] * workspace.features[feature]
        workspace.primed[unit] = total


@inner
def rate(workspace: Workspace, phase: int, features: int) -> float:
    """The network's output for a move that has this many features."""
    workspace.work += 1
    # Whole numbers add up alike in any order, so this vectorises and is the same on every machine.
    rating = np.int32(0)
    for unit in range(UNITS):
        total = workspace.primed[unit]
        for feature in range(SITUATION_FEATURES, SITUATION_FEATURES + features):
            total += workspace.weights[phase, feature, unit] * workspace.features[feature]
        output = (total + abs(total)) * workspace.weights[phase, FEATURES + 1, unit]
        rating = np.int32(rating + np.int32(output * np.float32(2**13)))
    return float(rating) / 2**14
