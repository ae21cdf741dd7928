"""The child process that runs the user's code. It answers requests until its pipe closes."""

import math
import os
import pickle
import random
import sys
import traceback
from numbers import Real
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

from neatgui.model.errors import InputError
from neatgui.model.network import Networks, network_at

GYM_EPISODES = 3  # in one evaluation

Description = tuple[list[str], list[str], float | None]  # inputs, outputs, and the score to reach


class Job(NamedTuple):
    task: str
    source: str
    code: bytes  # a file as it was read once, so that every child runs the same
    seed: int


def serve() -> None:
    # The pipes move out of the way, so that the user's code can neither print into nor read them.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    guest, process = None, os.getpid()
    while requests.peek(1):
        job, method, arguments = pickle.load(requests)
        try:
            guest = guest or _guest_for(job)
            reply = getattr(guest, method)(*arguments)
        except InputError as error:
            reply = error
        except BaseException as error:  # sys.exit() too
            reply = InputError(_located(error, job))
        if os.getpid() != process:  # a fork that returned from the user's code
            os._exit(0)
        pickle.dump(reply, replies)
        replies.flush()


def seed_everything(seed: int) -> None:
    random.seed(seed)
    np.random.seed(seed)


def _guest_for(job: Job) -> object:
    if job.task == "script":
        return _File(job)
    from neatgui.tasks.environment import Environment

    return Environment(job.source, job.seed)


def _located(error: BaseException, job: Job) -> str:
    """The innermost line that is the user's own: in their file, or in one beside it."""
    folder, frames = Path(job.source).parent, traceback.extract_tb(error.__traceback__)
    places = [(frame.filename, frame.lineno) for frame in frames]
    text = str(error)
    if isinstance(error, SyntaxError):
        places, text = [*places, (error.filename or "", error.lineno)], error.msg
    own = [f"{file}, line {line}" for file, line in places if Path(file).parent == folder]
    what = ": ".join(filter(None, [type(error).__name__, " ".join(text.split())[:300]]))
    return f"{own[-1] if own and job.task == 'script' else job.source}: {what.rstrip('.')}."


class _File:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._module = module = sys.modules["neatgui_task"] = ModuleType("neatgui_task")
        module.__file__, sys.argv = job.source, [job.source]
        sys.path.insert(0, str(Path(job.source).parent))
        seed_everything(job.seed)  # data drawn as the file loads must be the same in every child
        exec(compile(job.code, job.source, "exec"), vars(module))

    def describe(self) -> Description:
        if not callable(getattr(self._module, "fitness", None)):
            raise InputError(f"{self._job.source} needs a function fitness(network).")
        goal = getattr(self._module, "SOLVED_AT", None)
        if goal is not None and not (isinstance(goal, Real) and math.isfinite(goal)):
            raise InputError(f"{self._job.source}: SOLVED_AT must be a number, not {goal!r:.40}.")
        return self._names("INPUTS"), self._names("OUTPUTS"), None if goal is None else float(goal)

    def score(self, networks: Networks) -> list[float]:
        from neatgui.tasks.live import LiveNetwork

        if networks[:2] != tuple(map(len, self.describe()[:2])):
            raise InputError(
                f"{self._job.source} now has other numbers of INPUTS or OUTPUTS than this run's "
                "networks. Open it again, for a new run."
            )
        scores, process = [], os.getpid()
        for row in range(networks.size):
            network = LiveNetwork(network_at(networks, row), self._job.seed)
            seed_everything(self._job.seed)
            result = self._module.fitness(network)
            if os.getpid() != process:
                break
            scores.append(self._number(result))
        return scores

    def _names(self, key: str) -> list[str]:
        names = getattr(self._module, key, None)
        if isinstance(names, list | tuple) and names and all(isinstance(n, str) for n in names):
            return list(map(str, names))
        raise InputError(f'{self._job.source} needs a list of names, such as {key} = ["a", "b"].')

    def _number(self, result: Any) -> float:
        try:
            return float(None if isinstance(result, str | bytes) else result)  # type: ignore[arg-type]
        except (TypeError, ValueError, OverflowError):
            code = getattr(self._module.fitness, "__code__", None)
            line = f", line {code.co_firstlineno}" if code else ""
            raise InputError(
                f"{self._job.source}{line}: fitness must return a number, not "
                f"{' '.join(repr(result).split()):.40}."
            ) from None
