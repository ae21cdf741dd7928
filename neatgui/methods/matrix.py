"""The matrix method: a bit for every pair of nodes, and random weights at every decoding."""

from neatgui.encoding import matrix
from neatgui.kernels.draws import chance
from neatgui.kernels.jit import halted, helper, kernel
from neatgui.methods.attributes import new_value
from neatgui.methods.direct.bits import append_bit, flip_bits
from neatgui.methods.direct.crossover import genes_of, two_point
from neatgui.methods.direct.decoding import node_at, open_network, put_link, put_node
from neatgui.methods.direct.draft import NOBODY, Draft, Nursery, begin, finish
from neatgui.methods.direct.operators import Operators
from neatgui.model.chromosome import BIT, FIXED, HEAD, Frame
from neatgui.model.heredity import Operation
from neatgui.model.methods import METHODS
from neatgui.model.network import Networks, Ragged
from neatgui.model.settings import Settings

_columns, _cell_at = helper(matrix.columns), helper(matrix.cell_at)


@kernel
def _make_matrices(nursery: Nursery, parents: Ragged, first: int, stop: int) -> None:
    for row in range(first, stop):
        if halted(nursery.halt):
            return
        child, order = begin(nursery, row), nursery.orders[row]
        if order.parent == NOBODY:
            _found(child)
        else:
            parent, mate = genes_of(parents, order.parent), genes_of(parents, order.mate)
            two_point(child, parent, mate, nursery.matings[row], True)
            flip_bits(child, Operation.FLIP_CELL.value)
        _decode(child, nursery.networks, row)
        finish(nursery, row)


@helper
def _found(child: Draft) -> None:
    frame = child.frame
    size = frame.inputs + frame.hidden + frame.outputs
    for place in range(size):
        flags = HEAD
        for column in _columns(place, size, not frame.loops):
            fixed = column < frame.inputs
            on = not fixed and chance(child.rng, child.rules.initial_density)
            append_bit(child, on, flags | FIXED * fixed)
            flags = 0


@helper
def _decode(child: Draft, networks: Networks, row: int) -> None:
    """Column by column, since a network keeps its links in order of their targets."""
    frame, rules = child.frame, child.rules
    size = frame.inputs + frame.hidden + frame.outputs
    open_network(networks, row)
    for column in range(frame.inputs, size):
        target = node_at(frame, column)
        put_node(networks, row, target, new_value(rules.bias, child.rng), 0)
        for place in range(size if frame.loops else column):
            if child.genes[_cell_at(place, column, size, not frame.loops)].on:
                weight = new_value(rules.weight, child.rng)
                put_link(networks, row, frame, node_at(frame, place), target, weight)


def _room(frame: Frame, settings: Settings, longest: int) -> int:
    return matrix.length(frame.size, not frame.loops)


OPERATORS = Operators(METHODS["matrix"], BIT, _make_matrices, _room)
