"""Compatibility distance, under both rules."""

from typing import NamedTuple

from neatgui.kernels.jit import helper, kernel
from neatgui.model.network import Array, Network, Record


class Alignment(NamedTuple):
    """Two lists of genes, lined up."""

    matching: int
    disjoint: int
    excess: int
    larger: int  # genes in the longer list
    difference: float  # summed over matching genes: of weights, or of biases and responses
    mismatches: int  # among matching genes: in being enabled, or in their functions


class Distance(NamedTuple):
    total: float
    nodes: float
    links: float


@helper
def _align_links(a: Array, b: Array) -> Alignment:
    i = j = matching = mismatches = 0
    difference = 0.0
    while i < len(a) and j < len(b):
        mine, theirs = a[i].innovation, b[j].innovation
        if mine == theirs:
            matching += 1
            difference += abs(a[i].weight - b[j].weight)
            mismatches += a[i].enabled != b[j].enabled
        i += mine <= theirs
        j += theirs <= mine
    excess, larger = len(a) - i + len(b) - j, max(len(a), len(b))
    return Alignment(matching, i + j - 2 * matching, excess, larger, difference, mismatches)


@helper
def _align_nodes(a: Array, b: Array) -> Alignment:
    i = j = matching = mismatches = 0
    difference = 0.0
    while i < len(a) and j < len(b):
        mine, theirs = a[i], b[j]
        if mine.id == theirs.id:
            matching += 1
            difference += abs(mine.bias - theirs.bias) + abs(mine.response - theirs.response)
            mismatches += mine.activation != theirs.activation
            mismatches += mine.aggregation != theirs.aggregation
        i += mine.id <= theirs.id
        j += theirs.id <= mine.id
    excess, larger = len(a) - i + len(b) - j, max(len(a), len(b))
    return Alignment(matching, i + j - 2 * matching, excess, larger, difference, mismatches)


@helper
def _nearest_part(genes: Alignment, rules: Record) -> float:
    shared: float = rules.compatibility_weight_coefficient * (genes.difference + genes.mismatches)
    unshared: float = rules.compatibility_disjoint_coefficient * (genes.disjoint + genes.excess)
    return (shared + unshared) / max(1, genes.larger)


@helper
def _paper_part(genes: Alignment, rules: Record) -> float:
    size = max(1, genes.larger) if rules.compatibility_normalised else 1
    total: float = (
        rules.compatibility_excess_coefficient * genes.excess / size
        + rules.compatibility_disjoint_coefficient * genes.disjoint / size
        + rules.compatibility_weight_coefficient * genes.difference / max(1, genes.matching)
    )
    return total


@helper
def distance(a: Network, b: Network, rules: Record) -> Distance:
    aligned = _align_links(a.links, b.links)
    if rules.paper:
        nodes, links = 0.0, _paper_part(aligned, rules)
    else:
        nodes = _nearest_part(_align_nodes(a.nodes, b.nodes), rules)
        links = _nearest_part(aligned, rules)
    return Distance(nodes + links, nodes, links)


@kernel
def explain_distance(
    a: Network, b: Network, rulebook: Array
) -> tuple[Distance, Alignment, Alignment]:
    """The distance, with the alignments of nodes and of links that it comes from."""
    rules = rulebook[0]
    return distance(a, b, rules), _align_nodes(a.nodes, b.nodes), _align_links(a.links, b.links)
