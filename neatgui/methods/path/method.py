"""Making and decoding lists of paths. Each step of a path carries its link's weight."""

import math

from neatgui.kernels.draws import below
from neatgui.kernels.jit import halted, helper, kernel
from neatgui.methods.attributes import mutate_value, new_value
from neatgui.methods.direct.crossover import genes_of, two_point
from neatgui.methods.direct.decoding import open_network, put_link, put_node
from neatgui.methods.direct.draft import (
    BY_CHANCE,
    NOBODY,
    UNMUTATED,
    Draft,
    Nursery,
    begin,
    finish,
    note,
    remove,
    unit_end,
)
from neatgui.methods.direct.operators import Operators
from neatgui.methods.path.mutation import MOST_DRAWN, append_path, mutate
from neatgui.model.chromosome import ENTRY, HEAD, NUDGED, Frame
from neatgui.model.heredity import NO_NODE, Operation
from neatgui.model.methods import METHODS
from neatgui.model.network import Array, Networks, Ragged
from neatgui.model.settings import Settings


@kernel
def _make_path_lists(nursery: Nursery, parents: Ragged, first: int, stop: int) -> None:
    for row in range(first, stop):
        if halted(nursery.halt):
            return
        child, order = begin(nursery, row), nursery.orders[row]
        if order.parent == NOBODY:
            _found(child)
        else:
            parent, mate = genes_of(parents, order.parent), genes_of(parents, order.mate)
            two_point(child, parent, mate, nursery.matings[row], False)
            mutate(child)
        if order.mate != NOBODY or order.mutation != UNMUTATED:
            _drop_spare_paths(child)
        _share_values(child, order.parent != NOBODY and order.mutation == BY_CHANCE)
        _decode(child, nursery.networks, row)
        finish(nursery, row)


@helper
def _found(child: Draft) -> None:
    frame, rng = child.frame, child.rng
    for _ in range(min(child.rules.initial_paths, child.rules.max_paths)):
        append_path(child, -1 - below(rng, frame.inputs), below(rng, frame.outputs), 0)


@helper
def _drop_spare_paths(child: Draft) -> None:
    """A repeated path adds nothing to the network, so nothing else would stop them piling up."""
    genes, head, unit = child.genes, 0, 0
    while head < child.state.length:
        end = unit_end(genes, child.state.length, head)
        repeated = _is_repeated(genes, head, end)
        if repeated or unit >= child.rules.max_paths:
            kind = Operation.DROP_REPEATED_PATH if repeated else Operation.DROP_EXTRA_PATH
            source, target = genes[head].node, genes[end - 1].node
            note(child, kind.value, (unit, head, end - head, source, target, NO_NODE))
            remove(child, head, end - head)
        else:
            head, unit = end, unit + 1


@helper
def _is_repeated(genes: Array, head: int, end: int) -> bool:
    other = 0
    while other < head:
        other_end, same = unit_end(genes, head, other), 0
        if other_end - other == end - head:
            while same < end - head and genes[other + same].node == genes[head + same].node:
                same += 1
        if same == end - head:
            return True
        other = other_end
    return False


@helper
def _share_values(child: Draft, nudged: bool) -> None:
    """Give each link one weight and each neuron one bias: the first that is set, or a new one."""
    genes, rules, rng = child.genes, child.rules, child.rng
    for at in range(child.state.length):
        gene = genes[at]
        if gene.flags & HEAD:
            continue
        link, node = _first_set(genes, child.state.length, at)
        weight, bias = genes[link].weight, genes[node].bias
        gene.weight = new_value(rules.weight, rng) if math.isnan(weight) else weight
        gene.bias = new_value(rules.bias, rng) if math.isnan(bias) else bias
        if nudged and link >= at and not math.isnan(weight):
            gene.weight = mutate_value(weight, rules.weight, rng)[0]
            gene.flags |= NUDGED * (gene.weight != weight)
        if nudged and node >= at and not math.isnan(bias):
            gene.bias = mutate_value(bias, rules.bias, rng)[0]
            gene.flags |= NUDGED * (gene.bias != bias)


@helper
def _first_set(genes: Array, length: int, at: int) -> tuple[int, int]:
    """Where this step's weight and its bias are first set; or the step itself."""
    link = node = at
    for other in range(length - 1, 0, -1):
        if genes[other].node == genes[at].node:
            if not math.isnan(genes[other].bias):
                node = other
            if genes[other - 1].node == genes[at - 1].node and not math.isnan(genes[other].weight):
                link = other
    return link, node


@helper
def _decode(child: Draft, networks: Networks, row: int) -> None:
    open_network(networks, row)
    for at in range(child.state.length):
        gene = child.genes[at]
        if not gene.flags & HEAD:
            put_node(networks, row, gene.node, gene.bias, 0)
            put_link(networks, row, child.frame, child.genes[at - 1].node, gene.node, gene.weight)
    for output in range(child.frame.outputs):  # it may lie on no path
        put_node(networks, row, output, 0.0, 0)


def _room(frame: Frame, settings: Settings, longest: int) -> int:
    drawn = 2 + MOST_DRAWN
    inherited = 2 * longest or drawn * min(settings.initial_paths, settings.max_paths)
    return inherited + drawn + 1


OPERATORS = Operators(METHODS["path"], ENTRY, _make_path_lists, _room)
