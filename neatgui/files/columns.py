"""Reading each column of a table as numbers or as categories."""

import math
import re
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from neatgui.files.cells import Amount, amount_of, category_key, is_date, is_missing, text_of
from neatgui.files.heading import Grid
from neatgui.files.sheets import Cell
from neatgui.model.errors import InputError
from neatgui.model.limits import MAX_CATEGORIES
from neatgui.model.network import Array
from neatgui.model.own import DECIMALS
from neatgui.model.protocols import Halt
from neatgui.model.tasks import Names

COUNTER = "it only numbers the rows"
_IDENTIFIER = re.compile(r"(?i:(.*[\W_])?(id|index|no\.?|nr\.?)|#|row|unnamed.*)|.*[a-z](Id|ID)")
_DAY = re.compile(r"(.*[\W_])?(date|datum|day|on|at)|date[\W_].*", re.IGNORECASE)
_SERIAL_DAYS = (20_000, 60_000)  # as spreadsheets count them: 1954 to 2064
_LARGEST = 1e150  # so that squares stay finite
_FEW = 10


class Field(NamedTuple):
    name: str
    values: Array  # numbers, or places in `categories`; NaN where there is neither
    categories: Names = ()
    flaw: str = ""  # why it is no input unless the user says so
    is_usable: bool = True
    remark: str = ""  # to be told if it is used


class _Reading(NamedTuple):
    """A column of numbers, read with a decimal point and with a decimal comma."""

    values: Array  # (2, rows)
    remark: str = ""

    @property
    def votes(self) -> Array:
        """The cells that only a point explains, and those that only a comma does."""
        valid = np.isfinite(self.values)
        return np.asarray((valid & ~valid[::-1]).sum(axis=1))


def read_fields(grid: Grid, separator: str, decimal: str | None, halt: Halt) -> list[Field]:
    readings = []
    for cells in grid.columns:
        halt.check()
        readings.append(_as_numbers(cells, grid.lines))
    votes = sum((each.votes for each in readings if each), np.zeros(2, int))
    fields: list[Field] = []
    for place, (cells, reading) in enumerate(zip(grid.columns, readings, strict=True)):
        halt.check()
        given = name = grid.names[place] or f"column {place + 1}"
        while name.casefold() in (field.name.casefold() for field in fields):
            name = f"{given} ({place + 1})" if name == given else f"{name}'"
        if reading:
            mark = DECIMALS.index(decimal) if decimal else _mark(reading, votes, separator)
            field = _numbers(name, reading, mark, cells, grid.lines)
        else:
            field = _categories(name, cells)
        if grid.names[place] or not np.isnan(field.values).all():
            fields.append(_judged(field, place))
    return fields


def _as_numbers(cells: list[Cell], lines: list[int]) -> _Reading | None:
    # Most columns are plain, and need no look at each cell. Three decimals may be thousands.
    with suppress(ValueError):
        values = np.array([math.nan if cell == "" else float(cell) for cell in cells])
        texts = [cell for cell in cells[:1000] if isinstance(cell, str)]
        points = (amount_of(cell) for cell in texts if "." in cell)
        if not any("_" in text for text in texts):
            if any(amount and math.isnan(amount.with_comma) for amount in points):
                return _Reading(np.stack((values, np.where(values % 1 == 0, values, math.nan))))
            if not any(isinstance(cell, str) and "." in cell for cell in cells):
                return _Reading(np.stack((values, values)))
    counts = Counter(cells)
    amounts = {cell: amount for cell in counts if (amount := amount_of(cell))}
    units: Counter[str] = Counter()
    for cell, amount in amounts.items():
        units[amount.unit] += counts[cell]
    unit = max(units, key=units.__getitem__, default="")
    amounts = {cell: amount for cell, amount in amounts.items() if amount.unit in (unit, "")}
    words = {cell for cell in counts if cell not in amounts and not is_missing(text_of(cell))}
    strays, numbers = (sum(map(counts.__getitem__, kind)) for kind in (words, amounts))
    # A few values, one of them a word that recurs, are grades such as 2, 4 and "more".
    if strays >= numbers or (len(counts) <= _FEW and strays > max(1, numbers / 20)):
        return None
    remark = f"its unit is {unit}" if unit else ""
    if words:
        row = next(row for row, cell in enumerate(cells) if cell in words)
        remark = f"{text_of(cells[row])[:40]!r} on line {lines[row]:,} is not a number"
        remark += f", nor are {strays - 1:,} more" * (strays > 1)
    nothing = Amount(math.nan, math.nan)
    return _Reading(np.array([amounts.get(cell, nothing)[:2] for cell in cells]).T, remark)


