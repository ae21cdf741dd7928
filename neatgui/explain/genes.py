"""The genes of several genomes, lined up by their historical markings."""

from collections.abc import Mapping, Sequence
from enum import Enum
from itertools import count
from typing import NamedTuple

from neatgui.encoding.named import NamedNetwork, letters, node_names
from neatgui.model.generation import Genome
from neatgui.model.network import LinkGene, NodeGene

Gene = NodeGene | LinkGene


class Kind(Enum):
    MATCHING = "matching"
    DISJOINT = "disjoint"
    EXCESS = "excess"
    NEW = "new"  # neither of the first two genomes has it


class Column(NamedTuple):
    nodes: tuple[int, ...]  # a node, or a link's ends
    marking: int  # the node's id, or the link's innovation number
    kind: Kind
    genes: tuple[Gene | None, ...]  # one for each genome

    @property
    def is_link(self) -> bool:
        return len(self.nodes) == 2


def value_of(gene: Gene) -> float:
    return gene.weight if isinstance(gene, LinkGene) else gene.bias


def is_disabled(gene: Gene | None) -> bool:
    return isinstance(gene, LinkGene) and not gene.enabled


def line_up(*networks: NamedNetwork, bias_links: bool = True) -> list[Column]:
    """The nodes, then the links. A column's kind compares the first two networks."""
    unfolded = [n.network.with_bias_links() if bias_links else n.network for n in networks]
    nodes = [{node.id: node for node in network.node_genes()} for network in unfolded]
    links = [{k.innovation: k for k in network.link_genes()} for network in unfolded]
    return _columns(nodes) + _columns(links)


def gene_names(*networks: NamedNetwork) -> dict[int, str]:
    """With the constant input that the paper's bias links come from."""
    names = {node: name for named in reversed(networks) for node, name in named.names.items()}
    return {-networks[0].network.inputs - 1: "bias"} | names


def _columns(lists: Sequence[Mapping[int, Gene]]) -> list[Column]:
    shared_up_to = min(max(genes, default=-1) for genes in lists[:2])
    columns = []
    for marking in sorted(set().union(*lists)):
        genes = tuple(each.get(marking) for each in lists)
        gene, having = next(filter(None, genes)), sum(each is not None for each in genes[:2])
        unshared = Kind.EXCESS if marking > shared_up_to else Kind.DISJOINT
        nodes = (gene.source, gene.target) if isinstance(gene, LinkGene) else (gene.id,)
        columns.append(Column(nodes, marking, (Kind.NEW, unshared, Kind.MATCHING)[having], genes))
    return columns


def named_alike(genomes: Sequence[Genome], first: NamedNetwork) -> list[NamedNetwork]:
    """A node has one name in all of them, and two nodes never share one. `first` chooses first."""
    names = dict(first.names)
    taken = set(names.values())
    free = (name for name in map(letters, count()) if name not in taken)
    for genome in genomes:
        for node, name in node_names(genome.network).items():
            if node not in names:
                names[node] = next(free) if name in taken else name
                taken.add(names[node])
    return [
        NamedNetwork(genome.network, names, genome.chromosome.order if genome.chromosome else None)
        for genome in genomes
    ]
