"""The thread that runs the window's comparisons. It touches no Qt object."""

import logging
import threading
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue

from neatgui.model.errors import Cancelled, InputError
from neatgui.model.evidence import Evidence
from neatgui.model.protocols import Halt

_NICENESS = 10  # the runs use every core, but the window comes first
_WARM_SECONDS = 300  # for which idle processes are kept, so that the next comparison starts at once


@dataclass(eq=False)
class Job:
    evidence: Evidence
    halt: Halt = field(default_factory=Halt)
    compiled: float | None = None  # the share done, while compiling
    problem: str = ""
    is_over: bool = False


class Conductor:
    def __init__(self) -> None:
        self._jobs: SimpleQueue[Job | None] = SimpleQueue()
        self._job: Job | None = None
        self._thread = threading.Thread(target=self._work, name="comparing", daemon=True)

    def start(self, evidence: Evidence) -> Job:
        """In place of any job in progress."""
        if self._job:
            self._job.halt.request()
        else:
            self._thread.start()
        self._job = Job(evidence)
        self._jobs.put(self._job)
        return self._job

    def close(self) -> None:
        if self._job:
            self._job.halt.request()
            self._jobs.put(None)
            self._thread.join()

    def _work(self) -> None:
        from neatgui.run.comparison_pools import local_pool

        while job := self._jobs.get():
            try:
                with suppress(Cancelled, Empty), local_pool(niceness=_NICENESS) as pool:
                    _do(job, pool)
                    while following := self._jobs.get(timeout=_WARM_SECONDS):
                        _do(job := following, pool)
                    return
            except InputError as error:
                job.problem = str(error)
            except Exception as error:
                logging.exception("The comparison failed")
                job.problem = f"The comparison stopped on an error: {error!r}."
            job.is_over = True


def _do(job: Job, pool: Executor) -> None:
    from neatgui.run.comparison import compile_for, conduct

    job.halt.check()
    compile_for(job.evidence.comparison, job.halt, lambda share: setattr(job, "compiled", share))
    job.compiled = None
    conduct(job.evidence, pool, job.halt)
    job.is_over = True