def _mark(reading: _Reading, votes: Array, separator: str) -> int | None:
    """The decimal mark: by the column's own numbers, or else by the file's. None if in doubt."""
    for points, commas in (reading.votes, votes):
        if points or commas:
            return None if points and commas else int(commas > 0)
    return 0 if separator == "," else None


def _numbers(
    name: str, reading: _Reading, mark: int | None, cells: list[Cell], lines: list[int]
) -> Field:
    point, comma = reading.values
    if mark is None and len(unclear := np.flatnonzero(np.abs(point - comma) > 0)):
        raise InputError(
            f"{text_of(cells[unclear[0]])!r} on line {lines[unclear[0]]:,} could have decimals or "
            "thousands. Say which is the decimal mark (--decimal point, or --decimal comma)."
        )
    meant, other = (comma, point) if mark else (point, comma)
    values = np.where(np.isnan(meant), other, meant)
    return Field(name, np.where(np.abs(values) < _LARGEST, values, math.nan), remark=reading.remark)


def _categories(name: str, cells: list[Cell]) -> Field:
    counts = Counter(cells)
    texts = {
        cell: text for cell, _ in counts.most_common(1000) if not is_missing(text := text_of(cell))
    }
    spellings: dict[str, list[str]] = {}  # the commonest first
    for text in dict.fromkeys(texts.values()):
        spellings.setdefault(category_key(text), []).append(text)
    nothing = np.zeros(len(cells))
    if 2 * sum(map(is_date, texts.values())) > len(texts):
        return Field(name, nothing, (), "it holds dates or times", False)
    if len(spellings) > MAX_CATEGORIES:
        return Field(name, nothing, (), f"it has over {MAX_CATEGORIES} different texts", False)
    keys = sorted(spellings, key=_in_counting_order)
    places = {cell: keys.index(category_key(text)) for cell, text in texts.items()}
    values = np.array([places.get(cell, math.nan) for cell in cells], float)
    merged = next((each for each in spellings.values() if len(each) > 1), None)
    remark = f"{merged[1]!r} is read as {merged[0]!r}" if merged else ""
    labels = tuple(key if key in ("true", "false") else spellings[key][0] for key in keys)
    return Field(name, values, labels, remark=remark)


def _in_counting_order(text: str) -> tuple[str, str]:
    """So that "grade 9" comes before "grade 10"."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), text), text


def _judged(field: Field, place: int) -> Field:
    if not field.is_usable:
        return field
    present = field.values[~np.isnan(field.values)]
    distinct = len(np.unique(present))
    if distinct < 2:
        flaw = "it never changes" if distinct else "it is empty"
        return field._replace(flaw=flaw, is_usable=False)
    whole = not field.categories and not (present % 1).any()
    if 2 * len(present) < len(field.values):
        return field._replace(flaw="over half of it is missing")
    if field.categories and distinct > max(3, 0.7 * len(present)):
        return field._replace(flaw="nearly every text in it is different")
    if whole and _IDENTIFIER.fullmatch(field.name) and distinct > len(present) / 2:
        return field._replace(flaw="it is an identifier")
    first, last = _SERIAL_DAYS
    if _DAY.fullmatch(field.name) and first < present.min() and present.max() < last:
        return field._replace(flaw="it seems to hold dates")
    if whole and distinct == len(present) > _FEW and np.ptp(present) < 1.1 * distinct:
        in_order = (np.diff(present) > 0).all()
        return field._replace(flaw=COUNTER if place == 0 or (in_order and present[0] < 2) else "")
    return field
