"""Making one child with a method's kernel, from specimens whose nodes may have any ids.

Kernels need hidden nodes numbered from the outputs on, so ids are translated in and back out.
"""

from collections.abc import Mapping, Sequence
from itertools import chain, count, islice

import networkx as nx
import numpy as np

from neatgui.encoding.named import letters, node_names
from neatgui.methods.catalogue import operators_of
from neatgui.methods.direct.draft import ANYWHERE, NOBODY, UNMUTATED
from neatgui.methods.direct.nursery import open_nursery
from neatgui.model.chromosome import FROM_MATE, HEAD, Chromosome, node_at
from neatgui.model.heredity import EDIT, Edit
from neatgui.model.limits import MAX_HIDDEN, MAX_PATHS
from neatgui.model.methods import METHODS
from neatgui.model.network import Array, LinkGene, Network, NodeGene, Ragged, network_at
from neatgui.model.protocols import Halt, Purpose, stream
from neatgui.model.settings import Settings
from neatgui.model.specimens import Specimen

_SPARE_NODES = 2  # a new path can bring that many
_SETTINGS = Settings(
    weight_init_mean=1.0,
    weight_init_stdev=0.0,
    bias_init_stdev=0.0,
    max_paths=MAX_PATHS,
    max_path_length=MAX_HIDDEN,
)
_METHODS = {spec.encoding: name for name, spec in METHODS.items()}


def names_of(specimen: Specimen) -> Mapping[int, str]:
    return specimen.names or node_names(specimen.network)


def _renumbered(nodes: Array, ids: Mapping[int, int]) -> list[int]:
    return [ids.get(node, node) for node in nodes.tolist()]


