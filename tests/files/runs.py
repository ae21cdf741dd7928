"""Small runs to save, and ways to tamper with their files."""

import io
import json
from functools import cache
from pathlib import Path
from zipfile import ZipFile

import numpy as np

from neatgui.files.run_file import SavedRun, Snapshot, pack, write_run
from neatgui.model.experiment import Experiment
from neatgui.model.setup import Setup
from neatgui.run.run import Run

FORMAT_1 = Path(__file__).parent / "format1"


def small_setup(method="neat", task="xor", **changes):
    usual = {"pop_size": 12, "no_fitness_termination": True, "training_epochs": 4}
    return Setup.of(task, method, **usual | changes)


def grown(experiment, generations):
    run = Run(experiment.setup, experiment.history, threads=1)
    run.evolve(generations)
    experiment.task = run.task
    return experiment


def small_run(method="neat", generations=6, **changes):
    return grown(Experiment(small_setup(method, **changes)), generations)


def records(experiment):
    return [experiment.history[index] for index in range(len(experiment.history))]


def save(path, experiment, generation=0):
    write_run(path, Snapshot.of(SavedRun(experiment, generation)))
    return path


@cache
def packed(method="neat"):
    data = io.BytesIO()
    run = small_run(method, 4, node_add_prob=0.8, compatibility_threshold=1.0)
    pack(data, Snapshot.of(SavedRun(run, 0)))
    return data.getvalue()


def members(data):
    """The manifest and the tables, by name."""
    with ZipFile(io.BytesIO(data)) as archive:
        return {
            name: (json.load if name == "run.json" else np.load)(io.BytesIO(archive.read(name)))
            for name in archive.namelist()
        }


def rezip(path, parts, **options):
    with ZipFile(path, "w", **options) as archive:
        for name, part in parts.items():
            with archive.open(name, "w") as file:
                file.write(json.dumps(part).encode()) if name == "run.json" else np.save(file, part)
    return path
