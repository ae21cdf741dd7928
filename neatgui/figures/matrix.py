"""The matrix inspector, whole or as its upper triangle."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF

from neatgui.encoding.matrix import Matrix, length
from neatgui.figures.canvas import Canvas
from neatgui.figures.figure import Key, box_key
from neatgui.figures.inspector import Inspector
from neatgui.figures.marks import Mark, Spot
from neatgui.figures.selection import Selection
from neatgui.figures.theme import Style, mix
from neatgui.model.wording import counted

_MOST_SPELLED = 14  # nodes, for the chromosome to be written out below
_MOST_WITH_ZEROS = 60  # nodes, on a page
_WIDEST_NAME = 8  # ems


class _Grid(NamedTuple):
    left: float  # room for the names
    top: float
    width: float  # of a cell
    height: float
    upright: bool  # whether the columns' names fit across them


def _string_width(style: Style) -> float:
    """Before the chromosome wraps."""
    return (32 if style.on_page else 19.5) * style.small


class MatrixFigure(Inspector):
    def __init__(self, selection: Selection, triangle: bool) -> None:
        self._matrix = matrix = Matrix(selection.named, selection.chromosome_in("matrix"))
        self._folded = triangle and not matrix.backward
        self._triangle = self._folded or bool(matrix.triangle)
        shape = "upper triangle" if self._triangle else f"{matrix.size} × {matrix.size}"
        bits = counted(length(matrix.size, self._triangle), "bit")
        super().__init__(selection, "matrix", [bits, shape], matrix.losses())
        if triangle and matrix.backward:
            self.note = f"Recurrent links rule out the triangle. {self.note}"

    def keys(self, style: Style) -> list[Key]:
        if self.blank:
            return []
        keys = [box_key("the row's node feeds the column's", style.theme.ink)] * style.on_page
        if style.on_page and not self._triangle:
            shade = mix(style.theme.well, style.theme.faint, 0.45)
            keys.append(box_key("empty unless recurrent", shade))
        keys += [Key("Only the 1s are printed.", None)] * self._is_sparse(style)
        return keys + [box_key("recurrent", style.theme.good)] * bool(self._matrix.backward)

    def extent(self, style: Style, width: float) -> QSizeF:
        grid, size = self._grid(style), self._matrix.size
        across = grid.left + size * grid.width
        lines = self._chromosome(style, max(across, min(width, _string_width(style))))
        spelled = (0.4 + 1.25 * len(lines)) * style.small if lines else 0
        across = max([across, *(style.width(line, small=True) for line in lines)])
        return QSizeF(across, grid.top + size * grid.height + spelled)

    def locate(self, style: Style, width: float, mark: Mark) -> QRectF:
        grid, nodes = self._grid(style), mark.nodes[:2]
        row, column = self.named.position[nodes[0]], self.named.position[nodes[-1]]
        size = QSizeF(grid.left + grid.width, grid.top + grid.height)  # clear of the names
        return QRectF(QPointF(column * grid.width, row * grid.height), size)

    def _grid(self, style: Style) -> _Grid:
        em, names = style.em, sorted(self.named.names.values(), key=len)[-20:]
        widest = min(max(style.width(n, small=True, bold=True) for n in names), _WIDEST_NAME * em)
        upright = widest <= 2.1 * em
        width = (
            max((1.7 if style.presenting else 1.9) * em, widest + 0.25 * em)
            if upright
            else 1.5 * em
        )
        height = (1.4 if style.presenting else 1.55) * em
        return _Grid(
            widest + 0.5 * em, 1.3 * em if upright else widest + 0.4 * em, width, height, upright
        )

    def _chromosome(self, style: Style, width: float) -> list[str]:
        """Once folded, both strings, to compare."""
        size = self._matrix.size
        if size > _MOST_SPELLED or (style.presenting and not self._folded):
            return []
        lines = []
        for triangle in (False, True) if self._folded else (self._triangle,):
            rows = " ".join(self._matrix.row_bits(row, triangle) for row in range(size)).strip()
            lead = f"{length(size, triangle)} bits: " * self._folded
            lines += style.wrap(lead + rows, width)
        return lines

    def paint(self, canvas: Canvas) -> None:
        grid, size, order, rect = (
            self._grid(canvas.style),
            self._matrix.size,
            self.named.order,
            canvas.rect,
        )
        across = grid.left + size * grid.width
        left, top = rect.center().x() - across / 2 + grid.left, rect.top() + grid.top
        rows = canvas.rows_in_view(top, grid.height, size)
        columns = canvas.columns_in_view(left, grid.width, size)
        sparse = self._is_sparse(canvas.style)
        if sparse:
            self._paint_ground(canvas, QRectF(left, top, size * grid.width, size * grid.height))
        for row in rows:
            for column in filter(partial(self._matrix.cell, row), columns) if sparse else columns:
                cell = QRectF(left + column * grid.width, top + row * grid.height, *grid[2:4])
                self._paint_cell(canvas, cell, row, column)
        self._paint_names(canvas, grid, QPointF(left, top), rows, columns)

        step, bottom = 1.25 * canvas.style.small, top + size * grid.height
        width = max(across, min(rect.width(), _string_width(canvas.style)))
        for line, bits in enumerate([] if self.blank else self._chromosome(canvas.style, width)):
            y = bottom + (line + 0.8) * step
            canvas.text(rect.center().x(), y, bits, align="centre", small=True)

        def probe(point: QPointF) -> Spot | None:
            row, column = (
                int((point.y() - top) // grid.height),
                int((point.x() - left) // grid.width),
            )
            if 0 <= row < size and 0 <= column < size and (column > row or not self._triangle):
                return Spot(mark=Mark((order[row], order[column])))
            return None

        canvas.probes.append(probe)

    def _is_sparse(self, style: Style) -> bool:
        """A page of thousands of 0s is hard to read, and makes a huge file."""
        return style.on_page and self._matrix.size > _MOST_WITH_ZEROS

    def _paint_ground(self, canvas: Canvas, area: QRectF) -> None:
        theme = canvas.theme
        shade, corners = mix(theme.well, theme.faint, 0.45), [area.topLeft(), area.bottomRight()]
        canvas.polygon([*corners, area.topRight()], theme.well)
        if not self._triangle:
            canvas.polygon([*corners, area.bottomLeft()], shade)

    def _paint_cell(self, canvas: Canvas, cell: QRectF, row: int, column: int) -> None:
        if self._triangle and column <= row:
            return
        theme, inset = canvas.theme, 0.06 * canvas.em
        if self.blank:
            canvas.box(cell, None, theme.faint, weight=0.8)
            return
        box, one = cell.adjusted(inset, inset, -inset, -inset), self._matrix.cell(row, column)
        fill, ink = theme.well, mix(theme.faint, theme.muted, 0.6)
        if one:
            fill, ink = theme.good if column <= row else theme.ink, theme.panel
        if canvas.mark.lights_link((self.named.order[row], self.named.order[column])):
            canvas.box(box, theme.accent if one else theme.wash, theme.accent, 0.2 * canvas.em, 1.6)
        elif one:
            canvas.box(box, fill, None, 0.2 * canvas.em)
        elif column <= row:  # the half that only recurrent links can use
            canvas.painter.fillRect(cell, mix(theme.well, theme.faint, 0.45))
        canvas.text(box.center().x(), box.center().y(), "01"[one], ink, "centre", bold=one)

    def _paint_names(
        self, canvas: Canvas, grid: _Grid, corner: QPointF, rows: range, columns: range
    ) -> None:
        """They stay in view while the cells scroll."""
        theme, style, order, view = canvas.theme, canvas.style, self.named.order, canvas.visible
        left, top = max(corner.x(), view.left() + grid.left), max(corner.y(), view.top() + grid.top)
        if left > corner.x() + 1:
            canvas.box(QRectF(view.topLeft(), QPointF(left, view.bottom())), theme.panel)
        if top > corner.y() + 1:
            canvas.box(QRectF(view.topLeft(), QPointF(view.right(), top)), theme.panel)
        for across, places in ((False, rows), (True, columns)):
            for place in places:
                if across:
                    box = QRectF(
                        corner.x() + place * grid.width, top - grid.top, grid.width, grid.top
                    )
                else:
                    box = QRectF(
                        left - grid.left, corner.y() + place * grid.height, grid.left, grid.height
                    )
                x, y, node = box.center().x(), box.center().y(), order[place]
                if x < left if across else y < top:
                    continue
                ends = canvas.mark.nodes[1:] if across else canvas.mark.nodes[:-1]
                ink = theme.accent if node in ends else theme.muted
                if canvas.mark.lights_node(node):
                    canvas.highlight(box)
                name = style.elide(
                    self.named.names[node], _WIDEST_NAME * style.em, small=True, bold=True
                )
                if not across:
                    canvas.text(left - 0.3 * style.em, y, name, ink, "right", small=True, bold=True)
                elif grid.upright:
                    canvas.text(x, y, name, ink, "centre", small=True, bold=True)
                else:
                    with canvas.turned(x, top - 0.25 * style.em):
                        canvas.text(0, 0, name, ink, small=True, bold=True)
                canvas.offer(box, Mark((node,)))
