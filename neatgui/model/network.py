"""The one network form, which every method decodes to and every task scores.

Inputs have ids -1, -2, ... and no gene. Outputs have ids 0, 1, ...; hidden nodes follow.
"""

from collections.abc import Iterable
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from neatgui.model.functions import Activation, Aggregation
from neatgui.model.limits import MAX_SETTLE_STEPS

Array = NDArray[Any]
Record = Any  # one element of a structured array; kernels read its fields as attributes
Pair = tuple[int, int]  # a link's source and target


def record_type(**fields: Any) -> np.dtype[np.void]:
    return np.dtype(list(fields.items()), align=True)


class Origin(IntEnum):
    """Bits of a gene's `origin`. With none set, it is a copy of the fitter parent's gene."""

    NEW = 1
    MATCHING = 2  # both parents had it
    VALUE_FROM_MATE = 4  # the value is a link's weight or a node's bias
    RESPONSE_FROM_MATE = 8
    ACTIVATION_FROM_MATE = 16
    AGGREGATION_FROM_MATE = 32
    AVERAGED = 64  # the value is the mean of both parents'
    BIAS_LINK_MATCHING = 128  # both parents had this node's bias link


class Change(IntEnum):
    """Bits of a gene's `changes`: how it mutated at its genome's birth."""

    VALUE_PERTURBED = 1
    VALUE_REPLACED = 2
    RESPONSE_PERTURBED = 4
    RESPONSE_REPLACED = 8
    ACTIVATION = 16
    AGGREGATION = 32
    TOGGLED = 64
    BIAS_LINKED = 128  # the node gained its bias link


NODE = record_type(
    bias="f8",
    response="f8",
    id="i4",
    letter="i4",  # 0 shows as A. It is inherited, so a node keeps its name along a lineage.
    activation="u1",
    aggregation="u1",
    origin="u1",
    changes="u1",
    # Under bias_links, the innovation number of its link from the constant input, or 0. That gene
    # is kept folded, as bias = response * weight, so that only genetics needs to know of it.
    bias_link="i4",
)
LINK = record_type(
    weight="f8", innovation="i4", source="i4", target="i4", enabled="?", origin="u1", changes="u1"
)


class NodeGene(NamedTuple):
    """A NODE as plain Python values."""

    bias: float
    response: float
    id: int
    letter: int = 0
    activation: int = Activation.sigmoid
    aggregation: int = Aggregation.sum
    origin: int = 0
    changes: int = 0
    bias_link: int = 0


class LinkGene(NamedTuple):
    """A LINK as plain Python values."""

    weight: float
    innovation: int
    source: int
    target: int
    enabled: bool = True
    origin: int = 0
    changes: int = 0


def bias_weight(bias: float, response: float) -> float:
    """The weight of a node's bias link. Kernels compile this too."""
    return bias / response if response else bias


def _bias_gene(node: NodeGene, source: int) -> LinkGene:
    origin = node.origin & (Origin.VALUE_FROM_MATE | Origin.AVERAGED)
    if node.origin & Origin.BIAS_LINK_MATCHING:
        origin |= Origin.MATCHING
    if node.origin & Origin.NEW or node.changes & Change.BIAS_LINKED:
        origin = Origin.NEW.value
    changes = node.changes & (Change.VALUE_PERTURBED | Change.VALUE_REPLACED)
    weight = bias_weight(node.bias, node.response)
    return LinkGene(weight, node.bias_link, source, node.id, True, origin, changes)


