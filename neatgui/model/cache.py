"""Where compiled kernels are kept."""

import hashlib
import os
import re
import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent.parent
_IS_BUNDLE = getattr(sys, "frozen", False)  # which is never edited, but may be moved or copied
_IMPORT = re.compile(rb"^from neatgui([\w.]*) import (?:\(([^)]*)|(.*))", re.MULTILINE)


@cache
def _sources_digest() -> bytes:
    digest = hashlib.sha256()
    for source in sorted(_kernel_sources()):
        # A file edited in mid-run can leave wrong code in a folder, so undoing the edit must not
        # lead back to that folder.
        edited = "" if _IS_BUNDLE else str(source.stat().st_mtime_ns)
        digest.update(source.read_bytes() + edited.encode())
    return digest.digest()


def kernel_folder() -> Path:
    """A folder named after the installation, and then after all that compiled code depends on.

    numba itself notices neither a change to a callee in another file, nor bounds checking.
    """
    place = ("bundle" if _IS_BUNDLE else _PACKAGE, os.environ.get("NUMBA_BOUNDSCHECK"))
    contents = (sys.version, version("numba"), _sources_digest())
    names = (hashlib.sha256(repr(part).encode()).hexdigest()[:12] for part in (place, contents))
    return platformdirs.user_cache_path("neatgui") / "-".join(["kernels", *names])


def _kernel_sources() -> set[Path]:
    """The files that define kernels, and all that they import."""
    layers = (_PACKAGE / layer for layer in ("kernels", "methods", "tasks"))
    waiting = [p for layer in layers for p in layer.rglob("*.py") if b".jit " in p.read_bytes()]
    found = set()
    while waiting:
        if (source := waiting.pop()) not in found and source.is_file():
            found.add(source)
            for module, *names in _IMPORT.findall(source.read_bytes()):
                path = _PACKAGE.joinpath(*module.decode().split("."))
                inside = re.findall(r"\w+", b"".join(names).decode()) if path.is_dir() else []
                waiting += [path.with_suffix(".py"), *(path / f"{name}.py" for name in inside)]
    return found
