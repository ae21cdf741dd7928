"""95% confidence intervals."""

import math
from functools import cache
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from neatgui.model.network import Array

_TAIL = 0.025
_Z = NormalDist().inv_cdf(1 - _TAIL)


class Estimate(NamedTuple):
    """NaN where there are too few values to tell."""

    value: float = math.nan
    low: float = math.nan
    high: float = math.nan


def share_of(successes: int, count: int) -> Estimate:
    """With Wilson's interval, which holds up at none and at all."""
    if not count:
        return Estimate()
    centre = (successes + _Z**2 / 2) / (count + _Z**2)
    reach = _Z * math.sqrt(successes * (count - successes) / count + _Z**2 / 4) / (count + _Z**2)
    low, high = centre - reach if successes else 0.0, centre + reach if successes < count else 1.0
    return Estimate(successes / count, low, high)


def median_of(values: Array) -> Estimate:
    """Between two order statistics, so it assumes no distribution and allows infinite values."""
    if not len(values):
        return Estimate()
    ordered, rank = np.sort(values), _median_rank(len(values))
    bounds = (ordered[rank - 1], ordered[-rank]) if rank else ()
    return Estimate(float(np.median(ordered)), *map(float, bounds))


def mean_of(values: Array) -> Estimate:
    """With Student's interval, cut at 0 because the values are counts."""
    if len(values) < 2:
        return Estimate(*map(float, values))
    mean = float(values.mean())
    reach = _student(len(values) - 1) * float(values.std(ddof=1)) / math.sqrt(len(values))
    return Estimate(mean, max(0.0, mean - reach), mean + reach)


def _median_rank(count: int) -> int:
    """The highest rank that lies above the true median with a chance of at most the tail's."""
    ways = np.cumsum(np.log(np.arange(count, 0, -1) / np.arange(1, count + 1)))
    chances = np.exp(np.append(0, ways) - count * math.log(2))
    return int(np.cumsum(chances).searchsorted(_TAIL, "right"))


@cache
def _student(freedom: int) -> float:
    """With t = sqrt(freedom) tan(angle), the density is a power of the angle's cosine."""
    edges = np.linspace(0, min(math.pi / 2, 10 / math.sqrt(freedom)), 4001)
    area = np.append(0, np.cumsum(np.cos((edges[1:] + edges[:-1]) / 2) ** (freedom - 1)))
    return math.sqrt(freedom) * math.tan(np.interp((1 - 2 * _TAIL) * area[-1], area, edges))
