"""From a selection to the figure that a view shows of it."""

from dataclasses import dataclass, field
from typing import cast

from neatgui.encoding.matrix import Matrix
from neatgui.encoding.node_list import NodeList
from neatgui.encoding.paths import Paths
from neatgui.figures.bitstring import BitstringFigure
from neatgui.figures.catalogue import EXPLAINING_VIEWS, VIEWS
from neatgui.figures.explanations import Inquiry, explanation_of
from neatgui.figures.figure import Figure
from neatgui.figures.fitness import FitnessFigure
from neatgui.figures.graph import GraphFigure
from neatgui.figures.layout import Layouts
from neatgui.figures.matrix import MatrixFigure
from neatgui.figures.message import MessageFigure
from neatgui.figures.node_list import NodeListFigure
from neatgui.figures.paths import PathsFigure
from neatgui.figures.population import PopulationFigure
from neatgui.figures.scenes.cart import CartFigure
from neatgui.figures.scenes.confusion import ConfusionFigure
from neatgui.figures.scenes.flock import FlockFigure
from neatgui.figures.scenes.outputs import OutputsFigure
from neatgui.figures.scenes.plane import PlaneFigure
from neatgui.figures.scenes.row_list import RowListFigure
from neatgui.figures.scenes.scatter import ScatterFigure
from neatgui.figures.scenes.screen import ScreenFigure
from neatgui.figures.scenes.truth_table import TruthTableFigure
from neatgui.figures.selection import Selection
from neatgui.figures.species import SpeciesFigure
from neatgui.figures.training import TrainingFigure
from neatgui.model.own import PredictingTask
from neatgui.model.protocols import Halt


@dataclass(frozen=True)
class Options:
    triangle: bool = False
    species_best: bool = False
    network_size: bool = False
    layouts: Layouts = field(default_factory=Layouts)
    inquiry: Inquiry = field(default_factory=Inquiry)


def figure_of(view: str, selection: Selection, options: Options) -> Figure:
    moment = selection.moment
    figure: Figure
    match view:
        case "genome":
            figure = GraphFigure(selection, options.layouts.of(selection.named))
        case "bitstring":
            figure = BitstringFigure(selection)
        case "matrix":
            figure = MatrixFigure(selection, options.triangle)
        case "nodes":
            figure = NodeListFigure(selection)
        case "paths":
            figure = PathsFigure(selection)
        case "task":
            figure = _scene(selection)
        case "species" if moment:
            figure = SpeciesFigure(moment)
        case "fitness" if moment:
            figure = FitnessFigure(moment, options.species_best, options.network_size)
        case "population" if moment:
            figure = PopulationFigure(moment)
        case "training" if selection.genome:
            figure = TrainingFigure(selection.genome)
        case _ if view in EXPLAINING_VIEWS:
            figure = explanation_of(view, selection, options.inquiry)
        case _:
            figure = Figure()
    figure.title = figure.title or VIEWS[view][0]
    figure.caption = figure.caption or selection.caption
    return figure


def text_of(selection: Selection, encoding: str, triangle: bool) -> str:
    named, chromosome = selection.named, selection.chromosome_in(encoding)
    if encoding == "bitstring":
        return selection.bitstring.text()
    if encoding == "matrix":
        matrix = Matrix(named, chromosome)
        return matrix.text(bool(matrix.triangle) or (triangle and not matrix.backward))
    return (NodeList if encoding == "nodes" else Paths)(named, chromosome).text()


def _scene(selection: Selection) -> Figure:
    if take := selection.take:
        if take.actor.spec.scene == "gym":
            return ScreenFigure(take)
        return FlockFigure(take) if take.flock else CartFigure(take)
    if selection.spec and selection.spec.scene == "recording":
        return MessageFigure("A recording has no scene: its task stayed in its script.")
    if selection.task is None or selection.actor:
        return Figure()  # the task or the take is on its way
    if selection.spec is None or selection.spec.kernel == "live":
        return OutputsFigure(selection)
    if selection.spec.scene == "data":
        return table_scene(selection, Halt())
    if selection.spec.scene == "plane":
        return PlaneFigure(selection, selection.spec.title)
    return (TruthTableFigure if len(selection.task.inputs) == 2 else RowListFigure)(selection)


def table_scene(selection: Selection, halt: Halt) -> Figure:
    has_classes = cast(PredictingTask, selection.task).table.target.categories
    return (ConfusionFigure if has_classes else ScatterFigure)(selection, halt)


def depends_on(view: str, selection: Selection) -> object:
    """While this stays equal, the view's figure stays the same."""
    moment = selection.moment
    if view in ("species", "fitness"):
        return moment and (moment.generation, len(moment.chronicle.statistics), len(moment.others))
    if view == "table":
        return moment and (moment.generation, moment.generation is moment.history[-1])
    if view == "distances":
        return moment and moment.generation
    if view in ("birth", "ancestry"):
        return moment and (moment.genome, moment.picked)
    if view == "gene":
        return moment and (moment.generation, moment.genome, len(moment.chronicle.statistics))
    if view == "population" or view in EXPLAINING_VIEWS:
        return moment and (moment.generation, moment.genome, moment.beat)
    if view == "genome":
        return (
            selection.named,
            selection.new,
            moment and moment.picked,
            selection.tint,
            selection.fitness,
        )
    if view == "bitstring":
        return selection.named, selection.sketch, selection.scores is None
    if view == "task":
        return selection.take or (selection.named, selection.task)
    return selection.named, selection.sketch
