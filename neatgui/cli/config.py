"""`neatgui config`."""

from pathlib import Path

import click

from neatgui.cli.options import FILE, Request, request_options
from neatgui.cli.output import note, print_result
from neatgui.files.config import config_text, shortfall
from neatgui.files.disk import write_bytes


@click.command()
@click.argument("run", type=FILE, metavar="[RUN]", required=False)
@request_options
@click.option("--out", type=FILE, help="Instead of standard output.")
def config(request: Request, run: Path | None, out: Path | None) -> None:
    """Write a config file for neat-python, of a saved run or of the other options."""
    if run:
        from neatgui.files.run_file import read_run

        request.refuse_beside(run, "task", "method", "preset", "founder")
        setup = request.applied(read_run(run).experiment.setup)
    else:
        setup = request.setup()
    if out:
        write_bytes(out, config_text(setup).encode())
    else:
        print_result(config_text(setup).rstrip())
    if lost := shortfall(setup):
        note(lost)
