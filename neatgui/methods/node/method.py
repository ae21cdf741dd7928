"""Making and decoding node lists, and what training reads from them and leaves in them."""

from neatgui.kernels.arrays import network_at, node_row
from neatgui.kernels.draws import chance
from neatgui.kernels.jit import halted, helper, kernel
from neatgui.methods.attributes import new_value
from neatgui.methods.direct.crossover import append_units, genes_of
from neatgui.methods.direct.decoding import open_network, put_link, put_node
from neatgui.methods.direct.draft import NOBODY, Draft, Nursery, begin, finish, insert_entry
from neatgui.methods.direct.operators import Operators
from neatgui.methods.node.crossover import cross
from neatgui.methods.node.mutation import may_feed, mutate, new_gene
from neatgui.methods.node.repair import ABSENT, link_stranded
from neatgui.model.chromosome import ENTRY, HEAD, Frame
from neatgui.model.methods import METHODS
from neatgui.model.network import Array, Networks, Ragged
from neatgui.model.settings import Settings

_MOST_GAINED = 4  # entries: a link, and a neuron with two


@kernel
def _make_node_lists(nursery: Nursery, parents: Ragged, first: int, stop: int) -> None:
    for row in range(first, stop):
        if halted(nursery.halt):
            return
        child, order = begin(nursery, row), nursery.orders[row]
        parent, mate = genes_of(parents, order.parent), genes_of(parents, order.mate)
        if order.parent == NOBODY:
            _found(child)
        elif order.mate == NOBODY:
            append_units(child, parent, 0, len(parent), 0)
        else:
            cross(child, parent, mate, nursery.matings[row])
        if order.parent == NOBODY or order.mate != NOBODY:
            link_stranded(child)
        if order.parent != NOBODY:
            mutate(child)
        _decode(child, nursery.networks, row)
        finish(nursery, row)


@helper
def _found(child: Draft) -> None:
    frame, rules, state = child.frame, child.rules, child.state
    hidden = min(rules.num_hidden, frame.hidden)
    nodes = frame.outputs + hidden
    child.by_node[:] = ABSENT
    for unit in range(nodes):
        child.by_node[(frame.outputs + unit) % nodes] = unit
    for unit in range(nodes):
        node = (frame.outputs + unit) % nodes
        new_gene(child, state.length, node, 0)
        for slot in range(frame.inputs + nodes):
            source = -1 - slot if slot < frame.inputs else slot - frame.inputs
            if may_feed(child, source, node) and chance(child.rng, rules.initial_density):
                insert_entry(
                    child, state.length, source, new_value(rules.weight, child.rng), 0.0, 0
                )


@helper
def _decode(child: Draft, networks: Networks, row: int) -> None:
    open_network(networks, row)
    target = 0
    for at in range(child.state.length):
        gene = child.genes[at]
        if gene.flags & HEAD:
            target = gene.node
            put_node(networks, row, target, gene.bias, gene.activation)
        else:
            put_link(networks, row, child.frame, gene.node, target, gene.weight)


@kernel
def _read_rates(chromosomes: Ragged, networks: Networks, rates: Array) -> None:
    for row in range(len(chromosomes.start) - 1):
        genes, nodes = genes_of(chromosomes, row), network_at(networks, row).nodes
        for at in range(len(genes)):
            if genes[at].rate:
                place = node_row(nodes, len(nodes), genes[at].node)
                rates[networks.node_start[row] + place] = genes[at].rate


@kernel
def _keep_weights(chromosomes: Ragged, networks: Networks) -> None:
    """Children inherit what their parents learned."""
    for row in range(len(chromosomes.start) - 1):
        genes, network, target = genes_of(chromosomes, row), network_at(networks, row), 0
        nodes, links, first = network.nodes, network.links, 0
        for at in range(len(genes)):
            gene = genes[at]
            if gene.flags & HEAD:
                target, first = gene.node, 0
                gene.bias = nodes[node_row(nodes, len(nodes), target)].bias
                while first < len(links) and links[first].target != target:
                    first += 1
            else:  # a node's incoming links lie together
                link = first
                while links[link].source != gene.node:
                    link += 1
                gene.weight = links[link].weight


def _room(frame: Frame, settings: Settings, longest: int) -> int:
    """A repair adds at most two links a hidden neuron, and each entry can be added and dropped."""
    nodes = frame.outputs + min(settings.num_hidden, frame.hidden)
    inherited = 2 * longest or nodes * (1 + frame.inputs + nodes)
    return inherited + 4 * min(frame.hidden, inherited) + frame.outputs + 2 * _MOST_GAINED


OPERATORS = Operators(
    METHODS["node"],
    ENTRY,
    _make_node_lists,
    _room,
    read_rates=_read_rates,
    keep_weights=_keep_weights,
)
