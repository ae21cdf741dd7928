"""`neatgui`, with no command."""

from pathlib import Path

import click

from neatgui.cli.options import FILE, setup_options
from neatgui.cli.qt_libraries import check_window_libraries
from neatgui.model.setup import Setup


@click.command()
@click.argument("network", type=FILE, metavar="[NET.json]", required=False)
@setup_options
@click.option("--play", is_flag=True, help="Start evolving at once.")
def window(setup: Setup, network: Path | None, play: bool) -> None:
    """Open the window. The word `window` can be left out."""
    check_window_libraries()
    from neatgui.ui.app import Application
    from neatgui.workbench.storing import read_sketch

    sketch = read_sketch(network) if network else None
    app = Application(setup)
    if sketch:
        app.window.session.bench.open(sketch)
        app.window.action["encodings"].trigger()
    if play:
        app.window.playback.toggle()
    app.exec()
