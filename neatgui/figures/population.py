"""The population: a cell a genome, grouped by species and shaded by fitness."""

import math
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage

from neatgui.figures.canvas import Canvas, centred, pen
from neatgui.figures.figure import Figure, Key, box_key
from neatgui.figures.marks import Spot
from neatgui.figures.selection import Moment
from neatgui.figures.theme import LIGHT, TINT_COLOURS, Style, ink_on
from neatgui.model.generation import Genome
from neatgui.model.network import Array
from neatgui.model.wording import counted, score

_RGB = np.array([(c.red(), c.green(), c.blue()) for c in TINT_COLOURS])
_MOST_CELLS = {False: 600, True: 3_000}  # drawn one by one: in a pane, and on a page
_SPARE_SLOTS = 12  # for species' numbers, so that cells keep their size as species come and go


class PopulationFigure(Figure):
    page_shape = (44, 24)

    def __init__(self, moment: Moment) -> None:
        self._generation = generation = moment.generation
        self._selected = generation.row_of(moment.genome.id)
        total = generation.settings.pop_size
        self.details = [counted(total, "genome")]
        self.caption = f"Generation {generation.index:,} · {len(generation.species):,} species"
        if not generation.whole:
            self.details = [f"{len(generation.ids):,} of {total:,} kept"]
            self.note = (
                "Thinned to save memory: only its champion and later genomes' ancestors remain."
            )

    def keys(self, style: Style) -> list[Key]:
        theme, em = style.theme, style.em
        return [
            Key("champion", lambda c, x, y: c.star(x, y, 0.5 * em, theme.ink, None)),
            Key("representative", lambda c, x, y: _ring(c, x, y, em, theme.ink)),
            box_key("selected", None, theme.accent),
            Key("Paler is less fit. Numbers name the species.", None),
        ][: 4 if style.on_page else 3]

    def paint(self, canvas: Canvas) -> None:
        generation, rect = self._generation, canvas.rect.adjusted(3, 3, -3, -3)
        rows = generation.ranking
        group = np.cumsum(np.diff(generation.membership[rows], prepend=-1) > 0)  # counts from 1
        digits = len(str(generation.species["id"][-1]))
        count = len(rows)
        if count > _MOST_CELLS[False]:  # the markers are larger than the cells
            rect.adjust(0.4 * canvas.em, 0.4 * canvas.em, -0.4 * canvas.em, -0.4 * canvas.em)
        numbers = math.ceil(group[-1] / _SPARE_SLOTS) * _SPARE_SLOTS * (1 if digits < 3 else 2)
        side, across = _fit(rect, count + numbers + 3, 3 * canvas.em)
        label = math.ceil(canvas.style.width("0" * digits, small=True, bold=True) / side - 0.05)
        if side < canvas.style.small or label * group[-1] > numbers:
            (side, across), label = _fit(rect, count, 3 * canvas.em), 0
        slots = np.arange(len(rows)) + label * group
        for first in np.flatnonzero(np.diff(group, prepend=0)) if label else ():
            if slots[first] % across < label:  # keep a number on its species' line
                slots[first:] += label - slots[first] % across
        corner = QPointF(rect.center().x() - across * side / 2, rect.top())

        def cell(slot: int) -> QRectF:
            line, column = divmod(int(slot), across)
            return QRectF(corner.x() + column * side, corner.y() + line * side, side, side)

        colours = self._colours(canvas)[rows]
        if len(rows) <= _MOST_CELLS[canvas.style.on_page]:
            _paint_cells(canvas, corner, side, across, slots, colours)
        else:
            _paint_image(canvas, corner, side, across, slots, colours)
        places = np.argsort(rows)
        if label:
            for first in np.flatnonzero(np.diff(group, prepend=0)):
                box, genome = cell(slots[first] - 1), Genome(generation, rows[first])
                x = max(box.right() - 0.1 * side, corner.x() + 0.6 * digits * canvas.style.small)
                text = str(genome.species["id"])
                canvas.text(x, box.center().y(), text, None, "right", small=True, bold=True)
        self._paint_roles(canvas, lambda row: (cell(slots[places[row]]), colours[places[row]]))

        def probe(point: QPointF) -> Spot | None:
            column, line = (point.x() - corner.x()) // side, (point.y() - corner.y()) // side
            place = int(slots.searchsorted(slot := line * across + column))
            if 0 <= column < across and place < len(slots) and slots[place] == slot:
                genome = Genome(generation, int(rows[place]))
                return Spot(_describe(genome), genome=genome)
            return None

        canvas.probes.append(probe)

    def _colours(self, canvas: Canvas) -> Array:
        # By rank, or one outstanding genome would leave all the others equally pale.
        generation, fitness = self._generation, self._generation.scores.fitness
        ranks = np.sort(fitness).searchsorted(fitness, "right") / len(fitness)
        share = np.where(np.isnan(fitness), 0.08, 0.2 + 0.8 * ranks**2)
        panel = np.array(canvas.theme.panel.getRgb()[:3])  # type: ignore[index]
        tints = _RGB[generation.species["tint"][generation.membership]]
        rgb = (panel + (tints - panel) * share[:, None]).astype(np.uint32)
        pixels: Array = 0xFF000000 | rgb[:, 0] << 16 | rgb[:, 1] << 8 | rgb[:, 2]
        return pixels

    def _paint_roles(self, canvas: Canvas, find: Callable[[int], tuple[QRectF, int]]) -> None:
        generation, champion = self._generation, self._generation.champion.row
        box, _ = find(champion)
        side, least = box.width(), 0.9 * canvas.em
        if side > 0.5 * canvas.em or len(generation.species) < 100:
            for genome in generation.species["representative"].tolist():
                if (row := generation.row_of(genome)) is not None:
                    box, rgb = find(row)
                    size = max(side, least) * (1.5 if row == champion else 1)
                    _ring(
                        canvas, box.center().x(), box.center().y(), size, ink_on(QColor(int(rgb)))
                    )
        centre = find(champion)[0].center()
        canvas.star(centre.x(), centre.y(), 0.42 * max(side, 1.3 * least), LIGHT.panel, LIGHT.ink)
        if self._selected is not None:
            centre, size = find(self._selected)[0].center(), max(side, least)
            canvas.box(
                centred(centre.x(), centre.y(), size, size),
                None,
                canvas.theme.accent,
                0.2 * size,
                2.2,
            )


