"""Generations a second beside neat-python: python -m tests.benchmarks.engine [CASE ...]

Both have the same settings and one thread, and keep their history. Times are processor time.
The two programs draw different numbers, so the table also shows the work that each came to.
"""

import gc
import math
import sys
import time
from typing import NamedTuple

import neat
import numpy as np

from neatgui.model.setup import Setup
from neatgui.run.run import Run
from neatgui.tasks.rows import Rows, RowTask
from tests import oracle

_INPUTS = np.random.default_rng(0).uniform(-1, 1, (3, 1000))
_TARGETS = (_INPUTS[:1] * _INPUTS[1:2] > _INPUTS[2:] ** 3).astype(float)
TABLE = RowTask(tuple("abc"), ("out",), Rows(_INPUTS, _TARGETS, 0.25, 0))
TABLE_ROWS = list(zip(_INPUTS.T.tolist(), _TARGETS[0].tolist(), strict=True))


def rates(state, force):
    _, v, a, da, b, db = state
    sin_a, cos_a, sin_b, cos_b = math.sin(a), math.cos(a), math.sin(b), math.cos(b)
    ka, kb = 4e-5 * da - 9.8 * sin_a, 4e-3 * db - 9.8 * sin_b
    force += 0.05 * da * da * sin_a + 0.075 * cos_a * ka
    force += 0.0005 * db * db * sin_b + 0.0075 * cos_b * kb
    dv = force / (1.11 - 0.075 * cos_a * cos_a - 0.0075 * cos_b * cos_b)
    return v, dv, da, -1.5 * (dv * cos_a + ka), db, -15 * (dv * cos_b + kb)


def plus(state, slope, h):
    (x, v, a, da, b, db), (p, q, r, s, t, u) = state, slope
    return x + h * p, v + h * q, a + h * r, da + h * s, b + h * t, db + h * u


def steps_balanced(net):
    """The double pole, in plain Python that is written for speed."""
    state = x, v, a, da, b, db = 0.0, 0.0, 0.07, 0.0, 0.0, 0.0
    for step in range(100_000):
        force = 20 * net.activate((x / 4.8, v / 2, a / 0.52, da / 2, b / 0.52, db / 2))[0] - 10
        for _ in range(2):
            first = rates(state, force)
            second = rates(plus(state, first, 0.005), force)
            third = rates(plus(state, second, 0.005), force)
            fourth = rates(plus(state, third, 0.01), force)
            state = plus(state, plus(plus(first, fourth, 1), plus(second, third, 1), 2), 0.01 / 6)
        x, v, a, da, b, db = state
        if abs(x) > 2.4 or max(abs(a), abs(b)) > math.pi / 5:
            return step
    return 100_000


def on_rows(rows):
    return lambda net: len(rows) - sum((net.activate(x)[0] - y) ** 2 for x, y in rows)


class Case(NamedTuple):
    genomes: int
    generations: int
    seeds: int
    fitness: object = on_rows(oracle.XOR)
    task: str = "xor"
    own_task: RowTask | None = None  # takes its place, with as many inputs


CASES = {
    "xor-150": Case(150, 100, 10),
    "xor-1000": Case(1_000, 50, 10),
    "xor-10000": Case(10_000, 20, 2),
    "table": Case(150, 20, 3, on_rows(TABLE_ROWS), "parity", TABLE),
    "double-pole": Case(150, 20, 10, steps_balanced, "double-pole"),
}


def new_run(case, seed):
    changes = {"pop_size": case.genomes, "seed": seed, "no_fitness_termination": True}
    run = Run(Setup.of(case.task, preset="neat-python", **changes), threads=1)
    run.task = case.own_task or run.task
    return run


def ours(case, seed):
    """Seconds, and the mean nodes, links, species and fitness over the run."""
    run, start = new_run(case, seed), time.thread_time()
    run.evolve(case.generations)
    seconds, count = time.thread_time() - start, case.genomes
    sizes = [
        (len(g.networks.nodes) / count, len(g.networks.links) / count, len(g.species))
        for g in run.history
    ]
    return seconds, *np.mean(sizes, axis=0), run.history.chronicle().statistics["mean"].mean()


def theirs(case, seed):
    run, sizes, counting = new_run(case, seed), [], 0.0
    config = oracle.config_for(run.setup.settings, len(run.task.inputs))

    def score(genomes, config):
        nonlocal counting
        for _, genome in genomes:
            genome.fitness = case.fitness(neat.nn.FeedForwardNetwork.create(genome, config))
        pause = time.thread_time()
        each = [(len(g.nodes), len(g.connections), g.fitness) for _, g in genomes]
        nodes, links, fitness = np.mean(each, axis=0)
        sizes.append((nodes, links, len(population.species.species), fitness))
        counting += time.thread_time() - pause

    start = time.thread_time()
    population = neat.Population(config, seed=seed)
    population.add_reporter(neat.StatisticsReporter())
    population.run(score, case.generations)
    return time.thread_time() - start - counting, *np.mean(sizes, axis=0)


def measure(program, case, seed):
    gc.collect()  # neither pays for clearing up after an earlier run
    return program(case, seed)


def main(names):
    print("case         program      generations/s  nodes  links  species  fitness  speed-up")
    for name in names or CASES:
        case, results = CASES[name], {"neat-python": [], "neatgui": []}
        new_run(case, 1).evolve(3)  # compiling is not timed
        gc.freeze()  # nor is going through all that numba has imported
        for seed in range(1, case.seeds + 1):  # in turns, so that both meet the same noise
            results["neat-python"].append(measure(theirs, case, seed))
            results["neatgui"] += [measure(ours, case, seed) for _ in range(5)]
        means = {program: np.mean(rows, axis=0) for program, rows in results.items()}
        for program, (seconds, nodes, links, species, fitness) in means.items():
            print(
                f"{name:11}  {program:11}  {case.generations / seconds:13,.1f}  {nodes:5.1f}"
                f"  {links:5.1f}  {species:7.1f}  {fitness:7.1f}"
                f"  {means['neat-python'][0] / seconds:7.0f}x",
                flush=True,
            )
        if case.task == "double-pole":  # where fitness counts the steps, and they are the work
            slow, quick = (seconds / (fitness + 1) for seconds, *_, fitness in means.values())
            print(f"{name:11}  for each step simulated, the speed-up is {slow / quick:.0f}x")


if __name__ == "__main__":
    main(sys.argv[1:])
