"""Moving through a run and opening the explanations. It needs a display.

python -m tests.benchmarks.inside
"""

import math
import os
import tempfile
from functools import partial

from neatgui.model.setup import Setup
from neatgui.ui.app import Application
from tests.benchmarks.clock import settle, timed

LAYOUTS = ("overview", "speciation", "breeding")


def main():
    app = Application(Setup.of())
    playback, action = app.window.playback, app.window.action
    print("slowest, in ms       open and go back in", *LAYOUTS, "| step by phase, by genome")
    for size, generations in ((150, 60), (150, 10_000), (10_000, 60), (100_000, 10)):
        action["overview"].trigger()
        playback.restart(Setup.of(pop_size=size, no_fitness_termination=True))
        playback.set_speed(math.inf)
        playback.toggle()
        settle(lambda generations=generations: playback.last >= generations)
        playback.go_to(generations)
        print(f"{size:7,} × {generations:6,}", end="")
        for layout in LAYOUTS:
            action["task"].trigger()
            settle()
            opening = timed(app, action[layout].trigger)
            settle()
            back = max(
                timed(app, partial(playback.go_to, generations - n)) for n in range(9, -1, -1)
            )
            print(f"{opening:8.0f}{back:5.0f}", end="")
        for stride in ("by_phase", "by_genome", "by_generation"):
            playback.go_to(generations - 3)
            action[stride].trigger()
            settle()
            if stride != "by_generation":
                print(f"{max(timed(app, playback.step) for _ in range(12)):7.0f}", end="")
        print(flush=True)
    os._exit(0)  # without asking to save


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["XDG_CONFIG_HOME"]:
        main()
