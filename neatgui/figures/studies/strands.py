"""A chromosome as a run of units, beside a small graph of its network."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from neatgui.encoding.bitstring import GENE_BITS
from neatgui.encoding.named import NamedNetwork
from neatgui.figures.canvas import Canvas
from neatgui.figures.graph import GraphFigure
from neatgui.figures.layout import Layout
from neatgui.figures.marks import Mark
from neatgui.figures.selection import Selection
from neatgui.figures.theme import TINT_COLOURS, Style, Theme, mix
from neatgui.workbench.findings import Strand

_PARENT_TINTS = (TINT_COLOURS[6], TINT_COLOURS[3])  # not the hues of a weight's sign
_LINE = 1.65  # ems


def parent_colour(theme: Theme, source: int) -> QColor:
    return mix(theme.panel, _PARENT_TINTS[source], 0.28)


def graph_of(
    named: NamedNetwork, layout: Layout, marked: Collection[tuple[int, ...]] = ()
) -> GraphFigure:
    return GraphFigure(Selection(named, "", new=frozenset(map(Mark, marked))), layout)


def paint_within(canvas: Canvas, rect: QRectF, graph: GraphFigure) -> Canvas:
    inner = Canvas(
        canvas.painter, canvas.style.sized(min(canvas.em, round(rect.height() / 11))), rect
    )
    graph.paint(inner)
    return inner


def fitting_style(style: Style, strands: Sequence[Strand], area: QRectF) -> Style:
    """The largest type in which each of them fits the area."""
    for em in range(round(1.5 * style.em), style.smallest, -1):
        if all(
            len(_place(style.sized(em), strand, area)) == len(strand.units) for strand in strands
        ):
            return style.sized(em)
    return style.sized(0)


def _is_bits(strand: Strand) -> bool:
    return GENE_BITS in strand.labels and 1 not in strand.labels


def _label_height(style: Style, strand: Strand) -> float:
    """Bits are too many for labels in large type."""
    return (
        1.2 * style.smallest * (bool(strand.labels) and not (style.presenting and _is_bits(strand)))
    )


def _place(style: Style, strand: Strand, area: QRectF) -> list[QRectF]:
    """As many units as fit. Single bits stay together in their genes."""
    em, boxes, bits, above = style.em, [], _is_bits(strand), _label_height(style, strand)
    x, y = area.left(), area.top() + above
    for index, unit in enumerate(strand.units):
        width = min(style.width(unit) + (0.12 if bits else 0.7) * em, area.width())
        if not bits or index % GENE_BITS == 0:
            x += 0.4 * em * (index > 0)
            if index and x + width * (GENE_BITS if bits else 1) > area.right():
                x, y = area.left(), y + _LINE * em + above
        if y + 1.4 * em > area.bottom():
            break
        boxes.append(QRectF(x, y, width, 1.4 * em))
        x += width
    return boxes


def paint_units(canvas: Canvas, strand: Strand, area: QRectF) -> list[QRectF]:
    theme, style = canvas.theme, canvas.style
    boxes, above = _place(style, strand, area), _label_height(style, strand)
    for index, box in enumerate(boxes):
        lit = index in strand.changed
        fill = theme.accent if lit else parent_colour(theme, strand.sources[index])
        canvas.box(box, fill, None, 0 if _is_bits(strand) else 0.25 * canvas.em)
        text = style.elide(strand.units[index], box.width())
        canvas.text(
            box.center().x(), box.center().y(), text, theme.panel if lit else None, "centre"
        )
    canvas.restyle(style.sized(0))
    for index, box in enumerate(boxes if above else ()):
        room = box.width() * (GENE_BITS if _is_bits(strand) else 1) + 0.3 * style.em
        label = canvas.style.elide(strand.labels.get(index, ""), room)
        canvas.text(box.left() + 4, box.top() - above / 2, label, theme.muted)
    if rest := len(strand.units) - len(boxes):
        y = area.top() - 0.8 * canvas.em
        canvas.text(area.right(), y, f"{rest:,} more do not fit", theme.muted, "right")
    canvas.restyle(style)
    return boxes
