"""What can be pointed at in a figure."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from neatgui.encoding.named import NamedNetwork
from neatgui.explain.pairing import Field
from neatgui.model.generation import Genome
from neatgui.model.network import Pair
from neatgui.model.settings import ACTIVATIONS, AGGREGATIONS
from neatgui.model.wording import number


@dataclass(frozen=True)
class Mark:
    """A node, a link or a path, lit in every pane at once. With no nodes, it lights nothing."""

    nodes: tuple[int, ...] = ()
    is_path: bool = False

    def __bool__(self) -> bool:
        return bool(self.nodes)

    @property
    def pair(self) -> Pair:
        return self.nodes[0], self.nodes[-1]

    def lights_node(self, node: int) -> bool:
        return self.nodes == (node,)

    def lights_link(self, pair: Pair) -> bool:
        return pair in pairwise(self.nodes)

    def lights_path(self, path: Sequence[int]) -> bool:
        if self.is_path:
            return self.nodes == tuple(path)
        return any(map(self.lights_link, pairwise(path))) or any(map(self.lights_node, path))

    def fits(self, named: NamedNetwork) -> bool:
        """An absent link still has its bits and its cell, so it only needs its two nodes."""
        if self.is_path:
            return all(pair in named.enabled for pair in pairwise(self.nodes))
        return all(node in named.position for node in self.nodes)

    def describe(self, named: NamedNetwork) -> str:
        route = " → ".join(named.names[node] for node in self.nodes)
        if self.is_path:
            return f"Path {route}"
        if len(self.nodes) == 2:
            if (link := named.links.get(self.pair)) is None:
                return f"No link {route}"
            kind = "Link" if link.enabled else "Disabled link"
            return f"{kind} {route}\nweight {number(link.weight, 3)} · innovation {link.innovation}"
        if (node := named.nodes.get(self.nodes[0])) is None:
            return f"Input {route} · id {self.nodes[0]}"
        return (
            f"Node {route} · id {node.id}\n"
            f"bias {number(node.bias, 3)} · response {number(node.response, 3)}\n"
            f"{ACTIVATIONS[node.activation]} of the {AGGREGATIONS[node.aggregation]}"
            + ("" if node.id in named.useful else "\nIt cannot reach an output.")
        )


NO_MARK = Mark()


class Spot(NamedTuple):
    """What lies under the pointer."""

    tip: str = ""
    mark: Mark = NO_MARK
    genome: Genome | None = None
    partner: Genome | None = None  # to compare the selected genome with
    field: Field | None = None  # a number of a calculation
    generation: int | None = None
    example: tuple[float, ...] | None = None  # a value for each input
    is_value: bool = False  # the printed weight or bias, rather than its link or node
    bit: int | None = None  # of the mark's gene
    cut: tuple[int, int] | None = None  # a parent, and the units before this place in it
    unit: int | None = None  # of a chromosome that is about to mutate
    push: int = 0  # the direction in which a click here pushes the cart
    arm: int | None = None  # of a comparison
    seed: int | None = None  # of one of that arm's runs
