"""A new set of networks, and the gradient steps that teach them."""

from typing import Annotated

import numpy as np

from cardodds.compiled import summing
from cardodds.cribbage.engine.endgame.network import Signals
from cardodds.cribbage.engine.model import INPUTS, MIDDLE, NETWORKS, PILES, WIDTH, Endgame
from cardodds.cribbage.exact.show import pips
from cardodds.cribbage.play import pegging
from cardodds.layout import Floats, Singles, blank

_LAYER_PACE = 0.25  # every position moves the upper layers, so they take shorter steps
_RARE_PACE = 4.0  # and an input that is seldom on takes steps up to this much longer


class Blame:
    """How far each unit should have been higher, times the length of the step."""

    middle: Annotated[Singles, MIDDLE]
    first: Annotated[Singles, WIDTH]
    uses: Annotated[Floats, NETWORKS, INPUTS]  # of each input so far


def new_networks(seed: int) -> Endgame:
    endgame, generator = blank(Endgame), np.random.default_rng(seed)
    # Rows start at zero, so that an input that is seldom on brings no noise with it.
    endgame.rows[:, 0] = generator.uniform(0.01, 0.05, endgame.rows[:, 0].shape)
    endgame.middle[:] = generator.normal(0, 0.2, endgame.middle.shape)
    endgame.middle[:, :, 0] = 0.1
    endgame.outputs[:] = generator.normal(0, 0.2, endgame.outputs[:, :1].shape)
    for rank in range(13):
        piles = [pile << 4 | rank + 1 for pile in range(PILES)]
        pegged = [pegging.pair_points(pile) + pegging.run_points(pile) for pile in piles]
        endgame.on_pile[:] += np.array(pegged, np.int64) << 4 * rank
        counts = [pegging.count_points(count + pips(rank)) for count in range(32)]
        endgame.on_count[:] += np.array(counts, np.int64) << 4 * rank
    return endgame


@summing
def correct(blame: Blame, signals: Signals, endgame: Endgame, output: int, step: float) -> None:
    """Raise one output by a step, and note what that asks of the layer below."""
    weights, change = endgame.outputs[signals.network, output], np.float32(step)
    for unit in range(MIDDLE):
        blame.middle[unit] += change * weights[unit]
        weights[unit] += change * np.float32(_LAYER_PACE) * signals.middle[unit]


@summing
def pass_back(blame: Blame, signals: Signals, endgame: Endgame) -> None:
    """Carry all that `correct` noted down to the inputs."""
    first, rows = blame.first, endgame.rows[signals.network]
    for source in range(WIDTH):
        first[source] = 0
    for unit in range(1, MIDDLE):
        if signals.middle[unit] > 0:
            weights, change = endgame.middle[signals.network, unit], blame.middle[unit]
            for source in range(WIDTH):
                first[source] += change * weights[source]
                weights[source] += change * np.float32(_LAYER_PACE) * signals.first[source]
    for unit in range(MIDDLE):
        blame.middle[unit] = 0
    for source in range(WIDTH):
        first[source] = first[source] if signals.first[source] > 0 else np.float32(0)
    for on in range(signals.on):
        number, uses = signals.inputs[on], blame.uses[signals.network]
        uses[number] += signals.amounts[on] ** 2
        pace = min(np.sqrt(uses[0] / (uses[number] + 1)), _RARE_PACE)
        row, amount = rows[number], np.float32(signals.amounts[on] * pace)
        for source in range(WIDTH):
            row[source] += amount * first[source]
