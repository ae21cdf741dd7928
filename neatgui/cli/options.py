"""Options that several commands share."""

from collections.abc import Callable, Iterable
from functools import wraps
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import click
from click.core import ParameterSource

from neatgui.cli.output import note
from neatgui.cli.tasks import task_options
from neatgui.files.config import FIXED_BY_TASK, Config, read_config
from neatgui.model.errors import InputError
from neatgui.model.founder import Founder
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


def preset_option(default: str) -> Callable[[Command], Command]:
    return click.option("--preset", type=click.Choice(PRESETS), default=default, show_default=True)


def read_assignments(assignments: Iterable[str]) -> dict[str, str]:
    changes = {}
    for assignment in assignments:
        key, equals, value = (part.strip() for part in assignment.partition("="))
        if not equals:
            raise InputError(f"--set takes KEY=VALUE, not {assignment!r}.")
        if key.lower() in FIXED_BY_TASK:
            note(f"{key} is not used: the task fixes its inputs, its outputs and its solved test.")
        else:
            changes[key.lower()] = value.replace("−", "-")  # as the window shows a minus
    return changes


class Request(NamedTuple):
    """The SETUP options, as they were given."""

    task: str | Own
    method: str
    preset: str | None
    config: Config | None
    changes: dict[str, Any]
    founder: Path | None
    given: list[str]  # which of these fields the command line set
    pairs: list[tuple[str, str | None]]  # each method with each preset; the last is the one above

    def setups(self) -> list[Setup]:
        return [
            self._replace(method=method, preset=preset).setup() for method, preset in self.pairs
        ]

    def setup(self) -> Setup:
        preset = self.preset or ("neat-python" if self.config else "lecture")
        setup = self.applied(Setup.of(self.task, self.method, preset))
        for line in self.task.notes if isinstance(self.task, Table) else ():
            note(line)
        if self.founder:
            setup = setup.seeded(_founder(self.founder)).changed(self.changes)
        return setup

    def applied(self, setup: Setup) -> Setup:
        """Later settings win: those that it has, then the config file's, then `--set`."""
        config = self.config
        setup = config.applied(setup, self.changes) if config else setup.changed(self.changes)
        if config and config.note:
            note(config.note)
        for key in self.changes:
            if DECLARED[key].group != TASK and not setup.applies(key):
                where = f"the method {setup.method}, with this task and these settings"
                note(f"{key} is not used by {where}.")
        return setup

    def refuse_beside(self, run: Path, *fields: str) -> None:
        for name in (name for name in fields if name in self.given):
            option = {"changes": "--set or --seed", "founder": "--from"}.get(name, f"--{name}")
            raise InputError(f"{run} has a setup of its own, so it does not go with {option}.")


def _founder(path: Path) -> Founder:
    from neatgui.files.kinds import kind_of
    from neatgui.files.network_json import read_network
    from neatgui.files.run_file import read_run

    if kind_of(path) != "run":
        return Founder.of(read_network(path).named.network, path.name)
    if not (history := read_run(path).experiment.history):
        raise InputError(f"{path} has no generation, so it has no champion.")
    return Founder.of(history.champion.network, f"The champion of {path.name}")


def request_options(command: Command) -> Command:
    """Give a command the SETUP options, and pass them to it as `request`."""

    @task_options
    @click.option(
        "--method", type=click.Choice(list(METHODS)), multiple=True, help="[default: neat]"
    )
    @click.option(
        "--preset",
        type=click.Choice(PRESETS),
        multiple=True,
        help="[default: lecture, or neat-python beside --config]",
    )
    @click.option("--config", type=FILE, metavar="FILE", help="A neat-python config file.")
    @set_option
    @click.option("--seed", metavar="N", help="The same seed gives the same run.  [default: 1]")
    @click.option(
        "--from",
        "founder",
        type=FILE,
        metavar="NET.json|RUN",
        help="Seed generation 0 with this network, or with this run's champion.",
    )
    @wraps(command)
    def with_request(
        task: str | Own,
        method: tuple[str, ...],
        preset: tuple[str, ...],
        config: Path | None,
        assignments: list[str],
        seed: str | None,
        founder: Path | None,
        **rest: Any,
    ) -> None:
        changes = read_assignments(assignments) | ({} if seed is None else {"seed": seed})
        source = click.get_current_context().get_parameter_source
        given = [name for name in Request._fields if source(name) == ParameterSource.COMMANDLINE]
        given += ["changes"] * bool(changes) + ["task"] * (not isinstance(task, str))
        found = read_config(config) if config else None
        pairs = list(product(method or ["neat"], preset or [None]))
        request = Request(task, *pairs[-1], found, changes, founder, given, pairs)
        command(request=request, **rest)

    return with_request


def setup_options(command: Command) -> Command:
    """The same, for a command that needs only the `setup` that they make."""

    @request_options
    @wraps(command)
    def with_setup(request: Request, **rest: Any) -> None:
        command(setup=request.setup(), **rest)

    return with_setup
