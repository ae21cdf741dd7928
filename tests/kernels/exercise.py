"""A broad use of every kernel, for a process of its own. Prints what the tests check, as JSON."""

import json
import math
from contextlib import suppress
from itertools import product

import numpy as np

from neatgui.encoding.named import NamedNetwork
from neatgui.kernels.distance import explain_distance
from neatgui.kernels.jit import KERNELS
from neatgui.kernels.rules import rulebook_of
from neatgui.kernels.statistics import summarise
from neatgui.methods import by_hand
from neatgui.methods.neat.method import Neat
from neatgui.model.errors import InputError
from neatgui.model.heredity import MUTATIONS
from neatgui.model.settings import SCHEMES
from neatgui.model.setup import Setup
from neatgui.model.tasks import TASKS
from neatgui.run.loop import advance
from neatgui.run.run import Run
from tests.direct import BRIEF, DIRECT, RESTLESS, evolve_by, go_on
from tests.encoding.networks import evolved
from tests.support import (
    GROWING,
    TURNOVER,
    VARIED,
    Rescored,
    evolve,
    genomes,
    history_of,
    network_of,
    row_task,
)

CASES = [
    GROWING | VARIED | TURNOVER,
    {"pop_size": 1, "elitism": 0, "node_add_prob": 1, "conn_add_prob": 1, "node_delete_prob": 0},
    {"node_delete_prob": 1, "conn_delete_prob": 1, "single_structural_mutation": True},
    {"elitism": 50, "min_species_size": 50},
    {"compatibility_threshold": 0, "elitism": 0, "min_species_size": 0},
    {"compatibility_threshold": math.inf, "survival_threshold": 1},
    {"max_stagnation": 1, "species_elitism": 0, "reset_on_extinction": True},
    GROWING
    | {"bias_links": True, "structural_tries": 9, "interspecies_prob": 0.5, "num_hidden": 1},
    TURNOVER | {"random_hidden": 4, "bias_links": True, "population_stagnation": 2},
    {"random_hidden": 3, "initial_density": 1, "speciation": False, "elitism_min_size": 21},
    {"target_species": 5, "species_fitness_func": "median2", "survival_threshold": 0},
    *(
        {"initial_connection": scheme + " 0.5" * scheme.startswith("partial"), "num_hidden": hidden}
        for scheme, hidden in product(SCHEMES, (0, 3))
    ),
]

_GROWTH = ("initial_density", "flip_prob", "node_add_prob", "conn_add_prob", "path_add_prob")
_LOSS = ("node_delete_prob", "conn_delete_prob", "path_delete_prob")
DIRECT_CASES = [
    RESTLESS,
    RESTLESS | {"pop_size": 1, "elitism": 0, "num_hidden": 5, "initial_density": 0},
    RESTLESS | dict.fromkeys(_GROWTH, 1) | dict.fromkeys(_LOSS, 0) | {"max_paths": 40},
    RESTLESS | dict.fromkeys(_GROWTH, 0) | dict.fromkeys(_LOSS, 1) | {"num_hidden": 5},
    {"max_hidden": 0, "max_paths": 1, "max_path_length": 2, "training_epochs": 0},
    {"max_hidden": 30, "elitism": 50, "inner_generations": 1, "speciation_rule": "paper"},
    {"selection": "proportional", "weight_search": "evolve", "compatibility_threshold": 0},
]


def exercise():
    for case, rule, feed_forward in product(CASES, ("nearest", "paper"), (True, False)):
        changes = {"pop_size": 20, "speciation_rule": rule, "feed_forward": feed_forward} | case
        evolve(6, Rescored(lambda fitness: fitness * math.nan), **changes)
        task = row_task(3, 2, rows=70)
        run = evolve(25, task, **changes)
        last = run[-1]
        for pop_size in (1, 45):
            other = last.settings.changed({"pop_size": pop_size, "feed_forward": not feed_forward})
            advance(run[max(0, len(run) - 2)], other, Neat(3, 2), task)
        history = history_of(run)
        history.make_room(0)
        for generation in history:
            network = generation.champion.network
            task.trace(network)
            explain_distance(network, last.champion.network, rulebook_of(last.settings))


def exercise_tasks():
    for name, feed_forward in product(TASKS, (True, False)):
        changes = GROWING | VARIED | {"pop_size": 20, "feed_forward": feed_forward}
        replay(Setup.of(name, **changes), 8)
    for name in ("pole", "double-pole-no-velocity", "flappy"):  # episodes that go the whole way
        replay(Setup.of(name), 1000)
    for points in ((), [(0, 0, 1)], [(0, 0, 1), (1, 1, 0)] * 500):
        replay(Setup.of("drawn", drawn_points=points), 2)


def exercise_direct():
    for method, case, feed_forward in product(DIRECT, DIRECT_CASES, (True, False)):
        changes = case | {"feed_forward": feed_forward}
        evolve_by(method, 3, Rescored(lambda fitness: fitness * math.nan), **changes)
        task = row_task(3, 2, rows=70)
        last = evolve_by(method, 15, task, **changes)[-1]
        for pop_size in (1, 25):
            go_on(method, last, 1, task, last.settings.changed({"pop_size": pop_size}))
    for method, name in product(DIRECT, ("xor", "pole", "flappy")):
        Run(Setup.of(name, method, **BRIEF), threads=2).evolve(2)
    Run(Setup.of("drawn", "node", drawn_points=())).evolve(2)


def exercise_by_hand():
    bare = NamedNetwork(network_of({0: 0, 1: 0}, {(-1, 0): 1}, inputs=3, outputs=2))
    for encoding, network in product(MUTATIONS, evolved(True)[:5] + evolved(False)[:5]):
        with suppress(InputError):
            a, b = by_hand.specimens(encoding, NamedNetwork(network), bare)
            for seed, mutation in enumerate(MUTATIONS[encoding] * 3):
                b = by_hand.cross(b, a, None, None, seed).specimen
                if places := by_hand.places(a, mutation):
                    a = by_hand.mutate(a, mutation, places[-1], seed).specimen


def replay(setup, generations):
    run = Run(setup, threads=2)
    run.evolve(generations)
    task, last, kernel = run.task, run.history[-1], TASKS[setup.task].kernel
    if kernel == "flappy":
        task.flock(last.networks, task.episodes)
    for genome in [last.champion, *genomes(last)[:20]]:
        network = genome.network
        task.trace(network)
        if kernel == "rows":
            for count in (0, 1, 65):  # read-only, strided and whole numbers
                task.trace(network, np.broadcast_to(1, (network.inputs, count)))
        if kernel == "poles":
            for steps, pushes in product((0, 1, np.int32(150)), ([], [1], np.ones(400, "f4"))):
                task.trace(network, task.episodes - 1, steps, pushes)


def bounds_are_checked():
    start = evolve(1)[0]
    try:  # the champion's id lies past the end of this view, though within the array behind it
        summarise(start.networks, start.ids[:1], start.scores._replace(fitness=np.arange(150.0)))
    except IndexError:
        return True
    return False


if __name__ == "__main__":
    exercise()
    exercise_tasks()
    exercise_direct()
    exercise_by_hand()
    signatures = {kernel.__name__: len(kernel.signatures) for kernel in KERNELS}
    print(json.dumps({"checked": bounds_are_checked(), "signatures": signatures}))
