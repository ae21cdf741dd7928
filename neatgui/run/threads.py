"""Sharing heavy evaluation among threads. All runs draw on the same helpers."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from queue import SimpleQueue

from neatgui.model.network import Networks

_WORTH_A_THREAD = 200_000  # genes times passes: some tenths of a millisecond

_requests: SimpleQueue[tuple[Callable[[], None], Future[None]]] = SimpleQueue()
_helpers: list[threading.Thread] = []
_hiring = threading.Lock()


def core_count() -> int:
    """The cores that this process may use."""
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


@dataclass(frozen=True)
class Crew:
    """A Share that uses the calling thread and up to `threads` - 1 helpers."""

    threads: int

    def __call__(self, work: Callable[[], None], networks: Networks, passes: int) -> None:
        genes = len(networks.nodes) + len(networks.links)
        helpers = min(self.threads, genes * passes // _WORTH_A_THREAD) - 1
        replies = _ask(work, helpers) if helpers > 0 else []
        try:
            work()
        finally:
            for reply in replies:
                if not reply.cancel():  # a helper that has not begun would find nothing left
                    reply.result()


def _ask(work: Callable[[], None], helpers: int) -> list[Future[None]]:
    with _hiring:
        while len(_helpers) < helpers:
            # Daemons, since an executor's threads would hold up the exit until their work was done.
            _helpers.append(threading.Thread(target=_serve, name="evaluation", daemon=True))
            _helpers[-1].start()
    replies: list[Future[None]] = [Future() for _ in range(helpers)]
    for reply in replies:
        _requests.put((work, reply))
    return replies


def _serve() -> None:
    while True:
        _answer(*_requests.get())


def _answer(work: Callable[[], None], reply: Future[None]) -> None:
    if reply.set_running_or_notify_cancel():
        try:
            work()
        except Exception as error:
            reply.set_exception(error)
        else:
            reply.set_result(None)
