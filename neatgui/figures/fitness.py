"""Fitness over the generations."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter

from neatgui.figures.canvas import Canvas
from neatgui.figures.chart import LARGEST, Axis, Chart, Plot, axis_around
from neatgui.figures.figure import Key, box_key, line_key
from neatgui.figures.selection import Moment
from neatgui.figures.theme import TINT_COLOURS, Style, Theme, translucent
from neatgui.model.history import Chronicle, Event
from neatgui.model.network import Array, ragged_rows
from neatgui.model.wording import number, score

_MOST_SPECIES_POINTS = 2_000
_OTHER_TINTS = [TINT_COLOURS[tint] for tint in (7, 2, 5, 6, 3)]


class FitnessFigure(Chart):
    def __init__(self, moment: Moment, species_best: bool, network_size: bool) -> None:
        super().__init__(moment)
        self._species_best, self._network_size = species_best, network_size
        self._others, self._fork = moment.others[-len(_OTHER_TINTS) :], moment.history.start - 1
        longest = max((len(other.statistics) for _, other in self._others), default=0)
        self.along = self.along._replace(high=max(self.along.high, longest - 0.5))
        summary = moment.generation.summary
        self.details = [f"best {score(summary.best)}", f"mean {score(summary.mean)}"]

    def keys(self, style: Style) -> list[Key]:
        theme = style.theme
        keys = [
            line_key("best", theme.ink),
            line_key("mean", theme.positive),
            box_key("±1 SD", _band_colour(theme)),
        ]
        keys += [
            line_key(style.elide(f"{name}: best", 18 * style.em, small=True), colour)
            for (name, _), colour in zip(self._others, _OTHER_TINTS, strict=False)
        ]
        if self._species_best:
            keys.append(line_key("species' best", TINT_COLOURS[1], 1.2))
        if self._network_size:
            keys += [
                line_key("links", theme.accent, 1.2, True),
                line_key("hidden nodes", theme.muted, 1.2, True),
            ]
        return keys

    def paint(self, canvas: Canvas) -> None:
        theme, statistics = canvas.theme, self.chronicle.statistics
        starts = self.sample(canvas.rect.width() / (1 if canvas.style.on_page else 3))
        widths = np.diff(starts, append=self.last + 1)

        def averaged(name: str) -> Array:
            values: Array = np.clip(statistics[name], -LARGEST, LARGEST)
            return np.add.reduceat(values, starts) / widths

        best, mean, stdev = (
            np.fmax.reduceat(statistics["best"], starts),
            averaged("mean"),
            averaged("stdev"),
        )
        low, high = np.fmax(mean - stdev, averaged("worst")), np.fmin(mean + stdev, best)
        others = [_best_of(other, len(starts)) for _, other in self._others]
        axis = axis_around("Fitness", np.concatenate((low, best, *(y for _, y in others))))
        sizes = [averaged(name) for name in ("mean_links", "mean_hidden") if self._network_size]
        right = Axis("Size (dashed)", 0, 1.1 * max(1, np.max(sizes))) if sizes else None
        plot = Plot(canvas, self.along, axis, right, head=0.8)
        x, known = plot.x(starts), np.isfinite(mean)

        smooth = canvas.style.on_page or len(starts) < 80
        canvas.painter.setRenderHint(QPainter.RenderHint.Antialiasing, smooth)
        below, above = plot.y(low[known], axis), plot.y(high[known], axis)
        plot.band(x[known], below, above, _band_colour(theme), None)
        canvas.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self._species_best:
            self._paint_species(plot, axis)
        if right:
            sparse = 1 + len(x) // 80  # dashes need room, and are slow on a jagged line
            for size, colour in zip(sizes, (theme.accent, theme.muted), strict=True):
                plot.curve(x[::sparse], plot.y(size[::sparse], right), colour, 1.3, dashed=True)
        for (generations, values), colour in zip(others, _OTHER_TINTS, strict=False):
            plot.curve(plot.x(generations), plot.y(values, axis), colour, 2.2)
        if self._fork >= 0:
            at = float(plot.x(self._fork))
            canvas.line((at, plot.area.top()), (at, plot.area.bottom()), theme.muted, dashed=True)
        plot.curve(x, plot.y(mean, axis), theme.positive, 1.8)
        plot.curve(x, plot.y(best, axis), theme.ink, 2.2)
        for index in np.flatnonzero(statistics["events"] & Event.SOLVED).tolist():
            y = plot.y(statistics["champion_fitness"][index], axis)
            canvas.star(float(plot.x(index)), float(y), 0.6 * canvas.em, theme.good, theme.panel)
        self.finish(canvas, plot, self._tip)

    def _paint_species(self, plot: Plot, axis: Axis) -> None:
        species = self.chronicle.species
        most = _MOST_SPECIES_POINTS * (self.last + 1) / len(species)
        generations = self.sample(min(most, plot.area.width() / 4))
        rows, offsets = ragged_rows(self.chronicle.species_start, generations)
        x, sampled = np.repeat(plot.x(generations), np.diff(offsets)), species[rows]
        order = np.argsort(sampled["id"], kind="stable")[:_MOST_SPECIES_POINTS]
        for tint in np.unique(sampled["tint"][order]):
            mine = order[sampled["tint"][order] == tint]
            gaps = np.flatnonzero(np.diff(sampled["id"][mine])) + 1  # between species of one colour
            y = np.insert(plot.y(sampled["best"][mine], axis), gaps, np.nan)
            plot.curve(np.insert(x[mine], gaps, np.nan), y, TINT_COLOURS[tint], 1.2)

    def _tip(self, index: int, _: QPointF) -> str:
        row = self.chronicle.statistics[index]
        return (
            f"best {score(row['best'])} · mean {score(row['mean'])} · SD {score(row['stdev'])}\n"
            f"on average {number(row['mean_links'], 1)} links, "
            f"{number(row['mean_hidden'], 1)} hidden nodes"
        )


def _best_of(chronicle: Chronicle, points: int) -> tuple[Array, Array]:
    best = chronicle.statistics["best"]
    starts = np.unique(np.linspace(0, len(best) - 1, max(points, 200)).round().astype(int))
    return starts, np.fmax.reduceat(best, starts)


def _band_colour(theme: Theme) -> QColor:
    return translucent(theme.positive, 0.18)
