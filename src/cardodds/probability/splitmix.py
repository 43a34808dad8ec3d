"""SplitMix64 (Steele, Lea and Flood, 2014), the generator that every kernel shares.

Its state is one integer, which callers carry as `generator` so that it stays in a register.
"""

import numpy as np

from cardodds.compiled import kernel


@kernel
def next_bits(state: np.uint64) -> tuple[np.uint64, np.uint64]:
    """The next state, and 64 random bits."""
    state = state + np.uint64(0x9E3779B97F4A7C15)
    bits = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return state, bits ^ (bits >> np.uint64(31))


@kernel
def below(state: np.uint64, bound: int) -> tuple[np.uint64, int]:
    """The next state, and a number under `bound` (at most 2,048), even to one part in 2**42."""
    state, bits = next_bits(state)
    return state, int(np.int64(((bits >> np.uint64(11)) * np.uint64(bound)) >> np.uint64(53)))


@kernel
def uniform(state: np.uint64) -> tuple[np.uint64, float]:
    """The next state, and a number from 0 up to 1."""
    state, bits = next_bits(state)
    return state, float(bits >> np.uint64(11)) / 2.0**53
