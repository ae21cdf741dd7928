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
_IMPORT = re.compile(rb"^from neatgui([\w.]*) import (?:\(([^)]*)|(.*))", re.MULTILINE)


@cache
def _sources_digest() -> bytes:
    digest = hashlib.sha256()
    for source in sorted(_kernel_sources()):
        # numba recompiles a file that was only touched, so that must count as a change too.
        digest.update(source.read_bytes() + str(source.stat().st_mtime_ns).encode())
    return digest.digest()


def kernel_folder() -> Path:
    """A folder named after everything that compiled code depends on.

    numba itself notices neither a change to a callee in another file, nor bounds checking.
    """
    flags = (_PACKAGE, sys.version, version("numba"), os.environ.get("NUMBA_BOUNDSCHECK"))
    digest = hashlib.sha256(repr(flags).encode() + _sources_digest())
    return platformdirs.user_cache_path("neatgui") / f"kernels-{digest.hexdigest()[:16]}"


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
