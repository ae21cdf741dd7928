from itertools import product

import pytest

from neatgui.model.errors import InputError
from neatgui.model.methods import METHODS, conflict, main_settings
from neatgui.model.settings import DECLARED, TASK
from neatgui.model.setup import PRESETS, Setup, preset_settings
from neatgui.model.tasks import TASKS
from neatgui.run.run import Run
from tests.cli.commands import answer, invoke, refusal, sets
from tests.direct import BRIEF
from tests.own.samples import table
from tests.support import contents

CONFLICTS = [
    ("pole", "matrix", "weight_search=backprop", "Single pole has none"),
    ("xor", "node", "weight_search=backprop feed_forward=no", "through a loop"),
    ("xor", "path", "weight_search=backprop", "paths may make loops"),
    ("xor", "genitor", "weight_search=backprop", "bits of its chromosome"),
    ("xor", "neat", "weight_search=backprop", "NEAT evolves the weights"),
    ("xor", "node", "num_hidden=9", "must not be above max_hidden"),
    ("xor", "genitor", "max_hidden=1000", "the limit is 5,000,000"),
    ("pole", "matrix", "pop_size=1000 inner_pop_size=1000", "the limit is 5,000,000"),
]


def test_no_preset_conflicts_and_the_main_settings_apply():
    for task, method, preset in product(TASKS, METHODS, PRESETS):
        assert conflict(TASKS[task], method, preset_settings(preset, task, method)) is None
        assert all(map(Setup.of(task, method, preset).applies, main_settings(method)))


@pytest.mark.parametrize(("task", "method", "changes", "reason"), CONFLICTS)
def test_the_command_line_says_why_a_combination_cannot_work(task, method, changes, reason):
    assert reason in refusal("run", "--task", task, "--method", method, *sets(*changes.split()))


def test_switching_keeps_changes_unless_they_cannot_work_there():
    start = Setup.of("xor", "matrix", seed=9, weight_search="backprop", num_hidden=20)
    assert start.switched("circle", "matrix") == Setup.of(
        "circle", "matrix", seed=9, weight_search="backprop", num_hidden=20
    )
    assert start.switched("pole", "node") == Setup.of("pole", "node", seed=9)
    assert start.switched("xor", "neat") == Setup.of(seed=9, num_hidden=20)
    with pytest.raises(InputError, match="the limit is"):
        Setup.of("xor", "node", max_hidden=1000).switched("xor", "genitor")


def other_value(key, value):
    kind = DECLARED[key].kind
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        return value + 1 if value + 1 <= kind.high else 0.9 * value + 0.09 * kind.high
    return next(
        option for option in reversed(kind.options[:7]) if option not in (value, "backprop")
    )


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("search", ["auto", "evolve"])
def test_a_setting_that_does_not_apply_changes_nothing(method, search):
    def last(setup):
        run = Run(setup)
        run.evolve(4)
        return contents(run.history[-1]) | {"settings": None, "departed": None}

    setup = Setup.of("xor", method, weight_search=search, **BRIEF)
    idle = [key for key in DECLARED if not setup.applies(key) and DECLARED[key].group != TASK]
    changes = {key: other_value(key, setup.settings[key]) for key in idle}
    assert len(changes) > 10
    assert last(setup.changed(changes)) == last(setup)


def test_every_setting_applies_somewhere():
    setups = [Setup.of(task, method) for task, method in product([*TASKS, table()], METHODS)]
    assert [key for key in DECLARED if not any(setup.applies(key) for setup in setups)] == []


def test_a_direct_method_runs_from_the_command_line():
    result = answer("run", "--method", "matrix", "--generations", 2, *sets("training_epochs=1"))
    assert (result["method"], result["evaluations"]) == ("matrix", 2 * 30 * 2)
    assert result["champion"]["penalty"] == pytest.approx(0.002 * result["champion"]["links"])
    noted = invoke("run", "--method", "path", "--generations", 1, *sets("max_stagnation=3"))
    assert "max_stagnation is not used by the method path" in noted.stderr
    assert "XOR by Paths" in noted.stdout
