import math

import numpy as np
import pytest

from neatgui.methods.direct.draft import NOBODY, ORDER
from neatgui.methods.direct.selection import choose_parents, lottery_for, rank_lottery, ranked
from tests.support import settings_with

DRAWS = 100_000
FITNESS = np.array([1.0, 7.0, -1.0, 3.0, 4.0])  # in places 3, 0, 4, 2 and 1


def draw(fitness, lottery, crossover_prob=0.0):
    orders = np.zeros(DRAWS, ORDER)
    choose_parents(orders, ranked(fitness), lottery, crossover_prob, np.ones(1, np.uint64))
    return orders


def shares(fitness, lottery=None, **changes):
    fitness = np.array(fitness, float)
    lottery = lottery or lottery_for(settings_with(**changes), fitness[ranked(fitness)])
    return np.bincount(draw(fitness, lottery)["parent"], minlength=len(fitness)) / DRAWS


@pytest.mark.parametrize("size", [1, 2, 5])
def test_a_tournament_is_won_by_the_fittest_entrant(size):
    no_fitter = np.array([2, 5, 1, 3, 4]) / 5
    expected = no_fitter**size - (no_fitter - 1 / 5) ** size
    assert shares(FITNESS, tournament_size=size) == pytest.approx(expected, abs=0.005)


@pytest.mark.parametrize(
    ("fitness", "expected"),
    [
        (FITNESS, [2, 8, 0, 4, 5]),
        (FITNESS - 1000, [2, 8, 0, 4, 5]),
        ([2, 2, 2], [1, 1, 1]),
        ([2, math.nan, 2], [1, 0, 1]),
        ([3, math.nan, 1, 2], [2, 0, 0, 1]),
        ([math.nan, math.nan], [1, 1]),
        ([1.7e308, -1.7e308, 0], [2, 0, 1]),
    ],
)
def test_proportional_selection_counts_fitness_above_the_lowest(fitness, expected):
    found, expected = shares(fitness, selection="proportional"), np.array(expected)
    assert found == pytest.approx(expected / expected.sum(), abs=0.005)
    assert not found[expected == 0].any()


@pytest.mark.parametrize(
    ("bias", "expected"),
    [(1, [1, 1, 1, 1, 1]), (1.5, [0.75, 1.5, 0.5, 1, 1.25]), (2, [0.5, 2, 0, 1, 1.5])],
)
def test_rank_selection_is_linear_in_the_rank(bias, expected):
    assert 5 * shares(FITNESS**3, rank_lottery(bias, 5)) == pytest.approx(expected, abs=0.025)


def test_a_mate_is_another_genome_and_the_less_fit():
    orders = draw(FITNESS, rank_lottery(1, 5), 0.5)
    pairs = orders[orders["mate"] != NOBODY]
    assert len(pairs) / DRAWS == pytest.approx(0.5 * 4 / 5, abs=0.005)
    assert (FITNESS[pairs["parent"]] > FITNESS[pairs["mate"]]).all()
