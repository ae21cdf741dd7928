"""XOR's four rows, beside its decision surface."""

import numpy as np
from PySide6.QtCore import QRectF

from neatgui.figures.canvas import Canvas, centred
from neatgui.figures.figure import Key, box_key
from neatgui.figures.marks import Spot
from neatgui.figures.scenes.answers import AnswersFigure
from neatgui.figures.scenes.surface import Surface, example_key
from neatgui.figures.theme import Style, mix
from neatgui.model.wording import number

_TABLE_WIDTH = 12.5  # ems, without the scales


class TruthTableFigure(AnswersFigure):
    title = "Truth table"
    page_shape = (36, 14)
    plane = (-0.2, 1.2)

    def keys(self, style: Style) -> list[Key]:
        within = f"within {self.max_error:g} of the target"
        zone = box_key(within, mix(style.theme.well, style.theme.good, 0.35))
        tick = Key(within, lambda c, x, y: c.tick(x, y, 0.3 * c.em, c.theme.good))
        return [zone if style.on_page else tick, example_key("1", 1), example_key("0", 0)]

    def paint(self, canvas: Canvas) -> None:
        rect, em = canvas.rect, canvas.em
        table = QRectF(rect)
        if rect.height() > 0.72 * rect.width():
            side = min(0.56 * rect.height(), rect.width())
            square = centred(rect.center().x(), rect.bottom() - side / 2, side, side)
            table.setBottom(square.top() - 0.5 * em)
        else:
            side = min(
                rect.height(),
                0.42 * rect.width(),
                rect.width() - _TABLE_WIDTH * canvas.style.smallest,
            )
            square = centred(rect.right() - side / 2, rect.center().y(), side, side)
            table.setRight(square.left() - 0.5 * em)
        if side > 4 * em:
            self._paint_surface(canvas, square)
        self._paint_table(canvas, table if side > 4 * em else rect)

    def _paint_surface(self, canvas: Canvas, square: QRectF) -> None:
        small, muted = canvas.style.small, canvas.theme.muted
        inner = square.adjusted(1.2 * small, 2, -2, 2 - 1.2 * small - 2)
        inner.setHeight(inner.width())
        surface = Surface(canvas, inner, self.plane)
        surface.shade(2 * self.surfaces(canvas.style.on_page)[0] - 1)
        surface.paint_examples(self)
        surface.paint_cue()
        x_name, y_name = self.task.inputs
        for value, across, up in ((0.0, "0", "0"), (0.5, x_name, y_name), (1.0, "1", "1")):
            place = surface.point(value, value)
            canvas.text(
                place.x(), inner.bottom() + 0.65 * small, across, muted, "centre", small=True
            )
            with canvas.turned(inner.left() - 0.65 * small, place.y()):
                canvas.text(0, 0, up, muted, "centre", small=True)

    def _paint_table(self, canvas: Canvas, rect: QRectF) -> None:
        count = len(self.outputs)
        roomy = min(rect.width() / (_TABLE_WIDTH + 1), rect.height() / (1.7 * (count + 1)))
        canvas.restyle(canvas.style.sized(int(min(roomy, max(1.3 * canvas.em, rect.width() / 22)))))
        theme, em = canvas.theme, canvas.em
        step = min(2.4 * em, rect.height() / (count + 1))
        top, x = rect.center().y() - step * (count + 1) / 2, rect.left()
        bands = [QRectF(x, top + (row + 1) * step, rect.width(), step) for row in range(count)]
        for row, band in enumerate(bands):
            if canvas.cue.example == self.example(row):
                canvas.highlight(band.adjusted(1, 1, -1, -1))
        for name, values in (
            *zip(self.task.inputs, self.inputs, strict=True),
            ("target", self.targets),
        ):
            width = canvas.style.width(name, small=True) + 0.7 * em
            canvas.text(x + width / 2, top + step / 2, name, theme.muted, "centre", small=True)
            for band, value in zip(bands, values, strict=True):
                y = band.center().y()
                canvas.text(x + width / 2, y, f"{value:g}", None, "centre", bold=name == "target")
            x += width
        canvas.line((rect.left(), top + step), (rect.right(), top + step), theme.faint)
        canvas.text(x + 0.3 * em, top + step / 2, self.task.outputs[0], theme.muted, small=True)
        for row, band in enumerate(bands):
            self._paint_answer(canvas, band.adjusted(x + 0.3 * em - rect.left(), 0, 0, 0), row)
            canvas.spots.append((band, Spot(example=self.example(row))))

    def _paint_answer(self, canvas: Canvas, box: QRectF, row: int) -> None:
        """The output as a number and, given room, as a dot on a scale from 0 to 1."""
        theme, em, y = canvas.theme, canvas.em, box.center().y()
        output, target, reach = self.outputs[row], self.targets[row], self.max_error
        colour = theme.good if self.right[row] else theme.negative_ink
        canvas.text(
            box.left(),
            y,
            canvas.style.elide(number(output), 2.8 * em, bold=True),
            colour,
            bold=True,
        )
        (canvas.tick if self.right[row] else canvas.cross)(
            box.left() + 3.3 * em, y, 0.3 * em, colour
        )
        scale = QRectF(box.left() + 4.6 * em, y - 0.3 * em, box.width() - 5.4 * em, 0.6 * em)
        if scale.width() < 2.5 * em:
            return
        low, high, dot = scale.left() + scale.width() * np.clip(
            [target - reach, target + reach, output], 0, 1
        )
        canvas.box(scale, mix(theme.well, theme.faint, 0.3), None, 0.3 * em)
        zone = QRectF(low, scale.top(), high - low, scale.height())
        canvas.box(zone, mix(theme.well, theme.good, 0.35), None, 0.3 * em)
        if np.isfinite(dot):
            canvas.box(centred(dot, y, 0.8 * em, 0.8 * em), colour, theme.panel, 0.4 * em)
