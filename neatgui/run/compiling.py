"""Filling the kernel cache. Compiling holds the GIL, so the window has a child process do it."""

import subprocess
import sys
from collections.abc import Callable
from typing import Any

from neatgui.model.cache import kernel_folder
from neatgui.model.protocols import Halt
from neatgui.model.setup import Setup

_DONE = "complete"


def is_compiled() -> bool:
    return (kernel_folder() / _DONE).exists()


def compile_kernels() -> None:
    """Load every kernel that a run needs, compiling those that the cache lacks."""
    from neatgui.run.run import Run

    run = Run(Setup.of(pop_size=8, no_fitness_termination=True))
    run.evolve(2)
    run.task.trace(run.history.champion.network)
    if not is_compiled():
        (kernel_folder() / _DONE).touch()


def compile_in_child(report: Callable[[float], None], halt: Halt) -> None:
    """Reports the share done. If the child fails, compiling here will then show why."""
    command = [sys.executable, "-P", "-m", __name__]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
        assert child.stdout
        try:
            for line in child.stdout:
                halt.check()
                report(float(line))
        finally:
            child.kill()


def _compile_and_print_progress() -> None:
    from numba.core import event

    import neatgui.run.run  # noqa: F401 - registers the kernels
    from neatgui.kernels.jit import HELPERS, KERNELS

    functions = KERNELS + HELPERS

    class Printer(event.Listener):  # type: ignore[misc]
        def on_start(self, _: Any) -> None:
            print(sum(bool(f.signatures) for f in functions) / len(functions), flush=True)

        on_end = on_start

    with event.install_listener("numba:compile", Printer()):
        compile_kernels()


if __name__ == "__main__":
    _compile_and_print_progress()
