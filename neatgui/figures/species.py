"""Species sizes over the generations, as stacked bands."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QImage

from neatgui.figures.canvas import Canvas, pen
from neatgui.figures.chart import Axis, Chart, Plot
from neatgui.figures.figure import Key
from neatgui.figures.selection import Moment
from neatgui.figures.theme import TINT_COLOURS, Style, ink_on
from neatgui.model.generation import Generation
from neatgui.model.history import Event
from neatgui.model.network import Array, ragged_rows
from neatgui.model.wording import counted, number, score

_PIXELS = np.array([colour.rgba() for colour in TINT_COLOURS], np.uint32)
_MOST_SLICES = 100_000
_MOST_VECTOR_SLICES = {False: 1_200, True: 10 * _MOST_SLICES}  # in a pane, and on a page
_MOST_NUMBERED = 16
_TRIED, _ACROSS = np.linspace(0, 1, 25), np.linspace(0, 1, 7)  # places for a number; points in it
_LONELY_AFTER = 15  # generations
_OBSERVED = "These groups are only observed: they play no part in selection."
_STRIP = 1.7  # the height of the births and ends above the bands, in small ems


class _Slices(NamedTuple):
    """One species in one sampled generation, a row each."""

    generations: Array  # those sampled
    column: Array
    id: Array
    tint: Array
    low: Array
    high: Array


class SpeciesFigure(Chart):
    def __init__(self, moment: Moment) -> None:
        super().__init__(moment)
        self._start = self.chronicle.species_start
        self._axis = Axis("Genomes", 0, 1, whole=True)
        generation = moment.generation
        self.details = [
            f"{len(generation.species):,} alive",
            f"threshold {number(generation.summary.threshold)}",
        ][: 1 + generation.settings.speciation]
        self.note = _advice(generation) if generation.speciated else _OBSERVED

    def keys(self, style: Style) -> list[Key]:
        radius, ink = 0.33 * style.small, style.theme.muted
        return [
            Key("species appears", lambda c, x, y: c.triangle(x, y, 1.2 * radius, ink)),
            Key("species ends", lambda c, x, y: c.cross(x, y, radius, ink)),
        ][: 2 * (not style.presenting)]

    def paint(self, canvas: Canvas) -> None:
        slices = self._slices(canvas.rect.width() * (self.last + 1) / self.along.high)
        self._axis = self._axis._replace(high=int(slices.high.max()))  # a branch can change it
        plot = Plot(canvas, self.along, self._axis, head=_STRIP)
        if len(slices.id) <= _MOST_VECTOR_SLICES[canvas.style.on_page]:
            self._paint_bands(canvas, plot, slices)
        else:
            self._paint_image(canvas, plot, slices)
        self._paint_numbers(canvas, plot, slices)
        for event in (Event.BIRTH, Event.END):
            self._paint_events(canvas, plot, event)

        def tip(index: int, point: QPointF) -> str:
            species = self._species_at(index)
            above = (plot.y(np.cumsum(species["size"]), self._axis) > point.y()).sum()
            one = species[min(above, len(species) - 1)]
            return (
                f"Species {one['id']}: {counted(one['size'], 'genome')}, "
                f"best {score(one['best'])}\n"
                f"appeared in {one['created']:,}, last improved in {one['last_improved']:,}"
            )

        self.finish(canvas, plot, tip)

    def _species_at(self, index: int) -> Array:
        return self.chronicle.species[self._start[index] : self._start[index + 1]]

    def _slices(self, width: float) -> _Slices:
        species = self.chronicle.species
        generations = self.sample(min(width, _MOST_SLICES * (self.last + 1) / len(species)))
        rows, offsets = ragged_rows(self._start, generations)
        column = np.repeat(np.arange(len(generations)), np.diff(offsets))
        size = species["size"][rows]
        total = np.cumsum(size)
        high = total - (total - size)[offsets[:-1]][column]
        return _Slices(
            generations, column, species["id"][rows], species["tint"][rows], high - size, high
        )

    def _paint_bands(self, canvas: Canvas, plot: Plot, slices: _Slices) -> None:
        """A band grows from a point in the column before its first, and shrinks to one after."""
        x = plot.x(np.append(slices.generations, self.last + 0.5))
        count, order = len(slices.generations), np.argsort(slices.id, kind="stable")
        places = slices.column * (slices.id.max() + 1) + slices.id  # ascending

        def seam(column: int, species: int) -> int:
            below = places.searchsorted(column * (slices.id.max() + 1) + species) - 1
            return int(slices.high[below]) if below >= 0 and slices.column[below] == column else 0

        for rows in np.split(order, np.flatnonzero(np.diff(slices.id[order])) + 1):
            species, first, last = slices.id[rows[0]], *slices.column[rows[[0, -1]]]
            before = [seam(first - 1, species)] if first else []
            sides = [
                np.concatenate(
                    (
                        before,
                        side[rows],
                        [seam(last + 1, species) if last + 1 < count else side[rows[-1]]],
                    )
                )
                for side in (slices.low, slices.high)
            ]
            low, high = (plot.y(side, self._axis) for side in sides)
            colour = TINT_COLOURS[slices.tint[rows[0]]]
            plot.band(x[max(first - 1, 0) : last + 2], low, high, colour, canvas.theme.panel)

    def _paint_image(self, canvas: Canvas, plot: Plot, slices: _Slices) -> None:
        """Filling many jagged shapes is slow, so a long run is a column of pixels a sample."""
        height = max(1, int(plot.area.height() * canvas.painter.device().devicePixelRatioF()))
        low, high = (side * height // self._axis.high for side in (slices.low, slices.high))
        tops = np.flatnonzero(np.diff(slices.column, append=-1))
        colours = np.insert(_PIXELS[slices.tint], tops + 1, canvas.theme.panel.rgba())
        lengths = np.insert(high - low, tops + 1, height - high[tops])
        pixels = np.repeat(colours, lengths).reshape(-1, height)
        pixels = np.ascontiguousarray(pixels.T[::-1])
        image = QImage(pixels.data, pixels.shape[1], height, QImage.Format.Format_RGB32)
        right = QPointF(float(plot.x(self.last + 0.5)), plot.area.bottom())
        canvas.painter.drawImage(QRectF(plot.area.topLeft(), right), image.copy())

    def _paint_numbers(self, canvas: Canvas, plot: Plot, slices: _Slices) -> None:
        """Each where it fits inside its band, as near the middle as that allows."""
        small, x = canvas.style.small, plot.x(slices.generations)[slices.column]
        low, high = plot.y(slices.low, self._axis), plot.y(slices.high, self._axis)
        thick, counts = np.unique(slices.id[low - high >= small], return_counts=True)
        for species in thick[np.argsort(-counts)[:_MOST_NUMBERED]].tolist():
            rows, text = np.flatnonzero(slices.id == species), str(species)
            is_living = slices.column[rows[-1]] == len(slices.generations) - 1
            end = float(plot.x(self.last + 0.5) if is_living else x[rows[-1]])
            width = canvas.style.width(text, small=True, bold=True) + 0.2 * small
            if (slack := end - x[rows[0]] - width) < 0:
                continue
            across = x[rows[0]] + slack * _TRIED[:, None] + width * _ACROSS
            floor = np.interp(across, x[rows], low[rows]).min(axis=1)
            roof = np.interp(across, x[rows], high[rows]).max(axis=1)
            place = np.argmax(np.minimum(floor - roof, 1.6 * small) - 2 * np.abs(_TRIED - 0.5))
            if floor[place] - roof[place] >= 0.85 * small:
                ink, y = ink_on(TINT_COLOURS[slices.tint[rows[0]]]), (floor + roof)[place] / 2
                canvas.text(across[place].mean(), y, text, ink, "centre", small=True, bold=True)

    def _paint_events(self, canvas: Canvas, plot: Plot, event: Event) -> None:
        small, born = canvas.style.small, event == Event.BIRTH
        indices = np.flatnonzero(self.chronicle.statistics["events"] & event)
        y, radius = plot.area.top() - (0.5 if born else 1.25) * small, 0.26 * small
        if plot.area.width() / plot.span < 1 and len(indices) * small > 0.4 * plot.area.width():
            xs = (3 * np.unique((plot.x(indices) / 3).round())).tolist()
            canvas.painter.setPen(pen(canvas.theme.muted if born else canvas.theme.faint))
            canvas.painter.drawLines([QLineF(x, y, x, y + 0.35 * small) for x in xs])
            return
        for index, x in zip(indices.tolist(), plot.x(indices).tolist(), strict=True):
            if born:
                canvas.triangle(
                    x, y, 1.2 * radius, TINT_COLOURS[self._species_at(index)[-1]["tint"]]
                )
            else:
                canvas.cross(x, y, radius, self._ended_colour(index))

    def _ended_colour(self, index: int) -> QColor:
        living = set(self._species_at(index)["id"].tolist())
        before = self._species_at(index - 1)[["id", "tint"]].tolist()
        return next(TINT_COLOURS[int(tint)] for species, tint in before if species not in living)


def _advice(generation: Generation) -> str:
    count, genomes = len(generation.species), generation.settings.pop_size
    if not generation.settings.speciation:
        return "Speciation is off, so all genomes are one species."
    if generation.summary.last_species == 1 and generation.index >= _LONELY_AFTER and genomes > 1:
        return "Only ever one species: for more, lower the species threshold."
    if genomes > 3 and count > genomes / 2.5:
        return "Hardly two genomes a species: for fewer, raise the species threshold."
    return ""
