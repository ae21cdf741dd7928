"""From a CSV, TSV or Excel file to rows of cells."""

import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import chardet
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from neatgui.files.disk import read_bytes
from neatgui.model.errors import InputError
from neatgui.model.limits import MAX_TABLE_CELLS, MAX_TABLE_COLUMNS, MAX_TABLE_ROWS
from neatgui.model.own import WORKBOOKS
from neatgui.model.protocols import Halt

Cell = str | float  # only a workbook has numbers already

_SEPARATORS = "\t;,|"  # a tie goes to the first, since a comma may be a decimal one
# Unicode, and what Excel saves on Windows. Among more, a few letters would mislead the guess.
_ENCODINGS = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be cp1252 cp1251 cp932 cp949 gb18030"
_WORD = re.compile(rb"[^\d\s.,;-]+")
_SAMPLE_ROWS = 200
_SPARE_ROWS = 100  # for titles and totals
_MOST_UNPACKED = 200_000_000


class Sheet(NamedTuple):
    rows: list[list[Cell]]  # without the blank ones
    lines: list[int]  # where each is in the file, from 1
    notes: list[str]
    separator: str = ""
    name: str = ""
    names: tuple[str, ...] = ()  # of all the workbook's sheets


def read_sheet(path: Path, name: str | None, halt: Halt) -> Sheet:
    data = read_bytes(path)
    try:
        if path.suffix.lower() in WORKBOOKS:
            return _of_workbook(data, name, halt)
        return _of_text(data, halt)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(f"{path} cannot be read as a workbook: {error}.") from None


def _of_text(data: bytes, halt: Halt) -> Sheet:
    words = b" ".join(dict.fromkeys(_WORD.findall(data)))  # numbers would drown out a few names
    found = chardet.detect(words, max_bytes=len(words) + 1, include_encodings=_ENCODINGS.split())
    if (encoding := found["encoding"]) is None:
        raise InputError("it is not text. Save the table as CSV or as xlsx.")
    text = io.StringIO(data.decode(encoding, "replace"), newline="")
    separator = max(_SEPARATORS, key=lambda each: _regularity(text, each))
    rows, lines = _gathered(_records(text, separator), halt)
    notes = []
    if not encoding.lower().startswith(("utf", "ascii")):
        notes.append(f"Read as {encoding}. If names look wrong, save the file as CSV UTF-8.")
    return Sheet(rows, lines, notes, separator)


def _records(text: io.StringIO, separator: str) -> Iterator[tuple[int, list[Any]]]:
    text.seek(0)
    reader, line = csv.reader(text, delimiter=separator, skipinitialspace=True), 1
    try:
        for row in reader:
            # An open quote runs on silently, and takes the rows below into its cell.
            if reader.line_num > line and any(_holds_rows(c, separator, len(row)) for c in row):
                raise csv.Error
            yield line, row
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(f"line {line:,} has an unclosed quote, or too long a cell.") from None


def _holds_rows(cell: str, separator: str, width: int) -> bool:
    below = cell.splitlines()[1:]
    regular = sum(line.count(separator) >= max(1, width - 1) for line in below)
    return regular > len(below) / 2


def _regularity(text: io.StringIO, separator: str) -> int:
    """How many of the first rows it cuts into the same number of cells."""
    text.seek(0)
    lines = (line[:10_000] for line in islice(text, _SAMPLE_ROWS))
    rows = (next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines)
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(widths.values(), default=0)


def _of_workbook(data: bytes, name: str | None, halt: Halt) -> Sheet:
    if zipfile.is_zipfile(file := io.BytesIO(data)):
        with zipfile.ZipFile(file) as archive:
            if sum(part.file_size for part in archive.infolist()) > _MOST_UNPACKED:
                raise InputError(f"unpacked, it is over the limit of {_MOST_UNPACKED // 10**6} MB.")
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    names = tuple(s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible)
    if not names or name not in (None, *names):
        raise InputError(f"it has no sheet {name!r}. Its sheets are {', '.join(names)}.")
    sheets = (
        book.get_sheet_by_name(each, load_merged_cells=False)
        for each in ([name] if name else names)
    )
    sheet = max(sheets, key=lambda each: each.height * each.width)
    _check_size(sheet.height - _SPARE_ROWS, sheet.width, sheet.height * sheet.width)
    rows = ([_cell(value) for value in row] for row in sheet.iter_rows()) if sheet.height else ()
    notes = []
    if len(names) > 1 and name is None:
        notes.append(f"Read the sheet {sheet.name!r}, the largest of {len(names)}.")
    return Sheet(*_gathered(enumerate(rows, 1), halt), notes, "", sheet.name, names)


def _cell(value: object) -> Cell:
    return float(value) if type(value) in (int, float) else str(value)  # type: ignore[arg-type]


def _gathered(
    records: Iterable[tuple[int, list[Cell]]], halt: Halt
) -> tuple[list[list[Cell]], list[int]]:
    rows, lines, cells = [], [], 0
    for line, row in records:
        if any(map(is_filled, row)):
            rows.append(row)
            lines.append(line)
        cells += len(row) or 1
        _check_size(len(rows) - _SPARE_ROWS, len(row), cells)
        if line % 1024 == 0:
            halt.check()
    return rows, lines


def is_filled(cell: Cell) -> bool:
    return not isinstance(cell, str) or bool(cell.strip())


def _check_size(rows: int, columns: int, cells: int) -> None:
    if rows > MAX_TABLE_ROWS or columns > MAX_TABLE_COLUMNS or cells > MAX_TABLE_CELLS:
        raise InputError(
            f"it is over the limit of {MAX_TABLE_ROWS:,} rows, {MAX_TABLE_COLUMNS:,} columns or "
            f"{MAX_TABLE_CELLS:,} cells."
        )
