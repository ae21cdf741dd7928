"""A genome's line of fitter parents, back to generation 0, and how one gene spread."""

from collections.abc import Iterator
from itertools import pairwise, starmap
from typing import NamedTuple
from weakref import ref

import numpy as np

from neatgui.model.generation import TINTS, Generation, Genome
from neatgui.model.history import History
from neatgui.model.network import Array

Structure = frozenset[tuple[int, ...]]  # nodes, and the ends of links
_MOST_SAMPLES = 240
_MOST_GENES_READ = 30_000_000


class Ancestor(NamedTuple):
    """Plain values, so that a line holds no generation back from being thinned."""

    generation: int
    id: int
    fitness: float
    tint: int
    gained: Structure
    lost: Structure

    def find(self, history: History) -> Genome | None:
        return history[self.generation].contemporary(self.id)


class Lines:
    """Remembers the last line, so that the next one need only be followed until they meet."""

    def __init__(self) -> None:
        self._history: ref[History] | None = None
        self._line: list[Ancestor] = []
        self._places: dict[tuple[int, int], int] = {}

    def copy(self) -> "Lines":
        other = Lines()
        other._history, other._line, other._places = self._history, self._line, dict(self._places)
        return other

    def through(self, history: History, genome: Genome, keep: bool) -> tuple[list[Ancestor], int]:
        """A line, oldest first, and the genome's place on it. `keep` lets it run on past that."""
        if ref(history) != self._history:
            self._history, self._line, self._places = ref(history), [], {}
        later, met = [], -1
        for child, parent in _back_from(history, genome):
            if (met := self._places.get((child.generation.index, child.id), -1)) >= 0:
                break
            later.append(_ancestor(child, parent))
        if later or not keep:
            for gone in self._line[met + 1 :]:
                del self._places[gone[:2]]
            self._line = self._line[: met + 1] + later[::-1]
            self._places |= {each[:2]: met + len(later) - back for back, each in enumerate(later)}
        return self._line, met + len(later)


def _back_from(history: History, genome: Genome) -> Iterator[tuple[Genome, Genome | None]]:
    child: Genome | None = genome
    while child:
        index, number = child.generation.index, int(child.birth["parent"])
        parent = history[index - 1].genome(number) if index else None
        if parent is None and number != child.id:  # in a steady state, one of its own generation
            parent = history[index].contemporary(number)
        yield child, parent
        child = parent


def _ancestor(genome: Genome, parent: Genome | None) -> Ancestor:
    gained = lost = Structure()
    if parent and parent.id != genome.id:
        mine, theirs = structure_of(genome), structure_of(parent)
        gained, lost = mine - theirs, theirs - mine
    tint = int(genome.species["tint"])
    return Ancestor(genome.generation.index, genome.id, genome.fitness, tint, gained, lost)


def structure_of(genome: Genome) -> Structure:
    """Under NEAT a disabled link is still a gene. Under a direct method, it is an absent link."""
    network = genome.network
    links = (
        network.links if genome.generation.speciated else network.links[network.links["enabled"]]
    )
    ends = zip(links["source"].tolist(), links["target"].tolist(), strict=True)
    return frozenset([*zip(network.nodes["id"].tolist()), *ends])


class Spread(NamedTuple):
    first: Genome | None  # the earliest known to have the gene
    is_certain: bool  # that none had it before, in a generation since thinned
    generations: Array  # some of the whole ones
    shares: Array  # (generations, tints): of the population that has it
    stretches: list[slice]  # of those generations, with thinned ones between


def carriers(generation: Generation, gene: tuple[int, ...]) -> Array:
    """Their rows."""
    networks = generation.networks
    if len(gene) == 1:
        found, start = networks.nodes["id"] == gene[0], networks.node_start
    else:
        links, start = networks.links, networks.link_start
        found = (links["target"] == gene[1]) & (links["source"] == gene[0])
        found &= links["enabled"] | generation.speciated
    return np.asarray(start.searchsorted(np.flatnonzero(found), "right") - 1)


def spread_of(history: History, last: int, gene: tuple[int, ...]) -> Spread:
    first = _first_with(history, last, gene)
    since = first.generation.index if first else 0
    most = min(_MOST_SAMPLES, _MOST_GENES_READ // max(1, len(history[last].networks.links)))
    sampled = np.linspace(max(0, since - 1), last, max(most, 2)).round().astype(int)
    generations = [history[index] for index in np.unique(sampled).tolist()]
    whole = [each for each in generations if each.whole]
    gaps = np.diff(np.flatnonzero([each.whole for each in generations]), prepend=-2) > 1
    stretches = list(starmap(slice, pairwise([*np.flatnonzero(gaps).tolist(), len(whole)])))
    shares = np.zeros((len(whole), TINTS))
    for row, generation in enumerate(whole):
        tints = generation.species["tint"][generation.membership[carriers(generation, gene)]]
        shares[row] = np.bincount(tints, minlength=TINTS) / len(generation.ids)
    is_certain = since <= 1 or history.thinned_before <= 1
    indices = np.array([each.index for each in whole], int)
    return Spread(first, is_certain, indices, shares, stretches)


def _first_with(history: History, last: int, gene: tuple[int, ...]) -> Genome | None:
    for index in range(last + 1):
        if len(rows := carriers(history[index], gene)):
            return Genome(history[index], int(rows[0]))
    return None


def newest_gene(line: list[Ancestor], genome: Genome) -> tuple[int, ...]:
    """The latest gain on its line that it still has: a node rather than that node's links."""
    own = structure_of(genome)
    for ancestor in reversed(line):
        if kept := ancestor.gained & own:
            return min(kept, key=lambda gene: (len(gene), gene))
    return max(own, key=lambda gene: (len(gene), gene))
