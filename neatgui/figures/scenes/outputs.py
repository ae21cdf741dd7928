"""What a network without a task, or with one that has no picture, gives for inputs of 0 and 1."""

from PySide6.QtCore import QRectF, QSizeF

from neatgui.figures.canvas import Canvas
from neatgui.figures.figure import Figure
from neatgui.figures.marks import Spot
from neatgui.figures.selection import Selection
from neatgui.figures.theme import Style
from neatgui.model.own import is_held
from neatgui.model.wording import number

_LINE = 1.6  # ems


class OutputsFigure(Figure):
    title = "Outputs"
    note = "It has no task, so no fitness."

    def __init__(self, selection: Selection) -> None:
        assert selection.task
        named = selection.named
        if selection.spec:
            self.title, self.details = selection.spec.title, ["outputs for some inputs"]
            self.note = "Its code has not been allowed to run." * is_held(selection.task)
        self._inputs = len(named.inputs)
        self._names = [named.names[node] for node in (*named.inputs, *named.outputs)]
        self._rows = selection.task.trace(named.network).signals.values[: len(self._names)].T

    def _width(self, style: Style) -> float:
        longest = max(self._names, key=len)
        return max(2.6 * style.em, style.width(longest, small=True)) + 0.6 * style.em

    def extent(self, style: Style, width: float) -> QSizeF:
        return QSizeF(
            len(self._names) * self._width(style), (1 + len(self._rows)) * _LINE * style.em
        )

    def paint(self, canvas: Canvas) -> None:
        width, step, theme = self._width(canvas.style), _LINE * canvas.em, canvas.theme
        left, top = (
            canvas.rect.center().x() - len(self._names) * width / 2,
            canvas.rect.top() + step,
        )
        columns = canvas.columns_in_view(left, width, len(self._names))
        for column in columns:
            x = left + (column + 0.5) * width
            canvas.text(x, top - step / 2, self._names[column], theme.muted, "centre", small=True)
        canvas.line((left, top), (left + len(self._names) * width, top), theme.faint)
        for row in canvas.rows_in_view(top, step, len(self._rows)):
            band = QRectF(left, top + row * step, len(self._names) * width, step)
            example = tuple(self._rows[row, : self._inputs].tolist())
            if canvas.cue.example == example:
                canvas.highlight(band.adjusted(1, 1, -1, -1))
            for column in columns:
                x, is_output = left + (column + 0.5) * width, column >= self._inputs
                text = number(self._rows[row, column], 2 * is_output)
                canvas.text(x, band.center().y(), text, None, "centre", bold=is_output)
            canvas.spots.append((band, Spot(example=example)))
