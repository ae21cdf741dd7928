"""The paths inspector."""

import math
from itertools import product

from PySide6.QtCore import QRectF, QSizeF

from neatgui.encoding.paths import Path, Paths
from neatgui.figures.canvas import Canvas
from neatgui.figures.inspector import Inspector
from neatgui.figures.marks import Mark
from neatgui.figures.selection import Selection
from neatgui.figures.theme import Style
from neatgui.model.wording import counted

_ON_A_PAGE, _IN_A_COLUMN = 60, 12
_SEARCHED = 500  # paths, for one to scroll to
_MARGIN, _BETWEEN = 0.25, 1.5  # ems


class PathsFigure(Inspector):
    def __init__(self, selection: Selection) -> None:
        self._paths = paths = Paths(selection.named, selection.chromosome_in("paths"))
        size = [counted(paths.count, "walk" if paths.cyclic else "path")]
        super().__init__(
            selection, "paths", size + ["covering its loops"] * paths.cyclic, paths.losses()
        )
        self._longest = paths.longest()

    def extent(self, style: Style, width: float) -> QSizeF:
        columns, rows = self._grid(style, width)
        across, remark = columns * self._pitch(style) - _BETWEEN * style.em, self._remark(style)
        rows += bool(remark) + 2 * self.blank
        return QSizeF(max(across, style.width(remark, small=True)), rows * _line(style))

    def _pitch(self, style: Style) -> float:
        """From one column to the next."""
        ends = self.gutter(style, self.named.inputs) + self.gutter(style, self.named.outputs)
        inner = max(0, len(self._longest) - 2)
        between = self.gutter(style, [*self._longest[1:-1], *self.named.hidden]) if inner else 0
        margins = (2 * _MARGIN + _BETWEEN) * style.em
        return ends + inner * between + (inner + 1) * _gap(style) + margins

    def _grid(self, style: Style, width: float) -> tuple[int, int]:
        """Columns and rows. A pane scrolls, so only a page has columns."""
        listed, room = self._listed(style), width + _BETWEEN * style.em + 0.01
        wanted = math.ceil(listed / _IN_A_COLUMN) if style.on_page else 1
        columns = max(1, int(min(wanted, room / self._pitch(style))))
        return columns, math.ceil(listed / columns)

    def locate(self, style: Style, width: float, mark: Mark) -> QRectF | None:
        for row in range(min(self._paths.listed, _SEARCHED)):
            if mark.lights_path(self._paths[row]):
                return QRectF(0, row * _line(style), 0, _line(style))
        return None

    def _listed(self, style: Style) -> int:
        return min(self._paths.listed, _ON_A_PAGE) if style.on_page else self._paths.listed

    def _remark(self, style: Style) -> str:
        if rest := self._paths.count - self._listed(style):
            return f"and {counted(rest, 'more', 'more')}"
        return self.prompt(style, "a path") or "No input reaches an output." * (
            not self._paths.count
        )

    def paint(self, canvas: Canvas) -> None:
        rect, step, listed = canvas.rect, _line(canvas.style), self._listed(canvas.style)
        columns, rows = self._grid(canvas.style, rect.width())
        pitch = (rect.width() + _BETWEEN * canvas.em) / columns
        if self.blank:  # all the room is ruled, so as not to give the number away
            rows = int(rect.height() / step + 0.01)
        for column, row in product(range(columns), canvas.rows_in_view(rect.top(), step, rows)):
            band = QRectF(column * pitch, row * step, pitch - _BETWEEN * canvas.em, step)
            band.translate(rect.topLeft())
            if self.blank:
                self.paint_rule(canvas, band)
            elif (place := column * rows + row) < listed:
                self._paint_path(canvas, self._paths[place], band)
        y = rect.top() + (rows + 0.5) * step
        canvas.text(
            rect.left(),
            y,
            self._remark(canvas.style),
            canvas.theme.accent if self._editable else canvas.theme.muted,
            small=True,
        )

    def _paint_path(self, canvas: Canvas, path: Path, band: QRectF) -> None:
        style, em, gap, step = canvas.style, canvas.em, _gap(canvas.style), _line(canvas.style)
        y = band.center().y()
        canvas.offer(band, Mark(path, is_path=True))
        if canvas.mark.lights_path(path):
            canvas.box(band.adjusted(0, 0.5, 0, -0.5), canvas.theme.wash, None, 0.4 * em)
        x = band.left() + _MARGIN * em
        for place, node in enumerate(path):
            if place:
                pair = path[place - 1], node
                lit = canvas.mark.lights_link(pair) and canvas.mark.lights_path(path)
                colour = canvas.theme.accent if lit else canvas.theme.muted
                canvas.arrow(x + 0.15 * em, x + gap - 0.08 * em, y, colour, 2.2 if lit else 1)
                canvas.offer(QRectF(x, band.top(), gap, step), Mark(pair))
                x += gap
            width = self.node_width(style, node)
            if canvas.visible.left() - width < x < canvas.visible.right():
                self.paint_node(canvas, node, x + width / 2, y)
            x += width


def _gap(style: Style) -> float:
    return (1.0 if style.presenting else 1.35) * style.em


def _line(style: Style) -> float:
    return (1.3 if style.presenting else 1.6) * style.em
