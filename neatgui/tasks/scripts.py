"""A Python file or a Gymnasium environment as a task. It runs only in child processes."""

import os
import threading
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal, cast

import numpy as np

from neatgui.encoding.text import as_name
from neatgui.model.errors import Cancelled, InputError
from neatgui.model.generation import Scores
from neatgui.model.limits import MAX_OWN_INPUTS, MAX_OWN_OUTPUTS
from neatgui.model.network import Array, Network, Networks
from neatgui.model.own import Script
from neatgui.model.protocols import ExampleTask, Halt, Purpose, Share, Task, stream, unshared
from neatgui.model.traces import GymTrace, Trace
from neatgui.tasks.guest import GYM_EPISODES, Job
from neatgui.tasks.hosting import ask, dismiss

_BATCHES = 8 * (os.cpu_count() or 1)  # enough for the children to finish together
_HEAVY = 10**9  # passes: the user's code is always worth a core
_MOST_TESTED = 5
_TEST_EPISODES, _TEST_ROUND = 100, 10


def load_script(task: Literal["script", "gym"], source: str, halt: Halt | None = None) -> Script:
    """Run it once, since the user has chosen it, to learn its inputs and outputs."""
    source = str(Path(source).absolute()) if task == "script" else source.strip()
    if not source:
        raise InputError("An environment needs an id, such as CartPole-v1.")
    job, halt = _job(task, source, 0), halt or Halt()
    inputs, outputs, goal = ask(job, lambda: halt.requested, "describe")
    dismiss(job)
    if len(inputs) > MAX_OWN_INPUTS or len(outputs) > MAX_OWN_OUTPUTS:
        raise InputError(
            f"{source} has {len(inputs):,} inputs and {len(outputs):,} outputs; the limits are "
            f"{MAX_OWN_INPUTS} and {MAX_OWN_OUTPUTS}."
        )
    taken: set[str] = set()
    inputs, outputs = (tuple(as_name(n, taken) for n in names) for names in (inputs, outputs))
    script = Script(task, source, inputs, outputs, goal)
    script.allow()
    return script


def _job(task: str, source: str, seed: int) -> Job:
    try:
        return Job(task, source, Path(source).read_bytes() if task == "script" else b"", seed)
    except OSError as error:
        raise InputError(f"{source} cannot be read: {error.strerror}.") from None


class ScriptTask(Task):
    """Every evaluation of a run starts from the same seed, so a genome has just one fitness.

    The file is read at the first evaluation, and again only after it has failed.
    """

    def __init__(self, script: Script, seed: int, bare: Task) -> None:
        """`bare` shows a network some inputs, without the user's code."""
        self.script, self.inputs, self.outputs = script, script.inputs, script.outputs
        self._seed, self._bare = int(stream(seed, 0, Purpose.TASK)[0]) % 2**32, bare
        self._goal = np.inf if script.solved_at is None else script.solved_at
        self._job: Job | None = None
        self._lock = threading.Lock()

    def evaluate(self, networks: Networks, halt: Halt, share: Share = unshared) -> Scores:
        fitness = self._score(networks, halt, share)
        return Scores(fitness, fitness >= self._goal)

    def trace(self, network: Network, inputs: Array | None = None) -> Trace:
        return cast(ExampleTask, self._bare).trace(network, inputs)

    def _score(self, networks: Networks, halt: Halt, share: Share, *more: Any) -> Array:
        fitness = np.full(networks.size, np.nan)
        waiting = deque(np.array_split(np.arange(networks.size), min(networks.size, _BATCHES) or 1))
        failures: list[InputError] = []

        def should_stop() -> bool:
            return halt.requested or bool(failures)

        def work() -> None:
            try:
                while not should_stop():
                    rows = waiting.popleft()
                    fitness[rows] = self._ask(should_stop, "score", networks.take(rows), *more)
            except InputError as error:
                failures.append(error)
            except (IndexError, Cancelled):
                return

        share(work, networks, _HEAVY)
        if failures:
            raise failures[0]
        halt.check()
        return np.where(np.isfinite(fitness), fitness, np.nan)

    def _ask(self, should_stop: Callable[[], bool], method: str, *arguments: Any) -> Any:
        script = self.script
        if not script.is_allowed:
            raise InputError(f"Going on would run {script.source}, which has not been allowed.")
        with self._lock:
            job = self._job = self._job or _job(script.task, script.source, self._seed)
        try:
            return ask(job, should_stop, method, *arguments)
        except InputError:
            self._job = None  # so that Play tries the mended file
            dismiss(job)
            raise


class GymTask(ScriptTask):
    """Fitness is the mean return of a few episodes. A solver must then pass 100 unseen ones."""

    episodes = GYM_EPISODES

    def conclude(
        self, networks: Networks, scores: Scores, halt: Halt, share: Share = unshared
    ) -> Scores:
        # Of equals the newest come first, since an elite among them has failed the test before.
        passed = np.flatnonzero(scores.solved)
        rows = passed[np.argsort(scores.fitness[passed], kind="stable")[::-1][:_MOST_TESTED]]
        total, solved = np.zeros(len(rows)), np.zeros(networks.size, bool)
        for done in range(_TEST_ROUND, _TEST_EPISODES + 1, _TEST_ROUND):
            if len(rows):
                episodes = range(self.episodes + done - _TEST_ROUND, self.episodes + done)
                total += _TEST_ROUND * self._score(networks.take(rows), halt, share, episodes)
                on_course = total / done >= self._goal
                rows, total = rows[on_course], total[on_course]
        solved[rows] = True
        return scores._replace(solved=solved)

    def film(self, network: Network, episode: int, halt: Halt) -> GymTrace:
        trace: GymTrace = self._ask(lambda: halt.requested, "film", network, episode)
        return trace
