"""The `neatgui` command."""

import os
import sys
from importlib import import_module
from typing import Any

import click

from neatgui.cli.qt_libraries import advice
from neatgui.model.errors import InputError

_COMMANDS = {
    "run": "evolve",
    "compare": "compare",
    "export": "export",
    "encode": "encodings",
    "decode": "encodings",
    "distance": "distance",
    "config": "config",
    "window": "window",
}
_OWN_OPTIONS = ("-h", "--help", "--version")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(
            import_module(f"neatgui.cli.{_COMMANDS[cmd_name]}"), cmd_name
        )
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # A bare word is a command, perhaps mistyped, unless a file has that name.
        first = args[0] if args else "-"
        is_file = "." in first or (first not in _COMMANDS and os.path.isfile(first))  # noqa: PTH113
        if first not in _OWN_OPTIONS and (first[:1] == "-" or is_file):
            args = ["window", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            click.echo(f"Error: {error}", err=True)
        except click.UsageError as error:
            click.echo(f"Error: {' '.join(error.format_message().split())}", err=True)
        except ImportError as error:
            if not (remedy := advice(str(error))):
                raise
            click.echo(f"Error: {remedy}", err=True)
        except (KeyboardInterrupt, click.Abort):
            sys.exit(130)  # as shells report Ctrl+C
        sys.exit(2)


@click.group("neatgui", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="neatgui", prog_name="neatgui")
def main() -> None:
    """Watch NEAT evolve neural networks. With no command, this opens the window."""
