"""Asking child processes to run the user's code, which may raise, crash or never return."""

import os
import pickle
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from subprocess import TimeoutExpired
from typing import Any

from neatgui.model.children import Child
from neatgui.model.errors import Cancelled, InputError
from neatgui.tasks.guest import Job

_POLL_SECONDS = 0.02
# A child that is told to stop may finish its request, which is quicker than starting another.
_GRACE_SECONDS, _START_SECONDS = 0.2, 2.0
_MOST_IDLE = 2 * (os.cpu_count() or 1)

_idle: list[tuple[Job, Child]] = []  # the longest idle first
_lock = threading.Lock()


def ask(job: Job, should_stop: Callable[[], bool], method: str, *arguments: Any) -> Any:
    """A method's result, from a child that has this very job loaded, or from a new one."""
    with _lock:
        places = [place for place, (loaded, _) in enumerate(_idle) if loaded is job]
        child = _idle.pop(places[-1])[1] if places else None
    grace = _GRACE_SECONDS if child else _START_SECONDS
    child = child or Child("guest")
    try:
        reply = _exchange(child, (job, method, arguments), should_stop, grace)
        if isinstance(reply, InputError):
            raise reply
    except BaseException:
        child.close()
        raise
    with _lock:
        _idle.append((job, child))
        surplus = _idle.pop(0)[1] if len(_idle) > _MOST_IDLE else None
    if surplus:
        surplus.close()
    return reply


def dismiss(job: Job) -> None:
    """End its idle children."""
    with _lock:
        leaving = [child for loaded, child in _idle if loaded is job]
        _idle[:] = [entry for entry in _idle if entry[0] is not job]
    for child in leaving:
        child.close()


def _exchange(
    child: Child, request: tuple[Job, str, Any], should_stop: Callable[[], bool], grace: float
) -> Any:
    replies = []

    def talk() -> None:
        with suppress(OSError, EOFError, ValueError, pickle.UnpicklingError):  # it has died
            pickle.dump(request, child.requests)
            child.requests.flush()
            replies.append(pickle.load(child.replies))

    talker, deadline = threading.Thread(target=talk, daemon=True), time.monotonic() + grace
    talker.start()
    # A fork of a dead child could hold its pipe open, so the process itself is watched too.
    while talker.is_alive() and child.process.poll() is None:
        if should_stop() and time.monotonic() > deadline:
            raise Cancelled
        talker.join(_POLL_SECONDS)
    if replies:
        return replies[0]
    with suppress(TimeoutExpired):
        child.process.wait(_GRACE_SECONDS)  # for its own status, before it is killed
    raise InputError(f"{request[0].source} {_death(child.process.returncode)}.")


def _death(status: int | None) -> str:
    if status is not None and status < 0:
        return f"crashed ({signal.strsignal(-status)})"
    return "ended its process" + ("" if status is None else f", with exit status {status}")
