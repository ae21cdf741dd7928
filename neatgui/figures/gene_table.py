"""Genes lined up in columns, a row a genome, in as many blocks as the width needs."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor

from neatgui.explain.genes import Column, Kind
from neatgui.figures.canvas import Canvas
from neatgui.figures.figure import Key
from neatgui.figures.marks import Mark, Spot
from neatgui.figures.studies.strands import parent_colour
from neatgui.figures.theme import Style, Theme, mix

Look = Literal["first", "second", "both", "changed", "new", "bare", "faint"]
_ROW, _ARROW, _GAP = 1.5, 1.0, 0.5  # ems
_WIDEST_NAME = 4.5
_SHORT = {Kind.MATCHING: "match", Kind.DISJOINT: "disj.", Kind.EXCESS: "exc."}


class Cell(NamedTuple):
    text: str
    look: Look
    disabled: bool = False
    spot: Spot | None = None


class _Placed(NamedTuple):
    column: int
    x: float
    width: float


def kind_colour(theme: Theme, kind: Kind) -> QColor:
    hues = {Kind.DISJOINT: theme.negative, Kind.EXCESS: theme.positive, Kind.NEW: theme.good}
    return mix(theme.panel, hues[kind], 0.3) if kind in hues else theme.well


def disabled_key() -> Key:
    def draw(canvas: Canvas, x: float, y: float) -> None:
        em = canvas.em
        box = QRectF(x - 0.55 * em, y - 0.4 * em, 1.1 * em, 0.8 * em)
        canvas.box(box, None, canvas.theme.ink, 0.2 * em, 0.9, dashed=True)

    return Key("disabled", draw)


class GeneTable:
    def __init__(
        self,
        columns: Sequence[Column],
        names: Mapping[int, str],
        rows: Mapping[str, Sequence[Cell | None]],
        with_kinds: bool = True,
    ) -> None:
        self._columns, self._names, self.rows = columns, names, rows
        self._with_kinds = with_kinds
        self._blocks = lru_cache(maxsize=8)(self._wrap)

    def extent(self, style: Style, width: float) -> QSizeF:
        blocks = self._blocks(style, width)
        widest = max(block[-1].x + block[-1].width for block in blocks)
        return QSizeF(widest, len(blocks) * self._height(style) - _GAP * style.em)

    def _head(self, style: Style) -> float:
        return (2.45 + 1.3 * self._with_kinds) * style.small

    def _height(self, style: Style) -> float:
        return self._head(style) + (len(self.rows) * _ROW + _GAP) * style.em

    def _heading(self, style: Style, column: Column) -> list[str]:
        return [
            style.elide(self._names[node], _WIDEST_NAME * style.em, small=True, bold=True)
            for node in column.nodes
        ]

    def _wrap(self, style: Style, width: float) -> list[list[_Placed]]:
        em = style.em
        left = max(style.width(label.strip(), bold=True) for label in self.rows) + 0.6 * em
        blocks: list[list[_Placed]] = [[]]
        x = left
        for at, column in enumerate(self._columns):
            heading = sum(
                style.width(n, small=True, bold=True) for n in self._heading(style, column)
            )
            cells = (style.width(cell.text) for row in self.rows.values() if (cell := row[at]))
            needed = max(heading + _ARROW * em * column.is_link, 2.2 * em, *cells) + 0.7 * em
            if self._with_kinds and self._is_alone(at):
                needed = max(needed, style.width(column.kind.value, small=True) + 0.5 * em)
            if at and column.is_link != self._columns[at - 1].is_link:
                x += _GAP * em
            if blocks[-1] and x + needed > width:
                blocks.append([])
                x = left
            blocks[-1].append(_Placed(at, x, needed))
            x += needed
        return blocks

    def _is_alone(self, at: int) -> bool:
        """Whether its kind must be written over it alone."""
        sorts = [(each.kind, each.is_link) for each in self._columns[max(0, at - 1) : at + 2]]
        return sorts.count((self._columns[at].kind, self._columns[at].is_link)) == 1

    def paint(self, canvas: Canvas, corner: QPointF, width: float) -> None:
        style, em = canvas.style, canvas.em
        blocks, height = self._blocks(style, width), self._height(style)
        for number in canvas.rows_in_view(corner.y(), height, len(blocks)):
            top, block = corner.y() + number * height, blocks[number]
            if self._with_kinds:
                self._paint_kinds(canvas, corner.x(), top, block)
            body = top + self._head(style)
            for row, label in enumerate(self.rows):
                canvas.text(corner.x(), body + (row + 0.5) * _ROW * em, label.strip(), bold=True)
            for placed in block:
                self._paint_column(canvas, placed._replace(x=corner.x() + placed.x), body)

    def _paint_kinds(self, canvas: Canvas, left: float, top: float, block: list[_Placed]) -> None:
        def sort(placed: _Placed) -> tuple[Kind, bool]:
            return self._columns[placed.column].kind, self._columns[placed.column].is_link

        style = canvas.style
        for (kind, _), group in groupby(block, sort):
            run = list(group)
            width = run[-1].x + run[-1].width - run[0].x
            band = QRectF(left + run[0].x + 1, top, width - 2, 1.2 * style.small)
            canvas.box(band, kind_colour(canvas.theme, kind), None, 0.25 * style.small)
            fits = style.width(kind.value, small=True) <= band.width()
            word = kind.value if fits else _SHORT.get(kind, kind.value)
            canvas.text(band.center().x(), band.center().y(), word, None, "centre", small=True)

    def _paint_column(self, canvas: Canvas, placed: _Placed, body: float) -> None:
        column, style, em = self._columns[placed.column], canvas.style, canvas.em
        centre, small, muted = placed.x + placed.width / 2, style.small, canvas.theme.muted
        whole = QRectF(placed.x, body - 2.4 * small, placed.width, 0)
        whole.setBottom(body + len(self.rows) * _ROW * em)
        if canvas.mark == Mark(column.nodes):
            canvas.highlight(whole)
        canvas.offer(whole, Mark(column.nodes))
        marking = f"#{column.marking}" if column.is_link else "bias"
        canvas.text(centre, body - 1.8 * small, marking, muted, "centre", small=True)
        names, y = self._heading(style, column), body - 0.65 * small
        widths = [style.width(name, small=True, bold=True) for name in names]
        x = centre - (sum(widths) + _ARROW * em * column.is_link) / 2
        x += canvas.text(x, y, names[0], small=True, bold=True)
        if column.is_link:
            canvas.arrow(x + 0.15 * em, x + (_ARROW - 0.1) * em, y, muted)
            canvas.text(x + _ARROW * em, y, names[1], small=True, bold=True)
        for row, cells in enumerate(self.rows.values()):
            if cell := cells[placed.column]:
                box = QRectF(placed.x, body + row * _ROW * em, placed.width, _ROW * em)
                _paint_cell(canvas, box.adjusted(1.5, 1.5, -1.5, -1.5), cell)


def _paint_cell(canvas: Canvas, box: QRectF, cell: Cell) -> None:
    theme, radius = canvas.theme, 0.25 * canvas.em
    fills = {
        "first": parent_colour(theme, 0),
        "second": parent_colour(theme, 1),
        "both": mix(parent_colour(theme, 0), parent_colour(theme, 1), 0.5),
        "changed": theme.wash,
        "new": kind_colour(theme, Kind.NEW),
    }
    outline = theme.ink if cell.disabled else None
    canvas.box(box, fills.get(cell.look), outline, radius, 0.9, dashed=True)
    ink = theme.muted if cell.disabled or cell.look == "faint" else theme.ink
    canvas.text(box.center().x(), box.center().y(), cell.text, ink, "centre")
    if cell.spot:
        canvas.spots.append((box, cell.spot))
