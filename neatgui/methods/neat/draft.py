"""A genome under construction, edited in place at the end of its population's arrays."""

from typing import NamedTuple

import numpy as np

from neatgui.kernels.arrays import node_row
from neatgui.kernels.draws import chance
from neatgui.kernels.jit import helper, macro
from neatgui.methods.attributes import new_function, new_value
from neatgui.methods.neat.markings import Markings, innovation_of
from neatgui.model.network import Array, Networks, Origin, Record, record_type, span

_SIZE = record_type(nodes="i8", links="i8")


class Nursery(NamedTuple):
    """What making genomes needs."""

    networks: Networks
    births: Array
    markings: Markings
    rulebook: Array
    rng: Array
    size: Array  # one element: the genes in the current draft
    scratch: Array  # two elements a node and one a link, for the largest draft
    halt: Array


class Draft(NamedTuple):
    inputs: int
    outputs: int
    nodes: Array  # with room to grow
    links: Array
    size: Record
    birth: Record


def draft_size() -> Array:
    return np.zeros(1, _SIZE)


@macro
def begin(nursery: Nursery, row: int) -> Draft:
    networks, size = nursery.networks, nursery.size[0]
    size.nodes = size.links = 0
    nodes = span(networks.nodes, networks.node_start[row], len(networks.nodes))
    links = span(networks.links, networks.link_start[row], len(networks.links))
    return Draft(networks.inputs, networks.outputs, nodes, links, size, nursery.births[row])


@helper
def finish(nursery: Nursery, row: int) -> None:
    networks, size = nursery.networks, nursery.size[0]
    networks.node_start[row + 1] = networks.node_start[row] + size.nodes
    networks.link_start[row + 1] = networks.link_start[row] + size.links


@helper
def has_node(draft: Draft, node: int) -> bool:
    row = node_row(draft.nodes, draft.size.nodes, node)
    return bool(row < draft.size.nodes and draft.nodes[row].id == node)


@helper
def insert_node(draft: Draft, number: int, letter: int, nursery: Nursery) -> int:
    """A node with newly drawn attributes, in its place by id. Gives its row."""
    rules, rng, row = nursery.rulebook[0], nursery.rng, draft.size.nodes
    while row and draft.nodes[row - 1].id > number:
        draft.nodes[row] = draft.nodes[row - 1]
        row -= 1
    draft.size.nodes += 1
    node = draft.nodes[row]
    node.id, node.letter, node.origin, node.changes = number, letter, Origin.NEW.value, 0
    node.bias, node.response = new_value(rules.bias, rng), new_value(rules.response, rng)
    node.bias, node.bias_link = 0.0 if rules.bias_links else node.bias, 0
    node.activation = new_function(rules.activation, rng)
    node.aggregation = new_function(rules.aggregation, rng)
    return int(row)


@helper
def bias_input(draft: Draft) -> int:
    """The id of the constant input, under bias_links."""
    return -draft.inputs - 1


@helper
def link_bias(draft: Draft, node: Record, nursery: Nursery) -> None:
    node.bias_link = innovation_of(nursery.markings, bias_input(draft), node.id)
    node.bias = new_value(nursery.rulebook[0].bias, nursery.rng)


@helper
def insert_link(draft: Draft, source: int, target: int, nursery: Nursery) -> int:
    """A link with newly drawn attributes, in its place by innovation number. Gives its row."""
    innovation, row = innovation_of(nursery.markings, source, target), draft.size.links
    while row and draft.links[row - 1].innovation > innovation:
        draft.links[row] = draft.links[row - 1]
        row -= 1
    draft.size.links += 1
    link = draft.links[row]
    link.innovation, link.source, link.target = innovation, source, target
    link.origin, link.changes = Origin.NEW.value, 0
    link.weight = new_value(nursery.rulebook[0].weight, nursery.rng)
    link.enabled = chance(nursery.rng, nursery.rulebook[0].enabled_prob)
    return int(row)
