"""Chromosome length against neuron count, and the measured cost of searching a larger matrix."""

import math
from collections.abc import Sequence

import numpy as np
from PySide6.QtGui import QColor

from neatgui.figures.canvas import Canvas, centred
from neatgui.figures.chart import Axis, Plot, axis_around, titled
from neatgui.figures.figure import Figure, Key, line_key
from neatgui.figures.theme import TINT_COLOURS, Style, translucent
from neatgui.workbench.findings import SearchCost
from neatgui.workbench.lengths import FAMILY, SIZES, VALUE_BITS, lengths

_TINTS = (0, 3, 7, 2, 5)
_LONGEST = 10**5  # bits; the paths leave the chart


class ScalabilityFigure(Figure):
    page_shape = (66, 34)
    needs_legend = True

    def __init__(self, costs: Sequence[SearchCost], planned: int, widest: int) -> None:
        self._costs, self._widest = costs, widest
        self.caption = (
            "Search costs are those of the matrix method on XOR, measured on this computer"
        )
        self.details = [f"{len(costs)} of {planned} runs measured"]
        self.note = (
            f"Lengths are for networks with {FAMILY}, up to {_LONGEST:,} bits; a weight takes "
            f"{VALUE_BITS}. Spare neurons can save evaluations, but make each one dearer."
        )

    def keys(self, style: Style) -> list[Key]:
        ink = style.theme.ink
        return [
            *(line_key(name, colour) for name, colour in _colours().items()),
            Key("a solved run", lambda c, x, y: _dot(c, x, y, ink)),
            Key(
                "an unsolved run", lambda c, x, y: c.cross(x, y, 0.25 * c.em, c.theme.negative_ink)
            ),
            line_key("median of all", ink),
        ]

    def paint(self, canvas: Canvas) -> None:
        rect, em = canvas.rect, canvas.em
        half = rect.adjusted(0, 0, -rect.width() / 2 - em, 0)
        self._paint_lengths(titled(canvas, half, "Chromosome length"))
        upper = half.translated(half.width() + 2 * em, 0).adjusted(0, 0, 0, -rect.height() / 2)
        self._paint_costs(
            titled(canvas, upper, "Cost of solving XOR as the matrix grows"), "Seconds"
        )
        self._paint_costs(titled(canvas, upper.translated(0, upper.height()), ""), "Evaluations")

    def _paint_lengths(self, canvas: Canvas) -> None:
        axis = Axis("Bits (log)", 0.8, math.log10(_LONGEST), log=True)
        plot, sizes = Plot(canvas, Axis("Neurons", 0, SIZES[-1] + 1), axis), np.array(SIZES)
        for name, colour in _colours().items():
            bits = np.array([lengths(size)[name] for size in SIZES], float)
            shown = bits <= _LONGEST
            plot.curve(plot.x(sizes[shown]), plot.y(bits[shown], axis), colour, 2.4)

    def _paint_costs(self, canvas: Canvas, measure: str) -> None:
        nodes = np.array([cost.nodes for cost in self._costs])
        values = np.array([getattr(cost, measure.lower()) for cost in self._costs], float)
        axis = axis_around(measure, values, widest_ratio=20)
        spread = np.array([(cost.seed % 7 - 3) / 5 for cost in self._costs])  # so that equals show
        plot = Plot(canvas, Axis("Neurons in the matrix", 0, self._widest + 1), axis)
        for cost, x, y in zip(
            self._costs, plot.x(nodes + spread), plot.y(values, axis), strict=True
        ):
            if cost.solved:
                _dot(canvas, x, y, canvas.theme.ink)
            else:
                canvas.cross(x, y, 0.25 * canvas.em, canvas.theme.negative_ink)
        if len(sizes := np.unique(nodes)) > 1:
            medians = np.array([np.median(values[nodes == size]) for size in sizes])
            plot.curve(plot.x(sizes), plot.y(medians, axis), canvas.theme.ink, 2)


def _colours() -> dict[str, QColor]:
    return dict(zip(lengths(SIZES[0]), (TINT_COLOURS[n] for n in _TINTS), strict=True))


def _dot(canvas: Canvas, x: float, y: float, colour: QColor) -> None:
    side = 0.5 * canvas.em
    canvas.box(centred(x, y, side, side), translucent(colour, 0.35), None, side)
