"""A network on the workbench. An edit gives a new sketch, and leaves the old one as it was."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from neatgui.encoding.bitstring import FINEST_SCALE, Bitstring, Gene
from neatgui.encoding.graphs import nx
from neatgui.encoding.named import NamedNetwork, letters
from neatgui.model.errors import InputError
from neatgui.model.network import LinkGene, Network, NodeGene, Pair
from neatgui.model.setup import Setup

_LARGEST = 1e9


@dataclass(frozen=True, eq=False)
class Sketch:
    named: NamedNetwork
    title: str
    setup: Setup | None = None  # whose task scores it
    about: str = ""
    scale: float = FINEST_SCALE  # never shrinks, so flipping one bit changes no other gene
    always_recurrent: bool = False  # otherwise only while it has a loop
    dormant: Mapping[int, float] = field(default_factory=dict)  # bias genes that are switched off
    table: object = None  # the scaling in the file that it came from, to be saved with it again

    @property
    def bitstring(self) -> Bitstring:
        return Bitstring(self.named, None, self.scale, self.dormant)

    @staticmethod
    def of(named: NamedNetwork, title: str, setup: Setup | None = None) -> "Sketch":
        recurrent = named.network.recurrent and nx.is_directed_acyclic_graph(named.graph)
        return Sketch(named, title, setup, "", Bitstring(named).scale, recurrent)

    @staticmethod
    def blank(
        inputs: Sequence[str], outputs: Sequence[str], title: str, setup: Setup | None = None
    ) -> "Sketch":
        nodes = [NodeGene(0.0, 1.0, node) for node in range(len(outputs))]
        names = {-1 - place: name for place, name in enumerate(inputs)} | dict(enumerate(outputs))
        return Sketch(
            NamedNetwork(Network.of(len(inputs), len(outputs), nodes, []), names), title, setup
        )


class Revision:
    """A sketch's genes, open for change."""

    def __init__(self, sketch: Sketch) -> None:
        self._sketch, named = sketch, sketch.named
        self.nodes, self.links = dict(named.nodes), dict(named.links)
        self.names, self.hidden = dict(named.names), list(named.hidden)
        self.ids = {name: node for node, name in self.names.items()}
        self._dormant = dict(sketch.dormant)
        self._new_nodes = count(1 + max(self.nodes))
        self._letters = count(1 + max(node.letter for node in self.nodes.values()))
        self._innovations = count(1 + max((k.innovation for k in self.links.values()), default=0))

    def add_node(self, name: str = "") -> int:
        free = (letters(number) for number in count())
        name, node = (
            name or next(each for each in free if each not in self.ids),
            next(self._new_nodes),
        )
        self.nodes[node] = NodeGene(0.0, 1.0, node, next(self._letters))
        self.names[node], self.ids[name] = name, node
        self.hidden.append(node)
        return node

    def node_called(self, name: str) -> int:
        """A new hidden node, if there is none of that name."""
        return self.ids[name] if name in self.ids else self.add_node(name)

    def remove_nodes(self, nodes: Iterable[int]) -> None:
        gone = set(nodes)
        if fixed := gone - set(self.hidden):
            raise InputError(f"{self.names[min(fixed)]} is an input or an output, so it stays.")
        self.links = {pair: link for pair, link in self.links.items() if gone.isdisjoint(pair)}
        self.hidden = [node for node in self.hidden if node not in gone]
        for node in gone:
            del self.nodes[node], self.ids[self.names.pop(node)]

    def link(self, pair: Pair, weight: float | None = None, enabled: bool = True) -> None:
        """Without a weight, a link keeps the one it has, and a new link gets 1."""
        if pair[1] < 0:
            raise InputError(f"{self.names[pair[1]]} is an input, so no link can lead to it.")
        link = self.links.get(pair) or LinkGene(1.0, next(self._innovations), *pair)
        weight = link.weight if weight is None else _checked(weight)
        self.links[pair] = link._replace(weight=weight, enabled=enabled)

    def unlink(self, pairs: Iterable[Pair]) -> None:
        for pair in list(pairs):
            self.links.pop(pair, None)

    def set_bias(self, node: int, bias: float, present: bool = True) -> None:
        self.nodes[node] = self.nodes[node]._replace(bias=_checked(bias) if present else 0.0)
        self._dormant.pop(node, None)
        if not present:
            self._dormant[node] = bias

    def set_gene(self, source: int | None, node: int, gene: Gene, scale: float) -> None:
        """From the nine bits of a link, or of a bias."""
        if source is None:
            self.set_bias(node, gene.value(scale), gene.present)
        elif int(gene.bits, 2):
            self.link((source, node), gene.value(scale), gene.present)
        else:
            self.unlink([(source, node)])

    def done(self) -> Sketch:
        sketch, old = self._sketch, self._sketch.named.network
        network = Network.of(old.inputs, old.outputs, self.nodes.values(), self.links.values())
        named = NamedNetwork(network, self.names, self._order())
        if sketch.always_recurrent or not nx.is_directed_acyclic_graph(named.graph):
            named = NamedNetwork(network._replace(recurrent=True), self.names, named.hidden)
        dormant = {node: bias for node, bias in self._dormant.items() if node in self.nodes}
        revised = replace(sketch, named=named, dormant=dormant)
        return replace(revised, scale=revised.bitstring.scale)

    def _order(self) -> list[int]:
        """Topological, and otherwise as it was, so that rows and columns seldom move."""
        place = {node: number for number, node in enumerate(self.hidden)}
        graph: nx.DiGraph[int] = nx.DiGraph()
        graph.add_nodes_from(self.hidden)
        graph.add_edges_from(pair for pair in self.links if place.keys() >= set(pair))
        if not nx.is_directed_acyclic_graph(graph):
            return self.hidden
        return list(nx.lexicographical_topological_sort(graph, key=place.__getitem__))


def _checked(value: float) -> float:
    if not abs(value) <= _LARGEST:
        raise InputError(f"A weight or a bias is at most {_LARGEST:,.0f} in size, not {value:g}.")
    return value
