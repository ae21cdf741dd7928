"""The words by which a lesson names a moment, a genome, a move or a gene, in any run."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from neatgui.encoding.named import NamedNetwork
from neatgui.explain.ancestry import Lines, newest_gene, structure_of
from neatgui.explain.sorting import Sorting
from neatgui.model.generation import Generation, Genome
from neatgui.model.history import Event, History


class Awaited(NamedTuple):
    words: str
    holds: Callable[[History, int], object]
    is_state: bool = False  # so it may hold already, where an event must be a new one
    event: int = 0  # of those that the worker can stop on


def _marked(words: str, event: Event) -> Awaited:
    return Awaited(words, lambda history, index: history.events_at(index) & event, event=event)


def _hidden(genome: Genome) -> bool:
    return not NamedNetwork(genome.network).useful <= set(
        range(-genome.network.inputs, genome.network.outputs)
    )


EVENTS = {
    "next-generation": Awaited("the next generation", lambda history, index: True),
    "second-species": Awaited("a second species appears", lambda h, i: len(h[i].species) > 1, True),
    "third-species": Awaited("three species are alive", lambda h, i: len(h[i].species) > 2, True),
    "even-species": Awaited(
        "no species has half of the genomes",
        lambda h, i: 2 * h[i].species["size"].max() < len(h[i].ids),
        True,
    ),
    "new-species": _marked("a species appears", Event.BIRTH),
    "species-ends": _marked("a species ends", Event.END),
    "unlike-parents": Awaited(
        "two parents each have a gene that the other lacks",
        lambda h, i: _unlikeness(h, _most_crossed(h, h[i]))[0],
        True,
    ),
    "hidden-node": Awaited(
        "a genome has a hidden node", lambda h, i: h[i].summary.mean_hidden, True
    ),
    "hidden-champion": Awaited(
        "the champion uses a hidden node", lambda h, i: _hidden(h[i].champion), True
    ),
    "doubled": Awaited(
        "the best fitness has doubled",
        lambda h, i: h[i].summary.best >= 2 * h[0].summary.best > 0,
        True,
    ),
    "solved": Awaited("the task is solved", lambda h, i: h[i].summary.solved, True, Event.SOLVED),
}


def _founder(history: History, generation: Generation) -> Genome:
    """Of the newest species."""
    return Genome(generation, int(np.argmax(generation.membership == len(generation.species) - 1)))


def _unlikeness(history: History, child: Genome) -> tuple[bool, int]:
    """Whether each parent has a gene of its own, and how many such genes there are."""
    parent, mate = history.parents_of(child)
    if not (parent and mate):
        return False, -1
    first, second = structure_of(parent), structure_of(mate)
    return bool(first - second and second - first), len(first ^ second)


def _most_crossed(history: History, generation: Generation) -> Genome:
    children = (Genome(generation, row) for row in generation.ranking[:1000].tolist())
    return max(children, key=partial(_unlikeness, history))


def _grown(history: History, generation: Generation) -> Genome:
    """One that has just gained a node, or else the one with the most."""
    sizes = np.diff(generation.networks.node_start)
    return Genome(generation, int(np.lexsort((-sizes, generation.births["added_node"] == 0))[0]))


GENOMES: dict[str, Callable[[History, Generation], Genome | None]] = {
    "champion": lambda history, generation: None,
    "worst": lambda _, g: Genome(g, int(np.argsort(-g.scores.fitness, kind="stable")[-1])),
    "founder": _founder,
    "grown": _grown,
    "crossed": _most_crossed,
}


def _joining(sorting: Sorting) -> int:
    """The first move that places a genome which represents no species."""
    generation, rows = sorting.generation, sorting.rows
    represents = np.isin(generation.ids[rows], generation.species["representative"])
    return int(np.argmax((rows >= 0) & ~represents))


MOVES: dict[str, Callable[[History, Sorting], int]] = {
    "first": lambda history, sorting: 0,
    "joining": lambda history, sorting: _joining(sorting),
    "founding": lambda h, sorting: sorting.move_of(_founder(h, sorting.generation).row),
    "last": lambda history, sorting: len(sorting.rows) - 1,
}


def _newest(named: NamedNetwork, history: History, genome: Genome) -> tuple[int, ...]:
    return newest_gene(Lines().through(history, genome, keep=False)[0], genome)


HIGHLIGHTS: dict[str, Callable[[NamedNetwork, History, Genome], tuple[int, ...]]] = {
    "strongest-link": lambda named, *_: max(
        named.enabled, key=lambda pair: abs(named.links[pair].weight), default=()
    ),
    "hidden-node": lambda named, *_: tuple(n for n in named.hidden if n in named.useful)[:1],
    "newest-gene": _newest,
}
