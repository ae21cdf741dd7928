"""Several genomes on one page: the species' champions, or the stages of the champion's growth."""

import math
from dataclasses import replace

from PySide6.QtCore import QRectF, QSizeF

from neatgui.figures.canvas import Canvas
from neatgui.figures.figure import Figure, Key
from neatgui.figures.graph import GraphFigure
from neatgui.figures.layout import Layouts
from neatgui.figures.panel import Panel
from neatgui.figures.selection import Selection
from neatgui.figures.sheets.subject import Subject
from neatgui.figures.theme import Style
from neatgui.model.wording import score

_GAP = 1.6  # ems
_MOST_CHAMPIONS, _MOST_STAGES = 60, 12


class _Thumbnail(GraphFigure):
    def keys(self, style: Style) -> list[Key]:
        return []  # the page has one legend for all

    def page_details(self) -> list[str]:
        return list(self.details)


class GalleryFigure(Figure):
    fills_page = True

    def __init__(self, selections: list[Selection], by_species: bool) -> None:
        layouts = Layouts()
        self._graphs = []
        for selection in selections:
            genome = selection.genome
            assert genome
            graph = _Thumbnail(selection, layouts.of(selection.named))
            graph.details = [f"genome {genome.id}", f"fitness {score(genome.fitness)}"]
            graph.title = f"Generation {genome.generation.index:,}"
            if by_species:
                graph.title = f"Species {genome.species['id']}"
            else:
                graph.tint = None
            self._graphs.append(graph)
        shapes = [graph.page_shape for graph in self._graphs]
        layers = max(graph.layout.layers for graph in self._graphs)
        self._cell = QSizeF(min(60, max(21, 5.5 * layers)), 0.68 * max(h for _, h in shapes) + 2)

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


def champions_figure(subject: Subject) -> Figure:
    genomes, generation = subject.series("species"), subject.generation
    fittest = sorted(genomes, key=lambda genome: -genome.fitness)[:_MOST_CHAMPIONS]
    selections = (subject.of(genome).selection for genome in genomes if genome in fittest)
    figure = GalleryFigure([replace(each, new=frozenset()) for each in selections], True)
    figure.title = "The champion of each species"
    figure.caption = f"Generation {generation.index:,} · {len(generation.species):,} species"
    if len(fittest) < len(genomes):
        figure.note = f"These are the {len(fittest)} fittest."
    elif len(genomes) < len(generation.species):
        figure.note = "This generation was thinned to save memory, and lacks the others."
    return figure


def growth_figure(subject: Subject) -> Figure:
    stages, structures = subject.stages(_MOST_STAGES), len(subject.series("change"))
    figure = GalleryFigure(stages, False)
    figure.title = "The champion's growth"
    figure.caption = f"Generations 0 to {subject.generation.index:,}"
    if len(stages) < structures:
        figure.caption += f" · {len(stages)} of {structures:,} stages"
    return figure
