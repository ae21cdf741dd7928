"""`neatgui export`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from neatgui.cli.evolve import INTERRUPTED, evolve
from neatgui.cli.options import FILE, setup_options
from neatgui.explain.ruler import Ruler
from neatgui.figures.catalogue import (
    MEASURED_VIEWS,
    PNG_WIDTH,
    PNG_WIDTHS,
    RUN_VIEWS,
    VIEWS,
    format_of,
)
from neatgui.files.disk import check_writable, write_bytes
from neatgui.model.errors import InputError
from neatgui.model.limits import MAX_GENERATIONS
from neatgui.model.setup import Setup

if TYPE_CHECKING:
    from neatgui.figures.selection import Selection


@click.command()
@click.argument("network", type=FILE, metavar="[NET.json]", required=False)
@click.option(
    "--view", type=click.Choice([*VIEWS, "triangle"]), default="genome", show_default=True
)
@click.option("--out", type=FILE, required=True, help="A .png, .svg or .pdf file.")
@click.option("--width", type=click.IntRange(*PNG_WIDTHS), default=PNG_WIDTH, help="Of a PNG.")
@click.option("--transparent", is_flag=True, help="Leave out the white page.")
@click.option("--step", type=click.IntRange(0), default=100, show_default=True, help="Of a replay.")
@click.option("--generation", type=click.IntRange(0, MAX_GENERATIONS - 1), metavar="N")
@click.option("--genome", type=int, metavar="ID", help="Instead of the champion.")
@setup_options
def export(
    setup: Setup,
    network: Path | None,
    view: str,
    out: Path,
    width: int,
    transparent: bool,
    step: int,
    generation: int | None,
    genome: int | None,
) -> None:
    """Draw a figure of a network file, or of the run that the other options give.

    That run goes on until it is solved, or to --generation.
    """
    suffix = format_of(out)
    check_writable(out)
    if network and (view in RUN_VIEWS or generation is not None or genome is not None):
        asked = f"--view {view}" if view in RUN_VIEWS else "--generation or --genome"
        raise InputError(f"{asked} needs a run, but {network} holds one network.")

    from neatgui.figures.activity import Cue
    from neatgui.figures.explanations import Inquiry
    from neatgui.figures.page import Page, start_off_screen
    from neatgui.figures.views import Options, figure_of

    selection = _of_file(network) if network else _of_run(setup, generation, genome)
    start_off_screen()
    if view == "triangle":
        from neatgui.encoding.matrix import Matrix

        Matrix(selection.named).check_triangle()
    options = Options(triangle=view == "triangle", inquiry=Inquiry(_ruler_for(view)))
    figure = figure_of("matrix" if options.triangle else view, selection, options)
    write_bytes(out, Page(figure, cue=Cue(step)).data(suffix, width, transparent))


def _ruler_for(view: str) -> Ruler | None:
    if view not in MEASURED_VIEWS:
        return None
    from neatgui.run.ruler import KernelRuler

    return KernelRuler()


def _of_file(path: Path) -> "Selection":
    from neatgui.figures.selection import Selection
    from neatgui.files.network_json import read_network

    return Selection(read_network(path).named, path.stem)


def _of_run(setup: Setup, index: int | None, number: int | None) -> "Selection":
    from neatgui.figures.selection import select

    if index is not None:
        setup = setup.changed({"no_fitness_termination": True})
    run, _, ended = evolve(setup, 1000 if index is None else index + 1)
    if ended == INTERRUPTED:
        raise click.Abort
    generation = run.history[-1]
    if index is not None and generation.index != index:
        raise InputError(f"The run ends at generation {generation.index}, before {index}.")
    picked = None if number is None else generation.genome(number)
    if number is not None and picked is None:
        raise InputError(f"Generation {generation.index} has no genome {number}.")
    return select(run.history, generation, run.task, setup.spec, picked).completed()
