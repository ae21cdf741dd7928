"""The user's own problem as data."""

import json

import numpy as np
import pytest

from neatgui.files.own_json import pack_own, unpack_own
from neatgui.model.errors import InputError
from neatgui.model.own import Script
from neatgui.model.setup import Setup
from tests.own.samples import table

SCRIPT = Script("script", "/nowhere/steer.py", ("left", "right"), ("turn",), 0.95)


def stored(own):
    values, arrays = pack_own(own)
    return json.loads(json.dumps(values)), {name: each.copy() for name, each in arrays.items()}


@pytest.mark.parametrize("own", [SCRIPT, table()])
def test_it_comes_back_equal(own):
    setup, again = Setup.of(own), Setup.of(unpack_own(*stored(own)))
    assert (setup, hash(setup)) == (again, hash(again))
    assert setup.switched(setup.task, "node").own is own
    assert setup.switched("xor", "neat") == Setup.of()


def test_one_cell_makes_another_table():
    assert table() != table(last=7.5)


def test_the_spec_has_its_names():
    setup = Setup.of(table())
    assert (setup.task, setup.spec.title, setup.spec.outputs) == ("regression", "shop", ("price",))
    assert setup.spec.inputs(setup.settings) == ("size", "colour_red")


def test_code_is_held_until_it_is_allowed():
    setup = Setup.of(Script("script", "/nowhere/held.py", ("a",), ("b",)))
    setup.held_code.allow()
    assert setup.held_code is None
    assert Setup.of(Script("gym", "CartPole-v1", ("a",), ("b",))).held_code is None
    assert Setup.of(Script("gym", "module:Mine-v0", ("a",), ("b",))).held_code


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda values, _: values.pop("target"), "task.target: field required"),
        (lambda values, _: values["target"].update(scale=0), "task.target.scale"),
        (lambda values, _: values["target"].update(nodes=["size"]), "distinct words"),
        (lambda values, _: values["target"].update(nodes=["a", "b"]), "'price' is damaged"),
        (lambda _, arrays: arrays.pop("cells"), "do not fit"),
        (lambda _, arrays: arrays["held_out"].fill(True), "lacks training rows"),
        (lambda _, arrays: arrays["cells"][1].fill(2), "'colour' is damaged"),
        (lambda _, arrays: arrays["cells"][0].fill(np.nan), "is damaged"),
    ],
)
def test_damage_is_refused(damage, cause):
    values, arrays = stored(table())
    damage(values, arrays)
    with pytest.raises(InputError, match=cause):
        unpack_own(values, arrays)
