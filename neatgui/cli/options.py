"""Options and output that several commands share."""

import io
import json
import math
import sys
from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from neatgui.cli.tasks import task_options
from neatgui.model.errors import InputError
from neatgui.model.limits import MAX_GENERATIONS
from neatgui.model.methods import METHODS
from neatgui.model.own import Own, Table
from neatgui.model.settings import DECLARED, TASK
from neatgui.model.setup import PRESETS, Setup

Command = Callable[..., None]

FILE = click.Path(path_type=Path)
json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
set_option = click.option(
    "--set",
    "assignments",
    multiple=True,
    metavar="KEY=VALUE",
    help="Change a setting, written as in a neat-python config file. May be repeated.",
)
GENERATIONS = click.IntRange(1, MAX_GENERATIONS)

# neat-python has these, but here the task decides.
_FIXED_BY_TASK = ("num_inputs", "num_outputs", "fitness_threshold", "fitness_criterion")


def preset_option(default: str) -> Callable[[Command], Command]:
    return click.option("--preset", type=click.Choice(PRESETS), default=default, show_default=True)


def read_assignments(assignments: Iterable[str]) -> dict[str, str]:
    changes = {}
    for assignment in assignments:
        key, equals, value = (part.strip() for part in assignment.partition("="))
        if not equals:
            raise InputError(f"--set takes KEY=VALUE, not {assignment!r}.")
        if key.lower() in _FIXED_BY_TASK:
            note(f"{key} is not used: the task fixes its inputs, its outputs and its solved test.")
        else:
            changes[key.lower()] = value.replace("−", "-")  # as the window shows a minus
    return changes


def setup_options(command: Command) -> Command:
    """Give a command the SETUP options, and pass them to it as `setup`."""

    @task_options
    @click.option("--method", type=click.Choice(list(METHODS)), default="neat", show_default=True)
    @preset_option("lecture")
    @set_option
    @click.option("--seed", metavar="N", help="The same seed gives the same run.  [default: 1]")
    @wraps(command)
    def with_setup(
        task: str | Own,
        method: str,
        preset: str,
        assignments: list[str],
        seed: str | None,
        **rest: Any,
    ) -> None:
        changes = read_assignments(assignments) | ({} if seed is None else {"seed": seed})
        setup = Setup.of(task, method, preset).changed(changes)
        for line in task.notes if isinstance(task, Table) else ():
            note(line)
        for key in changes:
            if DECLARED[key].group != TASK and not setup.applies(key):
                note(
                    f"{key} is not used by the method {method}, with this task and these settings."
                )
        command(setup=setup, **rest)

    return with_setup


def note(message: str) -> None:
    click.echo(message, err=True)


def plain(value: Any) -> Any:
    """For JSON, where a number that is not finite is null."""
    return None if isinstance(value, float) and not math.isfinite(value) else value


def print_result(text: str) -> None:
    """In UTF-8 whatever the locale, so that any name survives a pipe."""
    try:
        click.echo(text.encode())
    except BrokenPipeError:
        raise  # the reader has seen enough, and click ends quietly
    except OSError as error:
        sys.stdout = io.StringIO()  # or Python tries the same bytes again as it exits
        raise InputError(f"The output cannot be written: {error.strerror}.") from None


def print_json(result: dict[str, Any]) -> None:
    print_result(json.dumps(result, allow_nan=False))
