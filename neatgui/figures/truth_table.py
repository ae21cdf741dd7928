"""A task's rows, with the selected genome's answers."""

import numpy as np
from PySide6.QtCore import QRectF

from neatgui.figures.canvas import Canvas
from neatgui.figures.figure import Figure, Key, box_key
from neatgui.figures.selection import Moment
from neatgui.figures.theme import Style, mix
from neatgui.model.wording import number


class TruthTableFigure(Figure):
    title = "Truth table"
    page_shape = (30, 12)

    def __init__(self, moment: Moment) -> None:
        self._task, self._trace = moment.task, moment.task.trace(moment.genome.network)
        self._outputs = self._trace.values[len(self._task.inputs)]
        self._right = np.abs(self._outputs - self._trace.targets[0]) < self._trace.max_error
        self.details = [f"{self._right.sum()} of {len(self._right)} right"]

    def keys(self, style: Style) -> list[Key]:
        within = f"right: within {self._trace.max_error:g} of the target"
        return [box_key(within, mix(style.theme.well, style.theme.good, 0.35))]

    def paint(self, canvas: Canvas) -> None:
        rect, names, count = canvas.rect, self._task.inputs, len(self._outputs)
        roomy = min(rect.width() / 19, rect.height() / (1.7 * (count + 1)), 2 * canvas.em)
        canvas.restyle(canvas.style.sized(int(roomy)))
        theme, em = canvas.theme, canvas.em
        step = min(2.6 * em, rect.height() / (count + 1))
        top = rect.center().y() - step * (count + 1) / 2
        columns = [
            *zip(names, self._trace.values, strict=False),
            ("target", self._trace.targets[0]),
        ]
        x = rect.left()
        for name, values in columns:
            width = canvas.style.width(name, small=True) + 0.8 * em
            canvas.text(x + width / 2, top + step / 2, name, theme.muted, "centre", small=True)
            for row, value in enumerate(values):
                y = top + (row + 1.5) * step
                canvas.text(x + width / 2, y, f"{value:g}", None, "centre", bold=name == "target")
            x += width
        canvas.line((rect.left(), top + step), (rect.right(), top + step), theme.faint)
        canvas.text(x + 0.3 * em, top + step / 2, self._task.outputs[0], theme.muted, small=True)
        for row in range(count):
            self._paint_answer(
                canvas,
                QRectF(x + 0.3 * em, top + (row + 1) * step, rect.right() - x - 0.3 * em, step),
                row,
            )

    def _paint_answer(self, canvas: Canvas, box: QRectF, row: int) -> None:
        """The output as a number, and as a dot on a scale from 0 to 1."""
        theme, em, y = canvas.theme, canvas.em, box.center().y()
        output, target, reach = (
            self._outputs[row],
            self._trace.targets[0, row],
            self._trace.max_error,
        )
        colour = theme.good if self._right[row] else theme.negative_ink
        canvas.text(
            box.left(),
            y,
            canvas.style.elide(number(output), 2.9 * em, bold=True),
            colour,
            bold=True,
        )
        (canvas.tick if self._right[row] else canvas.cross)(
            box.right() - 0.6 * em, y, 0.32 * em, colour
        )
        scale = QRectF(box.left() + 3.1 * em, y - 0.3 * em, box.width() - 4.9 * em, 0.6 * em)
        if scale.width() < 2 * em:
            return
        low, high, dot = scale.left() + scale.width() * np.clip(
            [target - reach, target + reach, output], 0, 1
        )
        canvas.box(scale, mix(theme.well, theme.faint, 0.3), None, 0.3 * em)
        zone = QRectF(low, scale.top(), high - low, scale.height())
        canvas.box(zone, mix(theme.well, theme.good, 0.35), None, 0.3 * em)
        if np.isfinite(dot):
            canvas.box(
                QRectF(dot - 0.4 * em, y - 0.4 * em, 0.8 * em, 0.8 * em),
                colour,
                theme.panel,
                0.4 * em,
            )
