"""Running the endgame's small neural networks.

A position switches on a few inputs. Their rows add up to the first layer, and one more layer
leads to the outputs. There is a network for each kind of choice, and all have the same shape.
"""

from collections.abc import Iterator
from itertools import accumulate
from typing import Annotated

import numpy as np

from cardodds.compiled import inner, summing
from cardodds.cribbage.engine.model import INPUTS, MIDDLE, WIDTH, Endgame
from cardodds.layout import Int, Singles, Unsigned

_MOST_ON = 64


class Signals:
    """One pass through a network. Training reads it back."""

    network: Int
    on: Int  # inputs
    inputs: Annotated[Unsigned, _MOST_ON]
    amounts: Annotated[Singles, _MOST_ON]
    places: Annotated[Unsigned, INPUTS]  # where `turn_up` last put each input
    first: Annotated[Singles, WIDTH]
    middle: Annotated[Singles, MIDDLE]


def groups(*sizes: int) -> Iterator[int]:
    """Where each group of inputs starts."""
    assert sum(sizes) < INPUTS
    return accumulate(sizes[:-1], initial=1)


@inner
def begin(signals: Signals, network: int) -> None:
    signals.network, signals.on = network, 0
    switch_on(signals, 0, 1.0)  # the bias


@inner
def switch_on(signals: Signals, number: int, amount: float) -> None:
    on = np.uint64(signals.on)
    signals.inputs[on], signals.amounts[on] = number, amount
    signals.on += 1


@inner
def turn_up(signals: Signals, number: int, amount: float) -> None:
    """Like `switch_on`, for an input that may be on already."""
    on = signals.places[np.uint64(number)]
    if on < signals.on and signals.inputs[on] == number:
        signals.amounts[on] += amount
    else:
        signals.places[np.uint64(number)] = signals.on
        switch_on(signals, number, amount)


@summing
def run(signals: Signals, endgame: Endgame) -> None:
    network = np.uint64(signals.network)
    rows, weights, first = endgame.rows[network], endgame.middle[network], signals.first
    for unit in range(WIDTH):
        first[unit] = 0
    # Four rows at a time, which saves most of the writing.
    for spare in range(signals.on, signals.on + 3):
        signals.inputs[spare] = signals.amounts[spare] = 0
    for on in range(0, signals.on, 4):
        inputs, amounts = signals.inputs[on:], signals.amounts[on:]
        a, b, c, d = rows[inputs[0]], rows[inputs[1]], rows[inputs[2]], rows[inputs[3]]
        w, x, y, z = amounts[0], amounts[1], amounts[2], amounts[3]
        for unit in range(WIDTH):
            first[unit] += (w * a[unit] + x * b[unit]) + (y * c[unit] + z * d[unit])
    for unit in range(WIDTH):
        first[unit] = max(first[unit], np.float32(0))
    first[0] = 1  # each layer's first unit is always on, as the next layer's bias
    for unit in range(MIDDLE):
        total = np.float32(0)
        for source in range(WIDTH):
            total += weights[unit, source] * first[source]
        signals.middle[unit] = max(total, np.float32(0))
    signals.middle[0] = 1


@summing
def output(signals: Signals, endgame: Endgame, number: int) -> float:
    weights, total = endgame.outputs[np.uint64(signals.network), np.uint64(number)], np.float32(0)
    for unit in range(MIDDLE):
        total += weights[unit] * signals.middle[unit]
    return float(total)
