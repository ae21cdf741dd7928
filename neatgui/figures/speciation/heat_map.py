"""The distance between every two genomes, sorted by species or by a preview of other groups."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage

from neatgui.explain.ruler import Ruler
from neatgui.figures.canvas import Canvas
from neatgui.figures.figure import Figure
from neatgui.figures.marks import Spot
from neatgui.figures.theme import TINT_COLOURS, Theme, ink_on, mix
from neatgui.model.generation import Generation, Genome
from neatgui.model.network import Array
from neatgui.model.wording import brief, counted

_MOST_GENOMES = 300
_MOST_GENE_PAIRS = 8_000_000
_SHADES = 64


@dataclass(frozen=True, eq=False)  # panes compare these, and arrays have no plain equality
class Regrouping:
    generation: Generation
    threshold: float
    groups: Array


class HeatMapFigure(Figure):
    page_shape = (34, 29)

    def __init__(self, generation: Generation, ruler: Ruler, preview: Regrouping | None) -> None:
        self._generation, self._is_preview = generation, preview is not None
        networks, total = generation.networks, len(generation.ids)
        groups = preview.groups if preview else generation.membership
        order = np.argsort(groups, kind="stable") if preview else generation.ranking
        genes = (len(networks.nodes) + len(networks.links)) / total
        most = min(_MOST_GENOMES, max(12, int(math.sqrt(_MOST_GENE_PAIRS / genes))))
        self.rows = order[np.linspace(0, total - 1, min(total, most)).round().astype(int)]
        self._groups = groups[self.rows]
        self.distances = ruler.between(
            networks, self.rows, networks, self.rows, generation.settings
        )
        self._threshold = preview.threshold if preview else generation.summary.threshold
        finite = self.distances[np.isfinite(self.distances)]
        self._farthest = max(float(finite.max(initial=0)), 1e-9)
        sample = [f"a sample of {len(self.rows):,}"] * (len(self.rows) < total)
        self.details = [*sample, counted(total, "genome")]
        self.caption = f"Generation {generation.index:,}, sorted by species"
        if preview:
            count = counted(int(groups.max()) + 1, "group")
            self.badge = "preview"
            self.note = self.caption = (
                f"From scratch, threshold {brief(preview.threshold)} makes {count}. "
                f"The run has {len(generation.species):,}."
            )

    def paint(self, canvas: Canvas) -> None:
        rect, em, count = canvas.rect, canvas.em, len(self.rows)
        band = 1.15 * canvas.style.small
        side = max(1.0, min(rect.width() - band - 4.2 * em, rect.height() - band - 2))
        left = rect.left() + band + max(0, rect.width() - side - band - 4.2 * em) / 2
        square, cell = QRectF(left, rect.top() + band, side, side), side / count
        shades = np.array([_shade(canvas.theme, n / _SHADES).rgba() for n in range(_SHADES + 1)])
        levels = np.nan_to_num(self.distances / self._farthest, nan=1).clip(0, 1) * _SHADES
        pixels = shades.astype(np.uint32)[levels.round().astype(int)]
        # Enlarged here, since viewers of a page would blur the cells.
        image = QImage(pixels.data, count, count, QImage.Format.Format_RGB32)
        scale = math.ceil(900 / count) if canvas.style.on_page else 1
        canvas.painter.drawImage(square, image.copy().scaled(count * scale, count * scale))
        starts = np.flatnonzero(np.diff(self._groups, prepend=-1)).tolist()
        for start, stop in zip(starts, [*starts[1:], count], strict=True):
            block = QRectF(square.topLeft(), square.topLeft()).adjusted(
                start * cell, start * cell, stop * cell, stop * cell
            )
            self._paint_group(canvas, int(self._groups[start]), block, square, band)
        self._paint_scale(canvas, QRectF(square.right() + 0.5 * em, square.top(), 0.7 * em, side))

        def probe(point: QPointF) -> Spot | None:
            if not square.contains(point):
                return None
            inside = point - square.topLeft()
            row, column = (min(count - 1, int(each / cell)) for each in (inside.y(), inside.x()))
            a, b = (Genome(self._generation, int(self.rows[at])) for at in (row, column))
            tip = f"Genomes {a.id} and {b.id}: {brief(self.distances[row, column])} apart"
            return Spot(tip, genome=a, partner=b)

        canvas.probes.append(probe)

    def _paint_group(
        self, canvas: Canvas, group: int, block: QRectF, square: QRectF, band: float
    ) -> None:
        theme, label = canvas.theme, ""
        colour = theme.muted if group % 2 else theme.faint
        if not self._is_preview:
            species = self._generation.species[group]
            colour, label = TINT_COLOURS[species["tint"]], str(species["id"])
        above = QRectF(block.left(), square.top() - band, block.width(), band - 1.5)
        canvas.box(above, colour)
        canvas.box(QRectF(square.left() - band, block.top(), band - 1.5, block.height()), colour)
        if block.width() > 4:
            canvas.box(block, None, theme.negative, 0, 1.2)
        if canvas.style.width(label, small=True, bold=True) < block.width():
            centre = above.center()
            canvas.text(
                centre.x(), centre.y(), label, ink_on(colour), "centre", small=True, bold=True
            )

    def _paint_scale(self, canvas: Canvas, bar: QRectF) -> None:
        theme, small, steps = canvas.theme, canvas.style.small, 24
        for step in range(steps):
            top = bar.top() + bar.height() * step / steps
            piece = QRectF(
                bar.left(), top, bar.width(), min(bar.height() / steps + 0.6, bar.bottom() - top)
            )
            canvas.box(piece, _shade(theme, (step + 0.5) / steps))
        canvas.box(bar, None, theme.faint)
        x, y = (
            bar.right() + 0.3 * small,
            bar.top() + bar.height() * self._threshold / self._farthest,
        )
        for value, at in ((0, bar.top() + small / 2), (self._farthest, bar.bottom() - small / 2)):
            if not abs(at - y) < 1.1 * small or y > bar.bottom():
                canvas.text(x, at, brief(value, 1), theme.muted, small=True)
        if y <= bar.bottom():
            canvas.line((bar.left() - 2, y), (bar.right() + 2, y), theme.negative, 2)
            y = min(max(y, bar.top() + small / 2), bar.bottom() - small / 2)
            canvas.text(x, y, brief(self._threshold), theme.negative_ink, small=True, bold=True)


def _shade(theme: Theme, share: float) -> QColor:
    """Near is strong, so that a species stands out as a block."""
    if share < 0.3:
        return mix(mix(theme.positive, theme.ink, 0.7), theme.positive, share / 0.3)
    return mix(theme.positive, theme.panel, ((share - 0.3) / 0.7) ** 0.8)
