"""Walks through a tour, a stop at a time: the steps of a lesson, or a run's bookmarks."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, Protocol

from PySide6.QtCore import QObject, QTimer, Signal

from neatgui.model.errors import InputError
from neatgui.ui.session import Session


class Caption(NamedTuple):
    text: str
    is_question: bool = False


# A visit yields captions to show, and conditions to wait for.
Visit = Iterator[Caption | Callable[[], object]]


class Tour(Protocol):
    title: str

    def __len__(self) -> int: ...

    def visit(self, stop: int) -> Visit: ...

    def hurry(self) -> None:
        """The user will not wait for the visit in progress."""


class Strayed(Exception):
    """The user changed the run that a visit was waiting on."""


class Player(QObject):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.tour: Tour | None = None
        self.stop = -1  # before the first
        self.caption = Caption("")
        self.is_away = False  # exploring, with the way back kept
        self._visit: Visit | None = None
        self._awaited: Callable[[], object] = lambda: True
        self._timer = QTimer(self, interval=20)
        self._timer.timeout.connect(self._go_on)

    @property
    def is_active(self) -> bool:
        return self.tour is not None and not self.is_away

    @property
    def is_busy(self) -> bool:
        return self._visit is not None

    def start(self, tour: Tour | None, stop: int = 0) -> None:
        """None ends the tour. From stop -1, it waits for the first key."""
        self._break_off()
        self.tour, self.stop, self.caption, self.is_away = tour, -1, Caption(""), False
        if tour is not None and stop >= 0:
            self.go_to(stop)
        self.changed.emit()

    def next(self) -> None:
        if self.tour is not None and self.is_busy:
            self.tour.hurry()
        elif self.tour is not None and self.stop + 1 < len(self.tour):
            self.go_to(self.stop + 1)

    def back(self) -> None:
        if self.tour is not None and self.stop >= 0 and len(self.tour):
            self.go_to(max(0, min(self.stop, len(self.tour)) - 1))

    def leave_or_return(self) -> None:
        if self.is_away and self.tour is not None and 0 <= self.stop < len(self.tour):
            self.go_to(self.stop)
        elif self.tour is not None:
            self._break_off()
            self.is_away = not self.is_away
            self.changed.emit()

    def go_to(self, stop: int) -> None:
        assert self.tour is not None
        self._break_off()
        self.stop, self.is_away, self._visit = stop, False, self.tour.visit(stop)
        self._timer.start()
        self._go_on()

    def _break_off(self) -> None:
        """What a visit set going stops with it."""
        if self.is_busy:
            self._session.playback.pause()
        self._abandon()

    def _abandon(self) -> None:
        self._visit, self._awaited = None, lambda: True
        self._timer.stop()

    def _go_on(self) -> None:
        shown = self.caption
        try:
            while self._visit and self._awaited():
                if (cue := next(self._visit, None)) is None:
                    self._abandon()
                elif isinstance(cue, Caption):
                    self.caption = cue
                else:
                    self._awaited = cue
        except Strayed:
            self._abandon()
            self.is_away = True
        except InputError as error:
            self._abandon()
            self.caption = Caption(str(error))
        if not self.is_busy or self.caption != shown:
            self.changed.emit()
