"""The population: a cell a genome, grouped by species and shaded by fitness, or as in a phase."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage

from neatgui.explain.tableau import Sign, tableau_of
from neatgui.figures.canvas import Canvas, centred, pen
from neatgui.figures.cell_grid import grid_for
from neatgui.figures.figure import Figure, Key, box_key
from neatgui.figures.marks import Spot
from neatgui.figures.selection import Moment
from neatgui.figures.theme import LIGHT, TINT_COLOURS, Style, ink_on
from neatgui.model.generation import Genome
from neatgui.model.network import Array
from neatgui.model.wording import counted, score

_RGB = [colour.getRgb()[:3] for colour in TINT_COLOURS]  # type: ignore[index]
_MOST_CELLS = {False: 600, True: 20_000}  # drawn one by one: in a pane, and on a page
_MOST_NAMED = 60
_SIGNS = {
    Sign.OUT: "dropped",
    Sign.ELITE: "elite",
    Sign.CROSSED: "two parents",
    Sign.RESHAPED: "restructured",
    Sign.NUDGED: "new values",
}


class Placing(NamedTuple):
    """Where cells were painted, so that the next phase's can set out from there."""

    ids: Array
    looks: Array  # a row each: x, y, side, red, green, blue


class PopulationFigure(Figure):
    page_shape = (44, 24)

    def __init__(self, moment: Moment) -> None:
        generation, self.beat = moment.generation, moment.beat
        self.tableau = tableau = tableau_of(moment.history, generation, moment.beat)
        self._cells, self._selected = tableau.cells, moment.genome.id
        self.placing: Placing | None = None
        self.glide: tuple[Placing, float] | None = None  # earlier places, and their share
        total = generation.settings.pop_size
        self.details = [counted(len(tableau.cells), "genome")]
        self.caption = f"Generation {generation.index:,} · {len(generation.species):,} species"
        if moment.beat:
            self.badge, self.needs_legend = moment.beat.phase.value, True
            self.caption = " ".join([f"Generation {generation.index:,}.", *tableau.caption])
        if not generation.whole:
            self.details = [f"{len(generation.ids):,} of {total:,} kept"]
            self.note = (
                "Thinned to save memory: only its champion and later genomes' ancestors remain."
            )

    def keys(self, style: Style) -> list[Key]:
        theme, em = style.theme, style.em
        if not self.tableau.is_sorted:
            signs = [Sign(sign) for sign in np.unique(self._cells["sign"]) if sign]
            keys = [
                Key(_SIGNS[sign], lambda c, x, y, s=sign: _sign(c, x, y, 1.4 * em, s, theme.ink))  # type: ignore[misc]
                for sign in signs
            ]
            placing = self.beat and self.beat.move is not None
            return keys or [
                Key("Grey ones wait their turn." if placing else "Fainter is less fit.", None)
            ]
        return [
            Key("champion", lambda c, x, y: c.star(x, y, 0.5 * em, theme.ink, None)),
            Key("representative", lambda c, x, y: _ring(c, x, y, em, theme.ink)),
            box_key("selected", None, theme.accent),
            Key("Fainter is less fit. Numbers name the species.", None),
        ][: 4 if style.on_page else 3]

    def paint(self, canvas: Canvas) -> None:
        cells, rect, count = self._cells, canvas.rect.adjusted(3, 3, -3, -3), len(self._cells)
        if count > _MOST_CELLS[False]:  # the markers are larger than the cells
            rect.adjust(0.4 * canvas.em, 0.4 * canvas.em, -0.4 * canvas.em, -0.4 * canvas.em)
        firsts = np.flatnonzero(np.diff(cells["group"], prepend=0))
        slots, side, across, label = grid_for(canvas.style, rect, cells["group"])
        corner = QPointF(rect.center().x() - across * side / 2, rect.top())
        x, y = (
            corner.x() + (slots % across + 0.5) * side,
            corner.y() + (slots // across + 0.5) * side,
        )
        looks = np.column_stack((x, y, np.full(count, side), self._colours(canvas)))
        self.placing = Placing(cells["id"], looks)
        if count > _MOST_CELLS[canvas.style.on_page]:
            _paint_image(canvas, corner, side, across, slots, looks[:, 3:])
        else:
            looks = self._on_the_way(looks)
            is_heaped = bool(self.glide and self.glide[1] > 0.2)  # children start on their parents
            _paint_cells(
                canvas, looks, cells["sign"] * ((cells["sign"] == Sign.OUT) | (not is_heaped))
            )
            self._paint_ids(canvas, looks, side)
        for first in firsts if label and not self.glide else ():
            if group := cells["group"][first]:
                right = x[first] - 0.6 * side
                canvas.text(
                    right,
                    y[first],
                    str(group),
                    None,
                    "right",
                    small=side < 2 * canvas.em,
                    bold=True,
                )
        self._paint_roles(canvas, looks)

        def probe(point: QPointF) -> Spot | None:
            column, line = (point.x() - corner.x()) // side, (point.y() - corner.y()) // side
            place = int(slots.searchsorted(slot := line * across + column))
            if 0 <= column < across and place < len(slots) and slots[place] == slot:
                genome = self.tableau.home.contemporary(cells["id"][place])
                return genome and Spot(_describe(genome), genome=genome)
            return None

        canvas.probes.append(probe)

    def _colours(self, canvas: Canvas) -> Array:
        panel, grey = (np.array(c.getRgb()[:3]) for c in (canvas.theme.panel, canvas.theme.muted))  # type: ignore[index]
        tints = np.array([*_RGB, grey])[self._cells["tint"]]
        shade = np.where(self._cells["sign"] == Sign.OUT, 0.1, self._cells["shade"])
        return np.asarray(panel + (tints - panel) * shade[:, None])

    def _on_the_way(self, looks: Array) -> Array:
        """A genome comes from where it was, and a child from where its parent was."""
        if not self.glide:
            return looks
        (ids, before), share = self.glide
        places = dict(zip(ids.tolist(), range(len(ids)), strict=True))
        start = looks * (1, 1, 0, 1, 1, 1)  # a stranger grows from nothing
        for row, (own, parent) in enumerate(self._cells[["id", "parent"]].tolist()):
            if (place := places.get(own, places.get(parent))) is not None:
                start[row] = before[place]
        return np.asarray(looks + (start - looks) * share)

    def _paint_ids(self, canvas: Canvas, looks: Array, side: float) -> None:
        """Where there is room, under any sign."""
        ids, style = self._cells["id"].tolist(), canvas.style
        is_bare = not (self.tableau.is_sorted or self._cells["sign"].any())
        least = (
            style.width(str(max(ids)), small=True) / 0.75,
            style.small * (1.6 if is_bare else 3.6),
        )
        for genome, (x, y, _, *rgb) in zip(ids, looks.tolist(), strict=True):
            if side >= max(least) and len(ids) <= _MOST_NAMED:
                ink, drop = ink_on(QColor(*map(int, rgb))), 0.28 * side * (not is_bare)
                canvas.text(x, y + drop, str(genome), ink, "centre", small=True)

    def _paint_roles(self, canvas: Canvas, looks: Array) -> None:
        generation, ids, least = self.tableau.home, self._cells["id"], 0.9 * canvas.em
        champion, side = generation.summary.champion, looks[0, 2]
        if self.tableau.is_sorted:
            if side > 0.5 * canvas.em or len(generation.species) < 100:
                for row in np.flatnonzero(np.isin(ids, generation.species["representative"])):
                    x, y, _, *rgb = looks[row].tolist()
                    size = max(min(side, 2 * canvas.em), least) * (
                        1.5 if ids[row] == champion else 1
                    )
                    _ring(canvas, x, y, size, ink_on(QColor(*map(int, rgb))))
            for x, y in looks[ids == champion, :2].tolist():
                canvas.star(
                    x, y, 0.42 * max(min(side, 2 * canvas.em), 1.3 * least), LIGHT.panel, LIGHT.ink
                )
        for x, y in looks[ids == self._selected, :2].tolist():
            size = max(side, least)
            canvas.box(centred(x, y, size, size), None, canvas.theme.accent, 0.2 * size, 2.2)


def _paint_cells(canvas: Canvas, looks: Array, signs: Array) -> None:
    painter, colours = canvas.painter, [QColor(*rgb) for rgb in looks[:, 3:].astype(int).tolist()]
    places = looks[:, :3].tolist()
    painter.setPen(pen(None))
    for (x, y, side), colour in zip(places, colours, strict=True):
        painter.setBrush(colour)
        painter.drawRoundedRect(centred(x, y, 0.86 * side, 0.86 * side), 0.16 * side, 0.16 * side)
    for row in np.flatnonzero(signs).tolist():
        ink = canvas.theme.faint if signs[row] == Sign.OUT else ink_on(colours[row])
        x, y, side = places[row]
        _sign(canvas, x, y, side, signs[row], ink)


def _paint_image(
    canvas: Canvas, corner: QPointF, side: float, across: int, slots: Array, colours: Array
) -> None:
    pixels, rgb = np.zeros((slots[-1] // across + 1, across), np.uint32), colours.astype(np.uint32)
    pixels.flat[slots] = 0xFF000000 | rgb[:, 0] << 16 | rgb[:, 1] << 8 | rgb[:, 2]
    image = QImage(pixels.data, across, len(pixels), QImage.Format.Format_ARGB32_Premultiplied)
    area = QRectF(corner.x(), corner.y(), across * side, len(pixels) * side)
    canvas.painter.drawImage(area, image.copy())


def _sign(canvas: Canvas, x: float, y: float, side: float, sign: Sign, ink: QColor) -> None:
    reach = 0.22 * min(side, 2.2 * canvas.em)
    if sign == Sign.OUT:
        canvas.cross(x, y, 0.8 * reach, ink)
    elif sign == Sign.ELITE:
        canvas.triangle(x, y, 1.1 * reach, ink)
    elif sign == Sign.RESHAPED:
        canvas.line((x - reach, y), (x + reach, y), ink, 1.8)
        canvas.line((x, y - reach), (x, y + reach), ink, 1.8)
    else:
        for shift in (-0.65, 0.65) if sign == Sign.CROSSED else (0,):
            canvas.box(centred(x + shift * reach, y, 0.8 * reach, 0.8 * reach), ink, None, reach)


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
