"""The thread that evolves. It touches no Qt object: the window looks at the history on a timer."""

import logging
import os
import sys
import threading
import time
from contextlib import suppress
from itertools import product
from typing import TYPE_CHECKING

from neatgui.model.errors import Cancelled, InputError, RunEnded
from neatgui.model.experiment import Experiment
from neatgui.model.methods import METHODS
from neatgui.model.protocols import Halt
from neatgui.model.recording import CANNOT_GO_ON
from neatgui.model.setup import Setup
from neatgui.model.tasks import TASKS
from neatgui.run.compiling import compile_in_child, is_compiled, prepare

if TYPE_CHECKING:
    from neatgui.run.run import Run

_NICENESS = 10  # evaluation uses every core, but the window comes first
_BRIEF_SECONDS = 0.004
_LONGEST_TURN_SECONDS = 0.03


class Worker:
    def __init__(self) -> None:
        self.compiled: float | None = None  # the share done, while compiling
        self.window_idle = threading.Event()
        self.window_idle.set()
        self._changed = threading.Condition()
        self._experiment: Experiment | None = None
        self._goal, self._stop_on = -1, 0
        self._halt = Halt()
        self._closing = Halt()
        self._ready = threading.Event()  # the first task is prepared
        self._run: Run | None = None
        self._thread = threading.Thread(target=self._work, name="evolution", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def compile_ahead(self) -> None:
        """Once the first task is ready, compile the rest before it is asked for."""

        def work() -> None:
            self._ready.wait()
            with suppress(Cancelled):
                for method, task in product(METHODS, TASKS):
                    if not is_compiled(task, method):
                        compile_in_child(task, method, lambda _: None, self._closing)

        threading.Thread(target=work, name="compiling", daemon=True).start()

    def aim(self, experiment: Experiment, goal: int, stop_on: int = 0) -> None:
        """Evolve up to generation `goal`, or to one of the events. Nothing is added past that."""
        with self._changed:
            if experiment is not self._experiment or goal < len(experiment.history):
                self._halt.request()
            self._experiment, self._goal, self._stop_on = experiment, goal, stop_on
            experiment.problem = ""
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closing.request()
            self._halt.request()
            self._changed.notify()
        if self._thread.is_alive():
            self._thread.join()

    def _wanted(self) -> bool:
        experiment = self._experiment
        return bool(experiment and not experiment.problem and len(experiment.history) <= self._goal)

    def _work(self) -> None:
        if sys.platform == "linux":  # where this affects only the thread, and those that it starts
            os.nice(_NICENESS)
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._closing.requested or self._wanted())
                if self._closing.requested or (experiment := self._experiment) is None:
                    return
                self._halt = halt = Halt()
            try:
                self._add_generation(experiment, halt)
            except Cancelled:
                continue
            except (RunEnded, InputError) as reason:
                experiment.problem = str(reason)
            except Exception as error:
                logging.exception("Evolution failed")
                experiment.problem = f"Evolution stopped on an error: {error!r}. The run is kept."

    def _add_generation(self, experiment: Experiment, halt: Halt) -> None:
        if experiment.setup.recording:
            raise RunEnded(CANNOT_GO_ON)
        run = self._run
        if not (run and run.history is experiment.history and run.setup is experiment.setup):
            self._prepare(experiment.setup)
            from neatgui.run.run import Run

            self._run = run = Run(experiment.setup, experiment.history)
            experiment.task = run.task
        started = time.perf_counter()
        generation = run.next_generation(halt)
        is_brief = time.perf_counter() - started < _BRIEF_SECONDS
        with self._changed:
            halt.check()
            experiment.history.append(generation)
            if experiment.history.events_at(generation.index) & self._stop_on:
                self._goal = generation.index
        # Brief kernel calls trade the GIL with every stroke of the painter, which slows both
        # threads. Taking turns is faster.
        if is_brief:
            self.window_idle.wait(_LONGEST_TURN_SECONDS)

    def _prepare(self, setup: Setup) -> None:
        def report(share: float) -> None:
            self.compiled = share

        try:
            prepare(setup.task, setup.method, self._closing, report)
        finally:
            self.compiled = None
            self._ready.set()
