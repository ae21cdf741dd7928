"""From a table's file to a task: the target, the inputs, the held-out rows and the scaling."""

import math
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from neatgui.encoding.text import as_name
from neatgui.files.cells import text_of
from neatgui.files.columns import COUNTER, Field, read_fields
from neatgui.files.heading import find_table, on_lines
from neatgui.files.sheets import read_sheet
from neatgui.model.errors import InputError
from neatgui.model.limits import MAX_CATEGORIES, MAX_OWN_INPUTS, MAX_TABLE_CELLS, MAX_TABLE_ROWS
from neatgui.model.network import Array
from neatgui.model.own import IRIS, KINDS, Column, Table
from neatgui.model.protocols import Halt
from neatgui.model.wording import counted

IRIS_CREDIT = "Iris flowers measured in cm by Anderson (1935), as published by Fisher (1936)."

_HELD_OUT = 0.2
_FEWEST_ROWS = 5
_FEW_CLASSES = 10
_TARGET = re.compile("target|class|label|outcome|species", re.IGNORECASE)
_INPUT_SPREAD = 0.5  # the sigmoid is steep, so wider inputs would saturate it from the start
_OUTPUT_RANGE = (0.15, 0.85)  # over which it is nearly straight, with room to extrapolate


class Survey(NamedTuple):
    """A file's columns, before any is chosen."""

    path: Path
    fields: list[Field]
    lines: Array
    notes: list[str]
    sheet: str
    sheets: tuple[str, ...]

    def field(self, name: str) -> Field:
        """By its name in any letter case, or by its number."""
        wanted = text_of(name).casefold()
        names = [field.name.casefold() for field in self.fields]
        numbers = [str(place + 1) for place in range(len(names))]
        for keys in (names, numbers):
            if wanted in keys:
                return self.fields[keys.index(wanted)]
        known = ", ".join(field.name for field in self.fields[:30]) + ", …" * (len(names) > 30)
        raise InputError(f"{self.path} has no column {name!r}. Its columns are {known}.")

    @property
    def usual_target(self) -> Field:
        sound = [field for field in self.fields if not field.flaw] or self.fields
        return next((field for field in sound if _TARGET.fullmatch(field.name)), sound[-1])

    def usual_inputs(self, target: Field) -> list[Field]:
        """In a table of x and y, an x that counts up is still the input."""
        others = [field for field in self.fields if field is not target]
        return [f for f in others if not f.flaw] or [f for f in others if f.flaw == COUNTER]


def survey(
    path: Path, sheet: str | None = None, decimal: str | None = None, halt: Halt | None = None
) -> Survey:
    found = read_sheet(path, sheet, halt := halt or Halt())
    try:
        grid = find_table(found)
        if len(grid.lines) > MAX_TABLE_ROWS:
            raise InputError(f"it is over the limit of {MAX_TABLE_ROWS:,} rows.")
        fields = read_fields(grid, found.separator, decimal, halt)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    notes = [IRIS_CREDIT] * (path == IRIS) + grid.notes
    return Survey(path, fields, np.array(grid.lines), notes, found.name, found.names)


def usual_kind(target: Field) -> str:
    """A few whole numbers, each of them many times, are classes."""
    present = target.values[~np.isnan(target.values)]
    few = len(np.unique(present)) <= min(_FEW_CLASSES, max(2, len(present) / 4))
    return KINDS[0] if target.categories or (few and not (present % 1).any()) else KINDS[1]


def prepare(
    found: Survey,
    target: Field | None = None,
    inputs: Sequence[Field] | None = None,
    kind: str | None = None,
) -> Table:
    target = target or found.usual_target
    inputs = found.usual_inputs(target) if inputs is None else inputs
    try:
        return _prepare(found, target, inputs, kind or usual_kind(target))
    except InputError as error:
        raise InputError(f"{found.path}: {error}") from None


