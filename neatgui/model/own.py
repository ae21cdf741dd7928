"""The user's own problem, as plain data. Holding one reads no file and runs no code."""

import hashlib
from dataclasses import dataclass, field
from pathlib import PureWindowsPath
from typing import Any, Literal

import numpy as np

from neatgui.model.network import Array
from neatgui.model.tasks import OWN_TASKS, Names, TaskSpec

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
        cells: Array = values.argmax(0) if self.categories else values[0] * self.scale + self.offset
        return cells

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


def _spec(task: str, title: str, inputs: Names, outputs: Names) -> TaskSpec:
    return OWN_TASKS[task]._replace(title=title, inputs=lambda _: inputs, outputs=outputs)
