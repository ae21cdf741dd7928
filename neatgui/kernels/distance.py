"""Compatibility distance, under both rules."""

import math
from typing import NamedTuple

from neatgui.kernels.jit import helper, kernel
from neatgui.model.alignment import Alignment
from neatgui.model.network import Array, Network, Record, bias_weight

_bias_weight = helper(bias_weight)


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
        match = mine == theirs  # a factor, as a branch would often be mispredicted
        matching += match
        difference += match * abs(a[i].weight - b[j].weight)
        mismatches += match & (a[i].enabled != b[j].enabled)
        i += mine <= theirs
        j += theirs <= mine
    excess, larger = len(a) - i + len(b) - j, max(len(a), len(b))
    return Alignment(matching, i + j - 2 * matching, excess, larger, difference, mismatches)


@helper
def _align_with_bias_links(a: Network, b: Network) -> Alignment:
    """As if each were `with_bias_links`."""
    links = _align_links(a.links, b.links)
    matching, difference, j = links.matching, links.difference, 0
    for i in range(len(a.nodes)):
        mine = a.nodes[i]
        while j < len(b.nodes) - 1 and b.nodes[j].id < mine.id:
            j += 1
        theirs = b.nodes[j]
        if mine.bias_link and mine.bias_link == theirs.bias_link:
            weight = _bias_weight(mine.bias, mine.response)
            difference += abs(weight - _bias_weight(theirs.bias, theirs.response))
            matching += 1
    (in_a, newest_a), (in_b, newest_b) = _links_after(a, 0), _links_after(b, 0)
    excess = _links_after(a, newest_b)[0] + _links_after(b, newest_a)[0]
    disjoint = in_a + in_b - 2 * matching - excess
    return Alignment(matching, disjoint, excess, max(in_a, in_b), difference, links.mismatches)


@helper
def _links_after(network: Network, innovation: int) -> tuple[int, int]:
    """How many links and bias links are newer, and the newest of them."""
    count = newest = 0
    for row in range(len(network.links)):
        count += network.links[row].innovation > innovation
        newest = network.links[row].innovation
    for row in range(len(network.nodes)):
        count += network.nodes[row].bias_link > innovation
        newest = max(newest, network.nodes[row].bias_link)
    return count, newest


@helper
def _link_genes(a: Network, b: Network, rules: Record) -> Alignment:
    """The nearest rule counts every bias with its node."""
    if rules.paper and rules.bias_links:
        return _align_with_bias_links(a, b)
    return _align_links(a.links, b.links)


@helper
def _align_nodes(a: Array, b: Array) -> Alignment:
    i = j = matching = mismatches = 0
    difference = 0.0
    while i < len(a) and j < len(b):
        mine, theirs = a[i], b[j]
        match = mine.id == theirs.id
        matching += match
        difference += match * (abs(mine.bias - theirs.bias) + abs(mine.response - theirs.response))
        mismatches += match & (mine.activation != theirs.activation)
        mismatches += match & (mine.aggregation != theirs.aggregation)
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
def distance(a: Network, b: Network, rules: Record, limit: float = math.inf) -> Distance:
    """Or infinity, as soon as it is clear that the distance is not below `limit`."""
    nodes = 0.0 if rules.paper else _nearest_part(_align_nodes(a.nodes, b.nodes), rules)
    if nodes >= limit:
        return Distance(math.inf, nodes, math.inf)
    aligned = _link_genes(a, b, rules)
    links = _paper_part(aligned, rules) if rules.paper else _nearest_part(aligned, rules)
    total = nodes + links
    if rules.one_decimal:  # a tie by hand, with the threshold or another distance, is a tie here
        total = round(total, 9)
    return Distance(total, nodes, links)


@kernel
def explain_distance(
    a: Network, b: Network, rulebook: Array
) -> tuple[Distance, Alignment, Alignment]:
    """The distance, with the alignments of nodes and of links that it comes from."""
    rules = rulebook[0]
    return distance(a, b, rules), _align_nodes(a.nodes, b.nodes), _link_genes(a, b, rules)
