"""Reading and writing off the window's thread, one file at a time and in the order asked."""

import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from neatgui.files.run_file import Progress
from neatgui.model.errors import Cancelled, InputError
from neatgui.model.protocols import Halt
from neatgui.ui.storage.banner import Banner

T = TypeVar("T")
_UNSEEN_SECONDS = 0.5  # a shorter job shows no progress


@dataclass
class _Job:
    words: str
    deliver: Callable[[Any], None]
    must_finish: bool
    halt: Halt = field(default_factory=Halt)
    show_at: float = field(default_factory=lambda: time.monotonic() + _UNSEEN_SECONDS)
    share: float = 0.0

    def report(self, share: float) -> None:
        self.share = share
        self.halt.check()


class Jobs(QObject):
    failed = Signal(str)

    def __init__(self, banner: Banner | None, parent: QObject) -> None:
        """Without a banner, they are never seen."""
        super().__init__(parent)
        self._banner, self._thread = banner, ThreadPoolExecutor(1, "files")
        self._waiting: deque[tuple[_Job, Future[Any]]] = deque()
        self._timer = QTimer(self, interval=20)
        self._timer.timeout.connect(self._attend)

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    def start(
        self,
        words: str,
        work: Callable[[Progress], T],
        deliver: Callable[[T], None],
        must_finish: bool = False,
    ) -> None:
        """One that must finish is waited for if the window closes."""
        job = _Job(words, deliver, must_finish)
        self._waiting.append((job, self._thread.submit(work, job.report)))
        self._timer.start()

    def close(self) -> None:
        self._timer.stop()
        for job, _ in self._waiting:
            if not job.must_finish:
                job.halt.request()
        self._thread.shutdown()

    def _attend(self) -> None:
        (job, answer), banner = self._waiting[0], self._banner
        if not answer.done():
            if banner and time.monotonic() > job.show_at:
                job.show_at = float("inf")
                banner.post("job", job.words, {"Cancel": job.halt.request}, has_bar=True)
            if banner:
                banner.bar.setValue(round(100 * job.share))
            return
        self._waiting.popleft()
        if not self._waiting:
            self._timer.stop()
        if banner:
            banner.withdraw("job")
        try:
            job.deliver(answer.result())
        except Cancelled:
            return
        except InputError as error:
            self.failed.emit(str(error))
