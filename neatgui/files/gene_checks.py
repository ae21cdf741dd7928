"""What kernels and panes take for granted in networks and chromosomes, checked many at a time."""

from typing import Any

import numpy as np

from neatgui.encoding import bitstring, matrix
from neatgui.encoding.graphs import nx
from neatgui.model.chromosome import FIXED, HEAD, Frame
from neatgui.model.errors import InputError
from neatgui.model.network import Array, Networks, Ragged
from neatgui.model.settings import ACTIVATIONS, AGGREGATIONS

_PEELINGS = 50  # a deeper network is left to networkx, which takes linear time


def require(condition: Any, fault: str) -> None:
    if not np.all(condition):
        raise InputError(fault)


def within(values: Array, low: Any, stop: Any) -> bool:
    return bool(np.all(values >= low) and np.all(values < stop))


def owners(start: Array) -> Array:
    """For each item of a ragged array, its row."""
    return np.repeat(np.arange(len(start) - 1), np.diff(start))


def keyed(owner: Array, numbers: Array) -> Array:
    """One number for a row and a 32-bit number in it, which sorts by row first."""
    keys: Array = (owner << 32) + numbers
    return keys


def rises(values: Array, owner: Array) -> bool:
    """Strictly, within each row."""
    return bool(np.all((values[1:] > values[:-1]) | (owner[1:] != owner[:-1])))


def _places(keys: Array, wanted: Array, fault: str) -> Array:
    places = np.minimum(keys.searchsorted(wanted), len(keys) - 1)
    require(keys[places] == wanted, fault)
    return places


def check_networks(networks: Networks) -> None:
    nodes, links, outputs = networks.nodes, networks.links, networks.outputs
    require(np.diff(networks.node_start) >= outputs, "a genome lacks an output")
    require(rises(nodes["id"], owners(networks.node_start)), "a genome's nodes are out of order")
    first = networks.node_start[:-1]
    require(nodes["id"][first] == 0, "a genome lacks an output")
    require(nodes["id"][first + outputs - 1] == outputs - 1, "a genome lacks an output")
    require(nodes["letter"] >= 0, "a node has no letter")
    require(nodes["activation"] < len(ACTIVATIONS), "a node has an unknown activation")
    require(nodes["aggregation"] < len(AGGREGATIONS), "a node has an unknown aggregation")
    for values in (nodes["bias"], nodes["response"], links["weight"]):
        require(np.isfinite(values), "a gene's value is not a finite number")
    ordered = rises(links["innovation"], owners(networks.link_start))
    require(ordered and np.all(links["innovation"] > 0), "a genome's links are out of order")
    sources, targets = _link_ends(networks)
    pairs = np.sort(keyed(targets, sources))
    require(pairs[1:] != pairs[:-1], "a genome has the same link twice")
    looped = not networks.recurrent and _has_cycle(networks, sources, targets)
    require(not looped, "a feed-forward genome has a cycle")


def has_cycle(networks: Networks) -> bool:
    """Of enabled links."""
    return _has_cycle(networks, *_link_ends(networks))


def _node_keys(networks: Networks) -> Array:
    return keyed(owners(networks.node_start), networks.nodes["id"])


def _link_ends(networks: Networks) -> tuple[Array, Array]:
    owner, links = owners(networks.link_start), networks.links
    return _ends(networks, owner, links["source"], links["target"])


def _ends(networks: Networks, owner: Array, sources: Array, targets: Array) -> tuple[Array, Array]:
    """As rows of `nodes`. An input keeps its id."""
    keys, fault = _node_keys(networks), "a link ends at a node that its genome lacks"
    require(sources >= -networks.inputs, fault)
    rows, inner = sources.astype(np.int64), np.flatnonzero(sources >= 0)
    rows[inner] = _places(keys, keyed(owner[inner], sources[inner]), fault)
    return rows, _places(keys, keyed(owner, targets), fault)


