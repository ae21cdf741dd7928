"""A square of the input plane, shaded by a node's value."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from neatgui.figures.activity import Example
from neatgui.figures.canvas import Canvas, centred
from neatgui.figures.figure import Key
from neatgui.figures.marks import NO_MARK, Mark, Spot
from neatgui.figures.scenes.answers import AnswersFigure
from neatgui.figures.theme import mix
from neatgui.model.network import Array


class Surface:
    def __init__(self, canvas: Canvas, square: QRectF, plane: tuple[float, float]) -> None:
        self._canvas, self.square, (self._low, self._high) = canvas, square, plane

    def point(self, x: float, y: float) -> QPointF:
        scale = self.square.width() / (self._high - self._low)
        return self.square.bottomLeft() + QPointF(x - self._low, self._low - y) * scale

    def example(self, point: QPointF) -> Example:
        offset = (point - self.square.bottomLeft()) * (
            (self._high - self._low) / self.square.width()
        )
        return round(self._low + offset.x(), 2), round(self._low - offset.y(), 2)

    def shade(self, values: Array, mark: Mark = NO_MARK) -> None:
        """From -1, orange, to 1, blue."""
        canvas, theme = self._canvas, self._canvas.theme
        stops = [
            mix(theme.panel, theme.negative, 0.55),
            theme.panel,
            mix(theme.panel, theme.positive, 0.55),
        ]
        shades = pg.ColorMap([-1, 0, 1], stops).getLookupTable(-1, 1, 255, alpha=False)
        levels = (127.5 + 127 * np.clip(np.nan_to_num(values), -1, 1)).astype(np.uint8)
        pixels, side = np.ascontiguousarray(shades[levels]), len(values)
        image = QImage(pixels.data, side, side, 3 * side, QImage.Format.Format_RGB888)
        canvas.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        canvas.painter.drawImage(self.square, image.copy())
        lit = bool(mark) and mark == canvas.mark
        canvas.box(self.square, None, theme.accent if lit else theme.faint, 0, 2.5 if lit else 1)

        def probe(point: QPointF) -> Spot | None:
            inside = self.square.contains(point)
            return Spot(mark=mark, example=self.example(point)) if inside else None

        canvas.probes.append(probe)

    def paint_examples(self, figure: AnswersFigure) -> None:
        canvas, count = self._canvas, max(len(figure.targets), 1)
        radius = max(2.0, min(0.5 * canvas.em, 0.17 * self.square.width() / count**0.5))
        places = [self.point(*figure.example(row)) for row in range(len(figure.targets))]
        for place, target, right in zip(places, figure.targets, figure.right, strict=True):
            paint_example(canvas, place.x(), place.y(), radius, int(target), bool(right))

        def probe(point: QPointF) -> Spot | None:
            gaps = [(point - place).manhattanLength() for place in places]
            if gaps and min(gaps) < 1.5 * radius + 2:
                return Spot(example=figure.example(gaps.index(min(gaps))))
            return None

        canvas.probes.insert(0, probe)

    def paint_cue(self) -> None:
        canvas = self._canvas
        if example := canvas.cue.example:
            place, side = self.point(*example), min(1.5 * canvas.em, self.square.width() / 6)
            canvas.box(
                centred(place.x(), place.y(), side, side), None, canvas.theme.accent, side, 2
            )


def paint_example(
    canvas: Canvas, x: float, y: float, radius: float, target: int, right: bool
) -> None:
    """Class 1 is a blue disc and class 0 an orange square. A wrong one is ringed."""
    theme, side = canvas.theme, radius * (2 if target else 1.8)
    fill: QColor = theme.positive if target else theme.negative
    canvas.box(centred(x, y, side, side), fill, theme.panel, radius * target, min(1, radius / 4))
    if not right:
        ring = 3.2 * radius
        canvas.box(centred(x, y, ring, ring), None, theme.ink, ring, min(1.2, radius / 3))


def example_key(label: str, target: int, right: bool = True) -> Key:
    return Key(label, lambda c, x, y: paint_example(c, x, y, 0.3 * c.em, target, right))
