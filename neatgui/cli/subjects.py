"""What `neatgui export` works from: a run file, a network file, or a run that it repeats."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from neatgui.cli.evolve import INTERRUPTED, evolve
from neatgui.cli.resuming import branch_of
from neatgui.explain.ruler import Ruler
from neatgui.figures.sheets.order import OF_A_PAIR, OF_A_RUN, SCORED, Order
from neatgui.files.kinds import kind_of
from neatgui.files.run_file import read_run
from neatgui.model.branches import others_of
from neatgui.model.errors import InputError
from neatgui.model.generation import Generation, Genome
from neatgui.model.history import History
from neatgui.model.protocols import Halt, Task
from neatgui.model.setup import Setup
from neatgui.model.wording import listed

if TYPE_CHECKING:
    from neatgui.figures.sheets.subject import Subject


class Choice(NamedTuple):
    """Where in a run."""

    branch: int | None
    generation: int | None
    genome: int | None
    against: int | None  # the other genome of a distance


def subject_of(files: Sequence[Path], setup: Setup, order: Order, choice: Choice) -> "Subject":
    is_pair = order.view in OF_A_PAIR
    if choice.against is not None and not is_pair:
        raise InputError(f"--against is for the views {listed(OF_A_PAIR)}.")
    if not files:
        subject = _of_new_run(setup, choice)
    elif len(files) == 1 and kind_of(files[0]) == "run":
        subject = _of_saved_run(files[0], order, choice)
    elif len(files) == 1 + is_pair:
        subject = _of_networks(files, order, choice, setup)
    else:
        networks = "two network files" if is_pair else "one network file"
        raise InputError(f"--view {order.view} takes a run file or {networks}.")
    return replace(subject, load_ruler=_ruler)


def _ruler(_: Halt) -> Ruler:
    from neatgui.run.ruler import KernelRuler

    return KernelRuler()


def _of_networks(paths: Sequence[Path], order: Order, choice: Choice, setup: Setup) -> "Subject":
    from neatgui.cli.distance import read_pair
    from neatgui.explain.pairing import Pairing
    from neatgui.figures.selection import Selection
    from neatgui.figures.sheets.subject import Subject
    from neatgui.files.network_json import read_network

    path, is_pair = paths[0], len(paths) == 2
    asked = [f"--{name}" for name, value in choice._asdict().items() if value is not None]
    asked += [f"--view {order.view}"] * (order.view in OF_A_RUN and not is_pair) + [
        "--each"
    ] * bool(order.each)
    if asked := asked + ["A GIF"] * (order.suffix == ".gif"):
        raise InputError(f"{asked[0]} needs a run, but {path} holds one network.")
    named, metadata = read_network(path)
    subject = Subject(Selection(named, path.stem), found=metadata)
    if not is_pair:
        return subject
    pairing = Pairing(read_pair(*paths), (path.stem, paths[1].stem), setup.settings)
    return subject.asking(pairing=pairing)


def _of_saved_run(path: Path, order: Order, choice: Choice) -> "Subject":
    experiment = branch_of(read_run(path), choice.branch, path)
    setup, task = experiment.setup, None
    if order.view in (*SCORED, "birth") and not setup.recording:
        from neatgui.tasks.catalogue import task_of

        task = task_of(setup)
    subject = _of_history(experiment.history, setup, task, choice)
    assert subject.selection.moment
    moment = replace(subject.selection.moment, others=others_of(experiment))
    return replace(subject, selection=replace(subject.selection, moment=moment))


def _of_new_run(setup: Setup, choice: Choice) -> "Subject":
    if choice.branch is not None:
        raise InputError("--branch needs a run file.")
    if choice.generation is not None:
        setup = setup.changed({"no_fitness_termination": True})
    run, _, ended = evolve(setup, 1000 if choice.generation is None else choice.generation + 1)
    if ended == INTERRUPTED:
        raise click.Abort
    subject = _of_history(run.history, setup, run.task, choice)
    if subject.has_own_code:  # which the command line has just asked to run
        return replace(subject, selection=subject.selection.completed())
    return subject


def _of_history(history: History, setup: Setup, task: Task | None, choice: Choice) -> "Subject":
    from neatgui.figures.selection import select
    from neatgui.figures.sheets.subject import Subject

    last, index = len(history) - 1, choice.generation
    if last < (index or 0):
        raise InputError(
            f"The run has {last + 1:,} generations, and so no generation {index or 0}."
        )
    generation, picked = history[last if index is None else index], None
    if choice.genome is not None:
        picked = _find(history, choice.genome, index)
        generation = picked.generation
    subject = Subject(select(history, generation, task, setup.spec, picked), setup)
    if choice.against is None:
        return subject
    partner = generation.genome(choice.against) or _find(history, choice.against, None)
    return subject.asking(partner=partner)


def _find(history: History, number: int, index: int | None) -> Genome:
    """In that generation, or else in the last one that has it."""
    indices = range(len(history))[::-1] if index is None else [index]
    generations: list[Generation] = [history[each] for each in indices]
    if genome := next(filter(None, (each.genome(number) for each in generations)), None):
        return genome
    place = "The run" if index is None else f"Generation {index}"
    thinned = not all(each.whole for each in generations)
    raise InputError(f"{place} has no genome {number}{', or it was thinned away' * thinned}.")
