"""A network as people read it: named nodes, in the order that every view uses."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from string import ascii_uppercase

from neatgui.encoding.graphs import nx
from neatgui.model.network import LinkGene, Network, Pair


def letters(number: int) -> str:
    """A, B, ..., Z, AA, AB, ..."""
    rest, last = divmod(number, len(ascii_uppercase))
    return (letters(rest - 1) if rest else "") + ascii_uppercase[last]


def node_names(
    network: Network, inputs: Sequence[str] = (), outputs: Sequence[str] = ()
) -> dict[int, str]:
    """The task's names, or x1, x2, ... and out without a task. Hidden nodes are letters."""
    inputs = inputs or [f"x{number + 1}" for number in range(network.inputs)]
    if not outputs:
        outputs = (
            [f"out{n + 1}" for n in range(network.outputs)] if network.outputs > 1 else ["out"]
        )
    names = {-1 - number: name for number, name in enumerate(inputs)} | dict(enumerate(outputs))
    taken = set(names.values())
    for node in network.node_genes()[network.outputs :]:
        name = letters(node.letter)
        while name in taken:
            name += "'"
        names[node.id] = name
    return names


class NamedNetwork:
    def __init__(
        self,
        network: Network,
        names: Mapping[int, str] | None = None,
        hidden: Sequence[int] | None = None,
    ) -> None:
        """`hidden` puts the hidden nodes in a chromosome's own order."""
        self.network = network
        if hidden is not None:
            self.hidden = list(hidden)
        self.names = names or node_names(network)
        self.nodes = {node.id: node for node in network.node_genes()}
        self.links = {(link.source, link.target): link for link in network.link_genes()}
        self.inputs = list(range(-1, -network.inputs - 1, -1))
        self.outputs = list(range(network.outputs))

    @cached_property
    def hidden(self) -> list[int]:
        """Topologically, ties by id. Nodes on one loop stay together."""
        first = self.network.outputs
        graph: nx.DiGraph[int] = nx.DiGraph()
        graph.add_nodes_from(node for node in self.nodes if node >= first)
        graph.add_edges_from(pair for pair in self.links if min(pair) >= first)
        if nx.is_directed_acyclic_graph(graph):
            return list(nx.lexicographical_topological_sort(graph))
        graph.remove_edges_from(pair for pair, link in self.links.items() if not link.enabled)
        loops = nx.condensation(graph)
        members = {loop: sorted(loops.nodes[loop]["members"]) for loop in loops}
        order = nx.lexicographical_topological_sort(loops, key=lambda loop: members[loop][0])
        return [node for loop in order for node in members[loop]]

    @cached_property
    def order(self) -> list[int]:
        return [*self.inputs, *self.hidden, *self.outputs]

    @cached_property
    def position(self) -> dict[int, int]:
        return {node: place for place, node in enumerate(self.order)}

    @cached_property
    def enabled(self) -> dict[Pair, LinkGene]:
        """The enabled links, by source and then target."""
        pairs = sorted(self.links, key=lambda pair: [self.position[node] for node in pair])
        return {pair: self.links[pair] for pair in pairs if self.links[pair].enabled}

    @cached_property
    def graph(self) -> "nx.DiGraph[int]":
        graph: nx.DiGraph[int] = nx.DiGraph()
        graph.add_nodes_from(self.order)
        graph.add_edges_from(self.enabled)
        return graph

    @cached_property
    def useful(self) -> set[int]:
        """The nodes that can reach an output, and the outputs."""
        against = self.graph.reverse(copy=False)
        return {node for layer in nx.bfs_layers(against, self.outputs) for node in layer}

    def is_backward(self, pair: Pair) -> bool:
        return self.position[pair[0]] >= self.position[pair[1]]

    def label(self, nodes: Sequence[int]) -> str:
        return " -> ".join(self.names[node] for node in nodes)
