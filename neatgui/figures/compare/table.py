"""A comparison's table: each arm's statistics, and then each of its runs as a mark."""

import math
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from neatgui.figures.canvas import Canvas, centred, pen
from neatgui.figures.chart import bottom_labels, position
from neatgui.figures.compare.plots import Field
from neatgui.figures.marks import Spot
from neatgui.figures.theme import Style, mix, translucent
from neatgui.model.comparison_text import AS_PUBLISHED, Column, columns_of, outcome
from neatgui.model.network import Array

_MOST_MARKS = 600  # of a row: more would only cover one another
_GOLDEN = (math.sqrt(5) - 1) / 2  # its multiples spread evenly, however many there are


class _Placed(NamedTuple):
    column: Column
    values: float  # the width of the widest
    width: float


def table_height(style: Style, rows: int) -> float:
    step = (2.7 if style.presenting else 3.6) if rows <= 2 else 1.45 if style.presenting else 2.1
    return (2.6 + step * rows) * style.em


def paint_dot(canvas: Canvas, x: float, y: float, colour: QColor, size: float = 0.6) -> None:
    side = size * canvas.em
    canvas.box(centred(x, y, side, side), translucent(colour, 0.7), None, side)


def paint_diamond(canvas: Canvas, x: float, y: float) -> None:
    reach = 0.42 * canvas.em
    corners = [QPointF(x + a * reach, y + b * reach) for a, b in ((0, -1), (1, 0), (0, 1), (-1, 0))]
    canvas.polygon(corners, canvas.theme.panel, pen(canvas.theme.ink, 1.4 * canvas.style.stroke))


def paint_bar(canvas: Canvas, x: float, y: float, reach: float) -> None:
    canvas.line((x, y - reach), (x, y + reach), canvas.theme.ink, 2)


