"""`neatgui`, with no command."""

from pathlib import Path

import click

from neatgui.cli.options import FILE, Request, request_options
from neatgui.cli.qt_libraries import check_window_libraries
from neatgui.files.config import read_config
from neatgui.files.kinds import kind_of
from neatgui.model.errors import InputError


@click.command()
@click.argument("file", type=FILE, metavar="[FILE]", required=False)
@request_options
@click.option("--play", is_flag=True, help="Start evolving at once.")
def window(request: Request, file: Path | None, play: bool) -> None:
    """Open the window, with a run, a network, a lesson or a config.

    The word `window` can be left out.
    """
    check_window_libraries()
    from neatgui.files.run_file import read_run
    from neatgui.ui.app import Application
    from neatgui.workbench.storing import read_sketch

    # Read first, so that a bad file gets its message before any window opens.
    kind, run, sketch = kind_of(file) if file else None, None, None
    if file and kind == "run":
        request.refuse_beside(file, *request.given)
        run = read_run(file)
    elif file and kind == "network":
        sketch = read_sketch(file)
    elif file and kind == "lesson":
        from neatgui.ui.teaching.lesson import read_lesson

        read_lesson(file)
    elif file and kind == "config":
        if request.config:
            raise InputError(f"{file} is a config file, so it does not go with --config.")
        request = request._replace(config=read_config(file))
    app = Application(request.setup())
    filing = app.window.filing
    if request.config:
        filing.configs.announce(request.config)
    if run:
        filing.show_run(run, file, is_first=True)
    elif file and sketch:
        filing.show_network(sketch, file)
    elif file and kind != "config":
        filing.open(file)
    if play:
        app.window.playback.toggle()
    app.exec()
