"""Work for the screen that may take longer than a frame, such as a 100,000-step episode."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from neatgui.model.errors import Cancelled, InputError
from neatgui.model.protocols import Halt

T = TypeVar("T")
_PATIENCE_SECONDS = 0.003  # a quick answer comes at once, so nothing flickers


def _on_a_new_thread(work: Callable[[], None]) -> None:
    threading.Thread(target=work, daemon=True).start()


class Errand(QObject, Generic[T]):
    """Runs one job at a time, off the window's thread. Only the latest request is answered."""

    refused = Signal(str)  # in place of an answer, when the job raises InputError

    def __init__(
        self,
        deliver: Callable[[T], None],
        parent: QObject,
        start: Callable[[Callable[[], None]], None] = _on_a_new_thread,
    ) -> None:
        super().__init__(parent)
        self._deliver, self._start = deliver, start
        self._wanted: Callable[[Halt], T] | None = None
        self._running: tuple[Future[T], Halt] | None = None
        self._timer = QTimer(self, interval=10)
        self._timer.timeout.connect(self._attend)

    @property
    def busy(self) -> bool:
        return self._timer.isActive()

    def ask(self, job: Callable[[Halt], T] | None) -> None:
        """None only withdraws the last request."""
        self._wanted = job
        if self._running:
            self._running[1].request()
        self._timer.start()
        self._attend()

    def _attend(self) -> None:
        if self._running and self._running[1].requested and self._running[0].done():
            self._running = None
        if self._running is None and (job := self._wanted):
            self._wanted, self._running = None, (Future(), Halt())
            self._start(partial(_do, job, *self._running))
            wait([self._running[0]], _PATIENCE_SECONDS)
        if self._running is None:
            self._timer.stop()
        elif self._running[0].done() and not self._running[1].requested:
            answer, self._running = self._running[0], None
            self._timer.stop()
            if isinstance(error := answer.exception(), InputError):
                self.refused.emit(str(error))
            else:
                self._deliver(answer.result())


def _do(job: Callable[[Halt], T], answer: Future[T], halt: Halt) -> None:
    try:
        halt.check()
        answer.set_result(job(halt))
    # These two lose their tracebacks, which would carry Qt's objects to another thread.
    except Cancelled:
        answer.set_exception(Cancelled())
    except InputError as refusal:
        answer.set_exception(InputError(str(refusal)))
    except Exception as error:  # raised again on the window's thread, which reports it
        answer.set_exception(error)
