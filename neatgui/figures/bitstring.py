"""The bitstring inspector."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSizeF

from neatgui.encoding.bitstring import GENE_BITS
from neatgui.figures.canvas import Canvas
from neatgui.figures.figure import Key
from neatgui.figures.inspector import Inspector
from neatgui.figures.marks import Mark, Spot
from neatgui.figures.selection import Selection
from neatgui.figures.theme import Style, mix
from neatgui.model.wording import counted, number, score

_FIELD_GAP = 0.16  # ems, after the present bit and after the sign


class _Grid(NamedTuple):
    gutter: float
    cell: QSizeF
    across: int  # genes on a line; a longer row wraps
    first_lines: list[int]  # of each row, and then the total


class BitstringFigure(Inspector):
    def __init__(self, selection: Selection) -> None:
        self._bits = bits = selection.bitstring
        unit = (
            f"1/{1 / bits.scale:g}"
            if bits.scale < 1 and (1 / bits.scale).is_integer()
            else f"{bits.scale:g}"
        )
        size = [counted(GENE_BITS * len(bits), "bit"), f"unit {unit}", counted(len(bits), "gene")]
        super().__init__(selection, "bitstring", size, bits.losses())
        if bits.rounding and selection.scores:
            (before, after), (solved, still) = selection.scores
            measure = "Score" if selection.genome and selection.genome.penalty else "Fitness"
            verdict = ", no longer solved" if solved and not still else ""
            self.note += (
                f" {measure} after rounding: {score(after)} (from {score(before)}){verdict}."
            )

    def page_details(self) -> Sequence[str]:
        return self.details[1:2] if self.blank else super().page_details()  # the unit is a given

    def keys(self, style: Style) -> list[Key]:
        def key(label: str, sample: str, colour: str, bold: bool = False) -> Key:
            ink = getattr(style.theme, colour)
            return Key(label, lambda c, x, y: c.text(x, y, sample, ink, "centre", bold=bold))

        return [
            key("first bit: present", "1", "good", bold=True),
            key("second: negative", "1", "negative_ink", bold=True),
            key("last seven: size", "01", "ink"),
        ]

    def extent(self, style: Style, width: float) -> QSizeF:
        gutter, cell, across, first_lines = self._grid(style, width)
        return QSizeF(gutter + across * cell.width(), first_lines[-1] * cell.height())

    def locate(self, style: Style, width: float, mark: Mark) -> QRectF | None:
        nodes = mark.nodes[:2]
        if nodes[-1] < 0:
            return None
        _, cell, across, first_lines = self._grid(style, width)
        column = 1 + self.named.position[nodes[0]] if len(nodes) == 2 else 0
        line = first_lines[self._bits.rows.index(nodes[-1])] + column // across
        return QRectF(0, line * cell.height(), 0, cell.height())

    def _grid(self, style: Style, width: float) -> _Grid:
        gutter = self.gutter(style, self._bits.rows) + 0.45 * style.em
        cell = QSizeF(
            style.width("0" * GENE_BITS) + (0.8 + 2 * _FIELD_GAP) * style.em,
            1.08 * (style.em + style.small) + 0.45 * style.em,
        )
        cell *= 1.35 if self.blank else 1  # for handwriting
        lengths = [self._bits.row_length(node) for node in self._bits.rows]
        across = max(1, int(min(max(lengths), (width - gutter + 0.01) / cell.width())))
        lines = accumulate((-(-length // across) for length in lengths), initial=0)
        return _Grid(gutter, cell, across, list(lines))

    def paint(self, canvas: Canvas) -> None:
        rect, rows = canvas.rect, self._bits.rows
        gutter, cell, across, first_lines = self._grid(canvas.style, rect.width())
        lines = canvas.rows_in_view(rect.top(), cell.height(), first_lines[-1])
        for line in lines:
            row = bisect_right(first_lines, line) - 1
            node, top = rows[row], rect.top() + line * cell.height()
            if line in (first_lines[row], lines[0]):
                x = rect.left() + (gutter - 0.3 * canvas.em) / 2
                self.paint_node(canvas, node, x, top + cell.height() / 2)
            first = (line - first_lines[row]) * across
            for column in range(first, min(first + across, self._bits.row_length(node))):
                left = rect.left() + gutter + (column - first) * cell.width()
                inset = 0.1 * canvas.em
                box = QRectF(left, top, cell.width(), cell.height())
                paint = self._paint_blank if self.blank else self._paint_gene
                paint(canvas, box.adjusted(inset, inset, -inset, -inset), node, column)

    def _paint_blank(self, canvas: Canvas, box: QRectF, node: int, column: int) -> None:
        theme, style, em, source = canvas.theme, canvas.style, canvas.em, self._bits.source(column)
        canvas.box(box, None, theme.faint, 0.3 * em, 0.8)
        left, pitch = box.left() + 0.3 * em, (box.width() - 0.5 * em) / GENE_BITS
        name = "bias" if source is None else self.named.names[source]
        name = style.elide(name, box.width() - 0.6 * em, small=True)
        canvas.text(left, box.top() + 0.14 * em + 0.54 * style.small, name, theme.muted, small=True)
        for bit in range(GENE_BITS):
            x, y = left + bit * pitch, box.bottom() - 0.22 * em
            canvas.line((x, y), (x + 0.68 * pitch, y), theme.muted, 0.6)

    def _paint_gene(self, canvas: Canvas, box: QRectF, node: int, column: int) -> None:
        theme, style, em = canvas.theme, canvas.style, canvas.em
        gene, source = self._bits.gene(node, column), self._bits.source(column)
        mark = Mark((node,) if source is None else (source, node))
        disabled = not gene.present and mark.pair in self.named.links
        if canvas.mark == mark or (source is not None and canvas.mark.lights_link(mark.pair)):
            canvas.highlight(box)
        else:
            fill = mix(theme.panel, theme.sign(gene.weight), 0.14) if gene.present else theme.well
            canvas.box(box, fill, theme.muted if disabled else None, 0.3 * em, 0.8, dashed=True)
        canvas.offer(box, mark)

        quiet = mix(theme.faint, theme.muted, 0.55)
        left, right = box.left() + 0.3 * em, box.right() - 0.3 * em
        y, used = box.top() + 0.14 * em + 0.54 * style.small, 0.0
        if gene.present or disabled:
            ink = theme.sign_ink(gene.weight) if gene.present else quiet
            used = canvas.text(
                right, y, number(gene.weight, 0), ink, "right", small=True, bold=True
            )
        name = "bias" if source is None else self.named.names[source]
        name = style.elide(name, right - left - used - 0.2 * em, small=True)
        canvas.text(left, y, name, theme.muted if gene.present else quiet, small=True)

        y, bits, digit = box.bottom() - 0.64 * em, gene.bits, style.width("0") + _FIELD_GAP * em
        inks = (theme.good, theme.sign_ink(gene.weight), theme.ink) if gene.present else [quiet] * 3
        for field, (text, ink) in enumerate(zip((bits[0], bits[1], bits[2:]), inks, strict=True)):
            canvas.text(left + field * digit, y, text, ink, bold=field < 2 and gene.present)
        for bit in range(GENE_BITS if self._editable else 0):
            x = left + bit * style.width("0") + min(bit, 2) * _FIELD_GAP * em
            area = QRectF(x, y - 0.7 * em, style.width("0") + _FIELD_GAP * em, 1.4 * em)
            canvas.spots.append((area, Spot(mark=mark, bit=bit)))
