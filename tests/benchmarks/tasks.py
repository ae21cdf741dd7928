"""How the lecture preset does on each task: python -m tests.benchmarks.tasks [TASK ...]"""

import sys

import numpy as np

from neatgui.model.tasks import TASKS
from neatgui.run.compiling import compile_kernels
from tests.benchmarks.search import timed_run

SEEDS, GENERATIONS, UNSEEN_COURSES = range(1, 21), 1000, 100
MEDIANS = ("generations", "seconds", "peak species", "hidden nodes", "links", "fitness")


def figures(run, seconds):
    champion = run.history.champion
    network, species = champion.network, max(len(record.species) for record in run.history)
    hidden, links = len(network.nodes) - network.outputs, network.links["enabled"].sum()
    return len(run.history), seconds, species, hidden, links, champion.fitness


def quality(run):
    """What the champion can do beyond its fitness: a label and a figure, where there is one."""
    task, network = run.task, run.history.champion.network
    if run.setup.task == "double-pole-no-velocity":
        return "generalisation, of 625", task.generalisation(network)
    if run.setup.task == "flappy":
        unseen = range(task.episodes, task.episodes + UNSEEN_COURSES)
        flown = sum(not task.trace(network, episode).crashed for episode in unseen)
        return f"unseen courses flown, of {UNSEEN_COURSES}", flown
    if TASKS[run.setup.task].kernel == "rows":
        signals, targets, max_error, _ = task.trace(network)
        right = np.abs(signals.values[network.inputs] - targets) < max_error
        return f"rows right, of {targets.size}", right.sum()
    return None


def report(task):
    compile_kernels(task)
    rows, solved_at, qualities = [], [], []
    for seed in SEEDS:
        run, seconds = timed_run(GENERATIONS, task=task, seed=seed)
        rows.append(figures(run, seconds))
        solved_at.append(run.history.solved_at)
        qualities.append(quality(run))
    line = f"{task:24}{len(SEEDS) - solved_at.count(None):7}{solved_at.count(0):9}"
    line += "".join(f"{figure:14,.2f}" for figure in np.median(rows, axis=0))
    if qualities[0]:
        values = [value for _, value in qualities]
        line += f"  {qualities[0][0]}: mean {np.mean(values):.1f}, least {min(values)}"
    print(line, flush=True)


if __name__ == "__main__":
    print(
        f"Seeds {SEEDS[0]} to {SEEDS[-1]}, up to {GENERATIONS:,} generations; counts, then medians"
    )
    print(f"{'task':24} solved  at once" + "".join(f"{name:>14}" for name in MEDIANS))
    for name in sys.argv[1:] or TASKS:
        report(name)
