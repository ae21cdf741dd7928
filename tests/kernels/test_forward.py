import math

import numpy as np
import pytest

from neatgui.model.functions import Activation, Aggregation
from neatgui.model.settings import Settings
from neatgui.tasks.rows import Rows, RowTask
from tests import oracle
from tests.support import VARIED, genomes, network_of, row_task, settings_with, varied_run


def config_for(network):
    settings = settings_with(**VARIED, feed_forward=not network.recurrent)
    return oracle.config_for(settings, network.inputs, network.outputs)


def our_outputs(network, rows, steps=1):
    """A row of outputs for each row of inputs."""
    inputs = np.array(rows, float).T.copy()
    table = Rows(inputs, np.zeros((network.outputs, len(rows))), Settings.max_error, steps)
    values = RowTask((), (), table).trace(network).signals.values
    return values[network.inputs : network.inputs + network.outputs].T


def assert_as_in_neat_python(network, rows, steps=1, config=None):
    theirs = oracle.network_for(network, config or config_for(network))
    expected = [oracle.settled(theirs, row, steps) for row in rows]
    np.testing.assert_allclose(our_outputs(network, rows, steps), expected, 1e-7, 1e-12)


@pytest.mark.parametrize("activation", Activation, ids=lambda kind: kind.name)
def test_activations(activation):
    sizes = [0, 1e-9, 0.1, 0.5, 1, 2, 3.3, 3.5, 11.9, 12.1, 59, 61, 1e3, 1e30]
    network = network_of({0: 0}, {(-1, 0): 1}, inputs=1, activation=activation)
    assert_as_in_neat_python(network, [[sign * size] for size in sizes for sign in (1.0, -1.0)])


@pytest.mark.parametrize("aggregation", Aggregation, ids=lambda kind: kind.name)
@pytest.mark.parametrize("links", [0, 1, 2, 3, 4, 11])
def test_aggregations(aggregation, links):
    weights = {(-1 - slot, 0): 0.4 * slot - 1.1 for slot in range(links)}
    network = network_of(
        {0: 0.25}, weights, inputs=11, activation=Activation.identity, aggregation=aggregation
    )
    assert_as_in_neat_python(network, np.random.default_rng(1).normal(size=(8, 11)).tolist())


@pytest.mark.parametrize(
    ("recurrent", "aggregation", "source"),
    [(False, Aggregation.sum, 3), (False, Aggregation.product, 4), (True, Aggregation.product, 0)],
)
def test_a_node_without_inputs_blocks_nothing(recurrent, aggregation, source):
    functions = {"activation": Activation.identity, "aggregation": aggregation}
    network = network_of({0: 0.5, 1: 3}, {(1, 0): 2}, recurrent=recurrent, **functions)
    assert our_outputs(network, [[1, 1]], 3) == 0.5 + 2 * source
    assert_as_in_neat_python(network, [[1, 1]], 3)


def test_a_recurrent_step_reads_current_inputs_and_previous_values():
    weights = {(-1, 1): 1, (1, 0): 1, (0, 0): 10}
    network = network_of({0: 0, 1: 0}, weights, recurrent=True, activation=Activation.identity)
    assert [our_outputs(network, [[1, 0]], steps).item() for steps in (1, 2, 3)] == [0, 1, 11]


@pytest.mark.parametrize("aggregation", Aggregation, ids=lambda kind: kind.name)
def test_an_overflow_reaches_the_output(aggregation):
    weights = {(-2, 0): 1, (-1, 1): 1e300, (1, 0): 1}
    network = network_of({0: 0, 1: 0}, weights, aggregation=aggregation)
    assert math.isnan(our_outputs(network, [[1e300, 1]]).item())


@pytest.mark.parametrize(("feed_forward", "steps"), [(True, 1), (False, 1), (False, 4)])
def test_evolved_networks_give_neat_pythons_outputs(feed_forward, steps):
    networks = [g.network for record in varied_run(feed_forward)[1::4] for g in genomes(record)]
    config, rows = config_for(networks[0]), row_task(3, 2).rows.inputs.T.tolist()
    nodes = np.concatenate([network.nodes for network in networks])
    assert (len(set(nodes["activation"])), len(set(nodes["aggregation"]))) == (18, 7)
    assert any({*n.links["source"]} - {*n.links["target"], -1, -2, -3} for n in networks)
    for network in networks:
        assert_as_in_neat_python(network, rows, steps, config)
