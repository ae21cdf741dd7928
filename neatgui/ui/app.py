"""Starting the application."""

import gc
import os
import signal
import sys
from types import TracebackType

import platformdirs
from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtCore import QSettings, QTimer
from PySide6.QtWidgets import QApplication

from neatgui.model.errors import InputError
from neatgui.model.setup import Setup
from neatgui.ui.window import Window

_DISPLAYS = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def _freeze_survivors(phase: str, details: dict[str, int]) -> None:
    """Or each full collection would walk the whole history again, and stall a long run."""
    if phase == "stop" and details["generation"] == 2:
        gc.freeze()


class Application(QApplication):
    """Making one shows the window; `exec` then runs it."""

    def __init__(self, setup: Setup) -> None:
        if sys.platform == "linux" and not any(map(os.environ.get, _DISPLAYS)):
            raise InputError("There is no display for the window. `neatgui run` works without one.")
        super().__init__(["neatgui"])
        self.setStyle("Fusion")
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        preferences = platformdirs.user_config_path("neatgui") / "preferences.ini"
        stored = QSettings(str(preferences), QSettings.Format.IniFormat)
        self.window = Window(setup, stored)
        # Otherwise a collection on the worker could destroy Qt objects on the wrong thread.
        self._collector = GarbageCollector(interval=0.25)
        gc.freeze()
        gc.callbacks.append(_freeze_survivors)
        idle, dispatcher = self.window.playback.worker.window_idle, self.eventDispatcher()
        dispatcher.awake.connect(idle.clear)
        dispatcher.aboutToBlock.connect(idle.set)
        sys.excepthook = self._report
        self.window.resize(self.window.screen().availableSize())
        self.window.showMaximized()
        self.window.activateWindow()  # without a window manager, nothing else gives it the keys
        self.window.playback.worker.compile_ahead()
        self.window.teacher.offer_first_lesson(stored)
        self.window.filing.recovery.offer()
        QTimer.singleShot(0, self.window.playback.start)

    def _report(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        sys.__excepthook__(kind, error, trace)
        self.window.footer.complain(f"Something went wrong: {error!r}. The run is kept.")
