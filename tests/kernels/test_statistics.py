import math
import statistics

import numpy as np
import pytest

from neatgui.kernels.statistics import summarise
from neatgui.model.generation import Scores, Summary
from tests.support import evolve, genomes

NAN = math.nan


def summary_of(fitness, solvers=()):
    start = evolve(1, pop_size=len(fitness))[0]
    scores = Scores(np.array(fitness, float), np.isin(start.ids, solvers))
    return Summary(*summarise(start.networks, start.ids, scores), 0, 0, 0)


@pytest.mark.parametrize(
    ("fitness", "solvers", "champion"),
    [([1, 3, 2], [], 2), ([1, 3, 2], [1, 3], 3), ([NAN, -5, -5], [], 2), ([NAN, NAN], [], 1)],
)
def test_the_champion_is_the_fittest_solver_else_the_fittest(fitness, solvers, champion):
    summary = summary_of(fitness, solvers)
    assert (summary.champion, summary.solved) == (champion, bool(solvers))


@pytest.mark.parametrize("finite", [[0.0], [1.0, -2.0, 4.5], [3.0, -1e200], [-1e308, -1.5e308]])
def test_statistics_are_those_of_the_finite_fitnesses(finite):
    expected = max(finite), min(finite), statistics.mean(finite), statistics.pstdev(finite)
    assert summary_of([NAN, *finite])[:4] == pytest.approx(expected)


def test_statistics_without_a_finite_fitness():
    assert np.isnan(summary_of([NAN, NAN])[:4]).all()


def test_sizes_and_evaluations():
    last = evolve(20, pop_size=30)[-1]
    networks = [genome.network for genome in genomes(last)]
    assert last.summary.mean_links == np.mean([n.links["enabled"].sum() for n in networks])
    assert last.summary.mean_hidden == pytest.approx(np.mean([len(n.nodes) - 1 for n in networks]))
    assert last.summary.evaluations == 20 * 30
