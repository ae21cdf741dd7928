"""Writing the network that a chromosome stands for, at the end of its population's arrays."""

from neatgui.kernels.jit import helper
from neatgui.model import chromosome
from neatgui.model.chromosome import Frame
from neatgui.model.network import Networks

node_at = helper(chromosome.node_at)


@helper
def open_network(networks: Networks, row: int) -> None:
    networks.node_start[row + 1] = networks.node_start[row]
    networks.link_start[row + 1] = networks.link_start[row]


@helper
def put_node(networks: Networks, row: int, number: int, bias: float, activation: int) -> None:
    """In its place by id, unless it is there already. Its id gives its letter."""
    nodes, stop = networks.nodes, networks.node_start[row + 1]
    at = stop
    while at > networks.node_start[row] and nodes[at - 1].id >= number:
        at -= 1
    if at == stop or nodes[at].id != number:
        for later in range(stop, at, -1):
            nodes[later] = nodes[later - 1]
        networks.node_start[row + 1] += 1
        node = nodes[at]
        node.id, node.letter = number, max(0, number - networks.outputs)
        node.bias, node.response, node.activation = bias, 1.0, activation
        node.aggregation = node.origin = node.changes = node.bias_link = 0


@helper
def put_link(
    networks: Networks, row: int, frame: Frame, source: int, target: int, weight: float
) -> None:
    """In its place, unless it is there already. Its ends give its number, in every genome."""
    slot = -1 - source if source < 0 else frame.inputs + source
    innovation = 1 + target * (frame.inputs + frame.outputs + frame.hidden) + slot
    links, stop = networks.links, networks.link_start[row + 1]
    at = stop
    while at > networks.link_start[row] and links[at - 1].innovation >= innovation:
        at -= 1
    if at == stop or links[at].innovation != innovation:
        for later in range(stop, at, -1):
            links[later] = links[later - 1]
        networks.link_start[row + 1] += 1
        link = links[at]
        link.innovation, link.source, link.target = innovation, source, target
        link.weight, link.enabled = weight, True
        link.origin = link.changes = 0
