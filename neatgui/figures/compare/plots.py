"""A comparison's three plots against evaluations."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from neatgui.figures.canvas import Canvas
from neatgui.figures.chart import Axis, Plot, axis_around, position, titled
from neatgui.figures.marks import Spot
from neatgui.figures.theme import TINT_COLOURS, Theme, mix, translucent
from neatgui.model.comparison import Comparison, checkpoints
from neatgui.model.evidence import Tally
from neatgui.model.network import Array
from neatgui.model.wording import number, score

# The palest come last, since these are drawn as lines.
COLOURS = tuple(TINT_COLOURS[n] for n in (0, 1, 2, 3, 5, 4, 6, 7, 8, 9, 10, 11))
PLOTS = {"solved": "Share solved", "fitness": "Median best fitness", "size": "Median network size"}


class Field(NamedTuple):
    """What the plots and the table draw."""

    comparison: Comparison
    tallies: Sequence[Tally]
    focus: int | None  # the arm to bring forward

    @property
    def along(self) -> Axis:
        budget = self.comparison.budget
        fewest = min(100, budget / 10, *(t.costs.min(initial=math.inf) for t in self.tallies))
        return Axis(
            "Evaluations (log)", math.floor(math.log10(fewest)), math.log10(budget), log=True
        )

    @property
    def is_published(self) -> bool:
        return any(arm.published for arm in self.comparison.arms)

    @property
    def back_to_front(self) -> list[int]:
        shown = (index for index, tally in enumerate(self.tallies) if tally.trials)
        return sorted(shown, key=lambda index: (index == self.focus, -index))

    def colour(self, index: int, theme: Theme) -> QColor:
        return mix(theme.panel, COLOURS[index], 1 if self.focus in (None, index) else 0.35)


def paint_plot(canvas: Canvas, rect: QRectF, name: str, field: Field, has_title: bool) -> None:
    part = titled(canvas, rect, PLOTS[name] * has_title)
    plot, reading = (
        _paint_shares(part, field) if name == "solved" else _paint_medians(part, field, name)
    )

    def probe(point: QPointF) -> Spot | None:
        if not (plot.area.contains(point) and field.back_to_front):
            return None
        grid = checkpoints(field.comparison.budget)
        nearest = int(np.abs(plot.x(grid) - point.x()).argmin())
        lines = [f"{t.arm.label}: {reading(t, nearest)}" for t in field.tallies if t.trials]
        return Spot("\n".join([f"After {int(grid[nearest]):,} evaluations", *lines]))

    canvas.probes.append(probe)


Reading = Callable[[Tally, int], str]  # of an arm at a checkpoint


def _paint_shares(canvas: Canvas, field: Field) -> tuple[Plot, Reading]:
    axis, budget = Axis("% of runs", 0, 102), field.comparison.budget
    plot = Plot(canvas, field.along, axis)
    for index in field.back_to_front:
        tally = field.tallies[index]
        costs, counts = np.unique(tally.costs[np.isfinite(tally.costs)], return_counts=True)
        x = np.r_[plot.area.left(), np.repeat(plot.x(costs), 2), plot.x(budget)]
        shares = np.repeat(np.r_[0, counts.cumsum()], 2) * 100 / len(tally.trials)
        plot.curve(x, plot.y(shares, axis), field.colour(index, canvas.theme), 2.4)

    def reading(tally: Tally, checkpoint: int) -> str:
        count = (tally.costs <= checkpoints(budget)[checkpoint]).sum()
        return f"{count:,} of {len(tally.trials):,} solved"

    return plot, reading


def _paint_medians(canvas: Canvas, field: Field, name: str) -> tuple[Plot, Reading]:
    def quartiles(tally: Tally) -> Array:
        return tally.fitness_quartiles if name == "fitness" else tally.links_quartiles

    every = np.concatenate([quartiles(tally).ravel() for tally in field.tallies])
    if name == "fitness":
        axis = axis_around("Fitness", every, widest_ratio=100)
    else:
        axis = Axis("Links", 0, 1.08 * np.nanmax(np.append(every, 5)), whole=True)
    plot, grid = Plot(canvas, field.along, axis), checkpoints(field.comparison.budget)
    medians = []
    for index in field.back_to_front:
        rows, colour = quartiles(field.tallies[index]), field.colour(index, canvas.theme)
        known = np.isfinite(rows).all(axis=0) & (position(grid, field.along) >= 0)
        if known.sum() > 1:
            x, (low, middle, high) = plot.x(grid[known]), plot.y(rows[:, known], axis).round(1)
            plot.band(
                x, low, high, translucent(colour, 0.3 if index == field.focus else 0.15), None
            )
            # Many short strokes along a level stretch would look like beads.
            corners = np.r_[
                True, (middle[:-2] != middle[1:-1]) | (middle[1:-1] != middle[2:]), True
            ]
            medians.append((x[corners], middle[corners], colour))
    for x, middle, colour in medians:
        plot.curve(x, middle, colour, 2.4)

    def reading(tally: Tally, checkpoint: int) -> str:
        low, middle, high = (
            score(value) if name == "fitness" else number(value, 1)
            for value in quartiles(tally)[:, checkpoint]
        )
        return middle if middle == "–" else f"{middle} (middle half {low} to {high})"

    return plot, reading
