"""Axes and curves, and what the figures that run along the generations share."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor

from neatgui.figures.canvas import Canvas, pen
from neatgui.figures.figure import Figure
from neatgui.figures.marks import Spot
from neatgui.figures.selection import Moment
from neatgui.figures.theme import Style, mix, translucent
from neatgui.model.network import Array
from neatgui.model.wording import counted, number

LARGEST = 1e150  # so that ranges and squares stay finite
_FEWEST_GENERATIONS = 10
_WIDEST_RATIO = 500  # past this, one long balancer would flatten all that led to it


def ticks(low: float, high: float, most: float, whole: bool = False) -> tuple[list[float], int]:
    """Round values within a range, and the decimals that they need."""
    least = max((high - low) / max(1.5, most), 1.0 if whole else 0.0)
    power = 10.0 ** math.floor(math.log10(least))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
    steps = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    return [count * step for count in steps], max(0, -math.floor(math.log10(step)))


def stroke_curve(
    canvas: Canvas, x: Array, y: Array, colour: QColor, weight: float, dashed: bool = False
) -> None:
    """In pixels, with gaps at NaN."""
    stroke = pen(colour, weight * canvas.style.stroke, dashed)
    if canvas.style.on_page:  # which is painted off the window's thread, where no item may live
        canvas.path(pg.arrayToQPath(x, y, connect="finite"), None, stroke)
        return
    item = pg.PlotCurveItem(x, y, connect="finite", antialias=True)
    item.opts["pen"] = stroke
    # Qt strokes separate segments much faster than one long path.
    item.setSegmentedLineMode("off" if dashed else "on")
    canvas.painter.setBrush(Qt.BrushStyle.NoBrush)
    item.paint(canvas.painter, None, None)


class Axis(NamedTuple):
    label: str
    low: float
    high: float
    whole: bool = False
    log: bool = False  # then `low` and `high` are powers of ten


def axis_around(label: str, values: Array, widest_ratio: float = _WIDEST_RATIO) -> Axis:
    values = np.clip(values[np.isfinite(values)], -LARGEST, LARGEST)
    low, high = (float(values.min()), float(values.max())) if len(values) else (0.0, 1.0)
    if low > 0 and high > widest_ratio * low:
        return Axis(f"{label} (log)", math.log10(low) - 0.1, math.log10(high) + 0.2, log=True)
    margin = max(0.06 * (high - low), 1e-6 * abs(high), 0.01)
    return Axis(label, low - margin, high + margin)


def position(values: Array | float, axis: Axis) -> Array:
    """From 0 at the axis's low end to 1 at its high end."""
    values = np.log10(np.maximum(values, 1e-300)) if axis.log else np.asarray(values)
    return np.asarray((values - axis.low) / (axis.high - axis.low))


