import math

import numpy as np
import pytest

from neatgui.model.setup import Setup
from neatgui.run.run import Run
from neatgui.tasks.catalogue import make_task
from tests import oracle
from tests.support import settings_with, solved_run


def examples(name, **changes):
    rows = make_task(name, settings_with(**changes)).rows
    return dict(zip(map(tuple, rows.inputs.T.tolist()), rows.targets[0].tolist(), strict=True))


def test_xor_keeps_its_rows_in_order():
    assert list(examples("xor").items()) == oracle.XOR


@pytest.mark.parametrize("bits", [2, 3, 10])
def test_parity(bits):
    table = examples("parity", parity_bits=bits)
    assert len(table) == 2**bits
    assert all(target == row.count(1) % 2 for row, target in table.items())


def test_multiplexer():
    table = examples("multiplexer")
    assert len(table) == 64
    for (a1, a0, d0, d1, d2, d3), target in table.items():
        assert target == ((d3 if a0 else d2) if a1 else (d1 if a0 else d0))


def test_the_circle_has_a_clear_band_between_its_classes():
    points = examples("circle")
    assert (len(points), sum(points.values())) == (100, 40)
    for point, target in points.items():
        assert math.hypot(*point) < 0.45 if target else 0.7 < math.hypot(*point) < 1


def test_each_arm_of_the_spiral_is_the_other_turned_round():
    points = examples("spiral")
    assert len(points) == 100
    assert all(points[-x, -y] == 1 - target for (x, y), target in points.items())
    assert np.abs(list(points)).max() <= 1


def test_drawn_points_are_the_rows():
    assert examples("drawn", drawn_points="0.2 -0.5 1; -1 1 0") == {(0.2, -0.5): 1, (-1, 1): 0}


@pytest.mark.parametrize("points", ["", "0 0 1", "0 0 0; 1 1 0"])
@pytest.mark.parametrize("feed_forward", [True, False])
def test_points_without_both_classes_run_and_are_never_solved(points, feed_forward):
    run = Run(Setup.of("drawn", drawn_points=points, feed_forward=feed_forward))
    run.evolve(20)
    count, champion = len(run.setup.settings.drawn_points), run.history.champion
    assert (len(run.history), run.history.solved_at) == (20, None)
    assert champion.fitness == pytest.approx(count, abs=0.01)
    assert run.task.trace(champion.network).signals.values.shape[1] == count


@pytest.mark.parametrize(("name", "error"), [("parity", 0.25), ("circle", 0.5), ("drawn", 0.5)])
def test_a_champion_gets_every_row_right_in_neat_python(name, error):
    run = solved_run(name)
    champion = run.history.champion
    config = oracle.config_for(run.setup.settings, champion.network.inputs)
    net = oracle.network_for(champion.network, config)
    errors = np.array([net.activate(row)[0] - target for row, target in examples(name).items()])
    assert np.abs(errors).max() < error
    assert champion.fitness == pytest.approx(len(errors) - (errors**2).sum())
