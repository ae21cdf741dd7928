"""The paths inspector."""

from PySide6.QtCore import QRectF, QSizeF

from neatgui.encoding.paths import Path, Paths
from neatgui.figures.canvas import Canvas
from neatgui.figures.inspector import Inspector
from neatgui.figures.marks import Mark
from neatgui.figures.selection import Selection
from neatgui.figures.theme import Style
from neatgui.model.wording import counted

_ON_A_PAGE = 60
_SEARCHED = 500  # paths, for one to scroll to
_MARGIN = 0.25  # ems


class PathsFigure(Inspector):
    def __init__(self, selection: Selection) -> None:
        self._paths = paths = Paths(selection.named, selection.chromosome_in("paths"))
        size = [counted(paths.count, "walk" if paths.cyclic else "path")]
        super().__init__(
            selection, "paths", size + ["covering its loops"] * paths.cyclic, paths.losses()
        )
        self._longest = paths.longest()

    def extent(self, style: Style, width: float) -> QSizeF:
        ends = self.gutter(style, self.named.inputs) + self.gutter(style, self.named.outputs)
        inner = max(0, len(self._longest) - 2)
        between = self.gutter(style, [*self._longest[1:-1], *self.named.hidden]) if inner else 0
        across = ends + inner * between + (inner + 1) * _gap(style) + 2 * _MARGIN * style.em
        remark = self._remark(style)
        rows = self._listed(style) + bool(remark)
        return QSizeF(max(across, style.width(remark, small=True)), rows * _line(style))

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
        if self.blank:  # all the room is ruled, so as not to give the number away
            for row in range(int(rect.height() / step + 0.01)):
                self.paint_rule(canvas, rect.left(), rect.top() + (row + 0.5) * step)
            return
        for row in canvas.rows_in_view(rect.top(), step, listed):
            self._paint_path(canvas, self._paths[row], rect.top() + (row + 0.5) * step)
        y = rect.top() + (listed + 0.5) * step
        canvas.text(
            rect.left(),
            y,
            self._remark(canvas.style),
            canvas.theme.accent if self._editable else canvas.theme.muted,
            small=True,
        )

    def _paint_path(self, canvas: Canvas, path: Path, y: float) -> None:
        style, em, gap, step = canvas.style, canvas.em, _gap(canvas.style), _line(canvas.style)
        band = QRectF(canvas.rect.left(), y - step / 2, canvas.rect.width(), step)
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
