"""Errands that paint. They share one thread, since Qt keeps a cache of fonts for each."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject, QThreadPool

from neatgui.ui.errand import Errand

T = TypeVar("T")


class Press(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pool = QThreadPool(self, maxThreadCount=1, expiryTimeout=-1)

    def errand(self, deliver: Callable[[T], None]) -> Errand[T]:
        return Errand(deliver, self, self._pool.start)

    def close(self) -> None:
        for errand in self.findChildren(Errand):
            errand.ask(None)
        self._pool.waitForDone()
