"""From a task's name to the task."""

from collections.abc import Callable, Sequence

import numpy as np

from neatgui.model.own import Script, Table
from neatgui.model.protocols import Task
from neatgui.model.settings import Settings
from neatgui.model.setup import Setup
from neatgui.model.tasks import TASKS, Names
from neatgui.tasks import examples
from neatgui.tasks.flappy import FlappyTask
from neatgui.tasks.poles import DOUBLE, NO_VELOCITY, SINGLE, NoVelocityTask, PoleTask
from neatgui.tasks.rows import Rows, RowTask
from neatgui.tasks.scripts import GymTask, ScriptTask
from neatgui.tasks.tables import TableTask

_RIGHT_SIDE = 0.5  # a point with a smaller error lies on its own side of the boundary
_EXAMPLES: dict[str, Callable[[Settings], Sequence[tuple[float, ...]]]] = {
    "xor": lambda _: examples.parity(2),
    "parity": lambda settings: examples.parity(settings.parity_bits),
    "multiplexer": lambda _: examples.multiplexer(),
    "circle": lambda _: examples.circle(),
    "spiral": lambda _: examples.spiral(),
    "drawn": lambda settings: settings.drawn_points,
}
_POLES = {
    "pole": (PoleTask, SINGLE),
    "double-pole": (PoleTask, DOUBLE),
    "double-pole-no-velocity": (NoVelocityTask, NO_VELOCITY),
}


def task_of(setup: Setup) -> Task:
    """Making one runs none of the user's code."""
    own, settings = setup.own, setup.settings
    if isinstance(own, Script):
        kind = GymTask if own.task == "gym" else ScriptTask
        return kind(own, settings.seed, bare_task(own.inputs, own.outputs))
    return TableTask(own, settings) if isinstance(own, Table) else make_task(setup.task, settings)


def make_task(name: str, settings: Settings) -> Task:
    spec = TASKS[name]
    inputs = spec.inputs(settings)
    if spec.scene == "flappy":
        return FlappyTask(inputs, spec.outputs, settings.seed)
    if spec.scene == "poles":
        kind, trial = _POLES[name]
        return kind(inputs, spec.outputs, trial)
    columns = np.array(_EXAMPLES[name](settings), float).reshape(-1, len(inputs) + 1).T.copy()
    max_error = settings.max_error if spec.scene == "table" else _RIGHT_SIDE
    absolute = spec.scene == "table" and settings.table_fitness == "paper"
    rows = Rows(columns[:-1], columns[-1:], max_error, settings.settle_steps, absolute)
    return RowTask(inputs, spec.outputs, rows, solvable=len(set(columns[-1])) > 1)


def bare_task(inputs: Names, outputs: Names) -> Task:
    """For a network without a task: every row of 0s and 1s, or if many, one input at a time."""
    count = len(inputs)
    rows = (
        np.array(examples.parity(count), float)[:, :-1]
        if count <= 4
        else np.eye(min(count, 64), count)
    )
    targets = np.zeros((len(outputs), len(rows)))
    return RowTask(inputs, outputs, Rows(rows.T.copy(), targets, 0.0, 0), solvable=False)
