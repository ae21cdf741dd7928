"""The node list inspector."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSizeF

from neatgui.encoding.node_list import NodeList
from neatgui.figures.canvas import Canvas
from neatgui.figures.figure import Key, box_key
from neatgui.figures.inspector import Inspector
from neatgui.figures.marks import Mark
from neatgui.figures.numbers import weight_text
from neatgui.figures.selection import Selection
from neatgui.figures.theme import Style, mix
from neatgui.model.wording import counted

_LINE = 1.75  # ems
_ARROW = 1.35


class _Entry(NamedTuple):
    """An incoming link or an attribute."""

    name: str
    value: str
    mark: Mark
    weight: float | None


class _Line(NamedTuple):
    node: int
    starts_gene: bool
    entries: list[tuple[float, float, _Entry]]  # each with its left edge and width


class NodeListFigure(Inspector):
    def __init__(self, selection: Selection) -> None:
        named = selection.named
        genes = NodeList(named, selection.chromosome_in("nodes"))
        size = [counted(len(genes.incoming), "gene"), counted(len(named.enabled), "link")]
        super().__init__(selection, "nodes", size, genes.losses())
        self._entries = {
            node: [
                _Entry(
                    f"{named.names[k.source]}:",
                    weight_text(k.weight),
                    Mark((k.source, node)),
                    k.weight,
                )
                for k in links
            ]
            + [
                _Entry(key, v if isinstance(v, str) else weight_text(v), Mark((node,)), None)
                for key, v in genes.attributes(node).items()
            ]
            for node, links in genes.incoming.items()
        }
        self._lines = lru_cache(maxsize=4)(self._wrap)

    def keys(self, style: Style) -> list[Key]:
        return [
            box_key(f"source, {word} weight", mix(style.theme.panel, style.theme.sign(sign), 0.3))
            for word, sign in (("positive", 1), ("negative", -1))
            if style.on_page and not self.blank
        ]

    def extent(self, style: Style, width: float) -> QSizeF:
        lines = self._lines(style, width)
        widest = max(line.entries[-1][0] + line.entries[-1][1] for line in lines)
        rows = len(lines) + bool(self.prompt(style, "a gene"))
        return QSizeF(widest + 0.1 * style.em, rows * _LINE * style.em)

    def locate(self, style: Style, width: float, mark: Mark) -> QRectF | None:
        for row, line in enumerate(self._lines(style, width)):
            if any(entry.mark.nodes == mark.nodes[:2] for _, _, entry in line.entries):
                return QRectF(0, row * _LINE * style.em, 0, _LINE * style.em)
        return None

    def _wrap(self, style: Style, width: float) -> list[_Line]:
        em, lines = style.em, []
        indent = self.gutter(style, list(self._entries)) + (0.2 + _ARROW) * em
        for node, entries in self._entries.items():
            lines.append(_Line(node, True, []))
            x = indent
            for entry in entries:
                needed = style.width(entry.name) + style.width(entry.value, bold=True) + 0.75 * em
                if x > indent and x + needed + 0.09 * em > width:
                    lines.append(_Line(node, False, []))
                    x = indent
                lines[-1].entries.append((x, needed, entry))
                x += needed + 0.2 * em
        return lines

    def paint(self, canvas: Canvas) -> None:
        rect, em, theme = canvas.rect, canvas.em, canvas.theme
        lines = self._lines(canvas.style, rect.width())
        y = rect.top() + (len(lines) + 0.5) * _LINE * em
        canvas.text(rect.left(), y, self.prompt(canvas.style, "a gene"), theme.accent, small=True)
        for row in canvas.rows_in_view(rect.top(), _LINE * em, len(lines)):
            line, y = lines[row], rect.top() + (row + 0.5) * _LINE * em
            band = QRectF(rect.left(), y - _LINE * em / 2, rect.width(), _LINE * em)
            canvas.offer(band, Mark((line.node,)))
            if line.starts_gene:
                indent = rect.left() + line.entries[0][0]
                self.paint_node(
                    canvas, line.node, (rect.left() + indent - (_ARROW - 0.2) * em) / 2, y
                )
                if line.entries[0][2].weight is not None or self.blank:
                    canvas.arrow(indent - 0.2 * em, indent - (_ARROW - 0.25) * em, y, theme.muted)
            if self.blank:
                self.paint_rule(canvas, band.adjusted(line.entries[0][0], 0, 0, 0))
                continue
            for left, width, entry in line.entries:
                _paint_entry(
                    canvas, QRectF(rect.left() + left, y - 0.72 * em, width, 1.44 * em), entry
                )


def _paint_entry(canvas: Canvas, box: QRectF, entry: _Entry) -> None:
    theme, em, weight, y = canvas.theme, canvas.em, entry.weight, box.center().y()
    if canvas.mark == entry.mark or (
        weight is not None and canvas.mark.lights_link(entry.mark.pair)
    ):
        canvas.highlight(box)
    else:
        fill = theme.well if weight is None else mix(theme.panel, theme.sign(weight), 0.14)
        canvas.box(box, fill, None, 0.3 * em)
    canvas.text(box.left() + 0.28 * em, y, entry.name, theme.muted if weight is None else theme.ink)
    ink = theme.muted if weight is None else theme.sign_ink(weight)
    canvas.text(box.right() - 0.28 * em, y, entry.value, ink, "right", bold=True)
    canvas.offer(box, entry.mark)
