"""The frame rate at full speed, without and during an autosave. It needs a display.

python -m tests.benchmarks.autosave [GENERATIONS]
"""

import os
import sys
import tempfile
import time
from itertools import pairwise

from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer

from neatgui.model.setup import Setup
from neatgui.ui.app import Application


class Frames(QObject):
    def __init__(self):
        super().__init__()
        self.times = []

    def eventFilter(self, _, event):
        if event.type() == QEvent.Type.Paint:
            self.times.append(time.perf_counter())
        return False


def until(condition):
    loop, timer = QEventLoop(), QTimer(interval=20)
    timer.timeout.connect(lambda: condition() and loop.quit())
    timer.start()
    loop.exec()
    timer.stop()


def main(generations):
    app, frames = Application(Setup.of(no_fitness_termination=True)), Frames()
    window, playback, autosave = app.window, app.window.playback, app.window.filing.autosave
    autosave.findChildren(QTimer)[-1].stop()
    window.panes["fitness"].view.viewport().installEventFilter(frames)
    window.toolbar.speed.setValue(window.toolbar.speed.maximum())
    playback.toggle()
    until(lambda: playback.index >= generations)

    def report(title, is_over):
        start, first = time.perf_counter(), playback.index
        until(lambda: is_over(time.perf_counter() - start))
        seconds, times = time.perf_counter() - start, [t for t in frames.times if t > start]
        print(
            f"{title}, {seconds:.1f} s: {len(times) / seconds:.0f} frames a second, longest gap "
            f"{1000 * max(b - a for a, b in pairwise(times)):.0f} ms, "
            f"{(playback.index - first) / seconds:,.0f} generations a second"
        )

    report("Without", lambda seconds: seconds > 3)
    autosave.look()
    size = playback.experiment.history.nbytes / 1e6
    report(f"Autosaving {size:.0f} MB", lambda _: not autosave.jobs.busy)
    report("Without again", lambda seconds: seconds > 3)
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["XDG_CONFIG_HOME"] = home
        main(int(sys.argv[1]) if sys.argv[1:] else 1_000)
