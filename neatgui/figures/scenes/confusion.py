"""Which class a genome gives each row, against its true one: in training, and held out."""

import numpy as np
from PySide6.QtCore import QRectF

from neatgui.encoding.named import letters
from neatgui.figures.canvas import Canvas
from neatgui.figures.figure import Key, box_key
from neatgui.figures.marks import Spot
from neatgui.figures.scenes.predictions import PARTS, PredictionsFigure
from neatgui.figures.selection import Selection
from neatgui.figures.theme import Style, ink_on, mix
from neatgui.model.protocols import Halt
from neatgui.model.wording import counted

_LARGEST_CELL = 6.5  # ems


class ConfusionFigure(PredictionsFigure):
    def __init__(self, selection: Selection, halt: Halt) -> None:
        super().__init__(selection, halt)
        self._classes = self.table.target.categories
        # For each part and (actual, predicted) pair: its count, and its first row.
        self.cells: dict[str, dict[tuple[int, int], tuple[int, int]]] = {}
        size = len(self._classes)
        for part, flags in self.rows.items():
            rows = np.flatnonzero(flags & np.isfinite(self.predicted))
            codes = (self.actual[rows] * size + self.predicted[rows]).astype(int)
            found = np.unique(codes, return_index=True, return_counts=True)
            self.cells[part] = {
                divmod(int(code), size): (int(count), int(rows[first]))
                for code, first, count in zip(*found, strict=True)
            }
        if size > 6:
            self.page_shape = (2 * 2 * size + 18, 2 * size + 8)

    def keys(self, style: Style) -> list[Key]:
        return [box_key("right", style.theme.positive), box_key("wrong", style.theme.negative)]

    def paint(self, canvas: Canvas) -> None:
        self.enlarge(canvas)
        rect, style, em, size = canvas.rect, canvas.style, canvas.em, len(self._classes)
        head, foot, gap = 2.7 * em, 2.6 * style.small, 0.8 * em
        widest = max(style.width(name, small=True) for name in self._classes)
        names = min(widest + 1.6 * em, 0.27 * rect.width())
        side = names + 1.6 * style.small
        across = max(1.0, min((rect.width() - side - gap) / 2 / size, _LARGEST_CELL * em))
        down = max(1.0, min((rect.height() - head - foot) / size, across))
        left = rect.center().x() - (side + gap) / 2 - size * across + side
        top = rect.center().y() - (head + foot + size * down) / 2 + head
        # Where the names do not fit under the columns, letters stand for them.
        lettered = widest > across - 0.2 * em
        every = int(1.1 * style.small / down) + 1
        for row in range(0, size, every):
            mark = f" ({letters(row).lower()})" * lettered
            name = style.elide(
                self._classes[row], names - style.width(mark, small=True), small=True
            )
            y = top + (row + 0.5) * down
            canvas.text(left - 0.3 * em, y, name + mark, None, "right", small=True)
        with canvas.turned(left - side + 0.55 * style.small, top + size * down / 2):
            canvas.text(0, 0, "Actual", canvas.theme.muted, "centre", small=True)
        for place, part in enumerate(PARTS):
            area = QRectF(left + place * (size * across + gap), top, size * across, size * down)
            self.paint_score(canvas, part, area.adjusted(-gap / 3, -head, gap / 3, 0))
            self._paint_cells(canvas, part, area)
            y = area.bottom() + 0.8 * style.small
            for column in range(0, size, int(1.4 * style.small / across) + 1):
                name = letters(column).lower() if lettered else self._classes[column]
                canvas.text(
                    area.left() + (column + 0.5) * across, y, name, None, "centre", small=True
                )
            y += 1.25 * style.small
            canvas.text(area.center().x(), y, "Predicted", canvas.theme.muted, "centre", small=True)

    def _paint_cells(self, canvas: Canvas, part: str, area: QRectF) -> None:
        theme, style, size, cells = canvas.theme, canvas.style, len(self._classes), self.cells[part]
        across, down = area.width() / size, area.height() / size
        canvas.box(area, theme.well, None, 0.2 * canvas.em)
        totals = np.bincount([a for a, _ in cells], [count for count, _ in cells.values()], size)
        for (actual, predicted), (count, row) in cells.items():
            box = QRectF(area.left() + predicted * across, area.top() + actual * down, across, down)
            hue = theme.positive if actual == predicted else theme.negative
            fill, example = (
                mix(theme.well, hue, 0.3 + 0.7 * count / totals[actual]),
                self.example(row),
            )
            outline = theme.accent if canvas.cue.example == example else None
            canvas.box(box.adjusted(0.5, 0.5, -0.5, -0.5), fill, outline, 0.2 * canvas.em, 2.5)
            text, small = f"{count:,}", down < 1.8 * canvas.em or count > 999
            if down > style.small and style.width(text, small=small, bold=True) < across:
                canvas.text(
                    *box.center().toTuple(), text, ink_on(fill), "centre", small=small, bold=True
                )
            tip = (
                f"{counted(count, 'row')} of {self._classes[actual]}, predicted as "
                f"{self._classes[predicted]}. The first:\n{self.describe(row)}"
            )
            canvas.spots.append((box, Spot(tip, example=example)))
