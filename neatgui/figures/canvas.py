"""A painter with the few strokes that figures are made of. It notes what can be pointed at."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QPen, QPolygonF

from neatgui.figures.activity import NO_CUE, Cue
from neatgui.figures.marks import NO_MARK, Mark, Spot
from neatgui.figures.theme import Style, font

Align = Literal["left", "centre", "right"]
Probe = Callable[[QPointF], Spot | None]
_SHIFT = {"left": 0.0, "centre": 0.5, "right": 1.0}


def pen(colour: QColor | None, width: float = 1.0, dashed: bool = False) -> QPen:
    if colour is None:
        return QPen(Qt.PenStyle.NoPen)
    result = QPen(colour, width)
    result.setCapStyle(Qt.PenCapStyle.FlatCap if dashed else Qt.PenCapStyle.RoundCap)
    result.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    if dashed:
        result.setDashPattern([4, 3])
    return result


def centred(x: float, y: float, width: float, height: float) -> QRectF:
    return QRectF(x - width / 2, y - height / 2, width, height)


class Canvas:
    def __init__(
        self,
        painter: QPainter,
        style: Style,
        rect: QRectF,
        visible: QRectF | None = None,
        mark: Mark = NO_MARK,
        cue: Cue = NO_CUE,
    ) -> None:
        self.painter = painter
        self.rect = rect  # to be filled
        self.visible = visible or rect  # long lists draw only this part
        self.mark, self.cue = mark, cue
        self.spots: list[tuple[QRectF, Spot]] = []
        self.probes: list[Probe] = []
        self.restyle(style)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def restyle(self, style: Style) -> None:
        self.style, self.theme, self.em = style, style.theme, style.em

    @property
    def pause_note(self) -> str:
        return " · paused" if self.cue.paused and not self.style.on_page else ""

    def offer(self, rect: QRectF, mark: Mark) -> None:
        self.spots.append((rect, Spot(mark=mark)))

    def spot_at(self, point: QPointF) -> Spot | None:
        for rect, spot in reversed(self.spots):
            if rect.contains(point):
                return spot
        return next(filter(None, (probe(point) for probe in self.probes)), None)

    def rows_in_view(self, top: float, height: float, count: int) -> range:
        return _in_view(self.visible.top() - top, self.visible.height(), height, count)

    def columns_in_view(self, left: float, width: float, count: int) -> range:
        return _in_view(self.visible.left() - left, self.visible.width(), width, count)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        colour: QColor | None = None,
        align: Align = "left",
        *,
        small: bool = False,
        bold: bool = False,
    ) -> float:
        """One line, centred on `y`. Gives its width."""
        pixels, width = self.style.pixels(small), self.style.width(text, small=small, bold=bold)
        self.painter.setFont(font(pixels, bold))
        self.painter.setPen(colour or self.theme.ink)
        self.painter.drawText(QPointF(x - width * _SHIFT[align], y + 0.355 * pixels), text)
        return width

    def box(
        self,
        rect: QRectF,
        fill: QColor | None,
        outline: QColor | None = None,
        radius: float = 0.0,
        weight: float = 1.0,
        dashed: bool = False,
    ) -> None:
        self._use(fill, pen(outline, weight * self.style.stroke, dashed))
        if radius:
            self.painter.drawRoundedRect(rect, radius, radius)
        else:
            self.painter.drawRect(rect)

    def line(
        self,
        start: tuple[float, float],
        stop: tuple[float, float],
        colour: QColor,
        weight: float = 1.0,
        dashed: bool = False,
    ) -> None:
        self.painter.setPen(pen(colour, weight * self.style.stroke, dashed))
        self.painter.drawLine(QPointF(*start), QPointF(*stop))

    def path(self, path: QPainterPath, fill: QColor | None, outline: QPen | None = None) -> None:
        self._use(fill, outline or pen(None))
        self.painter.drawPath(path)

    def polygon(
        self, points: list[QPointF], fill: QColor | None, outline: QPen | None = None
    ) -> None:
        self._use(fill, outline or pen(None))
        self.painter.drawPolygon(QPolygonF(points))

    def highlight(self, rect: QRectF) -> None:
        self.box(rect, self.theme.wash, self.theme.accent, 0.3 * self.em, 1.6)

    def arrow(self, start: float, stop: float, y: float, colour: QColor, weight: float = 1) -> None:
        """A short horizontal arrow, as between names."""
        back = math.copysign(0.4 * self.em, start - stop)
        self.line((start, y), (stop + 0.8 * back, y), colour, 1.1 * weight)
        wings = [QPointF(stop + back, y + side * 0.22 * self.em) for side in (-1, 1)]
        self.polygon([QPointF(stop, y), *wings], colour)

    def star(self, x: float, y: float, radius: float, fill: QColor, outline: QColor | None) -> None:
        turns = (
            (corner * math.pi / 5, radius * (0.45 if corner % 2 else 1)) for corner in range(10)
        )
        points = [QPointF(x + r * math.sin(turn), y - r * math.cos(turn)) for turn, r in turns]
        self.polygon(points, fill, pen(outline, self.style.stroke))

    def triangle(self, x: float, y: float, radius: float, colour: QColor) -> None:
        base = [QPointF(x + side * radius, y + 0.85 * radius) for side in (-1, 1)]
        self.polygon([QPointF(x, y - radius), *base], colour)

    def cross(self, x: float, y: float, radius: float, colour: QColor) -> None:
        for side in (-radius, radius):
            self.line((x - radius, y - side), (x + radius, y + side), colour, 1.8)

    def tick(self, x: float, y: float, radius: float, colour: QColor) -> None:
        knee = x - 0.35 * radius, y + 0.75 * radius
        self.line((x - radius, y + 0.1 * radius), knee, colour, 2)
        self.line(knee, (x + 1.1 * radius, y - 0.8 * radius), colour, 2)

    @contextmanager
    def turned(self, x: float, y: float) -> Iterator[None]:
        """Inside, the origin is at (x, y) and text reads upwards."""
        self.painter.save()
        self.painter.translate(x, y)
        self.painter.rotate(-90)
        yield
        self.painter.restore()

    def _use(self, fill: QColor | None, outline: QPen) -> None:
        self.painter.setPen(outline)
        self.painter.setBrush(QBrush() if fill is None else QBrush(fill))


def _in_view(offset: float, span: float, step: float, count: int) -> range:
    return range(max(0, int(offset // step)), min(count, int((offset + span) // step) + 1))
