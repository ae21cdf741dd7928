"""Random draws from a SplitMix64 stream, whose state is a one-element uint64 array.

Handing a numpy Generator to a kernel would take longer than breeding a small population.
"""

import math

import numpy as np

from neatgui.kernels.jit import helper
from neatgui.model.network import Array


@helper
def scramble(bits: np.uint64) -> np.uint64:
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@helper
def uniform(rng: Array) -> float:
    """In [0, 1)."""
    rng[0] += np.uint64(0x9E3779B97F4A7C15)
    return float(np.int64(scramble(rng[0]) >> np.uint64(11))) * 2.0**-53


@helper
def chance(rng: Array, probability: float) -> bool:
    return probability > 0 and uniform(rng) < probability


@helper
def below(rng: Array, count: int) -> int:
    return int(uniform(rng) * count)


@helper
def normal(rng: Array) -> float:
    """Marsaglia's polar method."""
    while True:
        x, y = 2 * uniform(rng) - 1, 2 * uniform(rng) - 1
        square = x * x + y * y
        if 0 < square < 1:
            return x * math.sqrt(-2 * math.log(square) / square)
