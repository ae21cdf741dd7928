"""One page with a genome's graph and its four encodings."""

from collections.abc import Mapping
from functools import lru_cache

from PySide6.QtCore import QRectF, QSizeF

from neatgui.figures.canvas import Canvas
from neatgui.figures.figure import Figure
from neatgui.figures.message import MessageFigure
from neatgui.figures.panel import Panel
from neatgui.figures.selection import Selection
from neatgui.figures.sheets.order import ENCODING_PARTS
from neatgui.figures.theme import Style, mix
from neatgui.figures.views import Options, figure_of

_GAP = 1.5  # ems
_NARROWEST, _TALLEST = 15, 26  # ems, of a part that is beside another
_SLIMMEST, _USUAL = 41, 60  # ems, of the sheet
_LARGEST_PART = 9_000  # square ems; more could not be read beside the others
_Placed = list[tuple[Panel, QRectF]]


def parts_of(selection: Selection, options: Options) -> dict[str, Figure]:
    parts = {view: figure_of(view, selection, options) for view in ("genome", *ENCODING_PARTS)}
    parts["genome"].title = "Network"
    for figure in parts.values():
        figure.caption = ""
    return parts


class SheetFigure(Figure):
    paper, fills_page = "a4", True
    page_wrap = 64

    def __init__(self, title: str, caption: str, parts: Mapping[str, Figure]) -> None:
        self.title, self.caption, self._given = title, caption, parts
        self._parts = lru_cache(maxsize=1)(self._readable)

    def extent(self, style: Style, width: float) -> QSizeF:
        parts = self._parts(style).values()
        width = max(
            width, _SLIMMEST * style.em, *(_natural(figure, style, 0).width() for figure in parts)
        )
        return QSizeF(width, max(place.bottom() for _, place in self._lay_out(style, width, 0)))

    def paint(self, canvas: Canvas) -> None:
        rect, style = canvas.rect, canvas.style
        spare = rect.height() - self.extent(style, rect.width()).height()
        rule = mix(canvas.theme.panel, canvas.theme.faint, 0.7)
        for panel, place in self._lay_out(style, rect.width(), min(spare, 10 * style.em)):
            place.translate(rect.topLeft())
            y = place.top() - 0.4 * style.em
            canvas.line((place.left(), y), (place.right(), y), rule, 0.8)
            panel.paint(canvas, place)

    def _readable(self, style: Style) -> dict[str, Figure]:
        parts = dict(self._given)
        for view in ENCODING_PARTS:
            size = _natural(parts[view], style, _USUAL * style.em) / style.em
            if size.width() * size.height() > _LARGEST_PART:
                large, parts[view] = parts[view], MessageFigure("Too large for this sheet.")
                parts[view].title, parts[view].details = large.title, large.page_details()
                parts[view].page_shape = (24, 4)
        return parts

    def _lay_out(self, style: Style, width: float, spare: float) -> _Placed:
        """The graph gets any spare height."""
        parts, gap = self._parts(style), _GAP * style.em
        placed: _Placed = []
        top = 0.4 * style.em
        for row in _rows(parts, style, width):
            panels = {view: Panel(parts[view], style, row[view], part=True) for view in row}
            heights = {
                view: panel.head + _natural(panel.figure, style, row[view]).height() + panel.tail
                for view, panel in panels.items()
            }
            height = spare * ("genome" in row) + max(heights.values())
            left = 0.0
            for view, across in row.items():
                own = height if view == "genome" or parts[view].blank else heights[view]
                placed.append((panels[view], QRectF(left, top, across, own)))
                left += across + gap
            top += height + gap
        return placed


def _natural(figure: Figure, style: Style, width: float) -> QSizeF:
    shape = QSizeF(*figure.page_shape) * style.em
    return figure.extent(style, width) or QSizeF(0.55 * shape.width(), 0.6 * shape.height())


def _rows(parts: Mapping[str, Figure], style: Style, width: float) -> list[dict[str, float]]:
    """The parts of each row, with their widths. Upright paper has three rows, and a slide two."""
    em, gap = style.em, _GAP * style.em
    least = {view: max(_natural(f, style, 0).width(), _NARROWEST * em) for view, f in parts.items()}

    def row(main: str, *views: str, share: float = 0.3) -> list[dict[str, float]]:
        """`main` gets what the others leave. If that is too little, each has a row of its own."""
        widths = {view: max(least[view], share * width) for view in views}
        widths[main] = width - sum(widths[view] + gap for view in views if view != main)
        fits = widths[main] >= least[main]
        return [widths] if fits else [{view: width} for view in views]

    wide = row("bitstring", "genome", "bitstring", share=0.36)
    wide += row("nodes", "matrix", "nodes", "paths", share=0.25)
    heights = (_natural(parts[v], style, each[v]).height() for each in wide for v in each)
    if width >= _USUAL * em and len(wide) == 2 and max(heights) <= _TALLEST * em:
        return wide
    lists = row("nodes", "nodes", "paths")
    if _natural(parts["paths"], style, 0).height() > _TALLEST * em:  # they can go in columns
        lists = [{"nodes": width}, {"paths": width}]
    return [*row("genome", "genome", "matrix"), {"bitstring": width}, *lists]
