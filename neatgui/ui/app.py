"""Starting the application."""

import gc
import os
import signal
import sys
from types import TracebackType

from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtCore import QSettings, QTimer
from PySide6.QtWidgets import QApplication

from neatgui.model.errors import InputError
from neatgui.model.setup import Setup
from neatgui.ui.window import Window

_DISPLAYS = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def open_window(setup: Setup, play: bool) -> None:
    if sys.platform == "linux" and not any(map(os.environ.get, _DISPLAYS)):
        raise InputError("There is no display for the window. `neatgui run` works without one.")
    app = QApplication(["neatgui"])
    app.setStyle("Fusion")
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window = Window(setup, QSettings("neatgui", "neatgui"))
    # Otherwise a collection on the worker could destroy Qt objects on the wrong thread.
    collector = GarbageCollector(interval=0.25)
    gc.freeze()

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        sys.__excepthook__(kind, error, trace)
        window.footer.complain(f"Something went wrong: {error!r}. The run is kept.")

    sys.excepthook = report
    window.resize(window.screen().availableSize())
    window.showMaximized()
    QTimer.singleShot(0, window.playback.start)
    if play:
        window.playback.toggle()
    app.exec()
    collector.timer.stop()
