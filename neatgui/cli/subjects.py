"""What `neatgui export` works from: a run file, a network file, or a run that it repeats."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from neatgui.cli.evolve import INTERRUPTED, evolve
from neatgui.figures.sheets.order import OF_A_RUN, SCORED, Order
from neatgui.model.errors import InputError
from neatgui.model.generation import Generation, Genome
from neatgui.model.history import History
from neatgui.model.own import Script
from neatgui.model.protocols import Task
from neatgui.model.setup import Setup

if TYPE_CHECKING:
    from neatgui.figures.sheets.subject import Subject


class Choice(NamedTuple):
    """Where in a run."""

    branch: int | None
    generation: int | None
    genome: int | None


def subject_of(files: Sequence[Path], setup: Setup, order: Order, choice: Choice) -> "Subject":
    from neatgui.files.run_file import SUFFIX

    if len(files) > 1:
        raise InputError(f"--view {order.view} takes one file, not {len(files)}.")
    if not files:
        return _of_new_run(setup, choice)
    of_file = _of_saved_run if files[0].suffix.lower() == SUFFIX else _of_network
    return of_file(files[0], order, choice)


def _of_network(path: Path, order: Order, choice: Choice) -> "Subject":
    from neatgui.figures.selection import Selection
    from neatgui.figures.sheets.subject import Subject
    from neatgui.files.network_json import read_network

    asked = [f"--{name}" for name, value in choice._asdict().items() if value is not None]
    asked += [f"--view {order.view}"] * (order.view in OF_A_RUN) + ["--each"] * bool(order.each)
    if asked := asked + ["A GIF"] * (order.suffix == ".gif"):
        raise InputError(f"{asked[0]} needs a run, but {path} holds one network.")
    named, metadata = read_network(path)
    return Subject(Selection(named, path.stem), found=metadata)


def _of_saved_run(path: Path, order: Order, choice: Choice) -> "Subject":
    from neatgui.files.run_file import read_run

    experiment = read_run(path).experiment
    if choice.branch is not None:
        if choice.branch >= (count := len(experiment.family)):
            raise InputError(f"{path} has no branch {choice.branch}; its last is {count - 1}.")
        experiment = experiment.family[choice.branch]
    setup, task = experiment.setup, None
    if order.view in SCORED and not (setup.recording or isinstance(setup.own, Script)):
        from neatgui.tasks.catalogue import task_of

        task = task_of(setup)
    return _of_history(experiment.history, setup, task, choice)


def _of_new_run(setup: Setup, choice: Choice) -> "Subject":
    if choice.branch is not None:
        raise InputError("--branch needs a run file.")
    if choice.generation is not None:
        setup = setup.changed({"no_fitness_termination": True})
    run, _, ended = evolve(setup, 1000 if choice.generation is None else choice.generation + 1)
    if ended == INTERRUPTED:
        raise click.Abort
    return _of_history(run.history, setup, run.task, choice)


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
    return Subject(select(history, generation, task, setup.spec, picked), setup, history)


def _find(history: History, number: int, index: int | None) -> Genome:
    """In that generation, or else in the last one that has it."""
    indices = range(len(history))[::-1] if index is None else [index]
    generations: list[Generation] = [history[each] for each in indices]
    if genome := next(filter(None, (each.genome(number) for each in generations)), None):
        return genome
    place = "The run" if index is None else f"Generation {index}"
    thinned = not all(each.whole for each in generations)
    raise InputError(f"{place} has no genome {number}{', or it was thinned away' * thinned}.")
