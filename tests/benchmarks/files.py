"""Saving, opening and recording: python -m tests.benchmarks.files"""

import tempfile
import time
from pathlib import Path

import neat

from neatgui.files.run_file import read_run
from neatgui.model.experiment import Experiment
from neatgui.model.setup import Setup
from neatgui.recorder import Recorder
from tests import oracle
from tests.files.runs import grown, save
from tests.recording import score


def timed(work, *arguments, repeats=3):
    """The least wall time and processor time."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter(), time.process_time()
        work(*arguments)
        times.append((time.perf_counter() - start[0], time.process_time() - start[1]))
    return "{:.2f} s ({:.2f} s of CPU)".format(*map(min, zip(*times, strict=True)))


class TimedRecorder(Recorder):
    seconds = 0.0

    def post_evaluate(self, *arguments):
        start = time.process_time()
        super().post_evaluate(*arguments)
        self.seconds += time.process_time() - start


def main():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "a.neatrun"
        for preset, lengths in (("neat-python", (1_000, 10_000)), ("lecture", (1_000, 10_000))):
            setup = Setup.of(preset=preset, no_fitness_termination=True)
            experiment = Experiment(setup)
            for length in lengths:
                grown(experiment, length - len(experiment.history))
                saving, size = timed(save, path, experiment), path.stat().st_size / 1e6
                whole = sum(each.whole for each in experiment.history.own_generations())
                print(f"{preset}, {length:,} generations of 150, {whole:,} whole, {size:.0f} MB")
                print(f"  save {saving}, open {timed(read_run, path)}")
        population = neat.Population(
            oracle.config_for(Setup.of(preset="neat-python").settings), seed=1
        )
        population.add_reporter(recorder := TimedRecorder(population, path))
        for _ in range(4):
            recorder.seconds, start = 0.0, time.process_time()
            population.run(score, 100)
            script = time.process_time() - start - recorder.seconds
            print(
                f"Recording to generation {population.generation}: {10 * recorder.seconds:.1f} ms "
                f"a generation, beside neat-python's {10 * script:.1f} ms"
            )
        print(f"  open unpacked {timed(read_run, path)}, pack {timed(recorder.close, repeats=1)}")


if __name__ == "__main__":
    main()