def _has_cycle(networks: Networks, sources: Array, targets: Array) -> bool:
    left = networks.links["enabled"] & (sources >= 0)
    for _ in range(_PEELINGS):  # a link that no link leads to is on no cycle
        sources, targets = sources[left], targets[left]
        if not len(sources):
            return False
        fed = np.zeros(len(networks.nodes), bool)
        fed[targets] = True
        left = fed[sources]
    graph = nx.DiGraph(list(zip(sources.tolist(), targets.tolist(), strict=True)))
    return not nx.is_directed_acyclic_graph(graph)


def check_chromosomes(encoding: str, frame: Frame, chromosomes: Ragged, networks: Networks) -> None:
    """With the networks that they stand for, which have been checked."""
    require(networks.nodes["id"] < frame.outputs + frame.hidden, "a node is past max_hidden")
    require(np.diff(chromosomes.start) > 0, "a chromosome is empty")
    if encoding in ("bitstring", "matrix"):
        require(np.diff(networks.node_start) == frame.outputs + frame.hidden, "a node is missing")
        _check_grids(encoding, frame, chromosomes)
    else:
        _check_entries(encoding, frame, chromosomes, networks)


def _check_grids(encoding: str, frame: Frame, chromosomes: Ragged) -> None:
    size, fault = frame.size, "a chromosome does not fit its largest topology"
    if encoding == "matrix":
        length = matrix.length(size, not frame.loops)
    else:
        rows = (bitstring.genes_in_row(at, size, frame.loops) for at in range(frame.inputs, size))
        length = bitstring.GENE_BITS * sum(rows)
    require(np.diff(chromosomes.start) == length, fault)
    flags = np.full(length, HEAD, np.uint8)
    if encoding == "matrix":
        spans = [matrix.columns(row, size, not frame.loops) for row in range(size)]
        columns = [np.arange(span.start, span.stop) for span in spans]
        flags = np.concatenate([HEAD * (c == c[:1]) | FIXED * (c < frame.inputs) for c in columns])
    genes = chromosomes.items.reshape(-1, length)
    require(genes["flags"] & (HEAD | FIXED) == flags, fault)
    require(~genes["on"][:, flags & FIXED > 0], fault)


def _check_entries(encoding: str, frame: Frame, chromosomes: Ragged, networks: Networks) -> None:
    genes, owner = chromosomes.items, owners(chromosomes.start)
    nodes, is_head = genes["node"], genes["flags"] & HEAD > 0
    heads, others = np.flatnonzero(is_head), np.flatnonzero(~is_head)
    fault = "a chromosome does not match its network"
    require(is_head[chromosomes.start[:-1]], fault)
    require(genes["activation"] < len(ACTIVATIONS), "a node has an unknown activation")
    for name in ("weight", "bias", "rate"):
        require(np.isfinite(genes[name]), "a gene's value is not a finite number")
    if encoding == "nodes":
        require(np.array_equal(np.sort(keyed(owner, nodes)[heads]), _node_keys(networks)), fault)
        last = networks.node_start[1:, None] - frame.outputs + np.arange(frame.outputs)
        require(nodes[heads[last]] == np.arange(frame.outputs), fault)
        require(len(others) == len(networks.links), fault)
        ends = nodes[others], nodes[heads[np.cumsum(is_head)[others] - 1]]
    else:
        require(within(nodes[heads], -frame.inputs, 0), "a path does not start at an input")
        require(within(nodes[heads - 1], 0, frame.outputs), "a path does not end at an output")
        hidden = np.unique(keyed(owner, nodes)[nodes >= frame.outputs])
        require(len(hidden) == len(networks.nodes) - networks.size * frame.outputs, fault)
        ends = nodes[others - 1], nodes[others]
    sources, targets = _ends(networks, owner[others], *ends)
    ours, theirs = np.unique(keyed(targets, sources)), keyed(*_link_ends(networks)[::-1])
    require(np.array_equal(ours, np.sort(theirs)), fault)
