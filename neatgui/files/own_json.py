"""The user's own problem as JSON values and arrays, for a file to hold. Reading runs no code."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BaseModel, Field, FiniteFloat, TypeAdapter, ValidationError

from neatgui.encoding.text import is_name
from neatgui.model.errors import InputError
from neatgui.model.limits import (
    MAX_CATEGORIES,
    MAX_OWN_INPUTS,
    MAX_OWN_OUTPUTS,
    MAX_TABLE_CELLS,
    MAX_TABLE_ROWS,
)
from neatgui.model.network import Array
from neatgui.model.own import Column, Own, Script, Table


class _Column(BaseModel):
    name: str
    nodes: tuple[str, ...] = Field(min_length=1)
    categories: tuple[str, ...] = Field(max_length=MAX_CATEGORIES)
    offset: FiniteFloat
    scale: FiniteFloat = Field(gt=0)


class _Table(BaseModel):
    task: Literal["table"]
    name: str
    inputs: tuple[_Column, ...] = Field(min_length=1)
    target: _Column
    notes: tuple[str, ...]


class _Script(BaseModel):
    task: Literal["script", "gym"]
    source: str = Field(min_length=1)
    inputs: tuple[str, ...] = Field(min_length=1)
    outputs: tuple[str, ...] = Field(min_length=1)
    solved_at: FiniteFloat | None


_OWN: TypeAdapter[_Table | _Script] = TypeAdapter(
    Annotated[_Table | _Script, Field(discriminator="task")]
)


def pack_own(own: Own) -> tuple[dict[str, Any], dict[str, Array]]:
    if isinstance(own, Script):
        return asdict(own), {}
    values = {"task": "table", "name": own.name, "notes": own.notes}
    columns = {"inputs": list(map(asdict, own.inputs)), "target": asdict(own.target)}
    return values | columns, {"cells": own.cells, "held_out": own.held_out}


def unpack_own(values: Any, arrays: Mapping[str, Array]) -> Own:
    """The InputError that it may raise reads as the end of a sentence about the file."""
    try:
        found = _OWN.validate_python(values)
    except ValidationError as errors:
        error = errors.errors()[0]
        place = ".".join(map(str, ["task", *error["loc"][1:]]))
        raise InputError(f"{place}: {error['msg'].lower()}") from None
    if isinstance(found, _Script):
        _check_names(found.inputs, found.outputs)
        return Script(**dict(found))
    *inputs, target = columns = [Column(**dict(each)) for each in (*found.inputs, found.target)]
    _check_names([node for column in inputs for node in column.nodes], target.nodes)
    cells, held_out = (arrays.get(name, np.empty(0)) for name in ("cells", "held_out"))
    _check_rows(columns, cells, held_out)
    return Table(found.name, tuple(inputs), target, cells, held_out, found.notes)


def _check_names(inputs: Sequence[str], outputs: Sequence[str]) -> None:
    names = [*inputs, *outputs]
    if len(inputs) > MAX_OWN_INPUTS or len(outputs) > MAX_OWN_OUTPUTS:
        raise InputError("its task has too many inputs or outputs")
    if len(set(names)) < len(names) or not all(map(is_name, names)):
        raise InputError("its task's inputs and outputs are not distinct words")


def _check_rows(columns: list[Column], cells: Array, held_out: Array) -> None:
    rows = held_out.size
    layout = cells.dtype, cells.shape, held_out.dtype, held_out.shape
    if layout != (np.dtype(float), (len(columns), rows), np.dtype(bool), (rows,)):
        raise InputError("its table's rows do not fit its columns")
    nodes = sum(len(column.nodes) for column in columns)
    if rows > MAX_TABLE_ROWS or rows * nodes > MAX_TABLE_CELLS:
        raise InputError("its table is over the size limit")
    if held_out.all() or not held_out.any():
        raise InputError("its table lacks training rows or held-out rows")
    for column, own in zip(columns, cells, strict=True):
        count = len(column.categories)
        valid = np.isin(own, np.arange(count)) if count else np.isfinite(own)
        if not valid.all() or len(column.nodes) > max(1, count):
            raise InputError(f"its table's column {column.name!r} is damaged")
