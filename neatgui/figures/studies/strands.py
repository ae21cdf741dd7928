"""A chromosome as a run of units, beside a small graph of its network."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from neatgui.encoding.bitstring import GENE_BITS
from neatgui.encoding.named import NamedNetwork
from neatgui.figures.canvas import Canvas
from neatgui.figures.graph import GraphFigure
from neatgui.figures.layout import Layouts
from neatgui.figures.marks import Mark
from neatgui.figures.selection import Selection
from neatgui.figures.theme import TINT_COLOURS, Style, Theme, mix

_PARENT_TINTS = (TINT_COLOURS[2], TINT_COLOURS[5])  # not the hues of a weight's sign
_LINE = 1.8  # ems


def parent_colour(theme: Theme, source: int) -> QColor:
    return mix(theme.panel, _PARENT_TINTS[source], 0.28)


def graph_of(
    named: NamedNetwork, layouts: Layouts, marked: Collection[tuple[int, ...]] = ()
) -> GraphFigure:
    return GraphFigure(Selection(named, "", new=frozenset(map(Mark, marked))), layouts.of(named))


def paint_within(canvas: Canvas, rect: QRectF, graph: GraphFigure) -> None:
    style = canvas.style.sized(min(canvas.em, round(rect.height() / 11)))
    graph.paint(Canvas(canvas.painter, style, rect))


def fitting_style(style: Style, chromosomes: Sequence[Sequence[str]], area: QRectF) -> Style:
    """The largest type in which each of them fits the area."""
    for em in range(round(1.5 * style.em), style.smallest, -1):
        if all(
            len(place_units(style.sized(em), units, area)) == len(units) for units in chromosomes
        ):
            return style.sized(em)
    return style.sized(0)


def place_units(style: Style, units: Sequence[str], area: QRectF) -> list[QRectF]:
    """As many as fit. Single bits stay together in their genes."""
    em, boxes = style.em, []
    bits = len(units) >= GENE_BITS and all(len(unit) == 1 for unit in units)
    x, y = area.left(), area.top()
    for index, unit in enumerate(units):
        width = min(style.width(unit) + (0.12 if bits else 0.7) * em, area.width())
        if not bits or index % GENE_BITS == 0:
            x += 0.4 * em * (index > 0)
            if index and x + width * (GENE_BITS if bits else 1) > area.right():
                x, y = area.left(), y + _LINE * em
        if y + 1.5 * em > area.bottom():
            break
        boxes.append(QRectF(x, y, width, 1.5 * em))
        x += width
    return boxes


def paint_units(
    canvas: Canvas,
    units: Sequence[str],
    area: QRectF,
    sources: Sequence[int],
    changed: Collection[int],
) -> list[QRectF]:
    theme, style = canvas.theme, canvas.style
    boxes = place_units(style, units, area)
    for index, box in enumerate(boxes):
        radius = 0.25 * canvas.em * (len(units[index]) > 1)
        lit = index in changed
        canvas.box(box, theme.accent if lit else parent_colour(theme, sources[index]), None, radius)
        text = style.elide(units[index], box.width())
        canvas.text(
            box.center().x(), box.center().y(), text, theme.panel if lit else None, "centre"
        )
    if rest := len(units) - len(boxes):
        y = area.bottom() + 0.3 * style.small
        canvas.text(area.right(), y, f"and {rest:,} more", theme.muted, "right", small=True)
    return boxes
