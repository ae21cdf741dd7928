"""From a selection to the figure that a view shows of it."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from neatgui.figures.bitstring import BitstringFigure
from neatgui.figures.catalogue import VIEWS
from neatgui.figures.figure import Figure
from neatgui.figures.fitness import FitnessFigure
from neatgui.figures.graph import GraphFigure
from neatgui.figures.layout import Layouts
from neatgui.figures.matrix import MatrixFigure
from neatgui.figures.node_list import NodeListFigure
from neatgui.figures.paths import PathsFigure
from neatgui.figures.population import PopulationFigure
from neatgui.figures.selection import Selection
from neatgui.figures.species import SpeciesFigure
from neatgui.figures.truth_table import TruthTableFigure


@dataclass(frozen=True)
class Options:
    triangle: bool = False
    species_best: bool = False
    network_size: bool = False
    layouts: Layouts = field(default_factory=Layouts)


def figure_of(view: str, selection: Selection, options: Options) -> Figure:
    named, moment = selection.named, selection.moment
    figure: Figure
    match view:
        case "genome":
            figure = GraphFigure(selection, options.layouts.of(named))
        case "bitstring":
            figure = BitstringFigure(selection)
        case "matrix":
            figure = MatrixFigure(named, options.triangle)
        case "nodes":
            figure = NodeListFigure(named)
        case "paths":
            figure = PathsFigure(named)
        case "species" if moment:
            figure = SpeciesFigure(moment)
        case "fitness" if moment:
            figure = FitnessFigure(moment, options.species_best, options.network_size)
        case "population" if moment:
            figure = PopulationFigure(moment)
        case "task" if moment:
            figure = TruthTableFigure(moment)
        case _:
            raise ValueError(view)
    figure.title = figure.title or VIEWS[view][0]
    figure.caption = figure.caption or selection.caption
    return figure


def depends_on(view: str, selection: Selection) -> Hashable:
    """While this stays equal, the view's figure stays the same."""
    if (moment := selection.moment) is None:
        return selection.named
    if view in ("species", "fitness"):
        return moment.generation, len(moment.chronicle.statistics)
    if view == "population":
        return moment.generation, moment.genome.id
    if view == "genome":
        return selection.named, selection.new, moment.picked, moment.genome.species["id"]
    return selection.named
