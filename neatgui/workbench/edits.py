"""The edits made by pointing: one bit, one cell, one link, one node."""

from neatgui.encoding.bitstring import GENE_BITS, gene_of
from neatgui.model.network import Pair
from neatgui.workbench.sketch import Revision, Sketch


def flip_bit(sketch: Sketch, nodes: tuple[int, ...], bit: int) -> Sketch:
    """In the gene of a link, or of one node's bias. Bits count from the left."""
    revision, source = Revision(sketch), nodes[0] if nodes[1:] else None
    column = 0 if source is None else 1 + sketch.named.position[source]
    code = int(sketch.bitstring.gene(nodes[-1], column).bits, 2) ^ 1 << (GENE_BITS - 1 - bit)
    revision.set_gene(source, nodes[-1], gene_of(code), sketch.scale)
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
