import math

import numpy as np
import pytest

from neatgui.model.functions import Activation
from neatgui.model.protocols import Halt
from neatgui.model.settings import Settings
from tests import oracle
from tests.support import (
    GROWING,
    evolve,
    genomes,
    network_of,
    row_task,
    settings_with,
    varied_run,
    xor,
)


def score(network, **changes):
    scores = xor(settings_with(**changes)).evaluate(network.alone(), Halt())
    return scores.fitness.item(), scores.solved.item()


@pytest.mark.parametrize(("feed_forward", "steps"), [(True, 0), (False, 0), (False, 3)])
def test_xor_fitness_is_neat_pythons(feed_forward, steps):
    last = evolve(25, feed_forward=feed_forward, settle_steps=steps, **GROWING)[-1]
    config = oracle.config_for(last.settings)
    for genome in genomes(last):
        theirs = oracle.network_for(genome.network, config)
        expected = oracle.xor_fitness(theirs, steps or len(genome.network.nodes))
        assert genome.fitness == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize(("error", "solved"), [(0, True), (0.125, True), (0.25, False)])
def test_solved_needs_every_error_below_the_limit(error, solved):
    network = network_of(
        {0: 0}, {(-1, 0): 1 - error, (-2, 0): error - 1}, activation=Activation.abs
    )
    assert score(network) == (4 - 2 * error**2, solved)
    assert score(network, max_error=0.5)[1]


@pytest.mark.parametrize("weight", [1e60, 1e200])
def test_an_overflow_has_no_fitness_and_solves_nothing(weight):
    network = network_of({0: 0}, {(-1, 0): weight}, activation=Activation.cube)
    fitness, solved = score(network, max_error=10**9)
    assert math.isnan(fitness)
    assert not solved


@pytest.mark.parametrize(("hidden", "steps"), [(0, 1), (3, 4), (30, 20)])
def test_default_settling_steps(hidden, steps):
    network = network_of(dict.fromkeys(range(hidden + 1), 0), {}, recurrent=True)
    assert xor(Settings()).trace(network).steps == steps


@pytest.mark.parametrize("feed_forward", [True, False])
def test_a_trace_shows_what_was_scored(feed_forward):
    task, last = row_task(3, 2, rows=150), varied_run(feed_forward)[-1]
    traces = [task.trace(genome.network) for genome in genomes(last)]
    with np.errstate(over="ignore"):
        expected = np.array(
            [300 - ((t.signals.values[3:5] - t.targets) ** 2).sum() for t in traces]
        )
    fitness = task.evaluate(last.networks, Halt()).fitness
    np.testing.assert_allclose(fitness, np.where(np.isinf(expected), np.nan, expected), 1e-9)


def test_a_genome_scores_the_same_alone_or_in_a_slice():
    task, last = row_task(3, 2), varied_run(False)[-1]
    alone = [task.evaluate(g.network.alone(), Halt()).fitness.item() for g in genomes(last)]
    np.testing.assert_array_equal(alone, last.scores.fitness)
    part = task.evaluate(last.networks.between(10, 20), Halt())
    np.testing.assert_array_equal(part.fitness, alone[10:20])


@pytest.mark.parametrize("feed_forward", [True, False])
def test_a_trace_of_other_inputs_gives_neat_pythons_outputs(feed_forward):
    last = evolve(15, feed_forward=feed_forward, **GROWING)[-1]
    network, grid = last.champion.network, np.random.default_rng(0).uniform(-1, 1, (150, 2))
    trace = xor(last.settings).trace(network, grid.T)
    theirs = oracle.network_for(network, oracle.config_for(last.settings))
    expected = [oracle.settled(theirs, row, trace.steps)[0] for row in grid.tolist()]
    np.testing.assert_allclose(trace.signals.values[2], expected, 1e-9)
    assert trace.targets.shape == (1, 0)


def test_inputs_of_the_wrong_shape_are_refused():
    with pytest.raises(ValueError, match=r"must number \(5, 1\), not \(2, 1\)"):
        xor(Settings()).trace(network_of({0: 0}, {}), np.zeros((5, 2)))
