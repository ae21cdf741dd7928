"""Filling the kernel cache. Compiling holds the GIL, so the window has a child process do it."""

import os
from collections.abc import Callable
from contextlib import closing
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from neatgui.model.cache import kernel_folder
from neatgui.model.children import Child
from neatgui.model.methods import METHODS
from neatgui.model.protocols import Halt
from neatgui.model.setup import Setup
from neatgui.model.tasks import OWN_TASKS, TASKS
from neatgui.run.upkeep import claim

_ENGINE, _DIRECT, _TRAINING, _LIVE = "engine", "direct", "training", "live"
# Helpers are cached only as part of a kernel, so each task's kernel compiles these again.
_FORWARD = "kernels.activations kernels.arrays kernels.forward kernels.tickets"
_DRAFTING = (
    "methods.attributes methods.direct.crossover methods.direct.decoding methods.direct.draft"
)
# The modules of each group of kernels. They only measure progress.
_GROUPS = {
    _ENGINE: "kernels.distance kernels.draws kernels.speciation kernels.statistics",
    "rows": f"{_FORWARD} kernels.recording tasks.rows",
    "poles": f"{_FORWARD} kernels.recording tasks.cart tasks.poles",
    "flappy": f"{_FORWARD} kernels.recording tasks.flappy",
    _LIVE: f"{_FORWARD} kernels.recording tasks.live",
    _TRAINING: f"{_FORWARD} kernels.backprop tasks.training",
    _DIRECT: "methods.direct.selection",
    "neat": "kernels.measuring methods.attributes methods.neat",
    "genitor": f"{_DRAFTING} methods.direct.bits methods.direct.steady methods.genitor",
    "matrix": f"{_DRAFTING} methods.direct.bits methods.direct.inner methods.matrix",
    "node": f"{_DRAFTING} methods.node",
    "path": f"{_DRAFTING} methods.path",
}
_BRIEF = {"pop_size": 8, "training_epochs": 1, "inner_pop_size": 2, "inner_generations": 2}


def is_compiled(task: str, method: str = "neat") -> bool:
    return not _missing(task, method)


def compile_kernels(task: str, method: str = "neat") -> None:
    """Load every kernel that such a run can need, compiling those that the cache lacks.

    A task's one kernel makes its traces too, and a method's one kernel works by hand too.
    """
    from neatgui.run.ruler import exercise_ruler
    from neatgui.run.run import Run
    from neatgui.tasks.live import LiveNetwork

    claim(kernel_folder())
    setup = Setup.of(_built_in(task), method, no_fitness_termination=True).changed(_BRIEF)
    (run := Run(setup, threads=1)).evolve(2)
    if _LIVE in _missing(task, method):  # for the child processes, which only load it
        LiveNetwork(run.history.champion.network, 0)
    if method == "neat":
        exercise_ruler(run.history[-1])
    if not METHODS[method].untrainable:  # a setting can choose the other way of finding weights
        Run(setup.changed({"weight_search": "evolve"}), threads=1).evolve(1)
    for group in _missing(task, method):
        _marker(group).touch()


def compile_in_child(task: str, method: str, report: Callable[[float], None], halt: Halt) -> None:
    """Reports the share done. If the child fails, compiling here will then show why."""
    with closing(Child("compiler", task, method, is_quiet=True)) as child:
        for line in child.replies:
            halt.check()
            report(float(line))


def prepare(
    task: str, method: str, halt: Halt, report: Callable[[float], None] = lambda _: None
) -> None:
    """For the window's threads: compile elsewhere what is missing, then load it here, once."""
    if not is_compiled(task, method):
        report(0.0)
        compile_in_child(task, method, report, halt)
    _load_once(task, method)


_load_once = cache(compile_kernels)


def _marker(group: str) -> Path:
    return kernel_folder() / f"{group}.complete"


def _built_in(task: str) -> str:
    """The user's own tasks need what XOR does: if not to be scored, then to be shown."""
    return "xor" if task in OWN_TASKS else task


def _missing(task: str, method: str) -> list[str]:
    spec, like = METHODS[method], TASKS[_built_in(task)]
    groups = [_ENGINE, like.kernel, method, *[_DIRECT] * bool(spec.encoding)]
    groups += [_LIVE] * (OWN_TASKS.get(task, like).kernel == _LIVE)
    if like.has_targets and not spec.untrainable:
        groups += [_TRAINING, f"{method}-{_TRAINING}"]
    return [group for group in groups if not _marker(group).exists()]


def _functions_to_compile(task: str, method: str = "neat") -> list[Any]:
    from neatgui.kernels.jit import HELPERS, KERNELS
    from neatgui.run.run import Run

    Run(Setup.of(_built_in(task), method))  # which registers the kernels
    import_module("neatgui.tasks.live")
    names = (name for group in _missing(task, method) for name in _GROUPS.get(group, "").split())
    modules = tuple(f"neatgui.{name}." for name in names)
    return [each for each in KERNELS + HELPERS if f"{each.__module__}.".startswith(modules)]


def compile_and_print_progress(task: str, method: str) -> None:
    """The child's side."""
    if hasattr(os, "nice"):
        os.nice(10)  # the window comes first
    from numba.core import event

    functions = _functions_to_compile(task, method)

    class Printer(event.Listener):  # type: ignore[misc]
        def on_start(self, _: Any) -> None:
            print(sum(bool(f.signatures) for f in functions) / max(1, len(functions)), flush=True)

        on_end = on_start

    print(0.0, flush=True)
    with event.install_listener("numba:compile", Printer()):
        compile_kernels(task, method)
    print(1.0, flush=True)
