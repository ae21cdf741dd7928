import math

import pytest

from neatgui.model.errors import InputError
from neatgui.model.fields import as_text
from neatgui.model.settings import DECLARED, Settings, read
from neatgui.model.setup import PRESETS, Setup
from tests.support import VARIED, settings_with


@pytest.mark.parametrize(
    ("key", "given", "value"),
    [
        ("pop_size", " 80 ", 80),
        ("pop_size", 100_000, 100_000),
        ("seed", str(2**63 - 1), 2**63 - 1),
        ("compatibility_threshold", 3, 3.0),
        ("compatibility_threshold", "inf", math.inf),
        ("conn_add_prob", ".25", 0.25),
        ("feed_forward", "0", False),
        ("feed_forward", "Yes", True),
        ("enabled_default", False, "false"),
        ("activation_default", "None", "random"),
        ("weight_init_type", "normal", "gaussian"),
        ("weight_init_type", "gauss", "gaussian"),
        ("activation_default", "gauss", "gauss"),
        ("activation_options", "tanh, relu sin", ("tanh", "relu", "sin")),
        ("aggregation_options", ["sum", "max"], ("sum", "max")),
        ("initial_connection", "partial_direct  .25", "partial_direct 0.25"),
        ("drawn_points", "0.2 -.5 1;-1, 1, 0; ", ((0.2, -0.5, 1), (-1, 1, 0))),
        ("drawn_points", [[0, 1, True]], ((0, 1, 1),)),
        ("drawn_points", " ", ()),
    ],
)
def test_spellings(key, given, value):
    assert read(key, given) == value
    assert type(read(key, given)) is type(value)


@pytest.mark.parametrize(
    ("key", "given", "allowed"),
    [
        ("pop_size", "many", "a whole number from 1 to 100,000"),
        ("pop_size", 0, "from 1 to 100,000"),
        ("pop_size", 100_001, "from 1 to 100,000"),
        ("pop_size", 1.5, "a whole number"),
        ("seed", -1, "from 0 to"),
        ("conn_add_prob", 1.01, "a number from 0 to 1"),
        ("conn_add_prob", None, "a number from 0 to 1"),
        pytest.param("conn_add_prob", 10**400, "a number from 0 to 1", id="past-a-float"),
        ("compatibility_threshold", "nan", "a number of 0 or more"),
        ("weight_mutate_power", "inf", "from 0 to"),
        ("feed_forward", "perhaps", "True or False"),
        ("speciation_rule", "", "one of nearest, paper"),
        ("activation_options", "tanh my_wave", "a list from sigmoid, tanh"),
        ("initial_connection", "", "one of unconnected"),
        ("initial_connection", "partial", "followed by a fraction"),
        ("initial_connection", "partial 2", "from 0 to 1"),
        ("initial_connection", "full 0.5", "one of unconnected"),
        ("parity_bits", 11, "from 2 to 10"),
        ("drawn_points", "0 0", "points like 0.2 -0.5 1"),
        ("drawn_points", "0 1.1 1", "x and y from -1 to 1"),
        ("drawn_points", "nan 0 1", "x and y from -1 to 1"),
        ("drawn_points", "0 0 0.5", "a class of 0 or 1"),
        ("drawn_points", 3, "points like"),
    ],
)
def test_a_bad_value_is_refused_with_its_key_and_range(key, given, allowed):
    with pytest.raises(InputError) as refusal:
        settings_with(**{key: given})
    assert all(part in str(refusal.value) for part in (key, allowed, repr(given)))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"popsize": 5}, "no setting called 'popsize'. Did you mean pop_size?"),
        ({"bias_min_value": 31}, r"bias_min_value \(31\) must not be above bias_max_value \(30\)"),
        ({"activation_default": "random"}, "activation_options must list some"),
    ],
)
def test_other_refusals(changes, message):
    with pytest.raises(InputError, match=message):
        settings_with(**changes)


@pytest.mark.parametrize("settings", [Settings(), settings_with(**VARIED), Setup.of().settings])
def test_settings_survive_being_written_as_text(settings):
    again = Settings().changed({key: as_text(settings[key]) for key in DECLARED})
    assert repr(again) == repr(settings)


@pytest.mark.parametrize("count", [0, 1, 1000])
def test_points_survive_being_written_as_text(count):
    points = tuple((math.sin(n), 1e-9 / (n + 1), n % 2) for n in range(count))
    assert read("drawn_points", as_text(points)) == points


def test_too_many_points_are_refused_briefly():
    with pytest.raises(InputError, match="up to 1,000 points") as refusal:
        read("drawn_points", "0 0 1;" * 1001)
    assert len(str(refusal.value)) < 400


def test_every_setting_is_explained():
    assert all(d.title and d.meaning.endswith(".") and d.kind.allowed for d in DECLARED.values())


@pytest.mark.parametrize("preset", PRESETS)
def test_another_task_gets_its_own_preset_with_the_users_changes(preset):
    task = "double-pole-no-velocity"
    switched = Setup.of(preset=preset, feed_forward="yes", seed="7").switched(task, "neat")
    assert switched == Setup.of(task, preset=preset, seed=7)


def test_the_neat_python_preset_is_that_librarys_xor_example():
    expected = {
        "pop_size": 150,
        "compatibility_threshold": 3,
        "compatibility_disjoint_coefficient": 1,
        "compatibility_weight_coefficient": 0.5,
        "initial_connection": "full",
        "conn_add_prob": 0.5,
        "conn_delete_prob": 0.5,
        "node_add_prob": 0.2,
        "node_delete_prob": 0.2,
        "enabled_mutate_rate": 0.01,
        "weight_mutate_rate": 0.8,
        "bias_mutate_rate": 0.7,
        "max_stagnation": 20,
        "species_fitness_func": "max",
        "species_elitism": 2,
        "elitism": 2,
        "survival_threshold": 0.2,
        "min_species_size": 2,
    }
    for name in ("weight", "bias"):
        parts = {"init_stdev": 1, "max_value": 30, "mutate_power": 0.5, "replace_rate": 0.1}
        expected |= {f"{name}_{part}": value for part, value in parts.items()}
    settings = Setup.of(preset="neat-python").settings
    assert {key: settings[key] for key in expected} == expected
