"""`neatgui compare`."""

import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from neatgui.cli.options import FILE, Request, json_option, request_options
from neatgui.cli.output import note, plain, print_json, print_result, progress_bar
from neatgui.figures.catalogue import COMPARISON_VIEWS
from neatgui.figures.sheets.order import PICTURES
from neatgui.files.comparison_csv import FACTS, write_runs
from neatgui.files.disk import check_writable, write_bytes
from neatgui.model.comparison import (
    BUDGET,
    MAX_BUDGET,
    MAX_RUNS,
    RUNS,
    Comparison,
    arms_of,
    read_values,
    title_of,
)
from neatgui.model.comparison_text import INTERVALS, PUBLISHED, caveats, columns_of
from neatgui.model.errors import InputError
from neatgui.model.evidence import Evidence, Tally
from neatgui.model.limits import MAX_THREADS
from neatgui.model.protocols import Halt
from neatgui.model.published import SOURCE
from neatgui.model.ready_comparisons import READY, ready_comparison
from neatgui.model.setup import Setup

_BESIDE_A_NAME = "name seed runs budget processes dask csv figure view as_json"
_ESTIMATES = {
    "share_solved": "share",
    "median_evaluations": "median",
    "mean_evaluations_of_solved": "mean",
    "mean_hidden_nodes_of_solvers": "hidden_nodes",
    "mean_generalisation_of_solvers": "generalisation",
}


@click.command()
@click.argument("name", type=click.Choice(list(READY)), metavar="[NAME]", required=False)
@request_options
@click.option("--vary", multiple=True, metavar="KEY=A,B,...", help="An arm for each value.")
@click.option("--runs", type=click.IntRange(1, MAX_RUNS), help=f"Of each arm.  [default: {RUNS}]")
@click.option(
    "--budget",
    type=click.IntRange(1, MAX_BUDGET),
    metavar="EVALUATIONS",
    help=f"The most that a run may use.  [default: {BUDGET}]",
)
@click.option("--processes", type=click.IntRange(1, MAX_THREADS), help="[default: one a core]")
@click.option("--dask", metavar="ADDRESS", help="Do the runs on this Dask scheduler's cluster.")
@click.option("--csv", type=FILE, help="Write a row for each run here.")
@click.option("--figure", type=FILE, help="Draw the results in this .png, .svg or .pdf file.")
@click.option("--view", type=click.Choice(list(COMPARISON_VIEWS)), default="all", help="To draw.")
@json_option
def compare(
    request: Request,
    name: str | None,
    vary: Sequence[str],
    runs: int | None,
    budget: int | None,
    processes: int | None,
    dask: str | None,
    csv: Path | None,
    figure: Path | None,
    view: str,
    as_json: bool,
) -> None:
    """Compare methods, presets or a setting's values, over many seeds.

    Repeat --method or --preset, or give --vary. Or NAME a ready-made comparison: {names}.
    """
    setups = request.setups()
    comparison = _ready(name, setups[0].settings.seed) if name else _varied(setups, vary)
    comparison = replace(
        comparison, runs=runs or comparison.runs, budget=budget or comparison.budget
    )
    if figure and figure.suffix.lower() not in PICTURES:
        raise InputError(f"{figure} must end in one of {', '.join(PICTURES)}.")
    for path in filter(None, (csv, figure)):
        check_writable(path)
    evidence = Evidence(comparison)
    try:
        seconds = _gather(evidence, processes, dask)
    finally:  # Ctrl+C, or a run that fails, must not cost those that have finished
        if evidence.done < evidence.planned and evidence.done:
            note(f"Stopped after {evidence.done:,} of {evidence.planned:,} runs.")
        if csv and evidence.done:
            write_runs(csv, evidence)
    if figure:
        _draw(figure, evidence, view)
    if as_json:
        print_json(_result(evidence, seconds))
    else:
        print_result(_report(evidence, seconds))


compare.help = str(compare.help).format(names=", ".join(READY))