class Network(NamedTuple):
    inputs: int
    outputs: int
    recurrent: bool
    nodes: Array  # NODE, by id, so the outputs come first
    links: Array  # LINK, by innovation number

    @staticmethod
    def of(
        inputs: int,
        outputs: int,
        nodes: Iterable[NodeGene],
        links: Iterable[LinkGene],
        recurrent: bool = False,
    ) -> "Network":
        return Network(
            inputs,
            outputs,
            recurrent,
            np.array(sorted(nodes, key=lambda node: node.id), NODE),
            np.array(sorted(links, key=lambda link: link.innovation), LINK),
        )

    def node_genes(self) -> list[NodeGene]:
        return [NodeGene(*node) for node in self.nodes.tolist()]

    def link_genes(self) -> list[LinkGene]:
        return [LinkGene(*link) for link in self.links.tolist()]

    def with_bias_links(self) -> "Network":
        """The same function, with any bias links among the links, from a last input held at 1."""
        nodes, links = self.node_genes(), self.link_genes()
        unfolded = [_bias_gene(node, -self.inputs - 1) for node in nodes if node.bias_link]
        if not unfolded:
            return self
        nodes = [n._replace(bias=0.0, bias_link=0) if n.bias_link else n for n in nodes]
        return Network.of(self.inputs + 1, self.outputs, nodes, links + unfolded, self.recurrent)

    def alone(self) -> "Networks":
        """As a population of one."""
        return Networks(*self, np.array([0, len(self.nodes)]), np.array([0, len(self.links)]))


class Networks(NamedTuple):
    """A population, stored ragged: row i owns nodes[node_start[i]:node_start[i + 1]]."""

    inputs: int
    outputs: int
    recurrent: bool
    nodes: Array
    links: Array
    node_start: Array
    link_start: Array

    @property
    def size(self) -> int:
        return len(self.node_start) - 1

    @property
    def nbytes(self) -> int:
        return self.nodes.nbytes + self.links.nbytes + 2 * self.node_start.nbytes

    def between(self, start: int, stop: int) -> "Networks":
        """A view of some consecutive rows."""
        rows = slice(start, stop + 1)
        return self._replace(node_start=self.node_start[rows], link_start=self.link_start[rows])

    def take(self, rows: Array) -> "Networks":
        """A copy of some rows, which holds no memory of the others."""
        nodes, node_start = ragged_rows(self.node_start, rows)
        links, link_start = ragged_rows(self.link_start, rows)
        return Networks(*self[:3], self.nodes[nodes], self.links[links], node_start, link_start)


class Ragged(NamedTuple):
    """Rows of any length: row i is items[start[i]:start[i + 1]]."""

    items: Array
    start: Array

    @property
    def nbytes(self) -> int:
        return self.items.nbytes + self.start.nbytes

    def row(self, row: int) -> Array:
        return self.items[self.start[row] : self.start[row + 1]]

    def take(self, rows: Array) -> "Ragged":
        places, start = ragged_rows(self.start, rows)
        return Ragged(self.items[places], start)


def empty_networks(like: tuple[int, int, bool], count: int, nodes: int, links: int) -> Networks:
    starts = np.zeros(count + 1, np.int64), np.zeros(count + 1, np.int64)
    return Networks(*like, np.empty(nodes, NODE), np.empty(links, LINK), *starts)


def settle_steps(network: Network, given: int) -> int:
    """How many steps it sees each row for. Kernels compile this too."""
    if not network.recurrent:
        return 1
    return given or min(len(network.nodes) - network.outputs + 1, MAX_SETTLE_STEPS)


def span(items: Array, start: int, stop: int) -> Array:
    """A slice that is known to lie within its array. Kernels have a quicker one."""
    return items[start:stop]


def network_at(networks: Networks, row: int) -> Network:
    """A view of one row. Kernels compile this too."""
    return Network(
        networks.inputs,
        networks.outputs,
        networks.recurrent,
        span(networks.nodes, networks.node_start[row], networks.node_start[row + 1]),
        span(networks.links, networks.link_start[row], networks.link_start[row + 1]),
    )


def ragged_rows(start: Array, rows: Array) -> tuple[Array, Array]:
    """Where the items of some rows lie in a ragged array, and their offsets once gathered."""
    lengths = start[rows + 1] - start[rows]
    offsets = np.concatenate(([0], np.cumsum(lengths)))
    return np.arange(offsets[-1]) + np.repeat(start[rows] - offsets[:-1], lengths), offsets
