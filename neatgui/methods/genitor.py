"""GENITOR: nine bits for every bias and link of a fixed largest topology."""

from neatgui.encoding import bitstring
from neatgui.encoding.bitstring import GENE_BITS
from neatgui.kernels.draws import chance
from neatgui.kernels.jit import frequent, halted, helper
from neatgui.methods.direct.bits import append_bit, flip_bits
from neatgui.methods.direct.crossover import genes_of, two_point
from neatgui.methods.direct.decoding import node_at, open_network, put_link, put_node
from neatgui.methods.direct.draft import NOBODY, Draft, Nursery, begin, finish
from neatgui.methods.direct.operators import Operators
from neatgui.model.chromosome import BIT, HEAD, Frame
from neatgui.model.heredity import Operation
from neatgui.model.methods import METHODS
from neatgui.model.network import Networks, Ragged
from neatgui.model.settings import Settings

_code_at, _unpack = helper(bitstring.code_at), helper(bitstring.unpack)
_genes_in_row = helper(bitstring.genes_in_row)


@frequent
def _make_bitstrings(nursery: Nursery, parents: Ragged, first: int, stop: int) -> None:
    for row in range(first, stop):
        if halted(nursery.halt):
            return
        child, order = begin(nursery, row), nursery.orders[row]
        if order.parent == NOBODY:
            _found(child)
        else:
            parent, mate = genes_of(parents, order.parent), genes_of(parents, order.mate)
            two_point(child, parent, mate, nursery.matings[row], True)
            flip_bits(child, Operation.FLIP_BIT.value)
        _decode(child, nursery.networks, row)
        finish(nursery, row)


@helper
def _found(child: Draft) -> None:
    frame = child.frame
    size = frame.inputs + frame.hidden + frame.outputs
    for place in range(frame.inputs, size):
        for at in range(GENE_BITS * _genes_in_row(place, size, frame.loops)):
            share = 0.5 if at % GENE_BITS else child.rules.initial_density
            append_bit(child, chance(child.rng, share), HEAD)


@helper
def _decode(child: Draft, networks: Networks, row: int) -> None:
    frame, gene = child.frame, 0
    size = frame.inputs + frame.hidden + frame.outputs
    open_network(networks, row)
    for place in range(frame.inputs, size):
        node = node_at(frame, place)
        for column in range(_genes_in_row(place, size, frame.loops)):
            present, units = _unpack(_code_at(child.genes, gene))
            gene += 1
            if column == 0:
                put_node(networks, row, node, units * frame.scale if present else 0.0, 0)
            elif present:
                source = node_at(frame, column - 1)
                put_link(networks, row, frame, source, node, units * frame.scale)


def _room(frame: Frame, settings: Settings, longest: int) -> int:
    places = range(frame.inputs, frame.size)
    return GENE_BITS * sum(bitstring.genes_in_row(at, frame.size, frame.loops) for at in places)


OPERATORS = Operators(METHODS["genitor"], BIT, _make_bitstrings, _room, steady=True)