class Bench:
    """For one child of one parent or two. A grid's child has the first one's ids."""

    def __init__(self, parents: Sequence[Specimen], seed: int = 0) -> None:
        self._parents, self._first = parents, parents[0].chromosome
        chromosomes, outputs = [parent.chromosome for parent in parents], self._first.frame.outputs
        orders = [chromosome.order for chromosome in chromosomes]
        if not self._first.is_grid:
            used = sorted(set().union(*orders))
            taken = set(used).union(*map(names_of, parents))
            spare = (node for node in count(outputs) if node not in taken)
            orders = [[*used, *islice(spare, _SPARE_NODES)]] * len(parents)
        # For each parent, from the kernel's ids to its own.
        self._ids = [dict(enumerate(order, outputs)) for order in orders]
        genes = np.concatenate([chromosome.genes for chromosome in chromosomes])
        genes = genes.astype(self._first.genes.dtype)
        if not self._first.is_grid:
            genes["node"] = _renumbered(genes["node"], {v: k for k, v in self._ids[0].items()})
        self._pool = Ragged(genes, np.cumsum([0, *(len(each.genes) for each in chromosomes)]))
        loops = any(chromosome.frame.loops for chromosome in chromosomes)
        frame = self._first.frame._replace(hidden=len(orders[0]), loops=loops)
        self._operators = operators_of(_METHODS[self._first.encoding])
        rng = stream(seed, 0, Purpose.BREEDING)
        self.nursery = open_nursery(self._operators, frame, _SETTINGS, self._pool, 1, rng, Halt())

    def make(self, mutation: int = UNMUTATED, place: int = ANYWHERE) -> list[Edit]:
        """Gives the edits that the child got."""
        self.nursery.orders[0] = 0, 1 if len(self._parents) > 1 else NOBODY, mutation, place
        self._operators.make(self.nursery, self._pool, 0, 1)
        return self._edits(self.nursery.edits.row(0))

    def places(self, mutation: int) -> list[Edit]:
        self.make(mutation)  # to count them
        self.nursery = self.nursery._replace(places=np.empty(self.nursery.state[0]["offers"], EDIT))
        self.make(mutation)
        return self._edits(self.nursery.places)

    def child(self) -> Specimen:
        frame, genes = self.nursery.frame, self.nursery.chromosomes.row(0).copy()
        owners = self._owners(genes)
        if not self._first.is_grid:
            genes["node"] = _renumbered(genes["node"], self._ids[0])
        decoded = network_at(self.nursery.networks, 0)
        (nodes, names), links = self._nodes(decoded, owners), self._links(decoded, owners)
        graph = nx.DiGraph([(link.source, link.target) for link in links])
        recurrent = any(parent.network.recurrent for parent in self._parents)
        recurrent = recurrent or not nx.is_directed_acyclic_graph(graph)
        network = Network.of(frame.inputs, frame.outputs, nodes, links, recurrent)
        chromosome = Chromosome(self._first.encoding, frame, genes, self._first.slots)
        return Specimen(network, chromosome, names)

    def _edits(self, records: Array) -> list[Edit]:
        records = records.copy()
        for field in ("source", "target", "node"):
            records[field] = _renumbered(records[field], self._ids[0])
        return [Edit(*record) for record in records.tolist()]

    def _owners(self, genes: Array) -> set[int]:
        """The nodes that the second parent gave, by their rows, genes or first steps."""
        encoding, frame = self._first.encoding, self.nursery.frame
        if encoding == "bitstring":
            return set()
        genes = genes if encoding == "paths" else genes[genes["flags"] & HEAD > 0]
        given = (genes["flags"] & FROM_MATE).tolist()
        if encoding == "matrix":
            return {node_at(frame, row) for row, mate in enumerate(given) if mate}
        first = dict(reversed(list(zip(genes["node"].tolist(), given, strict=True))))
        return {node for node, mate in first.items() if mate}

    def _donors(self, node: int, owners: set[int]) -> list[int]:
        return sorted(range(len(self._parents)), reverse=node in owners)

    def _nodes(self, decoded: Network, owners: set[int]) -> tuple[list[NodeGene], dict[int, str]]:
        """With what the chromosome does not hold, and their names, from the parents."""
        theirs = [{gene.id: gene for gene in each.network.node_genes()} for each in self._parents]
        known = [names_of(parent) for parent in self._parents]
        names = {node: name for node, name in known[0].items() if node < decoded.outputs}
        nodes, encoding, first = [], self._first.encoding, self._first.frame.outputs
        listed = set() if self._first.is_grid else set(self.nursery.chromosomes.row(0)["node"])
        labels: dict[int, tuple[int, str]] = {}
        for gene in decoded.node_genes():
            own = [ids.get(gene.id, gene.id) for ids in self._ids]
            having = [at for at in self._donors(gene.id, owners) if own[at] in theirs[at]]
            old = theirs[having[0]][own[having[0]]] if having else NodeGene(0.0, 1.0, 0)
            bias = gene.bias if encoding == "bitstring" or gene.id in listed else old.bias
            nodes.append(old._replace(id=own[0], bias=bias, origin=0, changes=0))
            if namers := sorted(at for at in having if own[at] == own[0]):
                labels[own[0]] = theirs[namers[0]][own[0]].letter, known[namers[0]][own[0]]
        # The first parent's nodes choose first. One whose letter or name is taken gets a new one.
        lettered: dict[int, int] = {}
        hidden = [node.id for node in nodes[first:]]
        for node in sorted(hidden, key=lambda node: (node not in labels, node not in theirs[0])):
            fresh = ((letter, letters(letter)) for letter in count())
            for letter, name in chain([labels[node]] if node in labels else [], fresh):
                if letter not in lettered.values() and name not in names.values():
                    lettered[node], names[node] = letter, name
                    break
        return [node._replace(letter=lettered.get(node.id, 0)) for node in nodes], names

    def _links(self, decoded: Network, owners: set[int]) -> list[LinkGene]:
        """A link keeps its number in the first parent. In a matrix, its weight follows its row."""
        theirs = [
            {(link.source, link.target): link for link in parent.network.link_genes()}
            for parent in self._parents
        ]
        numbers = count(1 + max((link.innovation for link in theirs[0].values()), default=0))
        links = []
        for link in decoded.link_genes():
            ends = link.source, link.target
            own = [(ids.get(ends[0], ends[0]), ids.get(ends[1], ends[1])) for ids in self._ids]
            having = [at for at in self._donors(link.source, owners) if own[at] in theirs[at]]
            weight = link.weight
            if having and self._first.encoding == "matrix":
                weight = theirs[having[0]][own[having[0]]].weight
            number = theirs[0][own[0]].innovation if 0 in having else next(numbers)
            links.append(LinkGene(weight, number, *own[0]))
        return links