def _ready(name: str, seed: int) -> Comparison:
    context = click.get_current_context()
    for parameter in context.command.params:
        is_given = context.get_parameter_source(str(parameter.name)) == ParameterSource.COMMANDLINE
        if is_given and parameter.name not in _BESIDE_A_NAME.split():
            raise InputError(
                f"The comparison {name} is ready-made, so it takes no {parameter.opts[0]}."
            )
    return ready_comparison(name, seed)


def _varied(setups: Sequence[Setup], vary: Sequence[str]) -> Comparison:
    if len(vary) > 1:
        raise InputError("--vary can be given once: the arms differ in one setting.")
    key, values = "", []
    if vary:
        key, equals, text = vary[0].partition("=")
        if not (equals and (key := key.strip().lower())):
            raise InputError(f"--vary takes KEY=A,B,..., not {vary[0]!r}.")
        values = read_values(key, text)
    arms = arms_of(setups, key, values)
    return Comparison(title_of(arms, key), arms)


def _gather(evidence: Evidence, processes: int | None, dask: str | None) -> float:
    """Gives the seconds that it took, without compiling."""
    from neatgui.run.comparison import compile_for, conduct, uncompiled
    from neatgui.run.comparison_pools import dask_pool, local_pool

    if dask is None and uncompiled(evidence.comparison):
        note("Compiling the engine for these arms. This happens once.")
        compile_for(evidence.comparison, Halt())
    started = time.perf_counter()
    pools = local_pool(processes) if dask is None else dask_pool(dask)
    with pools as pool, progress_bar() as progress:
        bar = progress.add_task("Comparing", total=evidence.planned)
        conduct(evidence, pool, Halt(), lambda: progress.advance(bar))
    return time.perf_counter() - started


def _draw(path: Path, evidence: Evidence, view: str) -> None:
    from neatgui.figures.compare.figure import ComparisonFigure
    from neatgui.figures.page import Page, start_off_screen

    start_off_screen()
    write_bytes(path, Page(ComparisonFigure(evidence, view)).data(path.suffix.lower()))


def _result(evidence: Evidence, seconds: float) -> dict[str, Any]:
    comparison = evidence.comparison
    return {
        "title": comparison.title,
        "task": comparison.arms[0].setup.task_argument,
        "budget": comparison.budget,
        "seconds": seconds,
        "notes": caveats(comparison, evidence.tallies()),
        "arms": [_arm(tally) for tally in evidence.tallies()],
    }


def _arm(tally: Tally) -> dict[str, Any]:
    label, setup, published = tally.arm
    estimates = {key: getattr(tally, name)._asdict() for key, name in _ESTIMATES.items()}
    return {
        "label": label,
        "method": setup.method,
        "preset": setup.preset,
        "settings": {key: plain(value) for key, value in vars(setup.settings).items()},
        **{key: {k: plain(v) for k, v in parts.items()} for key, parts in estimates.items()},
        "published": published and {"source": SOURCE, **published._asdict()},
        "runs": [{key: plain(getattr(run, key)) for key in FACTS} for run in tally.trials],
    }


def _report(evidence: Evidence, seconds: float) -> str:
    comparison, tallies = evidence.comparison, evidence.tallies()
    columns = [["", "", *(arm.label for arm in comparison.arms)]]
    for heading, cells, *_ in columns_of(tallies):
        widest = max(len(cell.value) for cell in cells)
        texts = (value.rjust(widest) + f" ({spread})" * bool(spread) for value, spread in cells)
        columns.append([*heading, *texts])
    padded = ([text.ljust(max(map(len, column))) for text in column] for column in columns)
    rows = ["   ".join(row).rstrip() for row in zip(*padded, strict=True)]
    notes = [INTERVALS, *caveats(comparison, tallies)]
    notes += [f"The last column is as {PUBLISHED}."] * any(arm.published for arm in comparison.arms)
    head = f"{comparison.title} · {comparison.terms} · {seconds:.1f} s"
    return "\n".join([head, "", *rows, "", *notes])
