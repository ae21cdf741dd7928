"""What holds for every task."""

import math

import numpy as np
import pytest

from neatgui.model.functions import Activation
from neatgui.model.protocols import Halt
from neatgui.model.settings import DECLARED, TASK, Settings
from neatgui.model.tasks import TASKS
from neatgui.tasks.catalogue import make_task
from tests.support import GROWING, evolve, genomes, network_of, settings_with

OTHER_VALUES = {
    "max_error": 0.1,
    "table_fitness": "paper",
    "settle_steps": 7,
    "parity_bits": 4,
    "drawn_points": "0 0 1",
}
OTHER_VALUES |= {"solved_score": 0.5}


@pytest.mark.parametrize("name", TASKS)
def test_a_task_lists_exactly_the_settings_that_change_it(name):
    def definition(**changes):
        return repr(vars(make_task(name, settings_with(**changes))))

    assert {key for key in DECLARED if DECLARED[key].group == TASK} == set(OTHER_VALUES)
    used = {key for key, v in OTHER_VALUES.items() if definition(**{key: v}) != definition()}
    assert used == set(TASKS[name].settings)


@pytest.mark.parametrize("name", TASKS)
@pytest.mark.parametrize("bias", [1e200, -1e200])
def test_an_output_that_is_not_finite_has_no_fitness(name, bias):
    task = make_task(name, Settings())
    alone = network_of({0: bias}, {}, len(task.inputs), activation=Activation.cube).alone()
    scores = task.conclude(alone, task.evaluate(alone, Halt()), Halt())
    assert math.isnan(scores.fitness.item())
    assert not scores.solved.item()


@pytest.mark.parametrize("name", TASKS)
def test_a_network_for_another_task_is_refused(name):
    with pytest.raises(ValueError, match="Inputs and outputs must number"):
        make_task(name, Settings()).trace(network_of({0: 0}, {}, inputs=1))


@pytest.mark.parametrize("name", ["circle", "pole", "double-pole-no-velocity", "flappy"])
@pytest.mark.parametrize("feed_forward", [True, False])
def test_the_signals_explain_every_node_dead_ends_included(name, feed_forward):
    task = make_task(name, Settings())
    changes = GROWING | {"conn_delete_prob": 0.8, "feed_forward": feed_forward}
    last = evolve(10, task, pop_size=30, **changes)[-1]
    dead_ends = 0
    for genome in genomes(last):
        network = genome.network
        values, read, sums = task.trace(network).signals
        links = [link for link in network.link_genes() if link.enabled]
        ids = [*range(-1, -1 - network.inputs, -1), *network.nodes["id"]]
        for row, node in enumerate(network.node_genes()):
            terms = [k.weight * read[ids.index(k.source)] for k in links if k.target == node.id]
            np.testing.assert_allclose(sums[row], sum(terms), atol=1e-12)
            sigmoid = (1 + np.tanh(2.5 * (node.bias + sums[row]))) / 2
            expected = sigmoid if terms or feed_forward else 0
            np.testing.assert_allclose(values[network.inputs + row], expected, atol=1e-12)
            dead_ends += row > 0 and all(link.source != node.id for link in links)
        if not feed_forward and name != "circle":  # each step reads what the last one left
            before = np.pad(values[network.inputs :, :-1], ((0, 0), (1, 0)))
            np.testing.assert_array_equal(read[network.inputs :], before)
    assert dead_ends
