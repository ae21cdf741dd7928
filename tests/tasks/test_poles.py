import math

import numpy as np
import pytest

from neatgui.model.functions import Activation
from neatgui.model.protocols import Halt
from neatgui.model.settings import Settings
from neatgui.model.setup import PRESETS, Setup
from neatgui.tasks.catalogue import make_task
from tests import simulations
from tests.support import evolve, genomes, network_of, solved_run

SINGLE, DOUBLE, BLIND = NAMES = "pole", "double-pole", "double-pole-no-velocity"


def task_for(name):
    return make_task(name, Settings())


def constant(output, inputs=6):
    return network_of({0: output}, {}, inputs, activation=Activation.identity)


def test_the_double_pole_follows_the_reference_trajectory():
    forces = [10, -10, -10, 10, 5, -5, -5, 5, 0, 0]
    trace = task_for(DOUBLE).trace(constant(0.5), steps=10, pushes=forces)
    reference = [
        (0, 0, 0.07, 0, 0, 0),
        (0.0019359, 0.1936082, 0.0673074, -0.2694190, -0.0291692, -2.9306577),
        (-0.0009646, -0.0101152, 0.0924094, 0.2372584, -0.0923219, -1.1738601),
    ]
    np.testing.assert_allclose(trace.states[[0, 1, 10]], reference, rtol=0, atol=2e-5)
    assert (trace.forces.tolist(), trace.poles, trace.failed) == ([0] * 10, 2, False)


@pytest.mark.parametrize(("output", "force"), [(0.75, 5), (0, -10), (7, 10), (-7, -10)])
def test_the_force_is_limited_and_a_push_is_not(output, force):
    trace = task_for(DOUBLE).trace(constant(output), steps=1, pushes=[30])
    assert trace.forces.tolist() == [force]
    expected = simulations.cart_step(simulations.DOUBLE_START, force + 30)
    np.testing.assert_allclose(trace.states[1], expected, 1e-9)


@pytest.mark.parametrize("name", [SINGLE, DOUBLE])
def test_early_genomes_survive_as_long_as_in_plain_python(name):
    task = task_for(name)
    poles, starts = task.trial.poles, task.trial.starts.tolist()
    for genome in genomes(evolve(3, task, pop_size=40)[-1]):
        net = simulations.controller(genome.network)
        steps = min(len(simulations.balance(net, start, 300, poles)) for start in starts)
        assert min(genome.fitness, 300) == steps


@pytest.mark.parametrize("name", [SINGLE, DOUBLE])
def test_a_champion_balances_in_plain_python(name):
    run = solved_run(name)
    champion, trial = run.history.champion, run.task.trial
    net = simulations.controller(champion.network)
    assert champion.fitness == 100_000
    for start in trial.starts.tolist():
        assert len(simulations.balance(net, start, 100_000, trial.poles)) == 100_000


def test_fitness_without_velocities_is_as_in_plain_python():
    last = solved_run(BLIND).history[-1]
    assert last.scores.fitness.min() < 0.01 < 0.1 < last.scores.fitness.max()
    nets = [simulations.controller(genome.network) for genome in genomes(last)]
    agree = np.isclose(last.scores.fitness, [simulations.stillness_fitness(n) for n in nets], 1e-6)
    assert agree[last.champion.row]
    assert agree.mean() > 0.75
    # A shaken cart is chaotic and rounding errors grow, so the rest are checked step by step.
    for row in np.flatnonzero(~agree):
        trace = solved_run(BLIND).task.trace(genomes(last)[row].network, steps=1000)
        net, states = simulations.controller(genomes(last)[row].network), trace.states.tolist()
        outputs = [net.activate(inputs)[0] for inputs in trace.signals.values[:3].T.tolist()]
        np.testing.assert_allclose(trace.forces, 20 * (np.array(outputs) - 0.5), atol=1e-6)
        expected = [*map(simulations.cart_step, states, trace.forces.tolist())]
        np.testing.assert_allclose(states[1:], expected, atol=1e-10)


def test_a_champion_without_velocities_balances_and_generalises_in_plain_python():
    run = solved_run(BLIND)
    network = run.history.champion.network
    net = simulations.controller(network)

    def lasts(start, steps):
        return len(simulations.balance(net, start, steps, velocities=False)) == steps

    assert lasts(simulations.DOUBLE_START, 100_000)
    score = sum(lasts(start, 1000) for start in simulations.SPREAD_STARTS)
    assert score >= 200
    assert run.task.generalisation(network) == pytest.approx(score, abs=3)


def test_only_the_fittest_is_tested_without_velocities():
    run = solved_run(BLIND)
    last = run.history[-1]
    twins = last.networks.take(np.full(3, last.champion.row))
    scores = run.task.evaluate(twins, Halt())
    assert not scores.solved.any()
    scores = scores._replace(fitness=np.array([math.nan, 1, 2]))
    assert run.task.conclude(twins, scores, Halt()).solved.tolist() == [False, False, True]


def test_balancing_for_long_is_no_solution_without_generalising(monkeypatch):
    run = solved_run(BLIND)
    last, score = run.history[-1], run.task.generalisation(run.history.champion.network)
    for needed, solvers in ((score, 1), (score + 1, 0)):
        monkeypatch.setattr("neatgui.tasks.poles._GENERAL_ENOUGH", needed)
        assert run.task.conclude(last.networks, last.scores, Halt()).solved.sum() == solvers


@pytest.mark.parametrize("name", [SINGLE, DOUBLE])
def test_a_replay_lasts_as_long_as_the_fitness_says(name):
    run = solved_run(name)
    for genome in genomes(run.history[-1]):
        traces = [run.task.trace(genome.network, e, steps=500) for e in range(run.task.episodes)]
        assert min(len(t.forces) - t.failed for t in traces) == min(genome.fitness, 500)
        for trace in traces:
            safe = (np.abs(trace.states[:, ::2]) <= (2.4, math.pi / 5, math.pi / 5)).all(axis=1)
            assert safe.tolist() == [True] * len(trace.forces) + [not trace.failed]


def test_a_replay_without_velocities_gives_the_fitness():
    run = solved_run(BLIND)
    champion = run.history.champion
    trace = run.task.trace(champion.network, steps=1000)
    wobble = np.abs(trace.states[-100:, :4]).sum()
    assert champion.fitness == pytest.approx(0.1 + 0.9 * 0.75 / wobble, rel=1e-12)
    np.testing.assert_allclose(
        trace.signals.values[:3].T, trace.states[:-1, ::2] / (4.8, 0.52, 0.52)
    )


def test_a_push_changes_only_what_follows_it():
    run = solved_run(SINGLE)
    network, pushes = run.history.champion.network, np.zeros(400)
    pushes[300:] = 100
    calm, pushed = run.task.trace(network), run.task.trace(network, pushes=pushes)
    np.testing.assert_array_equal(pushed.states[:301], calm.states[:301])
    assert (pushed.failed, calm.failed) == (True, False)
    assert not calm.states[:, 4:].any()


@pytest.mark.parametrize("preset", PRESETS)
def test_only_the_task_without_velocities_is_recurrent(preset):
    assert [Setup.of(name, preset=preset).settings.feed_forward for name in NAMES] == [1, 1, 0]
