"""Where compiled kernels are kept."""

import hashlib
import os
import sys
from importlib.metadata import version
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent.parent


def kernel_folder() -> Path:
    """A folder named after everything that compiled code depends on.

    numba itself notices neither a change to a callee in another file, nor bounds checking.
    """
    flags = (_PACKAGE, sys.version, version("numba"), os.environ.get("NUMBA_BOUNDSCHECK"))
    digest = hashlib.sha256(repr(flags).encode())
    for layer in ("model", "kernels", "encoding", "methods", "tasks"):
        for source in sorted((_PACKAGE / layer).rglob("*.py")):
            # numba recompiles a file that was only touched, so that must count as a change too.
            digest.update(source.read_bytes() + str(source.stat().st_mtime_ns).encode())
    return platformdirs.user_cache_path("neatgui") / f"kernels-{digest.hexdigest()[:16]}"
