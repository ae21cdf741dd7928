"""How long each encoding of a network is, in bits."""

import math
from functools import cache
from itertools import pairwise

from neatgui.encoding.bitstring import GENE_BITS, Bitstring
from neatgui.encoding.matrix import length
from neatgui.encoding.named import NamedNetwork
from neatgui.encoding.paths import Paths
from neatgui.model.network import LinkGene, Network, NodeGene

SIZES = (5, 7, 11, 15, 21, 27, 35, 43, 51, 61)  # neurons, inputs included
FAMILY = "2 inputs, 1 output and layers of 2 neurons, each fed by the layer before"
VALUE_BITS = GENE_BITS - 1


def layered(neurons: int) -> NamedNetwork:
    layers = [(-1, -2), *((node, node + 1) for node in range(1, neurons - 2, 2)), (0,)]
    pairs = [(a, b) for one, other in pairwise(layers) for a in one for b in other]
    nodes = (NodeGene(0.0, 1.0, node, max(0, node - 1)) for node in range(neurons - 2))
    links = (LinkGene(1.0, number, *pair) for number, pair in enumerate(pairs, 1))
    return NamedNetwork(Network.of(2, 1, nodes, links))


@cache
def lengths(neurons: int) -> dict[str, int]:
    """A node's name takes the fewest bits that tell the nodes apart, and a weight takes 8."""
    named = layered(neurons)
    name, paths = math.ceil(math.log2(neurons)), Paths(named)
    return {
        "bitstring": GENE_BITS * len(Bitstring(named)),
        "matrix": length(neurons, triangle=False),
        "triangle": length(neurons, triangle=True),
        "node list": (len(named.nodes) + len(named.links)) * (name + VALUE_BITS),
        "all paths": paths.count * len(paths.longest()) * name,
    }
