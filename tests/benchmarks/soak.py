"""A long run at unlimited speed in the real window: its memory, and how long the window is deaf.

python -m tests.benchmarks.soak [TASK [MINUTES]]     it ends sooner at the generation limit
"""

import os
import resource
import sys
import tempfile
import time

from PySide6.QtCore import Qt, QTimer

from neatgui.model.setup import Setup
from neatgui.ui.app import Application


def main(task="xor", minutes="30"):
    app = Application(Setup.of(task, no_fitness_termination=True))
    window, playback, gaps = app.window, app.window.playback, []
    began = last = reported = time.monotonic()
    window.toolbar.speed.setValue(window.toolbar.speed.maximum())
    playback.toggle()

    def beat():
        nonlocal last, reported
        now, history = time.monotonic(), playback.experiment.history
        gaps.extend([now - last] * bool(history))
        last, is_over = now, now > began + 60 * float(minutes) or not playback.running
        if now > reported + 120 or is_over:
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
            gaps.sort()
            print(
                f"{(now - began) / 60:5.1f} min  generation {playback.last:7,}  "
                f"history {history.nbytes / 1e6:4.0f} MB  process at most {peak:5.0f} MB  "
                f"deaf for {1000 * gaps[len(gaps) * 99 // 100]:3.0f} ms (99%), "
                f"{1000 * gaps[-1]:4.0f} ms (worst)  {playback.experiment.problem}",
                flush=True,
            )
            reported = now
            gaps.clear()
        if is_over:
            timer.stop()
            window.close()
            app.exit()

    timer = QTimer(interval=10, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(beat)
    timer.start()
    app.exec()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["XDG_CONFIG_HOME"]:
        main(*sys.argv[1:])
