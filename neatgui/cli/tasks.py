"""`--task`, with the options and the results of the user's own tables."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, cast

import click

from neatgui.cli.output import plain
from neatgui.model.errors import InputError
from neatgui.model.network import Network
from neatgui.model.own import DECIMALS, IRIS, KINDS, Own, PredictingTask, Table, in_words
from neatgui.model.protocols import Halt, Task
from neatgui.model.setup import Setup
from neatgui.model.tasks import TASKS

_NAMES = ", ".join([*TASKS, "iris", "table", "FILE.py", "gym:ID"])
_OF_TABLES = ("data", "target", "inputs", "kind", "sheet", "decimal")


def task_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command these options, and pass it the `task` that they make."""

    @click.option("--task", metavar="TASK", help=f"One of {_NAMES}.  [default: xor]")
    @click.option("--data", type=click.Path(path_type=Path), help="A table: CSV, TSV or xlsx.")
    @click.option("--target", metavar="COLUMN", help="The column to predict, by name or number.")
    @click.option(
        "--input",
        "inputs",
        multiple=True,
        metavar="COLUMN",
        help="A column to predict from. May be repeated.  [default: all that suit]",
    )
    @click.option("--kind", type=click.Choice(KINDS), help="[default: by the target's values]")
    @click.option("--sheet", metavar="NAME", help="Of a workbook.  [default: the largest]")
    @click.option("--decimal", type=click.Choice(DECIMALS), help="Where a table leaves it unclear.")
    @wraps(command)
    def with_task(task: str | None, **rest: Any) -> None:
        table = {key: value for key in _OF_TABLES if (value := rest.pop(key))}
        command(task=_task(task or ("table" if table else "xor"), table), **rest)

    return with_task


def _task(name: str, table: dict[str, Any]) -> str | Own:
    if name == "table" and "data" not in table:
        raise InputError("A table task needs --data FILE.")
    if name == "iris" and "data" in table:
        raise InputError("--data goes with --task table, not with --task iris.")
    if name in ("table", "iris"):
        return _table(**table)
    if table:
        option = next(iter(table)).removesuffix("s")
        raise InputError(f"--{option} goes with --task table, not with --task {name}.")
    if name in TASKS:
        return name
    from neatgui.tasks.scripts import load_script

    if name.startswith("gym:"):
        return load_script("gym", name.removeprefix("gym:"))
    if name.lower().endswith(".py"):
        return load_script("script", name)
    raise InputError(f"--task must be one of {_NAMES}, not {name!r}.")


def _table(
    data: Path | None = None,
    target: str = "",
    inputs: tuple[str, ...] = (),
    kind: str | None = None,
    **reading: Any,
) -> Table:
    from neatgui.files.tables import prepare, survey

    found = survey(data or IRIS, **reading)
    chosen = [found.field(name) for name in inputs] or None
    return prepare(found, found.field(target) if target else None, chosen, kind)


def _results(table: Table, task: Task, network: Network) -> dict[str, dict[str, float]]:
    return table.results(cast(PredictingTask, task).predict(network, Halt()))


def table_result(setup: Setup, task: Task, champion: Network) -> dict[str, Any]:
    """What a table adds to a run's JSON."""
    if not isinstance(table := setup.own, Table):
        return {}
    results = {
        part: {key: plain(value) for key, value in measures.items()}
        for part, measures in _results(table, task, champion).items()
    }
    inputs = [column.name for column in table.inputs]
    facts = {"kind": table.task, "target": table.target.name, "inputs": inputs}
    return {"table": {**facts, **results, "notes": table.notes}}


def table_report(setup: Setup, task: Task, champion: Network) -> str:
    if not isinstance(table := setup.own, Table):
        return ""
    return f"\n{table.task.capitalize()} of {table.target.name}:" + "".join(
        f"\n  {in_words(measures)} on {measures['rows']:,} {part.replace('_', '-')} rows"
        for part, measures in _results(table, task, champion).items()
    )
