"""Choosing parents from a whole population: by tournament, by fitness or by rank."""

from typing import NamedTuple

import numpy as np

from neatgui.kernels.draws import chance, uniform
from neatgui.kernels.jit import frequent, helper
from neatgui.methods.direct.draft import NOBODY
from neatgui.model.network import Array
from neatgui.model.settings import Settings


class Lottery(NamedTuple):
    """Draws places in a ranking: the best of some entrants, each from a spin of the wheel."""

    wheel: Array  # the running total of the places' shares
    entrants: int


def ranked(fitness: Array) -> Array:
    """Rows, fittest first. NaN is last, and ties go to the younger, so that a search can drift."""
    return np.lexsort((-np.arange(len(fitness)), -fitness))


def lottery_for(settings: Settings, fitness: Array) -> Lottery:
    """The fitness is in the order of the ranking."""
    if settings.selection == "tournament":
        return Lottery(np.arange(1.0, len(fitness) + 1), settings.tournament_size)
    finite = fitness[~np.isnan(fitness)]
    if not len(finite):
        return Lottery(np.arange(1.0, len(fitness) + 1), 1)
    finite = finite / max(1.0, np.abs(finite).max())  # so that the total cannot overflow
    shares = finite - finite[-1] if finite[0] > finite[-1] else np.ones(len(finite))
    return Lottery(np.cumsum(shares), 1)


def rank_lottery(bias: float, count: int) -> Lottery:
    """Shares fall in a straight line, from `bias` for the fittest to 2 - `bias` for the worst."""
    return Lottery(np.cumsum(np.linspace(bias, 2 - bias, count)), 1)


@frequent
def choose_parents(
    orders: Array, ranking: Array, lottery: Lottery, crossover_prob: float, rng: Array
) -> None:
    for child in range(len(orders)):
        first = second = _draw(lottery, rng)
        if chance(rng, crossover_prob):
            second = _draw(lottery, rng)
        orders[child].parent = ranking[min(first, second)]
        orders[child].mate = NOBODY if first == second else ranking[max(first, second)]


@helper
def _draw(lottery: Lottery, rng: Array) -> int:
    best = len(lottery.wheel) - 1
    for _ in range(lottery.entrants):
        point, low = uniform(rng) * lottery.wheel[-1], 0
        while low < best:  # a place behind the best so far need not be found
            middle = (low + best) >> 1
            if lottery.wheel[middle] <= point:
                low = middle + 1
            else:
                best = middle
    return best
