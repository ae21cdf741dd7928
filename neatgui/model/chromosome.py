"""The chromosomes of the four direct encodings. Each is a flat array of genes, cut into units.

A unit is what crossover keeps whole: a bit, a matrix row, a neuron's gene or a path.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from neatgui.model.network import Array, record_type

# Bits of a gene's `flags`. The last four tell of its chromosome's birth.
HEAD = 1  # it starts a unit
FIXED = 2  # a matrix cell that leads into an input, and so stays 0
FROM_MATE = 4
MUTATED = 8
REPAIRED = 16
NUDGED = 32  # its weight, bias, activation or rate mutated

BIT = record_type(on="?", flags="u1")  # of a bitstring or a matrix
# In a node list, a head is a neuron with its bias, activation and rate, and each entry after it
# is a source with its weight. In a path, an entry is a node with its bias and the weight of the
# link that leads to it. A rate of 0 means that the neuron has none of its own.
ENTRY = record_type(weight="f8", bias="f8", rate="f8", node="i4", activation="u1", flags="u1")


class Frame(NamedTuple):
    """What a run fixes in advance, and all its chromosomes are read by."""

    inputs: int
    outputs: int
    hidden: int  # exactly, in a bitstring or a matrix; at most, in the other two
    loops: bool  # whether a link may lead to the same node or an earlier one
    scale: float  # the weight that 1 stands for in a bitstring

    @property
    def size(self) -> int:
        return self.inputs + self.hidden + self.outputs


def node_at(frame: Frame, place: int) -> int:
    """Places run through the inputs, the hidden nodes and the outputs. Kernels compile this too."""
    if place < frame.inputs:
        return -1 - place
    place -= frame.inputs
    return frame.outputs + place if place < frame.hidden else place - frame.hidden


class Chromosome(NamedTuple):
    encoding: str
    frame: Frame
    genes: Array  # BIT or ENTRY
    slots: tuple[int, ...] = ()  # the ids of a grid's hidden nodes, if it is a translation

    @property
    def is_grid(self) -> bool:
        """Whether it has a fixed place for every possible link."""
        return bool(self.genes.dtype == BIT)

    @property
    def order(self) -> list[int]:
        """The hidden nodes. Paths give them no order, so there they follow the links."""
        first = self.frame.outputs
        if self.is_grid:
            return list(self.slots or range(first, first + self.frame.hidden))
        if self.encoding == "paths":
            return _along_links(self.routes(), first)
        return [unit[0] for unit in self.routes() if unit[0] >= first]

    @property
    def unit_starts(self) -> Array:
        return np.flatnonzero(self.genes["flags"] & HEAD)

    def units(self) -> list[Array]:
        return np.split(self.genes, self.unit_starts[1:])

    def routes(self) -> list[tuple[int, ...]]:
        """The nodes of each unit: a path, or a neuron and then its sources."""
        return [tuple(unit["node"].tolist()) for unit in self.units()]

    def sources(self) -> list[int]:
        """For each unit, 1 if it came from the mate, else 0."""
        return [int(bool(flags & FROM_MATE)) for flags in self.genes["flags"][self.unit_starts]]

    def changed(self, by: int = MUTATED | REPAIRED) -> list[int]:
        """The units that were touched at its birth."""
        flags = np.bitwise_or.reduceat(self.genes["flags"], self.unit_starts)
        return np.flatnonzero(flags & by).tolist()


def _along_links(paths: list[tuple[int, ...]], first_hidden: int) -> list[int]:
    """Sources before their targets as far as loops allow, and otherwise as first met."""
    waiting: dict[int, set[int]] = {}
    for path in paths:
        for source, target in pairwise(path):
            if target >= first_hidden:
                waiting.setdefault(target, set()).update({source} - {target})
    order = []
    while waiting:
        ready = (node for node, sources in waiting.items() if waiting.keys().isdisjoint(sources))
        order.append(next(ready, next(iter(waiting))))
        del waiting[order[-1]]
    return order
