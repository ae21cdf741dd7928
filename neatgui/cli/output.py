"""What commands print: results on standard output, and notes and progress on standard error."""

import io
import json
import math
import sys
from typing import TYPE_CHECKING, Any

import click

from neatgui.model.errors import InputError

if TYPE_CHECKING:
    from rich.progress import Progress


def progress_bar(is_wanted: bool = True) -> "Progress":
    """It shows only on a terminal."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    console, hidden = Console(stderr=True), not (is_wanted and sys.stderr.isatty())
    return Progress(*columns, console=console, transient=True, disable=hidden)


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
