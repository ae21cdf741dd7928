"""Where the population's cells go: in a grid, with room for a number before each group."""

import math
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from neatgui.figures.theme import Style
from neatgui.model.network import Array

_SPARE_SLOTS = 12  # for species' numbers, so that cells keep their size as species come and go
_MOST_IN_ROWS = 24
_LARGEST = 4.2  # ems


class Grid(NamedTuple):
    slots: Array  # ascending, a place for each cell
    side: float
    across: int
    numbered: bool


def grid_for(style: Style, rect: QRectF, groups: Array) -> Grid:
    """A group of 0 has no number."""
    count, firsts = len(groups), np.flatnonzero(np.diff(groups, prepend=0))
    if count <= _MOST_IN_ROWS and (grid := _in_rows(style, rect, groups)).side >= 1.5 * style.em:
        return grid
    digits = len(str(groups.max()))
    numbers = math.ceil(max(1, len(firsts)) / _SPARE_SLOTS) * _SPARE_SLOTS * (1 + (digits > 2))
    side, across = _fit(rect, count + numbers + 3, _LARGEST * style.em)
    label = math.ceil(style.width("0" * digits, small=True, bold=True) / side + 0.05)
    if side < style.small or label * len(firsts) > numbers:
        (side, across), label = _fit(rect, count, _LARGEST * style.em), 0
    slots = np.arange(count) + label * firsts.searchsorted(np.arange(count), "right")
    for first in firsts if label else ():
        if slots[first] % across < label:  # keep a number on its species' line
            slots[first:] += label - slots[first] % across
    return Grid(slots, side, across, bool(label))


def _in_rows(style: Style, rect: QRectF, groups: Array) -> Grid:
    """Each group starts a line, and the first column is left for the numbers."""
    sizes = np.diff(np.flatnonzero(np.diff(groups, prepend=-1, append=-1)))

    def with_width(cells: int) -> Grid:
        lines = -(-sizes // cells)
        within = np.concatenate([np.arange(size) for size in sizes])
        line = np.repeat(np.cumsum(lines) - lines, sizes) + within // cells
        side = min(rect.width() / (cells + 1), rect.height() / lines.sum(), _LARGEST * style.em)
        return Grid(line * (cells + 1) + 1 + within % cells, side, cells + 1, True)

    return max(map(with_width, range(len(groups), 0, -1)), key=lambda grid: grid.side)


def _fit(rect: QRectF, count: int, largest: float) -> tuple[float, int]:
    """The side of the largest square cells that fit, and how many go across."""
    width, height = max(rect.width(), 1), max(rect.height(), 1)
    across = max(1, int(math.sqrt(count * width / height)), math.ceil(width / largest))
    while math.ceil(count / across) * width / across > height:
        across += 1
    return width / across, across
