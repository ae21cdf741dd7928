"""The stages of the champion's growth, side by side."""

import math

from PySide6.QtCore import QRectF, QSizeF

from neatgui.figures.canvas import Canvas
from neatgui.figures.figure import Figure, Key
from neatgui.figures.graph import GraphFigure
from neatgui.figures.layout import Layout, Layouts
from neatgui.figures.panel import Panel
from neatgui.figures.selection import Selection
from neatgui.figures.sheets.subject import Subject
from neatgui.figures.theme import Style
from neatgui.model.wording import score

_GAP = 1.6  # ems
_MOST_STAGES = 12


class _Stage(GraphFigure):
    def __init__(self, selection: Selection, layout: Layout) -> None:
        super().__init__(selection, layout)
        genome = selection.genome
        assert genome
        self.title = f"Generation {genome.generation.index:,}"
        self.details = [f"genome {genome.id}", f"fitness {score(genome.fitness)}"]

    def keys(self, style: Style) -> list[Key]:
        return []  # the page has one legend for all

    def page_details(self) -> list[str]:
        return list(self.details)


class GrowthFigure(Figure):
    fills_page = True

    def __init__(self, subject: Subject) -> None:
        stages, layouts = subject.stages(_MOST_STAGES), Layouts()
        self._graphs = [_Stage(stage, layouts.of(stage.named)) for stage in stages]
        self.title = "The champion's growth"
        self.caption = f"Generations 0 to {subject.generation.index:,}"
        if len(stages) < (structures := len(subject.series("change"))):
            self.caption += f" · {len(stages)} of {structures:,} stages"
        shapes = [graph.page_shape for graph in self._graphs]
        layers = max(graph.layout.layers for graph in self._graphs)
        self._cell = QSizeF(min(60, max(21, 5.5 * layers)), 0.6 * max(h for _, h in shapes) + 2)

    def keys(self, style: Style) -> list[Key]:
        keys = (key for graph in self._graphs for key in GraphFigure.keys(graph, style))
        return list({key.label: key for key in keys}.values())

    def _grid(self, style: Style, width: float) -> tuple[int, int]:
        count, pitch = len(self._graphs), (self._cell.width() + _GAP) * style.em
        fitting = int((width + _GAP * style.em + 0.01) / pitch)
        rows = math.ceil(
            count / max(1, min(fitting, count if count < 4 else 1 + math.isqrt(count)))
        )
        return math.ceil(count / rows), rows

    def extent(self, style: Style, width: float) -> QSizeF:
        columns, rows = self._grid(style, width)
        across, down = self._cell.width() + _GAP, self._cell.height() + _GAP
        return QSizeF(columns * across - _GAP, rows * down - _GAP) * style.em

    def paint(self, canvas: Canvas) -> None:
        rect, gap = canvas.rect, _GAP * canvas.em
        columns, rows = self._grid(canvas.style, rect.width())
        across = (rect.width() + gap) / columns
        down = min((rect.height() + gap) / rows, 1.4 * self._cell.height() * canvas.em)
        for place, graph in enumerate(self._graphs):
            row, column = divmod(place, columns)
            cell = QRectF(column * across, row * down, across - gap, down - gap)
            panel = Panel(graph, canvas.style, cell.width(), part=True)
            panel.paint(canvas, cell.translated(rect.topLeft()))
