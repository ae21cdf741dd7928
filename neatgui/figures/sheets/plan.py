"""From an order to its pages or texts. Each is made only when it is asked for."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from neatgui.figures.activity import NO_CUE
from neatgui.figures.catalogue import MEASURED_VIEWS
from neatgui.figures.explanations import pairing_of
from neatgui.figures.figure import Figure
from neatgui.figures.marks import NO_MARK
from neatgui.figures.page import Page
from neatgui.figures.sheets.animation import frames_of
from neatgui.figures.sheets.distance_homework import DistanceHomework
from neatgui.figures.sheets.encodings import SheetFigure, parts_of
from neatgui.figures.sheets.growth import GrowthFigure
from neatgui.figures.sheets.homework import encodings_homework
from neatgui.figures.sheets.order import BLANKS, OF_A_PAIR, SCORED, Order
from neatgui.figures.sheets.subject import Subject
from neatgui.figures.views import figure_of
from neatgui.files.graph_formats import dot_text, graphml_text
from neatgui.files.network_json import network_text
from neatgui.files.python_source import python_text
from neatgui.files.spreadsheet import genes_csv, species_csv, statistics_csv
from neatgui.model.errors import InputError
from neatgui.model.generation import Genome
from neatgui.model.protocols import Halt


class Leaf(NamedTuple):
    """A page, a frame or a text."""

    make: Callable[[], Page | str]
    tag: str = ""  # what its file adds to the name; leaves with one tag share a file
    milliseconds: int = 0


def plan(subject: Subject, order: Order, halt: Halt) -> list[Leaf]:
    if order.view == "task" and not subject.has_scene(order.each):
        raise InputError("That scene needs the task's own code, which exporting does not run.")
    subject = subject.detached()  # so that an earlier plan does not move this one's nodes
    if order.view in (*MEASURED_VIEWS, *OF_A_PAIR) and subject.load_ruler:
        subject = subject.asking(ruler=subject.load_ruler(halt))
    if order.suffix == ".gif":
        frames, look = frames_of(subject, order, halt)
        return [Leaf(partial(frame.page, look), "", frame.milliseconds) for frame in frames]
    genomes: dict[str, Genome | None] = {"": None}
    if order.each:
        genomes = {**_tagged(subject.series(order.each, order.every), order.each)}
    return [
        Leaf(
            partial(_make, subject, order, genome, answers),
            tag * (order.suffix != ".pdf") + "-answers" * answers,
        )
        for answers in ((False, True) if order.view in BLANKS else (False,))
        for tag, genome in genomes.items()
    ]


def _tagged(genomes: list[Genome], each: str) -> dict[str, Genome]:
    """Numbered to one length, so that the files sort in order."""
    word = "species" if each == "species" else "generation"
    numbers = [g.species["id"] if each == "species" else g.generation.index for g in genomes]
    digits = len(str(max(numbers)))
    return {f"-{word}-{n:0{digits}}": genome for n, genome in zip(numbers, genomes, strict=True)}


def _make(subject: Subject, order: Order, genome: Genome | None, answers: bool) -> Page | str:
    subject = subject if genome is None else subject.of(genome)
    if not order.is_drawn:
        return _text(subject, order)
    if order.view in BLANKS:
        return Page(_homework(subject, order, answers), look=replace(order.look, numbers=True))
    # Elsewhere the scene's signals have no place, and they would hide a sheet's biases.
    cue = subject.cue if order.view in ("genome", "task") else NO_CUE
    mark = NO_MARK if order.view == "growth" else subject.mark
    return Page(_figure(subject, order.view), mark, cue, order.look)


def _homework(subject: Subject, order: Order, answers: bool) -> Figure:
    if order.view == "homework":
        return encodings_homework(subject.selection, subject.options, order.blank_parts, answers)
    inquiry = subject.options.inquiry
    pairing = pairing_of(subject.selection, inquiry)
    assert pairing
    assert inquiry.ruler
    return DistanceHomework(pairing, inquiry.ruler, order.blank_parts, answers)


def _figure(subject: Subject, view: str) -> Figure:
    if view in subject.figures:
        return subject.figures[view]
    if view == "growth":
        return GrowthFigure(subject)
    is_scored = view in SCORED or subject.selection.fitness is None
    selection = subject.completed() if is_scored else subject.selection
    if view == "sheet":
        return SheetFigure(selection.title, selection.caption, parts_of(selection, subject.options))
    return figure_of(view, selection, subject.options)


def _text(subject: Subject, order: Order) -> str:
    selection = subject.selection
    if order.view != "genome":
        assert selection.moment
        table = species_csv if order.view == "species" else statistics_csv
        return table(selection.moment.chronicle)
    match order.suffix:
        case ".dot":
            return dot_text(selection.named, selection.caption)
        case ".graphml":
            return graphml_text(selection.named, selection.caption)
        case ".json":
            return network_text(selection.named, subject.metadata)
        case ".py":
            return python_text(selection.named, selection.caption, subject.metadata)
    return "\ufeff" + genes_csv(selection.named)  # by this mark, spreadsheets know UTF-8
