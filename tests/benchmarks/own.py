"""The user's own tasks: python -m tests.benchmarks.own [iris|regression|code|rows|window ...]"""

import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np

from neatgui.files.tables import prepare, survey
from neatgui.model.methods import METHODS
from neatgui.model.own import IRIS, LIGHT_SEEKER
from neatgui.model.protocols import Halt
from neatgui.model.setup import Setup
from neatgui.run.compiling import compile_kernels
from neatgui.run.run import Run
from neatgui.tasks.scripts import load_script


def timed(own, method, seed, generations=1000):
    compile_kernels(own.task, method)
    run, start = Run(Setup.of(own, method, seed=seed)), time.perf_counter()
    run.evolve(generations)
    return run, time.perf_counter() - start


def held_out(run):
    results = run.setup.own.results(run.task.predict(run.history.champion.network, Halt()))
    return results["held_out"].get("accuracy", results["held_out"].get("r2"))


def written(folder, inputs, target):
    path, names = Path(folder) / "table.csv", [f"x{n}" for n in range(inputs.shape[1])]
    cells = np.column_stack((inputs, target))
    np.savetxt(path, cells, "%.5f", ",", header=",".join([*names, "y"]), comments="")
    return path


def iris():
    table = prepare(survey(IRIS))
    for method in METHODS:
        runs = [timed(table, method, seed) for seed in range(1, 21)]
        scores, seconds = [held_out(run) for run, _ in runs], [each for _, each in runs]
        print(
            f"iris, {method}: {sum(score >= 0.9 for score in scores)} of 20 at 90% held out "
            f"(lowest {min(scores):.1%}); median {median(seconds):.2f} s, most {max(seconds):.2f} s"
        )


def regression():
    rng = np.random.default_rng(0)
    x, noise = rng.uniform(-3, 3, (200, 2)), rng.normal(0, 0.05, 200)
    a, b = x.T
    shapes = {"plane": 5e4 + 1e4 * (a - 2 * b), "wave": np.sin(1.5 * a), "bowl": a * a + b}
    for name, target in (shapes | {"product": a * b}).items():
        with tempfile.TemporaryDirectory() as folder:
            table = prepare(survey(written(folder, x, target + noise * target.std())))
        scores = {m: median(held_out(timed(table, m, s)[0]) for s in (1, 2, 3)) for m in METHODS}
        print(f"{name}, held-out R²:", ", ".join(f"{m} {r:.3f}" for m, r in scores.items()))


def code():
    for own in (load_script("script", str(LIGHT_SEEKER)), load_script("gym", "CartPole-v1")):
        for method in METHODS:
            runs = [timed(own, method, seed, 100) for seed in (1, 2, 3)]
            print(
                f"{own.spec.title}, {method}: solved in generations",
                [run.history.solved_at for run, _ in runs],
                f"median {median(seconds for _, seconds in runs):.1f} s",
            )


def rows():
    compile_kernels("regression")
    for count in (12_500, 25_000, 50_000, 100_000, 200_000):
        x = np.random.default_rng(0).normal(size=(count, 8))
        with tempfile.TemporaryDirectory() as folder:
            path, start = written(folder, x, x.sum(axis=1)), time.process_time()
            table = prepare(survey(path))
        reading, start = time.process_time() - start, time.process_time()
        seconds, cpu = timed(table, "neat", 1, 10)[1], time.process_time() - start
        print(
            f"{count:,} rows of 9: read in {reading:.2f} s of CPU; a generation takes "
            f"{100 * seconds:.0f} ms, and {100 * cpu:.0f} ms of CPU"
        )


def window():
    """The gaps between turns of the event loop. It needs a display, or QT_QPA_PLATFORM."""
    from PySide6.QtCore import QEventLoop, QTimer

    from neatgui.ui.app import Application

    compile_kernels("regression")
    app, loop, turns = Application(Setup.of()), QEventLoop(), []
    view, heart = app.window, QTimer(interval=5)
    heart.timeout.connect(lambda: turns.append(time.perf_counter()))
    heart.start()

    def watch(what, is_done):
        turns[:] = [time.perf_counter()]
        while not is_done():
            QTimer.singleShot(50, loop.quit)
            loop.exec()
        gaps = 1000 * np.diff(turns)
        print(
            f"{what}: {turns[-1] - turns[0]:.1f} s; gaps of {np.percentile(gaps, 99):.0f} ms "
            f"(99th percentile) and {gaps.max():.0f} ms (longest)"
        )

    watch("starting", lambda: view.session.selection)
    x, dialog = np.random.default_rng(0).normal(size=(100_000, 8)), view.own_tasks.table_dialog
    with tempfile.TemporaryDirectory() as folder:
        dialog.offer(written(folder, x, x.sum(axis=1)))
        watch("reading 100,000 rows", lambda: dialog.table)
    dialog.start.click()
    view.playback.toggle()
    watch("evolving 20 generations", lambda: view.playback.index >= 20)
    view.close()


if __name__ == "__main__":
    for name in sys.argv[1:] or ["iris", "regression", "code", "rows", "window"]:
        globals()[name]()
