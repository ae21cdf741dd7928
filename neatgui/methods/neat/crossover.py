"""Inheritance. A child has exactly the fitter parent's genes, so crossover makes no cycle."""

from neatgui.kernels.draws import below, chance
from neatgui.kernels.jit import helper
from neatgui.methods.attributes import held
from neatgui.methods.neat.draft import Draft
from neatgui.model.network import Array, Network, Origin, Record


@helper
def inherit(child: Draft, parent: Network) -> None:
    child.size.nodes, child.size.links = len(parent.nodes), len(parent.links)
    for row in range(len(parent.nodes)):
        child.nodes[row] = parent.nodes[row]
        child.nodes[row].origin = child.nodes[row].changes = 0
    for row in range(len(parent.links)):
        child.links[row] = parent.links[row]
        child.links[row].origin = child.links[row].changes = 0


@helper
def cross(child: Draft, mate: Network, rules: Record, rng: Array) -> None:
    averages = chance(rng, rules.averaging_prob)
    _cross_links(child, mate.links, averages, rules, rng)
    _cross_nodes(child, mate.nodes, averages, rules, rng)


@helper
def _cross_links(child: Draft, mate: Array, averages: bool, rules: Record, rng: Array) -> None:
    """Where the mate has the same innovation, average the weights or take either."""
    other = 0
    for row in range(child.size.links):
        link = child.links[row]
        while other < len(mate) and mate[other].innovation < link.innovation:
            other += 1
        if other < len(mate) and mate[other].innovation == link.innovation:
            if averages:
                link.origin = Origin.MATCHING | Origin.AVERAGED
                link.weight = held((link.weight + mate[other].weight) / 2, rules.weight)
            else:
                from_mate = chance(rng, 0.5)
                link.origin = Origin.MATCHING | Origin.VALUE_FROM_MATE * from_mate
                link.weight = mate[other].weight if from_mate else link.weight
            if not (link.enabled and mate[other].enabled):
                link.enabled = not chance(rng, rules.disable_inherited_prob)


@helper
def _cross_nodes(child: Draft, mate: Array, averages: bool, rules: Record, rng: Array) -> None:
    """Where the mate has the same node, take each of its attributes half of the time."""
    other = 0
    for row in range(child.size.nodes):
        node = child.nodes[row]
        while other < len(mate) and mate[other].id < node.id:
            other += 1
        if other < len(mate) and mate[other].id == node.id:
            theirs = mate[other]
            taken = below(rng, 16) * Origin.VALUE_FROM_MATE  # four coins, on the four mate bits
            if node.bias_link and theirs.bias_link:
                taken |= Origin.BIAS_LINK_MATCHING.value
            if rules.bias_links and not taken & Origin.BIAS_LINK_MATCHING:
                taken &= ~Origin.VALUE_FROM_MATE.value
            elif averages:
                taken = taken & ~Origin.VALUE_FROM_MATE.value | Origin.AVERAGED.value
                node.bias = held((node.bias + theirs.bias) / 2, rules.bias)
            node.origin = Origin.MATCHING | taken
            node.bias = (theirs if taken & Origin.VALUE_FROM_MATE else node).bias
            node.response = (theirs if taken & Origin.RESPONSE_FROM_MATE else node).response
            node.activation = (theirs if taken & Origin.ACTIVATION_FROM_MATE else node).activation
            node.aggregation = (
                theirs if taken & Origin.AGGREGATION_FROM_MATE else node
            ).aggregation
