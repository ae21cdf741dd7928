"""How the lecture preset searches: python -m tests.benchmarks.search [METHOD [TASK [SEEDS]]]

By default, every method on XOR with seeds 1 to 100. Runs use one thread.
"""

import sys
import time
from typing import NamedTuple

import networkx as nx
import numpy as np

from neatgui.model.methods import METHODS
from neatgui.model.setup import Setup
from neatgui.run.compiling import compile_kernels
from neatgui.run.run import Run

GENERATIONS = 150


class Outcome(NamedTuple):
    """One run, up to its solving generation, and its champion."""

    solved: bool
    generation: int
    species_at_start: int
    species_at_generation_5: int
    peak_species: int
    species_ended: int
    hidden_nodes: int
    useless_nodes: int
    link_genes: int
    enabled_links: int
    evaluations: int
    milliseconds: float


def useless_nodes(network):
    """The hidden nodes that lie on no enabled path from an input to an output."""
    graph = nx.DiGraph((link.source, link.target) for link in network.link_genes() if link.enabled)
    graph.add_edges_from(("in", -1 - slot) for slot in range(network.inputs))
    graph.add_edges_from((output, "out") for output in range(network.outputs))
    useful = nx.descendants(graph, "in") & nx.ancestors(graph, "out")
    return set(network.nodes["id"][network.outputs :].tolist()) - useful


def timed_run(generations, threads=None, **setup):
    run, start = Run(Setup.of(**setup), threads=threads), time.perf_counter()
    run.evolve(generations)
    return run, time.perf_counter() - start


def outcome(seed, **changes):
    run, seconds = timed_run(GENERATIONS, threads=1, seed=seed, **changes)
    last, counts = run.history[-1], [len(generation.species) for generation in run.history]
    champion = last.champion.network
    return Outcome(
        last.summary.solved,
        last.index,
        counts[0],
        counts[min(5, last.index)],
        max(counts),
        last.summary.last_species - counts[-1],
        len(champion.nodes) - champion.outputs,
        len(useless_nodes(champion)),
        len(champion.links),
        int(champion.links["enabled"].sum()),
        last.summary.evaluations,
        1000 * seconds,
    )


def survey(seeds, **changes):
    """An Outcome of arrays, with an element for each seed."""
    return Outcome(*map(np.array, zip(*(outcome(seed, **changes) for seed in seeds), strict=True)))


def report(runs):
    count, peaks = len(runs.solved), runs.peak_species
    print(f"{runs.solved.sum()} of {count} seeds solve within {GENERATIONS} generations")
    print(f"{((peaks >= 4) & (peaks <= 12)).sum()} peak at 4 to 12 species")
    print(f"{(runs.species_ended > 0).sum()} see a species end")
    print(f"{(runs.useless_nodes == 0).sum()} have a champion without useless nodes")
    print(f"\n{'':24}      min      10%   median      90%      max")
    for name in Outcome._fields[1:]:
        figures = np.percentile(getattr(runs, name), [0, 10, 50, 90, 100])
        print(f"{name.replace('_', ' '):24}" + "".join(f"{figure:9.1f}" for figure in figures))


def main(method=None, task="xor", seeds=100):
    for name in [method] if method else METHODS:
        compile_kernels(task, name)
        print(f"\n{METHODS[name].title} on {task}")
        report(survey(range(1, int(seeds) + 1), task=task, method=name))


if __name__ == "__main__":
    main(*sys.argv[1:])