def _prepare(found: Survey, target: Field, inputs: Sequence[Field], kind: str) -> Table:
    used = [*inputs, target]
    for field in used:
        if not field.is_usable:
            raise InputError(f"the column {field.name!r} cannot be used: {field.flaw}.")
    if not inputs or len({field.name for field in used}) < len(used):
        raise InputError("it needs one or more inputs, each a different column from the target.")
    if kind == "regression" and target.categories:
        raise InputError(f"regression needs numbers, but the column {target.name!r} holds text.")
    cells = np.stack([field.values for field in used])
    missing = np.isnan(cells)
    whole = ~missing.any(axis=0)
    emptiest = used[missing.sum(axis=1).argmax()].name
    if whole.sum() < _FEWEST_ROWS:
        hint = "" if whole.all() else f" The column {emptiest!r} has the most missing cells."
        count = counted(int(whole.sum()), "complete row")
        raise InputError(f"it has {count}, and needs {_FEWEST_ROWS} or more.{hint}")
    cells = np.ascontiguousarray(cells[:, whole])
    if np.ptp(cells[-1]) == 0:
        raise InputError(f"the target {target.name!r} is the same in every complete row.")

    held_out = _held_out(cells[-1] if kind == "classification" else np.zeros(cells.shape[1]))
    taken: set[str] = set()
    # An amount must come out just right, so its weighted sum starts no wider for more inputs.
    spread = _INPUT_SPREAD / (math.sqrt(len(inputs)) if kind == "regression" else 1)
    columns = [
        _input(f, own, held_out, spread, taken) for f, own in zip(inputs, cells, strict=False)
    ]
    goal = (_classes if kind == "classification" else _amounts)(target, cells[-1], held_out, taken)
    if (nodes := len(taken) - len(goal.nodes)) > MAX_OWN_INPUTS:
        raise InputError(f"these columns make {nodes:,} inputs; the limit is {MAX_OWN_INPUTS}.")
    if len(taken) * len(held_out) > MAX_TABLE_CELLS:
        raise InputError(
            f"with a node for each category, it is over the limit of {MAX_TABLE_CELLS:,} cells."
        )
    notes = found.notes + _column_notes(found, used)
    if goal.categories:
        counts = np.bincount(cells[-1].astype(int))
        notes += [
            f"The class {goal.categories[place]!r} has only one row. Is it misspelt?"
            for place in np.flatnonzero(counts == 1)
        ]
    if lost := found.lines[~whole].tolist():
        notes.append(
            f"Left out {counted(len(lost), 'row')} with a missing cell, most often in "
            f"{emptiest!r}: {on_lines(lost)}."
        )
    return Table(found.path.name, tuple(columns), goal, cells, held_out, tuple(notes))


def _column_notes(found: Survey, used: list[Field]) -> list[str]:
    names = {field.name for field in used}
    return [
        f"Left out the column {field.name!r}: {field.flaw or 'it was not chosen'}."
        for field in found.fields
        if field.name not in names
    ] + [f"In the column {field.name!r}, {field.remark}." for field in used if field.remark]


def _held_out(classes: Array) -> Array:
    """The same share of each class. It ignores the seed, so that runs can be compared."""
    order = np.random.RandomState(0).permutation(len(classes))  # whose draws never change
    flags = np.zeros(len(classes), bool)
    for each in np.unique(classes):
        members = order[classes[order] == each]
        flags[members[: round(_HELD_OUT * len(members))]] = True
    if not flags.any():
        raise InputError("no class has three rows, so none can be held out.")
    return flags


def _input(field: Field, cells: Array, held_out: Array, spread: float, taken: set[str]) -> Column:
    """It renumbers the cells of a category, so that those met in training come first."""
    training = cells[~held_out]
    if not field.categories:
        scale = float(training.std()) / spread if np.ptp(training) else 0.0
        return Column(
            field.name, (as_name(field.name, taken),), (), training.mean().item(), scale or 1.0
        )
    met = np.unique(training).astype(int).tolist()
    count = 1 if len(met) == 2 else len(met)  # "yes" says all that "no" would
    order = met[::-1] if len(met) == 2 else met
    order += [place for place in range(len(field.categories)) if place not in met]
    cells[:] = np.argsort(order)[cells.astype(int)]
    categories = tuple(field.categories[place] for place in order)
    nodes = tuple(as_name(f"{field.name[:12]} {each}", taken) for each in categories[:count])
    return Column(field.name, nodes, categories)


def _classes(field: Field, cells: Array, held_out: Array, taken: set[str]) -> Column:
    """It turns the cells into places among the classes."""
    values, cells[:] = np.unique(cells, return_inverse=True)
    if len(values) > MAX_CATEGORIES:
        raise InputError(
            f"the column {field.name!r} has {len(values):,} values, and classification takes at "
            f"most {MAX_CATEGORIES}. Choose regression."
        )
    labels = tuple(field.categories[int(v)] if field.categories else text_of(v) for v in values)
    stem = "" if field.categories else f"{field.name[:12]} "
    return Column(field.name, tuple(as_name(stem + label, taken) for label in labels), labels)


def _amounts(field: Field, cells: Array, held_out: Array, taken: set[str]) -> Column:
    training, (low, high) = cells[~held_out], _OUTPUT_RANGE
    scale = float(np.ptp(training)) / (high - low) or 1.0
    offset = float(training.min()) - low * scale
    return Column(field.name, (as_name(field.name, taken),), (), offset, scale)
