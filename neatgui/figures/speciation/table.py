"""The species table."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, QSizeF

from neatgui.explain.census import Census, Entry, patience_words
from neatgui.figures.canvas import Canvas, centred
from neatgui.figures.chart import stroke_curve
from neatgui.figures.figure import Figure
from neatgui.figures.marks import Spot
from neatgui.figures.theme import TINT_COLOURS, Style, ink_on
from neatgui.model.generation import Generation
from neatgui.model.wording import number, score

_ROW, _CHIP, _SPARK, _GAP = 1.5, 2.6, 4.0, 0.7  # ems
_MOST_ON_PAGE = 60


class _Field(NamedTuple):
    heading: tuple[str, str]
    text: Callable[[Entry], str]
    widest: str = ""


def _given(name: str, text: Callable[[float], str]) -> Callable[[Entry], str]:
    return lambda entry: "" if entry.allotment is None else text(entry.allotment[name])


_LIFE = [
    _Field(("", "created"), lambda entry: f"{entry.species['created']:,}"),
    _Field(("last", "improved"), lambda entry: f"{entry.species['last_improved']:,}"),
]
_STANDING = [
    _Field(("", "size"), lambda entry: f"{entry.species['size']:,}", "000"),
    _Field(("represen-", "tative"), lambda entry: str(entry.species["representative"])),
    _Field(("", "fitness"), lambda entry: score(entry.species["fitness"])),
]
_SHARE = [
    _Field(("adjusted", "fitness"), _given("adjusted", number)),
    _Field(("off-", "spring"), _given("offspring", "{:,}".format)),
    _Field(("stagnates", "in"), patience_words),
]


class TableFigure(Figure):
    flows = True

    def __init__(self, generation: Generation, census: Census) -> None:
        self._generation, self.census = generation, census
        self.fields = _LIFE + _STANDING + _SHARE * census.breeds
        self.details = [f"{census.living:,} alive", f"{len(census) - census.living:,} ended"]
        self.caption = f"Generation {generation.index:,}"
        sample = [census.entry(place) for place in {0, census.living - 1}]
        self._texts = [[field.widest, *map(field.text, sample)] for field in self.fields]

    def _widths(self, style: Style) -> list[float]:
        return [
            max(*(style.width(h, small=True) for h in field.heading), *map(style.width, texts))
            + _GAP * style.em
            for field, texts in zip(self.fields, self._texts, strict=True)
        ]

    def _count(self, style: Style) -> int:
        return min(len(self.census), _MOST_ON_PAGE) if style.on_page else len(self.census)

    def extent(self, style: Style, width: float) -> QSizeF:
        across = max(sum(self._widths(style)) + (_CHIP + _GAP + _SPARK) * style.em, 33 * style.em)
        rows = self._count(style) + (self._count(style) < len(self.census))
        return QSizeF(across, 2.5 * style.small + rows * _ROW * style.em)

    def paint(self, canvas: Canvas) -> None:
        rect, style, em, theme = canvas.rect, canvas.style, canvas.em, canvas.theme
        widths = np.array(self._widths(style))
        spare = max(0, rect.width() - widths.sum() - (_CHIP + _GAP + 2 * _SPARK) * em)
        edges = (rect.left() + _CHIP * em + np.cumsum(widths + spare / len(widths))).tolist()
        body, count = rect.top() + 2.5 * style.small, self._count(style)
        for place in canvas.rows_in_view(body, _ROW * em, count):
            row = QRectF(rect.left(), body + place * _ROW * em, rect.width(), _ROW * em)
            self._paint_row(canvas, self.census.entry(place), row, edges, place % 2 == 0)
        if rest := len(self.census) - count:
            y = body + (count + 0.5) * _ROW * em
            canvas.text(rect.left(), y, f"and {rest:,} more", theme.muted)
        head = QRectF(rect.left(), canvas.visible.top(), rect.width(), 2.5 * style.small)
        if rect.top() < head.top():  # the headings stay while the rows scroll
            canvas.box(head, theme.panel)
        for line in (0, 1):
            y = head.top() + (0.6 + 1.15 * line) * style.small
            for field, edge in zip(self.fields, edges, strict=True):
                canvas.text(edge, y, field.heading[line], theme.muted, "right", small=True)
            canvas.text(
                edges[-1] + _GAP * em, y, ("fitness", "so far")[line], theme.muted, small=True
            )

    def _paint_row(
        self, canvas: Canvas, entry: Entry, row: QRectF, edges: list[float], striped: bool
    ) -> None:
        em, theme, y = canvas.em, canvas.theme, row.center().y()
        colour, species = TINT_COLOURS[entry.species["tint"]], str(entry.species["id"])
        if striped:
            canvas.box(row, theme.well, None, 0.2 * em)
        chip = centred(row.left() + _CHIP * em / 2, y, (_CHIP - 0.3) * em, 1.2 * em)
        canvas.box(chip, None if entry.ended else colour, colour, 0.25 * em, 1.3)
        ink = theme.muted if entry.ended else ink_on(colour)
        canvas.text(chip.center().x(), y, species, ink, "centre", small=True, bold=True)
        for field, edge in zip(_LIFE if entry.ended else self.fields, edges, strict=False):
            canvas.text(edge, y, field.text(entry), theme.muted if entry.ended else None, "right")
        if entry.ended:
            left, words = (
                edges[len(_LIFE) - 1] + em,
                f"Ended in {entry.last_seen + 1:,}: {entry.ended}",
            )
            text = canvas.style.elide(words, edges[-1] - left, small=True)
            canvas.text(left, y, text, theme.muted, small=True)
            canvas.spots.append((row, Spot(f"{words}.", generation=entry.last_seen)))
        elif genome := self._generation.genome(entry.species["representative"]):
            canvas.spots.append((row, Spot("Click to select its representative.", genome=genome)))
        spark = QRectF(edges[-1] + _GAP * em, row.top() + 3, 0, row.height() - 6)
        spark.setRight(row.right() - 0.3 * em)
        self._paint_spark(canvas, entry, spark)

    def _paint_spark(self, canvas: Canvas, entry: Entry, area: QRectF) -> None:
        """Over its own life, and its own range."""
        generations, fitness = self.census.spark(entry)
        if not (known := np.isfinite(fitness)).any():
            return
        low, high = fitness[known].min(), fitness[known].max()
        share = (fitness - low) / (high - low) if high > low else 0.5 + 0 * fitness
        x = area.left() + area.width() * (generations - generations[0]) / max(
            1, np.ptp(generations)
        )
        y, colour = area.bottom() - share * area.height(), TINT_COLOURS[entry.species["tint"]]
        stroke_curve(canvas, x, y, colour, 1.4)
        canvas.box(centred(x[known][-1], y[known][-1], 4, 4), colour, None, 2)
