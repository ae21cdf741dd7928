import numpy as np
import pytest

from neatgui.model.worlds import COURSE_STEPS, PIPES
from neatgui.tasks.catalogue import make_task
from tests import simulations
from tests.support import genomes, settings_with, solved_run


@pytest.fixture
def run():
    return solved_run("flappy")


def test_courses_depend_on_the_seed_and_the_episode_alone():
    one, again, other = (
        make_task("flappy", settings_with(seed=seed, pop_size=size))
        for seed, size in ((1, 10), (1, 20), (2, 10))
    )
    assert one.gaps(3).tolist() == again.gaps(3).tolist()
    courses = np.array([task.gaps(episode) for task in (one, other) for episode in range(40)])
    assert len(np.unique(courses)) == 80 * PIPES
    assert 0.2 <= courses.min() < 0.21 < 0.79 < courses.max() <= 0.8


def test_fitness_is_as_in_plain_python(run):
    last = run.history[-1]
    for genome in [last.champion, *genomes(last)[::6]]:
        net = simulations.controller(genome.network)
        flights = [simulations.fly(net, run.task.gaps(e)) for e in range(run.task.episodes)]
        steps = [
            len(path) - 1 if miss is None else len(path) - 2 - 10 * miss for path, miss in flights
        ]
        assert genome.fitness == pytest.approx(100 * np.mean(steps) / COURSE_STEPS)
        assert genome.solved == all(miss is None for _, miss in flights)


def test_a_solver_flies_unseen_courses_in_plain_python(run):
    net = simulations.controller(run.history.champion.network)
    courses = np.random.default_rng(0).uniform(0.2, 0.8, (20, PIPES)).tolist()
    assert sum(simulations.fly(net, gaps)[1] is None for gaps in courses) >= 19


@pytest.mark.parametrize("episode", [0, 1000])
def test_replays_and_the_flock_fly_as_in_plain_python(run, episode):
    last = run.history[-1]
    flock = run.task.flock(last.networks, episode)
    assert flock.heights.shape == (150, COURSE_STEPS + 1)
    assert len(set(flock.steps)) > 10
    for genome in genomes(last):
        trace, row = run.task.trace(genome.network, episode), flock.heights[genome.row]
        heights, miss = simulations.fly(simulations.controller(genome.network), trace.gaps)
        np.testing.assert_allclose(trace.heights, heights, atol=1e-9)
        assert trace.crashed == (miss is not None)
        assert trace.flaps.tolist() == (np.diff(heights) > 0.024).tolist()
        assert flock.steps[genome.row] == len(trace.flaps) == trace.signals.values.shape[1]
        assert row.tolist() == np.pad(trace.heights, (0, len(row) - len(heights)), "edge").tolist()
