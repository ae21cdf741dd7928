"""The same network under another convention: its hidden neurons trade places."""

import random
from collections.abc import Mapping
from itertools import count

from neatgui.encoding.graphs import nx
from neatgui.encoding.named import NamedNetwork
from neatgui.model.network import Network

_TRIES = 30


def shuffled(named: NamedNetwork, seed: int) -> NamedNetwork | None:
    """Forward links stay forward, so it fits the same slots. None if that allows no other order."""
    rng, hidden = random.Random(seed), named.hidden
    before: nx.DiGraph[int] = nx.DiGraph()
    before.add_nodes_from(hidden)
    before.add_edges_from(
        pair
        for pair in named.links
        if all(n in before for n in pair) and not named.is_backward(pair)
    )
    for _ in range(_TRIES):
        luck = {node: rng.random() for node in hidden}
        order = list(nx.lexicographical_topological_sort(before, key=luck.__getitem__))
        if any(a != b and a in named.useful for a, b in zip(order, hidden, strict=True)):
            moves = dict(zip(order, hidden, strict=True))
            return NamedNetwork(_renumbered(named, moves), named.names, hidden)
    return None


def aligned(named: NamedNetwork, like: NamedNetwork) -> NamedNetwork:
    """With the other's id for each hidden node of the same name, and unused ids for the rest."""
    theirs = {like.names[node]: node for node in like.hidden}
    unused = count(1 + max(*named.nodes, *like.nodes))
    moves = {node: theirs.get(named.names[node]) or next(unused) for node in named.hidden}
    names = {moves.get(node, node): name for node, name in named.names.items()}
    return NamedNetwork(_renumbered(named, moves), names, list(moves.values()))


def _renumbered(named: NamedNetwork, moves: Mapping[int, int]) -> Network:
    nodes = (gene._replace(id=moves.get(node, node)) for node, gene in named.nodes.items())
    links = (
        gene._replace(source=moves.get(source, source), target=moves.get(target, target))
        for (source, target), gene in named.links.items()
    )
    network = named.network
    return Network.of(network.inputs, network.outputs, nodes, links, network.recurrent)
