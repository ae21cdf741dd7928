"""`neatgui export`."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from neatgui.cli.options import FILE, read_assignments, setup_options
from neatgui.cli.output import note, progress_bar
from neatgui.cli.subjects import Choice, subject_of
from neatgui.figures.sheets import look
from neatgui.figures.sheets.look import LABELS, PAPERS, Look, read_paper
from neatgui.figures.sheets.order import BLANKS, FORMATS, SECONDS, SERIES, TITLES, Order, formats_of
from neatgui.files.disk import check_writable
from neatgui.model.errors import InputError
from neatgui.model.limits import MAX_GENERATIONS
from neatgui.model.protocols import Halt
from neatgui.model.setup import Setup
from neatgui.model.wording import counted

_UNGIVEN = ParameterSource.DEFAULT
_PARTS = "; ".join(f"{view}: {','.join(parts)}" for view, (parts, _) in BLANKS.items())


def _words(_context: object, _option: object, given: tuple[str, ...]) -> frozenset[str] | None:
    """From an option that may be repeated, or given a list with commas."""
    return frozenset(" ".join(given).replace(",", " ").lower().split()) if given else None


@click.command()
@click.argument("files", type=FILE, metavar="[RUN.neatrun | NET.json ...]", nargs=-1)
@click.option(
    "--view", type=click.Choice([*TITLES, "triangle"]), default="genome", show_default=True
)
@click.option("--out", type=FILE, required=True, help=f"Its ending is one of {' '.join(FORMATS)}.")
@click.option(
    "--branch", type=click.IntRange(0), metavar="N", help="Of a run file; 0 is the first."
)
@click.option("--generation", type=click.IntRange(0, MAX_GENERATIONS - 1), metavar="N")
@click.option("--genome", type=int, metavar="ID", help="Instead of the champion.")
@click.option("--against", type=int, metavar="ID", help="The other genome of a distance.")
@click.option("--each", type=click.Choice(list(SERIES)), help="A page or file for each champion.")
@click.option("--every", type=click.IntRange(1), metavar="N", help="Of every Nth generation.")
@click.option("--blank", multiple=True, callback=_words, metavar="PARTS", help=f"For {_PARTS}.")
@click.option("--step", type=click.IntRange(0), default=100, show_default=True, help="Of a replay.")
@click.option("--seconds", type=click.IntRange(*SECONDS), default=Order.seconds, help="Of its GIF.")
@click.option("--size", help=f"{', '.join(PAPERS)}, or such as 12cm or 6x4in.")
@click.option("--text-size", type=click.IntRange(*look.TEXT_POINTS), help="In points.")
@click.option("--width", type=click.IntRange(*look.PIXELS), help="Of a PNG or GIF, in pixels.")
@click.option("--dpi", type=click.IntRange(*look.DPI), help="Instead of --width.")
@click.option("--theme", type=click.Choice(["light", "dark"]), default="light", show_default=True)
@click.option("--transparent", is_flag=True, help="Leave out the page's colour.")
@click.option("--without", multiple=True, callback=_words, help=f"Any of {','.join(LABELS)}.")
@click.option("--weights/--no-weights", default=None, help="In a graph.  [default: if few]")
@setup_options
def export(setup: Setup, files: tuple[Path, ...], view: str, out: Path, **given: Any) -> None:
    """Write a figure, a table or a network from a run file or a network file.

    Without a file, the run that the other options give goes on until it is solved, or to
    --generation.
    """
    order = _order("matrix" if view == "triangle" else view, out, given)
    check_writable(out)
    if any(file.exists() and out.exists() and out.samefile(file) for file in files):
        raise InputError(f"{out} is also the file to read. Choose another name for --out.")
    context = click.get_current_context()
    chosen = {n for n in context.params if context.get_parameter_source(n) is not _UNGIVEN}
    if len(files) == 1 and chosen - {"files", "view", "out", *given}:
        note(f"The options that set up a run are not used, since {files[0]} is given.")
    if len(files) == 2 and "preset" not in chosen:
        changes = read_assignments(context.params["assignments"])
        setup = Setup.of(preset="neat-python").changed(changes)  # as in `neatgui distance`
    subject = subject_of(files, setup, order, Choice(*map(given.get, Choice._fields)))

    from neatgui.encoding.matrix import Matrix
    from neatgui.figures.activity import Cue
    from neatgui.figures.page import start_off_screen
    from neatgui.figures.sheets.plan import plan
    from neatgui.figures.sheets.printing import write

    if view == "triangle" and not order.each:
        Matrix(subject.selection.named).check_triangle()
    options = replace(subject.options, triangle=view == "triangle")
    start_off_screen()
    leaves = plan(replace(subject, options=options, cue=Cue(given["step"])), order, Halt())
    with progress_bar(len(leaves) > 2) as progress:
        bar = progress.add_task("Exporting", total=len(leaves))
        paths = write(leaves, out, Halt(), lambda done, _: progress.update(bar, completed=done))
    if paths != [out]:
        note(f"Wrote {counted(len(paths), 'file')}, from {paths[0]} to {paths[-1]}.")


def _order(view: str, out: Path, given: dict[str, Any]) -> Order:
    if (suffix := out.suffix.lower()) not in formats_of(view):
        raise InputError(f"For --view {view}, {out} must end in {', '.join(formats_of(view))}.")
    without = given["without"] or frozenset()
    if unknown := sorted(without - LABELS.keys()):
        raise InputError(f"--without takes {', '.join(LABELS)}, not {unknown[0]!r}.")
    if given["width"] and given["dpi"]:
        raise InputError("Give --width or --dpi, not both.")
    each = given["each"] or "generation" * bool(given["every"])
    if given["every"] and each != "generation":
        raise InputError("--every goes with --each generation.")
    page = Look(
        read_paper(given["size"]) if given["size"] else None,
        given["width"] or 0,
        given["dpi"] or 0,
        given["text_size"] or 0,
        given["theme"],
        given["transparent"],
        without,
        given["weights"],
    )
    return Order(view, suffix, page, each, given["every"] or 1, given["blank"], given["seconds"])
