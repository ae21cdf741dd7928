import threading

import numpy as np
import pytest

from neatgui.model.functions import Activation
from neatgui.model.heredity import curve_steps
from neatgui.model.protocols import Halt, Regimen
from neatgui.model.settings import Settings
from tests.support import network_of, row_task, xor

# Two layers, a link past them, one from an output, and a dead end at 5.
PAIRS = [(-1, 2), (-2, 2), (-3, 3), (2, 3), (2, 4), (3, 4), (3, 0), (4, 0), (-1, 1), (0, 1), (2, 5)]
WIDE = (-1e9, 1e9)


def network(seed, activation=Activation.sigmoid):
    rng = np.random.default_rng(seed)
    biases, weights = ({key: rng.normal(0, 0.4) for key in keys} for keys in (range(6), PAIRS))
    made = network_of(biases, weights, inputs=3, outputs=2, activation=activation)
    made.nodes["response"] = rng.uniform(0.5, 1.2, 6)
    made.links["enabled"][5] = False
    return made


def values(network):
    return np.concatenate((network.nodes["bias"], network.links["weight"]))


def error(task, network):
    return task.rows.targets.size - task.evaluate(network.alone(), Halt()).fitness[0]


def finite_differences(task, network, step=1e-7):
    """The gradient of the mean squared error over the rows."""
    slopes = []
    for column in (network.nodes["bias"], network.links["weight"]):
        for at, value in enumerate(column.tolist()):
            errors = []
            for column[at] in (value + step, value - step, value):
                errors.append(error(task, network))
            slopes.append((errors[0] - errors[1]) / (2 * step))
    return np.array(slopes) / task.rows.inputs.shape[1]


def train(task, network, epochs, rate=1.0, momentum=0.0, bounds=WIDE, halt=None):
    rates = np.ones(len(network.nodes)) * rate
    regimen = Regimen(rates, momentum, curve_steps(epochs), bounds, bounds)
    return task.train(network.alone(), regimen, halt or Halt())


@pytest.mark.parametrize("activation", Activation)
@pytest.mark.parametrize("rows", [5, 70])
def test_backpropagation_agrees_with_finite_differences(activation, rows):
    task, moved = row_task(3, 2, rows), 0
    for seed in range(3):
        net = network(seed, activation)
        if activation == Activation.exp:  # three in a row overflow any step that can be taken
            net.links["weight"] *= 0.1
        before, expected = values(net), finite_differences(task, net)
        train(task, net, 1, rate=1e-6)
        scale = max(1, np.abs(expected).max())
        assert (before - values(net)) / 1e-6 == pytest.approx(expected, abs=1e-4 * scale)
        moved += np.count_nonzero(expected)
    assert moved > 10


def test_steps_have_momentum_and_the_rate_of_the_node_that_they_lead_to():
    task, ours, theirs = row_task(3, 2), network(1), network(1)
    rates, step, errors = np.array([0.1, 0.2, 0.0, 0.4, 0.3, 0.5]), 0, [error(row_task(3, 2), ours)]
    for _ in range(4):
        by_value = np.concatenate((rates, rates[theirs.links["target"]]))
        step = 0.6 * step - by_value * finite_differences(task, theirs)
        theirs.nodes["bias"] += step[:6]
        theirs.links["weight"] += step[6:]
        errors.append(error(task, theirs))
    scores, curves = train(task, ours, 4, rates, 0.6)
    assert values(ours) == pytest.approx(values(theirs), abs=1e-6)
    assert curves[0] == pytest.approx(errors, abs=1e-6)
    assert scores.fitness[0] == pytest.approx(10 - errors[-1], abs=1e-6)


def test_training_learns_xor_within_its_bounds():
    weights = {(-1, 1): 0.3, (-2, 1): 0.2, (1, 0): 0.4, (-1, 0): -0.1, (-2, 0): -0.2}
    net = network_of({0: 0, 1: 0}, weights)
    scores, curves = train(xor(Settings()), net, 1000, 0.5, 0.8, (-1.5, 1.5))
    assert scores.solved[0]
    assert np.abs(values(net)).max() == 1.5
    assert len(curves[0]) == 21


def test_an_overflow_leaves_no_fitness_but_finite_genes():
    net = network(0, Activation.cube)
    scores, _ = train(row_task(3, 2), net, 20, 1000, bounds=(-np.inf, np.inf))
    assert np.isnan(scores.fitness[0])
    assert np.isfinite(values(net)).all()


def test_a_halt_ends_endless_training():
    net, halt = network(0), Halt()
    train(row_task(3, 2), network(0), 1)  # so that the wait is not spent compiling
    timer = threading.Timer(0.05, halt.request)
    timer.start()
    train(row_task(3, 2), net, 2**50, halt=halt)
    assert halt.requested
    timer.join()
