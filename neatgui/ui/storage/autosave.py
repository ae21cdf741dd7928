"""Copies of unsaved runs, which outlive a crash or a kill.

Each window has a folder of its own, and holds a lock in it. A folder whose lock can be taken was
left by a window that is gone.
"""

import re
import secrets
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QLockFile, QObject, QTimer

from neatgui.files.kinds import SUFFIX
from neatgui.files.run_file import Progress, Snapshot, write_run
from neatgui.model.errors import InputError
from neatgui.ui.storage.documents import Document, Documents, State
from neatgui.ui.storage.jobs import Jobs

_LOOK_MS = 2_000
_LEAST_SECONDS = 10  # between two copies of a run that keeps changing
_REST = 4  # times as long as a step of writing took, so that the window and the run go on


class _Copy(NamedTuple):
    path: Path
    state: object


class Autosave(QObject):
    def __init__(
        self, root: Path, documents: Documents, window_idle: threading.Event, parent: QObject
    ) -> None:
        super().__init__(parent)
        self._root, self._documents, self._window_idle = root, documents, window_idle
        self._folder = root / secrets.token_hex(6)
        self._locks: dict[Path, QLockFile] = {}
        self._copies: dict[Document, _Copy] = {}
        self._newest: Path | None = None  # while it is being written
        self._due = 0.0
        self.jobs = Jobs(None, self)
        self._timer = QTimer(self, interval=_LOOK_MS)
        self._timer.timeout.connect(self.look)
        self._timer.start()

    def orphans(self) -> list[Path]:
        """The newest first. From now on, no other window is offered them."""
        found = []
        with suppress(OSError):
            for folder in self._root.iterdir():
                if self._lock(folder):
                    found += [(file.stat().st_mtime, file) for file in folder.glob(f"*{SUFFIX}")]
        in_use = {self._newest, *(copy.path for copy in self._copies.values())}
        return [file for _, file in sorted(found, reverse=True) if file not in in_use]

    def adopt(self, orphan: Path, document: Document) -> None:
        """It stays on disk until its run is saved, or copied again."""
        self._copies[document] = _Copy(orphan, None)

    def look(self) -> None:
        if self.jobs.busy:
            return
        at_risk = {self._documents.of(experiment) for experiment, _ in self._documents.at_risk()}
        for document in self._copies.keys() - at_risk:
            path = self._copies.pop(document).path
            if document in self._documents.held():  # else it was crowded out, and is only here
                discard(path)
        if time.monotonic() >= self._due and (wanted := next(self._wanted(), None)):
            self._start(*wanted)

    def close(self, keep: bool) -> None:
        """If the user could not be asked, the copies are brought up to date, and kept."""
        self._timer.stop()
        self.jobs.close()
        spare = [self._newest, *(copy.path for copy in self._copies.values() if not keep)]
        with suppress(InputError):  # there is no one to tell, and the earlier copies stay
            for document, copy, snapshot in self._wanted() if keep else ():
                write_run(copy.path, snapshot)
                self._supersede(document, copy)
            for path in filter(None, spare):
                discard(path)
        for folder, lock in self._locks.items():
            lock.unlock()
            if not any(folder.glob(f"*{SUFFIX}")):
                shutil.rmtree(folder, ignore_errors=True)
        self._locks.clear()

    def _lock(self, folder: Path) -> bool:
        if folder not in self._locks:
            lock = QLockFile(str(folder / "lock"))
            lock.setStaleLockTime(0)  # only its process's end frees it, however long that takes
            if lock.tryLock(0):
                self._locks[folder] = lock
        return folder in self._locks

    def _wanted(self) -> Iterator[tuple[Document, _Copy, Snapshot]]:
        """A new copy for each run that has changed since its last, with the folder made ready."""
        documents = self._documents
        for place, (experiment, index) in enumerate(documents.at_risk()):
            document = documents.of(experiment)
            state = State.of(experiment), documents.unsaved_sketches * (place == 0)
            if document not in self._copies or self._copies[document].state != state:
                with suppress(OSError):  # writing will then say why
                    self._folder.mkdir(parents=True, exist_ok=True)
                self._lock(self._folder)
                title = re.sub(r"[^\w ,.()-]", "_", documents.describe(experiment))[-60:]
                path = self._folder / f"{secrets.token_hex(3)} {title}{SUFFIX}"
                yield document, _Copy(path, state), documents.snapshot(experiment, index)

    def _supersede(self, document: Document, copy: _Copy) -> None:
        if earlier := self._copies.get(document):
            discard(earlier.path)
        self._copies[document] = copy

    def _start(self, document: Document, copy: _Copy, snapshot: Snapshot) -> None:
        self._newest, began = copy.path, time.monotonic()
        self._due = began + 6 * _LEAST_SECONDS  # should it fail

        def deliver(_: None) -> None:
            self._supersede(document, copy)
            self._newest = None
            self._due = time.monotonic() + max(_LEAST_SECONDS, 3 * (time.monotonic() - began))

        self.jobs.start("", lambda progress: self._write(copy.path, snapshot, progress), deliver)

    def _write(self, path: Path, snapshot: Snapshot, progress: Progress) -> None:
        resumed = time.monotonic()

        def rest(share: float) -> None:
            nonlocal resumed
            time.sleep(min(0.3, _REST * (time.monotonic() - resumed)))
            self._window_idle.wait(0.1)
            progress(share)
            resumed = time.monotonic()

        try:
            write_run(path, snapshot, rest)
        except InputError as error:
            raise InputError(f"The run could not be autosaved. {error}") from None


def title_of(copy: Path) -> str:
    return copy.stem.partition(" ")[2]


def discard(copy: Path) -> None:
    with suppress(OSError):
        copy.unlink()
