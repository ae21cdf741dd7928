"""From any networks to chromosomes that can be crossed with each other."""

from collections.abc import Sequence
from itertools import count, islice, pairwise

import numpy as np

from neatgui.encoding.bitstring import GENE_BITS, Bitstring, pack
from neatgui.encoding.edits import loci
from neatgui.encoding.named import NamedNetwork
from neatgui.encoding.node_list import NodeList
from neatgui.encoding.paths import Paths
from neatgui.model.chromosome import BIT, ENTRY, FIXED, HEAD, Chromosome, Frame
from neatgui.model.errors import InputError
from neatgui.model.limits import MAX_HIDDEN, MAX_PATH_STEPS, MAX_PATHS
from neatgui.model.network import Array
from neatgui.model.wording import counted, ends_of


def translate(encoding: str, networks: Sequence[NamedNetwork]) -> list[Chromosome]:
    """Grids line up hidden nodes by their places, and the smaller gets spare ones."""
    frame = _common_frame(encoding, networks)
    if encoding in ("nodes", "paths"):
        entries = _node_genes if encoding == "nodes" else _path_steps
        return [Chromosome(encoding, frame, entries(named)) for named in networks]
    chromosomes, bits = [], _bitstring if encoding == "bitstring" else _matrix
    for named in networks:
        spare = (node for node in count(frame.outputs) if node not in named.nodes)
        slots = (*named.hidden, *islice(spare, frame.hidden - len(named.hidden)))
        ids = dict(enumerate((*named.outputs, *slots)))
        meant = [tuple(ids.get(node, node) for node in locus) for locus in loci(encoding, frame)]
        chromosomes.append(Chromosome(encoding, frame, bits(named, meant, frame), slots))
    return chromosomes


def _common_frame(encoding: str, networks: Sequence[NamedNetwork]) -> Frame:
    (inputs, outputs), *others = dict.fromkeys(named.network[:2] for named in networks)
    if others:
        mine, theirs = ends_of(inputs, outputs), ends_of(*others[0])
        raise InputError(f"One network has {mine}, and the other {theirs}, so they cannot cross.")
    if not inputs:
        raise InputError("A chromosome needs a network with at least one input.")
    if (hidden := max(len(named.nodes) for named in networks) - outputs) > MAX_HIDDEN:
        raise InputError(
            f"This network has {hidden:,} hidden nodes; a chromosome holds at most {MAX_HIDDEN:,}."
        )
    loops = any(_needs_loops(encoding, named) for named in networks)
    scales = (Bitstring(named).scale for named in networks if encoding == "bitstring")
    return Frame(inputs, outputs, hidden, loops, max(scales, default=1.0))


def _needs_loops(encoding: str, named: NamedNetwork) -> bool:
    if named.network.recurrent or encoding == "paths":
        return True
    links = named.links if encoding == "bitstring" else named.enabled
    from_outputs = encoding == "nodes" and any(source in named.outputs for source, _ in links)
    return from_outputs or any(map(named.is_backward, links))


def _bitstring(named: NamedNetwork, meant: list[tuple[int, ...]], frame: Frame) -> Array:
    held = {(node,): (True, gene.bias) for node, gene in named.nodes.items()}
    held_links = {pair: (link.enabled, link.weight) for pair, link in named.links.items()}
    values: dict[tuple[int, ...], tuple[bool, float]] = dict([*held.items(), *held_links.items()])
    genes = (values.get(locus, (False, 0.0)) for locus in meant)
    codes = np.array([pack(present, round(value / frame.scale)) for present, value in genes])
    bits = np.empty(GENE_BITS * len(codes), BIT)
    bits["on"], bits["flags"] = (codes[:, None] >> np.arange(GENE_BITS)[::-1]).ravel() & 1, HEAD
    return bits


def _matrix(named: NamedNetwork, meant: list[tuple[int, ...]], frame: Frame) -> Array:
    rows = [None, *(source for source, _ in meant)]
    cells = [
        (pair in named.enabled, HEAD * (pair[0] != row) | FIXED * (pair[1] < 0))
        for row, pair in zip(rows, meant, strict=False)
    ]
    return np.array(cells, BIT)


def _node_genes(named: NamedNetwork) -> Array:
    entries = []
    for node, links in NodeList(named).incoming.items():
        gene = named.nodes[node]
        entries.append((0.0, gene.bias, 0.0, node, gene.activation, HEAD))
        entries += [(link.weight, 0.0, 0.0, link.source, 0, 0) for link in links]
    return np.array(entries, ENTRY)


def _path_steps(named: NamedNetwork) -> Array:
    paths, entries = Paths(named), []
    if not paths.count:
        raise InputError("No input reaches an output, so this network has no path.")
    if paths.count > MAX_PATHS:
        raise InputError(
            f"This network has {counted(paths.count, 'path')}; "
            f"a chromosome holds at most {MAX_PATHS:,}."
        )
    for path in map(paths.__getitem__, range(paths.count)):
        entries.append((0.0, 0.0, 0.0, path[0], 0, HEAD))
        for source, target in pairwise(path):
            weight, bias = named.links[source, target].weight, named.nodes[target].bias
            entries.append((weight, bias, 0.0, target, 0, 0))
    if len(entries) > MAX_PATH_STEPS:
        raise InputError(
            f"This network's paths have {len(entries):,} steps; "
            f"a chromosome holds at most {MAX_PATH_STEPS:,}."
        )
    return np.array(entries, ENTRY)
