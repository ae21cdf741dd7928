"""The edits made by pointing: one bit, one cell, one link, one node."""

import math

from neatgui.encoding.bitstring import GENE_BITS, NEGATIVE, Bitstring, unpack
from neatgui.model.errors import InputError
from neatgui.model.network import Pair
from neatgui.workbench.sketch import Revision, Sketch


def flip_bit(sketch: Sketch, nodes: tuple[int, ...], bit: int) -> Sketch:
    """In the gene of a link, or of one node's bias. Bits count from the left."""
    named, revision = sketch.named, Revision(sketch)
    column = 1 + named.position[nodes[0]] if len(nodes) == 2 else 0
    gene = Bitstring(named, least_scale=sketch.scale).gene(nodes[-1], column)
    code = int(gene.bits, 2) ^ 1 << (GENE_BITS - 1 - bit)
    present, units = unpack(code)
    weight = math.copysign(units * sketch.scale, -1 if code & NEGATIVE else 1)  # -0.0 keeps its bit
    if column == 0 and not present:
        raise InputError("A node always has its bias. Clear the last seven bits to make it 0.")
    if column == 0:
        revision.set_bias(nodes[0], weight)
    elif code:
        revision.link((nodes[0], nodes[1]), weight, present)
    else:
        revision.unlink([(nodes[0], nodes[1])])
    return revision.done()


def toggle_link(sketch: Sketch, pair: Pair) -> Sketch:
    revision = Revision(sketch)
    if pair in sketch.named.enabled:
        revision.unlink([pair])
    else:
        revision.link(pair)
    return revision.done()


def connect(sketch: Sketch, pair: Pair) -> Sketch:
    return sketch if pair in sketch.named.enabled else toggle_link(sketch, pair)


def value_of(sketch: Sketch, nodes: tuple[int, ...]) -> float:
    """A link's weight, or a node's bias."""
    named = sketch.named
    return named.links[nodes[0], nodes[1]].weight if nodes[1:] else named.nodes[nodes[0]].bias


def set_value(sketch: Sketch, nodes: tuple[int, ...], value: float) -> Sketch:
    revision = Revision(sketch)
    if len(nodes) == 1:
        revision.set_bias(nodes[0], value)
    else:
        pair = nodes[0], nodes[1]
        revision.link(pair, value, revision.links[pair].enabled)
    return revision.done()


def add_node(sketch: Sketch) -> Sketch:
    revision = Revision(sketch)
    revision.add_node()
    return revision.done()


def delete(sketch: Sketch, nodes: tuple[int, ...]) -> Sketch:
    """A link, or a node with its links."""
    revision = Revision(sketch)
    if len(nodes) == 1:
        revision.remove_nodes(nodes)
    else:
        revision.unlink([(nodes[0], nodes[1])])
    return revision.done()
