"""Timing the real window."""

import time

from PySide6.QtCore import QEventLoop, QTimer


def timed(app, work, until=lambda: True):
    """Milliseconds until the work is done and painted."""
    start = time.perf_counter()
    work()
    app.processEvents()
    while not until():
        time.sleep(0.001)
        app.processEvents()
    app.processEvents()
    return 1000 * (time.perf_counter() - start)


def settle(condition=lambda: True):
    end = time.monotonic() + 0.5
    while time.monotonic() < end or not condition():
        loop = QEventLoop()  # a real one, since the worker waits for the window to be idle
        QTimer.singleShot(50, loop.quit)
        loop.exec()