def bottom_labels(axis: Axis, width: float, style: Style) -> list[tuple[float, str]]:
    """Whole numbers, far enough apart to read. Powers of ten are written like 10k."""
    widest = style.width("100k" if axis.log else number(axis.high, 0), small=True)
    most = min(11, width / (widest + (0.5 if axis.log else 1.6) * style.small))
    values = ticks(axis.low, axis.high, most, True)[0]
    if not axis.log:
        return [(value, number(value, 0)) for value in values]
    steps = [10 ** round(power) for power in values if power >= 0]
    if most >= 2.6 * (axis.high - axis.low):
        steps += [3 * step for step in steps if math.log10(3 * step) <= axis.high]
    thousands = [(len(str(step)) - 1) // 3 for step in steps]
    return [
        (step, f"{step // 1000**count}{('', 'k', 'M', 'G', 'T')[count]}")
        for step, count in zip(steps, thousands, strict=True)
    ]


def titled(canvas: Canvas, rect: QRectF, title: str) -> Canvas:
    """Paints the heading of one part of a figure, and gives a canvas for the rest of that part."""
    words = canvas.style.elide(title, rect.width(), bold=True)
    canvas.text(rect.left(), rect.top() + 0.7 * canvas.em, words, bold=True)
    return Canvas(
        canvas.painter, canvas.style, rect.adjusted(0, (1.7 if title else 0.5) * canvas.em, 0, 0)
    )


class Plot:
    """Making one paints its axes."""

    def __init__(
        self, canvas: Canvas, along: Axis, left: Axis, right: Axis | None = None, head: float = 0.5
    ) -> None:
        self._canvas, self._along, self.span = canvas, along, along.high
        small = canvas.style.small
        self.area = canvas.rect.adjusted(0, head * small, 0, -2.7 * small)
        self.area.setHeight(max(self.area.height(), 1))
        sides = {-1: left} | ({1: right} if right else {})
        labels = {side: self._labels(axis) for side, axis in sides.items()}
        room = {
            side: 1.9 * small
            + max((canvas.style.width(t, small=True) for _, t in texts), default=0)
            for side, texts in labels.items()
        }
        self.area.adjust(room[-1], 0, -room.get(1, 0.3 * small), 0)
        self.area.setWidth(max(self.area.width(), 1))
        for side, axis in sides.items():
            self._paint_side(axis, side, labels[side])
        self._paint_bottom(along.label)

    def x(self, values: Array | float) -> Array:
        return np.asarray(self.area.left() + position(values, self._along) * self.area.width())

    def y(self, values: Array | float, axis: Axis) -> Array:
        share = np.clip(position(values, axis), 0, 1)
        return np.asarray(self.area.bottom() - share * self.area.height())

    def curve(
        self, x: Array, y: Array, colour: QColor, weight: float, dashed: bool = False
    ) -> None:
        stroke_curve(self._canvas, *self._visible(x, y), colour, weight, dashed)

    def band(self, x: Array, low: Array, high: Array, colour: QColor, edge: QColor | None) -> None:
        low, (x, high) = self._visible(x, low)[1], self._visible(x, high)
        outline = pg.arrayToQPath(np.concatenate((x, x[::-1])), np.concatenate((high, low[::-1])))
        self._canvas.path(outline, colour, pen(edge, 0.8 * self._canvas.style.stroke))

    def _visible(self, x: Array, y: Array) -> tuple[Array, Array]:
        """A lone generation still has a value to show."""
        if len(x) != 1:
            return x, y
        return np.append(x, x + self.area.width() / self.span / 2), np.append(y, y)

    def _labels(self, axis: Axis) -> list[tuple[float, str]]:
        most = self.area.height() / (1.9 * self._canvas.style.small)
        values, decimals = ticks(axis.low, axis.high, min(most, 7), axis.whole or axis.log)
        if axis.log:
            if (
                len(values) < 3 and 2 * (axis.high - axis.low) <= 1.5 * most
            ):  # too few powers of ten to read the scale by
                halves = (
                    n // 2 + n % 2 * math.log10(3)
                    for n in range(int(2 * axis.low) - 2, int(2 * axis.high) + 2)
                )
                values = [power for power in halves if axis.low <= power <= axis.high]
            return [(10**power, number(10**power, max(0, -math.floor(power)))) for power in values]
        return [(value, number(value, decimals)) for value in values]

    def _paint_side(self, axis: Axis, side: int, labels: list[tuple[float, str]]) -> None:
        canvas, area, small = self._canvas, self.area, self._canvas.style.small
        theme = canvas.theme
        x = area.right() + 0.4 * small if side > 0 else area.left() - 0.4 * small
        for value, text in labels:
            y = float(self.y(value, axis))
            canvas.text(x, y, text, theme.muted, "left" if side > 0 else "right", small=True)
            if side < 0:
                canvas.line((area.left(), y), (area.right(), y), mix(theme.panel, theme.faint, 0.4))
        x = canvas.rect.right() - 0.55 * small if side > 0 else canvas.rect.left() + 0.55 * small
        with canvas.turned(x, area.center().y()):
            canvas.text(0, 0, axis.label, theme.muted, "centre", small=True)

    def _paint_bottom(self, label: str) -> None:
        canvas, area, small = self._canvas, self.area, self._canvas.style.small
        muted, bottom = canvas.theme.muted, area.bottom()
        for value, text in bottom_labels(self._along, area.width(), canvas.style):
            x = float(self.x(value))
            canvas.line((x, bottom), (x, bottom + 0.25 * small), muted)
            x = min(x, canvas.rect.right() - canvas.style.width(text, small=True) / 2)
            canvas.text(x, bottom + 0.95 * small, text, muted, "centre", small=True)
        canvas.line((area.left(), bottom), (area.right(), bottom), muted)
        canvas.text(area.center().x(), bottom + 2.1 * small, label, muted, "centre", small=True)


class Chart(Figure):
    needs_legend = True

    def __init__(self, moment: Moment) -> None:
        self.chronicle, self.now = moment.chronicle, moment.generation.index
        self.last = len(self.chronicle.statistics) - 1
        self.along = Axis("Generation", 0, max(self.last, _FEWEST_GENERATIONS) + 0.5, whole=True)
        settings = moment.generation.settings
        self.caption = (
            f"{counted(settings.pop_size, 'genome')} · seed {settings.seed} · "
            f"generations 0 to {self.last:,}"
        )

    def page_details(self) -> Sequence[str]:
        return ()

    def sample(self, most: float) -> Array:
        """Evenly spaced generations, always with the first and the last."""
        count = max(2, int(most))
        return np.unique(np.linspace(0, self.last, min(count, self.last + 1)).round().astype(int))

    def finish(self, canvas: Canvas, plot: Plot, tip: Callable[[int, QPointF], str]) -> None:
        """Fade what comes after the selected generation, and let the pointer choose another."""
        area = plot.area
        if self.now < self.last:
            x = float(plot.x(self.now))
            later = QRectF(QPointF(x, area.top() - 2), area.bottomRight() + QPointF(2, -0.5))
            canvas.box(later, translucent(canvas.theme.panel, 0.6))
            canvas.line((x, area.top()), (x, area.bottom()), canvas.theme.accent, 1.6)

        def probe(point: QPointF) -> Spot | None:
            index = round((point.x() - area.left()) / area.width() * plot.span)
            if area.contains(point) and index <= self.last:
                return Spot(f"Generation {index:,}\n{tip(index, point)}", generation=index)
            return None

        canvas.probes.append(probe)
