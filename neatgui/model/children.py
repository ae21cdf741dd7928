"""Child processes that cannot outlive the app, even if it is killed."""

import atexit
import os
import signal
import subprocess
import sys
from contextlib import suppress
from typing import IO, cast

FLAG = "--child"  # `neatgui.__main__` looks for it
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
_living: set["Child"] = set()


class Child:
    """The app again, in one of the roles that `neatgui.__main__` lists. That works frozen too."""

    def __init__(self, role: str, *arguments: str, is_quiet: bool = False) -> None:
        module = [] if getattr(sys, "frozen", False) else ["-P", "-m", "neatgui"]
        self.process = subprocess.Popen(
            [sys.executable, *module, FLAG, role, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if is_quiet or sys.stderr is None else None,
            env=_ENVIRONMENT | dict(os.environ),
            start_new_session=True,  # so that it and all that it forks are one group
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self.requests = cast(IO[bytes], self.process.stdin)
        self.replies = cast(IO[bytes], self.process.stdout)
        self._leash = _Leash(self.process)
        _living.add(self)

    def kill(self) -> None:
        """With whatever it has started. A thread that waits on its pipes then wakes."""
        with suppress(KeyError):
            _living.remove(self)  # only once, since its number may be another's afterwards
            self._leash.pull()
        self.process.wait()

    def close(self) -> None:
        self.kill()
        for pipe in (self.requests, self.replies):
            with suppress(OSError):
                pipe.close()


if sys.platform == "win32":
    import ctypes
    import struct

    class _Leash:
        """A job object, whose processes Windows ends when the last handle to it closes."""

        def __init__(self, process: "subprocess.Popen[bytes]") -> None:
            self._system = system = ctypes.WinDLL("kernel32")
            system.CreateJobObjectW.restype = ctypes.c_void_p
            self._job = ctypes.c_void_p(system.CreateJobObjectW(None, None))
            extended_limits, kill_on_close = 9, struct.pack("16xI124x", 0x2000)
            system.SetInformationJobObject(self._job, extended_limits, kill_on_close, 144)
            system.AssignProcessToJobObject(self._job, ctypes.c_void_p(int(process._handle)))
            self._process = process

        def pull(self) -> None:
            self._system.CloseHandle(self._job)
            self._process.kill()

else:

    class _Leash:
        """A shell that kills the child's group when its pipe from the app closes.

        The child cannot watch for that itself: one long call in it would hold the GIL.
        """

        def __init__(self, process: "subprocess.Popen[bytes]") -> None:
            self._group = process.pid
            self._guard = subprocess.Popen(
                ["/bin/sh", "-c", f"read line; kill -s KILL -- -{self._group}"],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )

        def pull(self) -> None:
            with suppress(ProcessLookupError, PermissionError):  # it has ended already
                os.killpg(self._group, signal.SIGKILL)
            self._guard.kill()
            self._guard.communicate()


@atexit.register
def _kill_all() -> None:
    for child in list(_living):
        child.kill()
