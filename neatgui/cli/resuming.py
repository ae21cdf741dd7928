"""`--resume`: from a run file to the line that goes on."""

import sys
from pathlib import Path

import click

from neatgui.cli.options import Request
from neatgui.cli.output import note
from neatgui.files.run_file import SavedRun, read_run
from neatgui.model.branches import changes_between
from neatgui.model.errors import InputError
from neatgui.model.experiment import Experiment
from neatgui.model.methods import FIXED_FOR_A_RUN
from neatgui.model.own import Script
from neatgui.model.recording import CANNOT_GO_ON
from neatgui.model.setup import Setup

_NO_NEW_COURSE = {"no_fitness_termination", "history_budget_mb"}  # so they make no branch


def resumed(path: Path, request: Request, number: int | None, at: int | None) -> SavedRun:
    """Going on from an earlier generation, or with other settings, makes a branch."""
    saved = read_run(path)
    line = branch_of(saved, number, path)
    last = len(line.history) - 1
    if line.setup.recording:
        raise InputError(f"{path}: {CANNOT_GO_ON} --from {path} does that with its champion.")
    if at is not None and at > last:
        raise InputError(f"--at {at:,} is past the last generation of {path}, {last:,}.")
    _check_same(path, line, request)
    setup = request.applied(line.setup)
    changes = changes_between(line.setup.settings, setup.settings).keys()
    if fixed := sorted(changes & FIXED_FOR_A_RUN):
        raise InputError(f"{fixed[0]} holds from generation 0 on, so --resume cannot change it.")
    if at is not None or changes - _NO_NEW_COURSE:
        line = line.branch(last if at is None else at, setup)
        note(f"Going on as branch {line.number}. The original stays as it is.")
    else:
        line.setup = setup
    _agree_to_code(path, line)
    return saved._replace(experiment=line)


def branch_of(saved: SavedRun, number: int | None, path: Path) -> Experiment:
    """Without a number, the one that was last shown."""
    family = saved.experiment.family
    if number is not None and number >= len(family):
        raise InputError(f"{path} has no branch {number}: its last is {len(family) - 1}.")
    return saved.experiment if number is None else family[number]


def _check_same(path: Path, line: Experiment, request: Request) -> None:
    if "task" in request.given and isinstance(request.task, Script) and _has_code(line.setup):
        line.use_script(request.task)
    setup = line.setup
    if request.founder:
        raise InputError("--from starts a new run, so it does not go with --resume.")
    for name, own in (("task", setup.own or setup.task), ("method", setup.method)):
        if name in request.given and getattr(request, name) != own:
            raise InputError(f"--{name} differs from that of {path}. Leave it out with --resume.")
    if "preset" in request.given and request.preset != setup.preset:
        raise InputError(f"{path} has the preset {setup.preset}. With --resume, use --set.")


def _has_code(setup: Setup) -> bool:
    return isinstance(setup.own, Script)


def _agree_to_code(path: Path, line: Experiment) -> None:
    if script := line.setup.held_code:
        warning = f"Going on with {path} runs the Python code of {script.source!r}."
        asks = sys.stdin.isatty()
        if not (asks and click.confirm(f"{warning} Run it?", err=True)):
            raise InputError(f"{warning} To agree, name it: --task {script.argument!r}.")
        from neatgui.tasks.scripts import load_script

        line.use_script(load_script(script.task, script.source))
