"""Saying which of Qt's Linux libraries are missing. Qt itself would abort, or name only one."""

import ctypes
import os
import sys
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path

from neatgui.model.errors import InputError


def check_window_libraries() -> None:
    """Qt loads X11's part only as the window opens, and cannot be stopped from aborting there."""
    default = "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb" * ("DISPLAY" in os.environ)
    if (os.environ.get("QT_QPA_PLATFORM") or default) == "xcb" and (spec := find_spec("PySide6")):
        plugin = Path(str(spec.origin)).parent / "Qt" / "plugins" / "platforms" / "libqxcb.so"
        if plugin.exists() and (failure := _failure(str(plugin))):
            raise InputError(advice(failure) or f"Qt cannot be loaded: {failure}.")


def advice(failure: str) -> str:
    """What to install, if a listed library is why something failed to load."""
    table = (files("neatgui_resources") / "qt-libraries.txt").read_text("utf-8")
    rows = [line.split() for line in table.splitlines() if not line.startswith("#")]
    if sys.platform != "linux" or ".so" not in failure:
        return ""
    if not (missing := [packages for library, *packages in rows if _failure(library)]):
        return ""
    debian, fedora = (" ".join(dict.fromkeys(names)) for names in zip(*missing, strict=True))
    return (
        f"Qt needs system libraries that are missing ({failure}).\n"
        f"On Debian or Ubuntu:  sudo apt install {debian}\n"
        f"On Fedora:  sudo dnf install {fedora}"
    )


def _failure(library: str) -> str:
    try:
        ctypes.CDLL(library)
    except OSError as error:
        return str(error.__cause__ or error)  # a bundle wraps the loader's own words
    return ""
