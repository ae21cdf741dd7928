"""When generations fly past, costly panes take turns to repaint, so that the frame rate holds."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

_SECONDS_A_FRAME = 0.006
_MOST_SAVED = 0.05
_FRAME_MS = 25


class Turns(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._waiting: dict[Callable[[], None], float] = {}  # with what each costs, oldest first
        self._saved = 0.0
        self.is_racing = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._serve)

    @property
    def is_active(self) -> bool:
        """After a pause too, until all have caught up, so that the pause itself shows at once."""
        return self.is_racing or bool(self._waiting)

    def request(self, work: Callable[[], None], seconds: float) -> None:
        self._waiting[work] = seconds
        self._timer.start(0 if self.is_racing else 5)  # a pause is painted first

    def _serve(self) -> None:
        if not self.is_racing:
            for work in list(self._waiting)[:1]:
                del self._waiting[work]
                self._timer.start(1)
                work()
            return
        self._saved = min(self._saved + _SECONDS_A_FRAME, _MOST_SAVED)
        for work, seconds in list(self._waiting.items()):
            if self._saved < min(seconds, _MOST_SAVED):
                self._timer.start(2 * _FRAME_MS)  # in case no further generation brings a frame
                return
            self._saved -= seconds
            del self._waiting[work]
            work()
