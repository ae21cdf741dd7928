"""What a file is taken for, by its ending."""

from pathlib import Path
from typing import Literal

from neatgui.model.errors import InputError
from neatgui.model.own import TABLE_ENDINGS

SUFFIX = ".neatrun"

Kind = Literal["run", "network", "script", "table", "lesson", "config"]
_KINDS: dict[str, Kind] = dict.fromkeys(TABLE_ENDINGS, "table")
_KINDS |= {SUFFIX: "run", ".json": "network", ".py": "script", ".toml": "lesson", ".txt": "config"}


def kind_of(path: Path) -> Kind:
    """A config file may have any other ending, or none."""
    return _KINDS.get(path.suffix.lower(), "config")


def check_run_name(path: Path) -> None:
    if kind_of(path) != "run":
        raise InputError(f"A run file's name must end in {SUFFIX}, and {path} does not.")
