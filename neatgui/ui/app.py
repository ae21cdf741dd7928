"""Starting the application."""

import os
import signal
import sys
from types import TracebackType

import platformdirs
from PySide6.QtCore import QSettings, QTimer
from PySide6.QtWidgets import QApplication

from neatgui.model.errors import InputError
from neatgui.model.setup import Setup
from neatgui.ui.garbage import Sweeper, take_over_collection
from neatgui.ui.window import Window

_DISPLAYS = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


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
        self._collector, self._sweeper = take_over_collection(), Sweeper(self.window.playback)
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
