"""Where a comparison's runs happen: on this computer's cores, or on a Dask cluster.

Small generations are mostly Python's own time, so threads would only take turns.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection

from neatgui.model.errors import InputError
from neatgui.run.threads import core_count

_MOST_PROCESSES = 61  # Windows can wait for no more
_CONNECT_SECONDS = 5


@contextmanager
def local_pool(processes: int | None = None, niceness: int = 0) -> Iterator[Executor]:
    """Its processes end at once when it is left, and when this one dies, however that happens."""
    context = multiprocessing.get_context("spawn")  # a fork would copy Qt, and locks that are held
    theirs, ours = context.Pipe(duplex=False)
    count = min(processes or core_count(), _MOST_PROCESSES)
    # `ours` closes first: that ends the runs in progress, which the pool would wait for.
    with theirs, ProcessPoolExecutor(count, context, _enlist, (theirs, niceness)) as pool, ours:
        yield pool


def _enlist(lifeline: Connection, niceness: int) -> None:
    def end_with_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to answer
    threading.Thread(target=end_with_parent, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(niceness)


@contextmanager
def dask_pool(address: str) -> Iterator[Executor]:
    """Leaving it withdraws the runs that have not begun."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError(
            "--dask needs the extra of that name: pip install 'neatgui[dask]'."
        ) from None
    if not (address := address.strip()):
        raise InputError("--dask needs a scheduler's address, such as tcp://127.0.0.1:8786.")
    try:
        _greet(address)
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        reason = str(error).rstrip(".") or "it does not answer"
        raise InputError(f"No Dask scheduler can be reached at {address}: {reason}.") from None
    with client:
        try:
            yield client.get_executor(pure=False)
        except (KilledWorker, ImportError, RuntimeError) as error:
            raise InputError(
                f"The cluster at {address} could not do a run. Its scheduler and workers need this "
                f"version of neatgui, and enough memory ({type(error).__name__})."
            ) from None


def _greet(address: str) -> None:
    """A Client would wait for ever on a port that is open but silent."""
    import asyncio

    from distributed import Security
    from distributed.comm import connect

    async def greet() -> None:
        async with asyncio.timeout(_CONNECT_SECONDS):
            await (await connect(address, **Security().get_connection_args("client"))).close()

    asyncio.run(greet())
