"""The frames of a GIF: a view of the champion over the generations, or a scene's replay."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from neatgui.figures.activity import Cue
from neatgui.figures.graph import GraphFigure
from neatgui.figures.layout import Layout, Layouts
from neatgui.figures.page import Page
from neatgui.figures.selection import Selection
from neatgui.figures.sheets.look import Look
from neatgui.figures.sheets.order import Order
from neatgui.figures.sheets.subject import Subject, spread
from neatgui.figures.views import figure_of
from neatgui.model.generation import Genome
from neatgui.model.protocols import Halt

_PIXELS = 960
_MOST_STAGES, _MOST_GENERATIONS = 40, 100
_GLIDE = (0.75, 0.45, 0.15)  # how much of the way is left, in the frames before a stage
_FRAME_MS, _STAGE_MS, _GENERATION_MS, _LAST_MS = 40, 800, 200, 2_500


class Frame(NamedTuple):
    page: Callable[[Look], Page]
    milliseconds: int


def frames_of(subject: Subject, order: Order, halt: Halt) -> tuple[list[Frame], Look]:
    """With the look that gives them all one size."""
    if order.view in ("genome", "growth"):
        frames = _growth(subject, halt)
    elif order.view == "task" and subject.selection.actor:
        frames = _replay(subject, order.seconds)
    else:
        genomes = spread(subject.series("generation"), _MOST_GENERATIONS)
        pages = (partial(_view, subject, order.view, genome) for genome in genomes)
        frames = [Frame(page, _GENERATION_MS) for page in pages]
    frames[-1] = frames[-1]._replace(milliseconds=_LAST_MS)
    look, last = order.look, frames[-1].page(order.look)
    paper = last.paper._replace(width=last.points.width(), height=last.points.height())
    return frames, replace(look, paper=paper, pixels=look.pixels or _PIXELS * (not look.dpi))


def _growth(subject: Subject, halt: Halt) -> list[Frame]:
    def page(
        stage: Selection, layout: Layout, glide: tuple[Layout, float] | None, look: Look
    ) -> Page:
        figure, genome = GraphFigure(stage, layout), stage.genome
        assert genome
        figure.glide, figure.title = glide, f"Generation {genome.generation.index:,}"
        figure.caption = stage.caption
        return Page(figure, look=look)

    layouts, before = Layouts(), None
    frames: list[Frame] = []
    for stage in subject.stages(_MOST_STAGES):
        halt.check()
        layout = layouts.of(stage.named)
        if before:
            glides = (partial(page, stage, layout, (before, share)) for share in _GLIDE)
            frames += [Frame(glide, _FRAME_MS) for glide in glides]
        frames.append(Frame(partial(page, stage, layout, None), _STAGE_MS))
        before = layout
    return frames


def _replay(subject: Subject, seconds: int) -> list[Frame]:
    """In real time."""
    selection = subject.completed()
    assert selection.take
    figure, rate = figure_of("task", selection, subject.options), selection.take.rate
    steps = min(selection.take.steps, seconds * rate)
    instants = [ms * rate / 1000 for ms in range(0, 1000 * steps // rate, _FRAME_MS)] + [steps]

    def page(instant: float, look: Look) -> Page:
        return Page(figure, cue=Cue(int(instant), fraction=instant % 1), look=look)

    return [Frame(partial(page, instant), _FRAME_MS) for instant in instants]


def _view(subject: Subject, view: str, genome: Genome, look: Look) -> Page:
    return Page(figure_of(view, subject.of(genome).selection, subject.options), look=look)
