"""The user's own problem, as plain data. Holding one reads no file and runs no code."""

import hashlib
import math
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path, PureWindowsPath
from typing import Any, Literal, Protocol

import numpy as np

from neatgui.model.network import Array, Network
from neatgui.model.protocols import Halt, Task
from neatgui.model.tasks import OWN_TASKS, Names, TaskSpec
from neatgui.model.traces import GymTrace
from neatgui.model.wording import number

_SHIPPED = Path(str(files("neatgui_resources") / "own"))
IRIS, LIGHT_SEEKER = _SHIPPED / "iris.csv", _SHIPPED / "find_the_light.py"
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
TABLE_ENDINGS = (".csv", ".tsv", ".txt", ".data", *WORKBOOKS)
KINDS = ("classification", "regression")
DECIMALS = ("point", "comma")

_allowed: set[str] = set()  # the sources that the user has let this process run


@dataclass(frozen=True)
class Column:
    """How a column becomes nodes: one for a number, or one for each of its first categories."""

    name: str
    nodes: Names
    categories: Names = ()  # none for a number
    offset: float = 0.0  # a number's node is (number - offset) / scale
    scale: float = 1.0

    def encoded(self, cells: Array) -> Array:
        """Of shape (nodes, rows)."""
        if self.categories:
            return np.equal.outer(np.arange(len(self.nodes)), cells).astype(float)
        return (cells[None] - self.offset) / self.scale

    def decoded(self, values: Array) -> Array:
        """From a target's nodes back to its cells. The highest output names the class."""
        cells = values.argmax(0) if self.categories else values[0] * self.scale + self.offset
        return np.where(np.isfinite(values).all(axis=0), cells, np.nan)

    @property
    def scaling(self) -> list[dict[str, Any]]:
        """For each node, what another program needs to make or to read its value."""
        if self.categories:
            return [
                {"column": self.name, "category": c} for c in self.categories[: len(self.nodes)]
            ]
        return [{"column": self.name, "offset": self.offset, "scale": self.scale}]


@dataclass(frozen=True)
class Table:
    """Tables are compared by a digest, so their size does not slow the window."""

    name: str
    inputs: tuple[Column, ...]
    target: Column
    # (inputs and then the target, rows): numbers in their own units, or places in `categories`
    cells: Array = field(compare=False, repr=False)
    held_out: Array = field(compare=False, repr=False)  # a flag for each row
    notes: tuple[str, ...] = ()  # what was left out, and why
    digest: bytes = field(init=False, repr=False)

    def __post_init__(self) -> None:
        self.cells.flags.writeable = self.held_out.flags.writeable = False
        digest = hashlib.sha256(self.cells.tobytes() + self.held_out.tobytes()).digest()
        object.__setattr__(self, "digest", digest)

    @property
    def task(self) -> str:
        return "classification" if self.target.categories else "regression"

    @property
    def argument(self) -> str:
        """As `--task` takes it."""
        return "table"

    @property
    def spec(self) -> TaskSpec:
        inputs = tuple(node for column in self.inputs for node in column.nodes)
        return _spec(self.task, self.name, inputs, self.target.nodes)

    @property
    def metadata(self) -> dict[str, Any]:
        inputs = [entry for column in self.inputs for entry in column.scaling]
        return {"table": {"name": self.name, "inputs": inputs, "outputs": self.target.scaling}}

    def encoded(self, cells: Array) -> Array:
        """The network's inputs for some of the rows."""
        parts = [column.encoded(own) for column, own in zip(self.inputs, cells, strict=False)]
        return np.ascontiguousarray(np.vstack(parts))

    def score(self, predicted: Array, actual: Array) -> float:
        """The accuracy, or R²."""
        if self.target.categories:
            return float(np.mean(predicted == actual))
        spread = float(actual.std())
        return 1 - (ratio := _rmse(predicted, actual) / spread) * ratio if spread else math.nan

    def results(self, predicted: Array) -> dict[str, dict[str, float]]:
        """From a prediction for every row. An error is in the target's own units."""
        results = {}
        for part, rows in (("training", ~self.held_out), ("held_out", self.held_out)):
            pair = predicted[rows], self.cells[-1, rows]
            measures = {"accuracy": self.score(*pair)}
            if not self.target.categories:
                measures = {"r2": self.score(*pair), "rmse": _rmse(*pair)}
            results[part] = {"rows": int(rows.sum()), **measures}
        return results


@dataclass(frozen=True)
class Script:
    """A Python file or a Gymnasium environment, and what it said of itself when it was chosen."""

    task: Literal["script", "gym"]
    source: str  # the file's full path, or the environment's id
    inputs: Names
    outputs: Names
    solved_at: float | None = None

    @property
    def argument(self) -> str:
        return f"gym:{self.source}" if self.task == "gym" else self.source

    @property
    def spec(self) -> TaskSpec:
        # A Windows path takes both kinds of slash, and a run may come from either system.
        title = self.source if self.task == "gym" else PureWindowsPath(self.source).name
        return _spec(self.task, title, self.inputs, self.outputs)

    @property
    def metadata(self) -> dict[str, Any]:
        return {}

    @property
    def is_allowed(self) -> bool:
        """An environment's id runs other code only if it names a module, as in `module:Name-v0`."""
        return self.source in _allowed or (self.task == "gym" and ":" not in self.source)

    def allow(self) -> None:
        """Until this process ends. No file can say so on the user's behalf."""
        _allowed.add(self.source)


Own = Table | Script


class PredictingTask(Task, Protocol):
    table: Table

    def predict(self, network: Network, halt: Halt) -> Array: ...


class FilmedTask(Task, Protocol):
    episodes: int

    def film(self, network: Network, episode: int, halt: Halt) -> GymTrace: ...


def is_held(task: Task | None) -> bool:
    """Whether scoring would run code that the user has yet to allow."""
    script: Script | None = getattr(task, "script", None)
    return script is not None and not script.is_allowed


def in_words(measures: dict[str, float]) -> str:
    """One part of a table's results."""
    if "accuracy" in measures:
        return f"{number(100 * measures['accuracy'], 1)}% right"
    error = measures["rmse"]
    decimals = max(0, 2 - math.floor(math.log10(error))) if 0 < error < math.inf else 0
    return f"R² {number(measures['r2'], 3)}, RMSE {number(error, decimals)}"


def _rmse(predicted: Array, actual: Array) -> float:
    with np.errstate(over="ignore"):
        return float(np.sqrt(np.mean(np.square(predicted - actual))))


def _spec(task: str, title: str, inputs: Names, outputs: Names) -> TaskSpec:
    return OWN_TASKS[task]._replace(title=title, inputs=lambda _: inputs, outputs=outputs)