class Table:
    def __init__(self, canvas: Canvas, rect: QRectF, field: Field) -> None:
        self._canvas, self._rect, self._field = canvas, rect, field
        style, em = canvas.style, canvas.em
        self._top = rect.top() + 2.6 * em
        self._step = min((rect.bottom() - self._top) / len(field.tallies), 5 * em)
        self._is_stacked = self._step >= 2.6 * em  # each range under its value
        labels = max(style.width(tally.arm.label, bold=True) for tally in field.tallies)
        self._names = min(labels, 0.2 * rect.width()) + 2.4 * em
        self._gutter = style.width("unsolved", small=True) + 0.6 * em
        columns = [self._place(column) for column in columns_of(field.tallies)]
        room = rect.width() - self._names - self._gutter - (8 if field.is_published else 14) * em
        while len(columns) > 1 and sum(each.width for each in columns) > room:
            columns.remove(max(columns, key=lambda each: each.column.rank))
        self._columns = columns
        left = rect.left() + self._names + sum(each.width for each in columns) + 0.5 * em
        self._strip = left, max(1, rect.right() - self._gutter - 1.6 * em - left)

    def _place(self, column: Column) -> _Placed:
        """Never narrower than for typical numbers, so that little moves while runs arrive."""
        style = self._canvas.style
        cells = [*column.cells, column.typical]
        values = max(style.width(cell.value, bold=True) for cell in cells)
        spreads = max(style.width(cell.spread, small=True) for cell in cells)
        body = max(values, spreads) if self._is_stacked else values + 0.5 * style.em + spreads
        head = max(style.width(line, small=True, bold=True) for line in column.heading)
        return _Placed(column, values, max(body, head) + 1.3 * style.em)

    def paint(self) -> None:
        canvas, rect = self._canvas, self._rect
        for index in range(len(self._field.tallies)):
            row = QRectF(rect.left(), self._top + index * self._step, rect.width(), self._step)
            canvas.box(row, canvas.theme.well if index == self._field.focus else None)
            rule = mix(canvas.theme.panel, canvas.theme.faint, 0.5 if index else 1)
            canvas.line((row.left(), row.top()), (row.right(), row.top()), rule)
        self._paint_head()
        for index in range(len(self._field.tallies)):
            y = self._top + (index + 0.5) * self._step
            self._paint_numbers(index, y)
            self._paint_runs(index, y)

    def _x(self, evaluations: Array | float) -> Array:
        left, width = self._strip
        return np.asarray(left + width * np.clip(position(evaluations, self._field.along), 0, 1))

    def _paint_head(self) -> None:
        canvas, muted, em = self._canvas, self._canvas.theme.muted, self._canvas.em
        upper, lower, x = (
            self._top - 1.85 * em,
            self._top - 0.7 * em,
            self._rect.left() + self._names,
        )
        for column, _, width in self._columns:
            used = canvas.text(x, upper, column.heading.value, small=True, bold=True)
            if column.heading == AS_PUBLISHED:
                paint_diamond(canvas, x + used + 0.65 * em, upper)
            canvas.text(x, lower, column.heading.spread, muted, small=True)
            x += width
        canvas.text(x, upper, "Evaluations of each run", small=True, bold=True)
        canvas.text(
            self._rect.right() - self._gutter / 2, lower, "unsolved", muted, "centre", small=True
        )
        bottom = self._top + self._step * len(self._field.tallies)
        for value, text in bottom_labels(self._field.along, self._strip[1], canvas.style):
            x = float(self._x(value))
            canvas.text(x, lower, text, muted, "centre", small=True)
            canvas.line(
                (x, self._top), (x, bottom), mix(canvas.theme.panel, canvas.theme.faint, 0.4)
            )

    def _paint_numbers(self, index: int, y: float) -> None:
        canvas, em, x = self._canvas, self._canvas.em, self._rect.left()
        colour, muted = self._field.colour(index, canvas.theme), canvas.theme.muted
        canvas.box(centred(x + 0.55 * em, y, 0.9 * em, 0.9 * em), colour, None, 0.2 * em)
        label = self._field.tallies[index].arm.label
        canvas.text(
            x + 1.4 * em, y, canvas.style.elide(label, self._names - 2.3 * em, bold=True), bold=True
        )
        x += self._names
        for column, values, width in self._columns:
            value, spread = column.cells[index]
            if self._is_stacked:
                canvas.text(x, y - 0.55 * em * bool(spread), value, bold=True)
                canvas.text(x, y + 0.6 * em, spread, muted, small=True)
            else:
                canvas.text(x + values, y, value, None, "right", bold=True)
                canvas.text(x + values + 0.5 * em, y, spread, muted, small=True)
            x += width

    def _paint_runs(self, index: int, y: float) -> None:
        canvas, tally, em = self._canvas, self._field.tallies[index], self._canvas.em
        colour, trials = self._field.colour(index, canvas.theme), tally.trials
        reach = max(0.0, min(self._step / 2 - 0.45 * em, 1.2 * em))
        turns = np.arange(len(trials))
        solved = np.isfinite(tally.costs)
        aside = self._rect.right() - self._gutter * (0.85 - 0.7 * (turns * math.sqrt(2) % 1))
        xs = np.where(solved, self._x(tally.costs), aside)
        ys = y + reach * (2 * ((turns * _GOLDEN + 0.5) % 1) - 1)
        size = 0.6 if self._field.comparison.runs <= 40 else 0.42
        for kind in (solved, ~solved):
            for n in np.flatnonzero(kind)[:_MOST_MARKS].tolist():
                if solved[n]:
                    paint_dot(canvas, xs[n], ys[n], colour, size)
                else:
                    canvas.cross(xs[n], ys[n], 0.36 * size * em, colour)
        middle = tally.mean if self._field.is_published else tally.median  # like with like
        if math.isfinite(middle.value):
            paint_bar(canvas, float(self._x(middle.value)), y, reach + 0.2 * em)
        if published := tally.arm.published:
            paint_diamond(canvas, float(self._x(published.mean_evaluations)), y)

        def probe(point: QPointF) -> Spot | None:
            if abs(point.y() - y) > self._step / 2:
                return None
            distances = np.hypot(xs - point.x(), ys - point.y())
            if distances.min(initial=math.inf) > 0.8 * em:
                return Spot(arm=index)
            trial = trials[int(distances.argmin())]
            tip = f"{tally.arm.label}, seed {trial.seed}\n{outcome(trial)}\nClick to open this run."
            return Spot(tip, arm=index, seed=trial.seed)

        canvas.probes.append(probe)
