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
from neatgui.figures.scenes.cart import CartFigure
from neatgui.figures.scenes.flock import FlockFigure
from neatgui.figures.scenes.plane import PlaneFigure
from neatgui.figures.scenes.row_list import RowListFigure
from neatgui.figures.scenes.truth_table import TruthTableFigure
from neatgui.figures.selection import Moment, Selection, caption_of
from neatgui.figures.species import SpeciesFigure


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
            figure = _scene(selection, moment)
        case _:
            raise ValueError(view)
    figure.title = figure.title or VIEWS[view][0]
    figure.caption = figure.caption or selection.caption
    return figure


def _scene(selection: Selection, moment: Moment) -> Figure:
    if take := selection.take:
        figure = FlockFigure(take) if take.flock else CartFigure(moment.spec.title, take)
        figure.caption = caption_of(take.genome)
        return figure
    if moment.spec.is_replayed:
        return Figure()  # its take is on the way
    if moment.spec.scene == "plane":
        return PlaneFigure(moment, selection.named)
    return (TruthTableFigure if len(moment.task.inputs) == 2 else RowListFigure)(moment)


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
    if view == "bitstring":
        return selection.named, selection.rounded is None
    if view == "task" and selection.take:
        return selection.take
    return selection.named
