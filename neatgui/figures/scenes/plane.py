"""Points in the plane: the decision surface, and a heat map for each hidden neuron."""

import math

import numpy as np
from PySide6.QtCore import QRectF

from neatgui.figures.canvas import Canvas
from neatgui.figures.figure import Key
from neatgui.figures.marks import Mark
from neatgui.figures.scenes.answers import AnswersFigure
from neatgui.figures.scenes.surface import Surface, example_key
from neatgui.figures.selection import Selection
from neatgui.figures.theme import Style

_SMALLEST_MAP = 2.4  # ems
_LARGEST_MAP = 0.42  # of the main square


class PlaneFigure(AnswersFigure):
    page_shape = (44, 27)

    def __init__(self, selection: Selection, title: str) -> None:
        super().__init__(selection)
        self.title, self._named = title, (named := selection.named)
        self._hidden = [node for node in named.hidden if node in named.useful]
        self.surface: Surface | None = None  # as last painted
        if len(set(self.targets)) < 2:
            self.note = "Draw points of both classes, to have something to solve."

    def keys(self, style: Style) -> list[Key]:
        keys = [example_key("class 1", 1), example_key("class 0", 0)]
        keys.append(example_key("on the wrong side", 0, right=False))
        if self._hidden:
            keys.append(Key("Small maps: hidden neurons, deeper where stronger.", None))
        return keys

    def paint(self, canvas: Canvas) -> None:
        rect, small = canvas.rect, canvas.style.small
        margin = 1.5 * small if rect.height() > 14 * canvas.em else 0  # for the axes
        side = max(
            8,
            min(
                rect.height() - margin - 4,
                (0.8 if rect.width() < 1.4 * rect.height() else 0.64) * rect.width() - margin,
            ),
        )
        # The square holds its place whether or not there are hidden neurons yet.
        left = rect.left() + margin + max(0, rect.width() - margin - 1.9 * side) / 2
        square = QRectF(left, rect.center().y() - (side + margin) / 2, side, side)
        self.surface = surface = Surface(canvas, square, self.plane)
        surface.shade(2 * self.surfaces(canvas.style.on_page)[0] - 1)
        surface.paint_examples(self)
        surface.paint_cue()
        if margin:
            self._paint_axes(canvas, square)
        beside = QRectF(square.right() + canvas.em, square.top(), 0, side)
        beside.setRight(rect.right())
        self._paint_maps(canvas, beside)

    def _paint_axes(self, canvas: Canvas, square: QRectF) -> None:
        small, muted = canvas.style.small, canvas.theme.muted
        x_name, y_name = self.task.inputs
        for share, across, up in ((0.0, "−1", "−1"), (0.5, x_name, y_name), (1.0, "1", "1")):
            along = 0.5 * small + share * (square.width() - small)
            x, y = square.left() + along, square.bottom() - along
            canvas.text(x, square.bottom() + 0.8 * small, across, muted, "centre", small=True)
            canvas.text(square.left() - 0.3 * small, y, up, muted, "right", small=True)

    def _paint_maps(self, canvas: Canvas, area: QRectF) -> None:
        small, muted, gap = canvas.style.small, canvas.theme.muted, 0.5 * canvas.em
        if not self._hidden:
            for row, words in enumerate(canvas.style.wrap("No hidden neuron yet.", area.width())):
                canvas.text(
                    area.left(), area.top() + (row + 0.6) * 1.3 * small, words, muted, small=True
                )
            return

        def side_for(count: int, across: int) -> float:
            high = area.height() / math.ceil(count / across) - 1.4 * small
            return min((area.width() + gap) / across - gap, high, _LARGEST_MAP * area.height())

        for count in range(min(len(self._hidden), 60), 0, -1):
            side, across = max((side_for(count, n), n) for n in range(1, count + 1))
            if side >= _SMALLEST_MAP * canvas.em:
                break
        rows = {node: row for row, node in enumerate(self._named.nodes)}
        for place, node in enumerate(self._hidden[:count] if side > 4 else []):
            line, column = divmod(place, across)
            x, y = area.left() + column * (side + gap), area.top() + line * (side + 1.4 * small)
            if place == count - 1 and count < len(self._hidden):
                rest = f"+{len(self._hidden) - place}"
                canvas.text(x + side / 2, y + side / 2, rest, muted, "centre", small=True)
                break
            values = np.nan_to_num(self.surfaces(canvas.style.on_page)[rows[node]])
            surface = Surface(canvas, QRectF(x, y, side, side), self.plane)
            surface.shade(values / max(1.0, np.abs(values).max()), Mark((node,)))
            surface.paint_cue()
            name = self._named.names[node]
            canvas.text(
                x + side / 2, y + side + 0.65 * small, name, None, "centre", small=True, bold=True
            )
