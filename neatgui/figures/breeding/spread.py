"""One gene's history: when it arose, and the share of the population that has it."""

import numpy as np
from PySide6.QtCore import QPointF

from neatgui.encoding.named import NamedNetwork
from neatgui.explain.ancestry import Spread
from neatgui.figures.canvas import Canvas
from neatgui.figures.chart import Axis, Chart, Plot
from neatgui.figures.selection import Moment
from neatgui.figures.theme import TINT_COLOURS

_AXIS = Axis("% with it", 0, 100, whole=True)


class SpreadFigure(Chart):
    def __init__(
        self, moment: Moment, named: NamedNetwork, gene: tuple[int, ...], spread: Spread
    ) -> None:
        super().__init__(moment)
        self.spread, names = spread, [named.names[node] for node in gene]
        self.title = f"Node {names[0]}" if len(gene) == 1 else f"Link {names[0]} to {names[1]}"
        if link := named.links.get((gene[0], gene[-1])) if len(gene) == 2 else None:
            self.details = [f"innovation {link.innovation}"] * moment.generation.speciated
        self.caption += " · the colours are the species"
        if (first := spread.first) is None:
            self.note = "No genome has had it."
        elif first.generation.index == 0:
            self.note = "It was there from generation 0."
        else:
            self.note = (
                f"It first arose {'in' if spread.is_certain else 'by'} generation "
                f"{first.generation.index:,}, in genome {first.id}, species {first.species['id']}."
            )
        if moment.history.thinned_before > 1:
            self.note += " Thinned generations are blank."

    def paint(self, canvas: Canvas) -> None:
        plot, spread = Plot(canvas, self.along, _AXIS, head=0.8), self.spread
        x, tops = plot.x(spread.generations), 100 * np.cumsum(spread.shares, axis=1)
        low, high = plot.y(tops - 100 * spread.shares, _AXIS), plot.y(tops, _AXIS)
        for part in spread.stretches:
            for tint in np.flatnonzero(spread.shares[part].any(axis=0)):
                plot.band(x[part], low[part, tint], high[part, tint], TINT_COLOURS[tint], None)
            plot.curve(x[part], high[part, -1], canvas.theme.ink, 1.4)
        if spread.first:
            at, size = float(plot.x(spread.first.generation.index)), 0.4 * canvas.em
            canvas.triangle(at, plot.area.bottom() - size, size, canvas.theme.ink)

        def tip(index: int, _: QPointF) -> str:
            near = np.abs(spread.generations - index).argmin()
            return f"{tops[near, -1]:.0f}% in generation {spread.generations[near]:,}"

        self.finish(canvas, plot, tip)
