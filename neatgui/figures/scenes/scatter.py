"""What a genome predicts against what the table says, in the table's own units."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from neatgui.figures.canvas import Canvas, centred, pen
from neatgui.figures.chart import ticks
from neatgui.figures.figure import Key, line_key
from neatgui.figures.marks import Spot
from neatgui.figures.scenes.predictions import PARTS, PredictionsFigure
from neatgui.figures.selection import Selection
from neatgui.figures.theme import Style, mix, translucent
from neatgui.model.network import Array
from neatgui.model.protocols import Halt
from neatgui.model.wording import number

_MOST_POINTS = 600  # in each plot


class ScatterFigure(PredictionsFigure):
    page_shape = (48, 28)

    def __init__(self, selection: Selection, halt: Halt) -> None:
        super().__init__(selection, halt)
        self.shown = {}
        for part, flags in self.rows.items():
            rows = np.flatnonzero(flags & np.isfinite(self.predicted))
            count = min(len(rows), _MOST_POINTS)
            self.shown[part] = rows[np.linspace(0, len(rows) - 1, count).astype(int)]
            if count < len(rows):
                self.note = f"Scores are of all rows; a plot shows up to {_MOST_POINTS}."
        # The axes follow the table alone, so they hold still while the genomes change.
        margin = 0.1 * max(float(np.ptp(self.actual)), 1e-9 * abs(self.actual[0]), 1e-100)
        self._low, self._high = self.actual.min() - margin, self.actual.max() + margin

    def keys(self, style: Style) -> list[Key]:
        return [line_key("a perfect prediction", style.theme.muted, 1, dashed=True)]

    def paint(self, canvas: Canvas) -> None:
        self.enlarge(canvas)
        rect, style, em, muted = canvas.rect, canvas.style, canvas.em, canvas.theme.muted
        head, foot, gap = 2.7 * em, 2.7 * style.small, 0.9 * em
        labels = self._labels((rect.height() - head - foot) / (2.4 * style.small))
        widest = max((style.width(text, small=True) for _, text in labels), default=0)
        side = widest + 1.8 * style.small
        width = max(1.0, (rect.width() - side - gap) / 2)
        height = max(1.0, min(rect.height() - head - foot, 1.15 * width))
        width = min(width, 1.7 * height)
        left = rect.center().x() - (side + gap) / 2 - width + side
        top = rect.center().y() - (head + foot + height) / 2 + head
        for place, part in enumerate(PARTS):
            area = QRectF(left + place * (width + gap), top, width, height)
            self.paint_score(canvas, part, area.adjusted(-gap / 3, -head, gap / 3, 0))
            self._paint_axes(canvas, area, labels, widest, is_first=not place)
            self._paint_points(canvas, part, area)
        name = self.table.target.name
        with canvas.turned(left - side + 0.55 * style.small, top + height / 2):
            title = f"Predicted {name}"
            title = title if style.width(title, small=True) < height else "Predicted"
            canvas.text(0, 0, title, muted, "centre", small=True)
        title = style.elide(f"Actual {name}", 2 * width, small=True)
        y = top + height + 2.1 * style.small
        canvas.text(left + width + gap / 2, y, title, muted, "centre", small=True)

    def _labels(self, most: float) -> list[tuple[float, str]]:
        values, decimals = ticks(self._low, self._high, min(max(most, 3), 7))
        return [(value, number(value, decimals)) for value in values]

    def _share(self, values: Array | float) -> Array:
        return np.asarray(np.clip((values - self._low) / (self._high - self._low), 0, 1))

    def _paint_axes(
        self,
        canvas: Canvas,
        area: QRectF,
        labels: list[tuple[float, str]],
        widest: float,
        is_first: bool,
    ) -> None:
        theme, small = canvas.theme, canvas.style.small
        rule = mix(theme.panel, theme.faint, 0.4)
        every = int(len(labels) * (widest + small) / area.width()) + 1
        for place, (value, text) in enumerate(labels):
            share = float(self._share(value))
            x, y = area.left() + share * area.width(), area.bottom() - share * area.height()
            canvas.line((area.left(), y), (area.right(), y), rule)
            canvas.line((x, area.top()), (x, area.bottom()), rule)
            if is_first:
                canvas.text(area.left() - 0.4 * small, y, text, theme.muted, "right", small=True)
            half = canvas.style.width(text, small=True) / 2
            if (
                place % every == 0
                and area.left() - 0.4 * small < x - half < area.right() - 2 * half + 0.4 * small
            ):
                canvas.text(
                    x, area.bottom() + 0.85 * small, text, theme.muted, "centre", small=True
                )
        canvas.box(area, None, theme.faint)
        corners = (area.left(), area.bottom()), (area.right(), area.top())
        canvas.line(*corners, theme.muted, 1, dashed=True)

    def _paint_points(self, canvas: Canvas, part: str, area: QRectF) -> None:
        rows, theme = self.shown[part], canvas.theme
        x = area.left() + self._share(self.actual[rows]) * area.width()
        y = area.bottom() - self._share(self.predicted[rows]) * area.height()
        size = max(3.0, min(0.55 * canvas.em, area.width() / 45))
        colour = theme.positive if part == "training" else theme.good
        canvas.painter.setPen(pen(translucent(colour, 0.7 if len(rows) < 200 else 0.45), size))
        canvas.painter.drawPoints(list(map(QPointF, x.tolist(), y.tolist())))
        if example := canvas.cue.example:
            same = np.equal(self.table.encoded(self.table.cells[:, rows]).T, example).all(axis=1)
            for place in np.flatnonzero(same)[:1]:
                ring = centred(x[place], y[place], 2.6 * size, 2.6 * size)
                canvas.box(ring, None, theme.accent, 1.3 * size, 2)

        def probe(point: QPointF) -> Spot | None:
            distances = np.hypot(x - point.x(), y - point.y())
            if not len(rows) or distances.min() > canvas.em:
                return None
            row = int(rows[distances.argmin()])
            result = f"{self.actual[row]:g}, predicted as {self.predicted[row]:.5g}"
            tip = f"{self.table.target.name} {result}\n{self.describe(row)}"
            return Spot(tip, example=self.example(row))

        canvas.probes.append(probe)
