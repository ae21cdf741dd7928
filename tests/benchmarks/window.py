"""Start-up, frame rate and Pause in the real window. It needs a display.

python -m tests.benchmarks.window [KEY=VALUE ...]     a setting, or task=, preset=, keys=, after=
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import pairwise


def measure(options):
    from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
    from PySide6.QtTest import QTest

    from neatgui.model.setup import Setup
    from neatgui.model.tasks import TASKS
    from neatgui.ui.app import Application

    began, only_start = float(options.pop("began")), options.pop("only_start")
    actions, after = options.pop("keys", "").split(), int(options.pop("after", 2000))
    app = Application(Setup.of(no_fitness_termination=True, **options))
    window, playback, frames = app.window, app.window.playback, []

    class Counter(QObject):
        def eventFilter(self, _, event):
            if event.type() == QEvent.Type.Paint:
                frames.append(time.time())
            return False

    def until(condition):
        """Gives the longest that the window was deaf meanwhile."""
        loop, beats = QEventLoop(), [time.time()]
        timer = QTimer(interval=5, timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(lambda: (beats.append(time.time()), condition() and loop.quit()))
        timer.start()
        loop.exec()
        timer.stop()
        return max(b - a for a, b in pairwise(beats))

    def space():
        QTest.keyClick(window.windowHandle(), Qt.Key.Key_Space)

    counter = Counter()
    # A frame counts only if the pane that should be moving was painted.
    moving = "task" if TASKS[window.session.setup.task].is_replayed else "fitness"
    window.panes[moving].view.viewport().installEventFilter(counter)
    until(lambda: window.windowHandle().isExposed())
    result = {"window shown, s": time.time() - began}
    result["longest stall while starting, ms"] = 1000 * until(lambda: window.session.selection)
    result["first generation, s"] = time.time() - began
    if not only_start:
        for name in actions:
            window.action[name].trigger()
        window.toolbar.speed.setValue(window.toolbar.speed.maximum())
        space()
        until(lambda: playback.index >= after)
        start, first = time.time(), playback.index
        result["longest stall while playing, ms"] = 1000 * until(lambda: time.time() > start + 5)
        seconds = time.time() - start
        result["frames a second"] = sum(frame > start for frame in frames) / seconds
        result["generations a second"] = (playback.index - first) / seconds
        delays, settled = [], []
        for press in range(20):
            due = time.time() + 0.1 + press / 300
            until(lambda due=due: time.time() >= due)
            space()
            app.sendPostedEvents()  # which paints the paused frame
            assert not playback.running
            delays.append(time.time() - due)
            until(lambda: not window.session.turns.is_active)
            settled.append(time.time() - due)
            space()
        result["Pause, worst of 20, ms"] = 1000 * max(delays)
        result["Pause until all panes agree, ms"] = 1000 * max(settled)
        result["last generation"] = playback.last
    result["window"] = "{}x{}".format(*window.size().toTuple())
    window.close()
    print(json.dumps(result))


def main():
    options = dict(argument.split("=", 1) for argument in sys.argv[1:])
    if "began" in options:
        return measure(options)
    with tempfile.TemporaryDirectory() as home:
        # With options, only playing is of interest, so the usual kernel cache serves.
        folders = ["XDG_CONFIG_HOME"] + ["XDG_CACHE_HOME"] * (not options)
        environment = os.environ | dict.fromkeys(folders, home)
        for title, only_start in [("First launch", "yes"), ("Later launch", "")][bool(options) :]:
            extra = [f"began={time.time()}", f"only_start={only_start}", *sys.argv[1:]]
            command = [sys.executable, "-m", __spec__.name, *extra]
            output = subprocess.check_output(command, env=environment)
            print(title)
            for name, value in json.loads(output).items():
                print(f"  {name:36}{round(value, 1) if isinstance(value, float) else value:>10}")
    return None


if __name__ == "__main__":
    main()
