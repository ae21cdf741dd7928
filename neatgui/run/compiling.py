"""Filling the kernel cache. Compiling holds the GIL, so the window has a child process do it."""

import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from neatgui.model.cache import kernel_folder
from neatgui.model.protocols import Halt
from neatgui.model.setup import Setup
from neatgui.model.tasks import TASKS

_ENGINE = "engine"  # the group of kernels that every task needs
# Helpers are cached only as part of a kernel, so each task's kernel compiles these again.
_IN_EVERY_TASK = ("activations", "arrays", "forward", "recording", "tickets")
_TASK_MODULES = {"rows": ("rows",), "poles": ("poles", "cart"), "flappy": ("flappy",)}


def is_compiled(task: str) -> bool:
    return not _missing(task)


def compile_kernels(task: str) -> None:
    """Load every kernel that a run of the task needs, compiling those that the cache lacks."""
    from neatgui.run.run import Run

    # A task's one kernel makes its traces too.
    Run(Setup.of(task, pop_size=8, no_fitness_termination=True), threads=1).evolve(2)
    for group in _missing(task):
        _marker(group).touch()


def compile_in_child(task: str, report: Callable[[float], None], halt: Halt) -> None:
    """Reports the share done. If the child fails, compiling here will then show why."""
    command = [sys.executable, "-P", "-m", __name__, task]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
        assert child.stdout
        try:
            for line in child.stdout:
                halt.check()
                report(float(line))
        finally:
            child.kill()


def _marker(group: str) -> Path:
    return kernel_folder() / f"{group}.complete"


def _missing(task: str) -> list[str]:
    return [group for group in (_ENGINE, TASKS[task].kernel) if not _marker(group).exists()]


def _functions_to_compile(task: str) -> list[Any]:
    import neatgui.run.run  # noqa: F401 - registers the kernels
    from neatgui.kernels.jit import HELPERS, KERNELS

    own, engine = _IN_EVERY_TASK + _TASK_MODULES[TASKS[task].kernel], _ENGINE in _missing(task)
    return [
        function
        for function in KERNELS + HELPERS
        if function.__module__.rpartition(".")[2] in own
        or (engine and not function.__module__.startswith("neatgui.tasks"))
    ]


def _compile_and_print_progress(task: str) -> None:
    from numba.core import event

    functions = _functions_to_compile(task)

    class Printer(event.Listener):  # type: ignore[misc]
        def on_start(self, _: Any) -> None:
            print(sum(bool(f.signatures) for f in functions) / len(functions), flush=True)

        on_end = on_start

    print(0.0, flush=True)
    with event.install_listener("numba:compile", Printer()):
        compile_kernels(task)
    print(1.0, flush=True)


if __name__ == "__main__":
    _compile_and_print_progress(sys.argv[1])
