"""Finding the table on a sheet: its header, and its rows without titles, units and totals."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from statistics import median_high
from typing import NamedTuple

from neatgui.files.cells import amount_of, is_missing, text_of
from neatgui.files.sheets import Cell, Sheet, is_filled
from neatgui.model.errors import InputError

_SAMPLE_ROWS = 200
_MOST_ABOVE = 40
_TOTAL = re.compile(r"((grand |sub)?totals?|sum|average|mean)\W*", re.IGNORECASE)


class Grid(NamedTuple):
    names: list[str]  # empty where the file gives none
    columns: list[list[Cell]]
    lines: list[int]
    notes: list[str]


def find_table(sheet: Sheet) -> Grid:
    rows, lines, notes = sheet.rows, sheet.lines, list(sheet.notes)
    sample = [row for row in rows[:_SAMPLE_ROWS] if _filled(row) > 1]
    if not sample:
        raise InputError(
            "it holds no table of two or more columns, separated by commas, semicolons or tabs."
        )
    numeric = [c for c in range(max(map(len, sample))) if _is_numeric(_column(sample, c))]
    top, has_header = _top(sheet, sample, numeric)
    header, start = list(map(text_of, rows[top])) if has_header else [], top + has_header
    if top:
        notes.append(f"Left out {on_lines(lines[:top])}, above the table.")
    if not has_header:
        notes.append("No header was found, so the columns are numbered.")
    elif start < len(rows) and numeric and not any(amount_of(_at(rows[start], c)) for c in numeric):
        notes.append(f"Left out line {lines[start]:,}, which looks like units.")
        start += 1
    kept = [row for row in range(start, len(rows)) if _filled(rows[row]) > 1]
    if lone := sorted(set(range(start, len(rows))) - set(kept)):
        notes.append(f"Left out {on_lines([lines[row] for row in lone])}, with only one cell.")
    rows, lines = [rows[row] for row in kept], [lines[row] for row in kept]
    if not rows:
        raise InputError("it has no rows of data.")
    header = _fitted(header, rows, lines)
    columns = [_column(rows, place) for place in range(len(header))]
    while len(lines) > 3 and len(rows) - len(lines) < 3 and _ends_in_total(columns, numeric):
        notes.append(f"Left out line {lines.pop():,}, which looks like totals.")
        for column in columns:
            column.pop()
    return Grid(header, columns, lines, notes)


def on_lines(lines: Sequence[int]) -> str:
    more = f" and {len(lines) - 5:,} more" if len(lines) > 5 else ""
    return f"line{'s' * (len(lines) > 1)} {', '.join(map(str, lines[:5]))}{more}"


def _filled(row: list[Cell]) -> int:
    return sum(map(is_filled, row))


def _at(row: list[Cell], place: int) -> Cell:
    return row[place] if place < len(row) else ""


def _column(rows: list[list[Cell]], place: int) -> list[Cell]:
    return [row[place] if place < len(row) else "" for row in rows]


def _is_word(cell: Cell) -> bool:
    return not (amount_of(cell) or is_missing(text_of(cell)))


def _is_numeric(cells: list[Cell]) -> bool:
    return sum(amount_of(cell) is not None for cell in cells) > sum(map(_is_word, cells))


def _top(sheet: Sheet, sample: list[list[Cell]], numeric: list[int]) -> tuple[int, bool]:
    """The table's first row, and whether that is a header."""
    rows, lines = sheet.rows, sheet.lines
    least = max(2, median_high(map(_filled, sample)) - 1)  # an index column may have no name
    wide = [n for n, row in enumerate(rows[:_MOST_ABOVE]) if _filled(row) >= least] or [0]

    def merit(row: int) -> tuple[int, bool]:
        touches_next = lines[row + 1 : row + 2] == [lines[row] + 1]
        return len(set(filter(is_filled, rows[row]))), touches_next

    def words(row: int) -> int:
        return sum(_is_word(_at(rows[row], place)) for place in numeric)

    # Rows of data end the search, so that a stray word far down cannot pass for the header.
    data = [row for row in wide if not words(row) and _filled(rows[row]) > least]
    above = [row for row in wide if words(row) and (len(data) < 3 or row < data[2])]
    if above:
        top = max(above, key=lambda row: (words(row), *merit(row)))
        if top == wide[0] or 2 * words(top) > len(numeric):
            return top, True
    top = max(wide[:8], key=lambda row: (_filled(rows[row]) > least, merit(row)[1] or not row))
    return top, _names_columns(rows[top], rows[top + 1 : top + 1 + 10 * _SAMPLE_ROWS], numeric)


def _names_columns(first: list[Cell], rest: list[list[Cell]], numeric: list[int]) -> bool:
    """Without words over numbers: a header counts from 0, or is unlike the categories below it."""
    if len(first) > 2 and list(map(text_of, first)) == list(map(str, range(len(first)))):
        return True
    verdicts = []
    for place in set(range(len(first))) - set(numeric):
        below = Counter(map(text_of, _column(rest, place)))
        if is_filled(first[place]) and len(below) <= len(rest) / 2:
            verdicts.append(text_of(first[place]) not in below)
    return sum(verdicts) > len(verdicts) / 2 if verdicts else not numeric


def _fitted(header: list[str], rows: list[list[Cell]], lines: list[int]) -> list[str]:
    """A name for each column. A row with too many cells cannot be lined up with them."""
    usual = Counter(map(len, rows)).most_common(1)[0][0]
    labels = set(_column(rows, 0))
    if header and usual == len(header) + 1 and len(labels) == len(rows):
        counts = labels == set(map(str, range(1, len(rows) + 1)))
        if is_filled(rows[0][-1]) and (counts or all(map(_is_word, labels))):
            header = ["", *header]  # R gives the column of row names no header
    width = len(header) or usual
    for row, line in zip(rows, lines, strict=True):
        if len(row) > width and _filled(row[width:]):
            raise InputError(
                f"line {line:,} has {len(row)} cells, but the table has {width} columns. "
                "A cell that holds the separator, as 1,5 can, needs quotes around it."
            )
    return header or [""] * width


def _ends_in_total(columns: list[list[Cell]], numeric: list[int]) -> bool:
    """It says so, or in any language its numbers are their columns' sums."""
    if any(_TOTAL.fullmatch(text_of(c[-1])) and c.count(c[-1]) == 1 for c in columns):
        return True
    sums = []
    for column in (columns[place] for place in numeric if place < len(columns)):
        if last := amount_of(column[-1]):
            sums.append(any(_is_sum(column, mark, float(last[mark])) for mark in (0, 1)))
            if sums.count(False) > 2:
                return False
    return 2 * sum(sums) > len(sums)


def _is_sum(column: list[Cell], mark: int, last: float) -> bool:
    total, terms = 0.0, 0
    for cell in column[:-1]:
        if (amount := amount_of(cell)) and (value := float(amount[mark])):
            total, terms = total + value, terms + 1
            if not abs(value) < abs(last) or abs(total) > 2 * abs(last):
                return False
    return terms > 2 and math.isclose(total, last, rel_tol=1e-4)
