"""`neatgui`, with no command."""

import click

from neatgui.cli.options import setup_options
from neatgui.model.setup import Setup


@click.command()
@setup_options
@click.option("--play", is_flag=True, help="Start evolving at once.")
def window(setup: Setup, play: bool) -> None:
    """Open the window. The word `window` can be left out."""
    from neatgui.ui.app import Application

    app = Application(setup)
    if play:
        app.window.playback.toggle()
    app.exec()
