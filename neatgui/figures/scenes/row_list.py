"""A longer truth table, flowed into as many columns as fit."""

import math

from PySide6.QtCore import QRectF, QSizeF

from neatgui.figures.canvas import Canvas
from neatgui.figures.figure import Key
from neatgui.figures.marks import Spot
from neatgui.figures.scenes.answers import AnswersFigure
from neatgui.figures.selection import Selection
from neatgui.figures.theme import Style, mix
from neatgui.model.wording import number

_LINE = 1.65  # ems


class RowListFigure(AnswersFigure):
    title = "Truth table"
    flows = True

    def __init__(self, selection: Selection) -> None:
        super().__init__(selection)
        self.note = f"{' '.join(self.task.inputs)}, then the target and the output."

    def keys(self, style: Style) -> list[Key]:
        within = f"within {self.max_error:g} of the target"
        return [Key(within, lambda c, x, y: c.tick(x, y, 0.3 * c.em, c.theme.good))][
            : style.on_page
        ]

    def _cell_width(self, style: Style) -> float:
        return style.width("0" * len(self.inputs)) + 6.9 * style.em

    def _across(self, style: Style, width: float) -> int:
        """A power of two, so that rows that start alike line up."""
        fitting = max(1.0, width / self._cell_width(style) + 0.001)
        most = min(fitting, math.sqrt(len(self.targets) / 2))
        return int(2 ** int(math.log2(most)))

    def extent(self, style: Style, width: float) -> QSizeF:
        across = self._across(style, width)
        down = math.ceil(len(self.targets) / across)
        return QSizeF(across * self._cell_width(style), down * _LINE * style.em)

    def paint(self, canvas: Canvas) -> None:
        rect, em, width = canvas.rect, canvas.em, self._cell_width(canvas.style)
        across = self._across(canvas.style, rect.width())
        down, left = len(self.targets) // across, rect.center().x() - across * width / 2
        top = rect.center().y() - down * _LINE * em / 2
        for line in canvas.rows_in_view(top, _LINE * em, down):
            for column in range(across):
                cell = QRectF(left + column * width, top + line * _LINE * em, width, _LINE * em)
                self._paint_row(canvas, cell, column * down + line)

    def _paint_row(self, canvas: Canvas, cell: QRectF, row: int) -> None:
        theme, em, y, right = canvas.theme, canvas.em, cell.center().y(), self.right[row]
        box, example = cell.adjusted(0.15 * em, 0.1 * em, -0.15 * em, -0.1 * em), self.example(row)
        if canvas.cue.example == example:
            canvas.highlight(box)
        else:
            canvas.box(
                box, theme.well if right else mix(theme.panel, theme.negative, 0.2), None, 0.3 * em
            )
        x = box.left() + 0.35 * em
        x += canvas.text(x, y, "".join(f"{bit:g}" for bit in example))
        canvas.arrow(x + 0.25 * em, x + 1.1 * em, y, theme.muted)
        canvas.text(x + 1.3 * em, y, f"{self.targets[row]:g}", bold=True)
        colour = theme.good if right else theme.negative_ink
        output = canvas.style.elide(number(self.outputs[row]), 2.7 * em)
        canvas.text(box.right() - 1.4 * em, y, output, colour, "right")
        (canvas.tick if right else canvas.cross)(box.right() - 0.7 * em, y, 0.26 * em, colour)
        canvas.spots.append((cell, Spot(example=example)))