def _fit(rect: QRectF, count: int, largest: float) -> tuple[float, int]:
    """The side of the largest square cells that fit, and how many go across."""
    width, height = max(rect.width(), 1), max(rect.height(), 1)
    across = max(1, int(math.sqrt(count * width / height)), math.ceil(width / largest))
    while math.ceil(count / across) * width / across > height:
        across += 1
    return width / across, across


def _paint_cells(
    canvas: Canvas, corner: QPointF, side: float, across: int, slots: Array, colours: Array
) -> None:
    painter, inner, radius = canvas.painter, 0.86 * side, 0.16 * side
    xs, ys = (
        corner.x() + (slots % across + 0.07) * side,
        corner.y() + (slots // across + 0.07) * side,
    )
    painter.setPen(pen(None))
    for x, y, rgb in zip(xs.tolist(), ys.tolist(), colours.tolist(), strict=True):
        painter.setBrush(QColor(rgb))
        painter.drawRoundedRect(QRectF(x, y, inner, inner), radius, radius)


def _paint_image(
    canvas: Canvas, corner: QPointF, side: float, across: int, slots: Array, colours: Array
) -> None:
    pixels = np.zeros((slots[-1] // across + 1, across), np.uint32)
    pixels.flat[slots] = colours
    image = QImage(pixels.data, across, len(pixels), QImage.Format.Format_ARGB32_Premultiplied)
    area = QRectF(corner.x(), corner.y(), across * side, len(pixels) * side)
    canvas.painter.drawImage(area, image.copy())


def _ring(canvas: Canvas, x: float, y: float, side: float, colour: QColor) -> None:
    canvas.box(centred(x, y, 0.48 * side, 0.48 * side), None, colour, 0.24 * side, 1.5)


def _describe(genome: Genome) -> str:
    network, species = genome.network, genome.species
    roles = ["champion"] * (genome.id == genome.generation.summary.champion)
    roles += ["representative"] * bool(genome.id == species["representative"])
    roles += ["elite"] * bool(genome.id == genome.birth["parent"])
    return (
        f"{' · '.join([f'Genome {genome.id}', *roles])}\n"
        f"species {species['id']} · fitness {score(genome.fitness)}\n"
        f"{counted(len(network.nodes) - network.outputs, 'hidden node')} · "
        f"{counted(int(network.links['enabled'].sum()), 'link')}"
    )
