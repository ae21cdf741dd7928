"""The edits made by typing: one node gene, one path, or a whole encoding.

Text that names none of the sketch's inputs and outputs is another network, and replaces it.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from neatgui.encoding.bitstring import read_genes, read_scale
from neatgui.encoding.matrix import read_cells
from neatgui.encoding.named import NamedNetwork
from neatgui.encoding.node_list import Neuron, NodeList, read_neurons
from neatgui.encoding.paths import Path, Paths, read_paths
from neatgui.encoding.text import WORD, header
from neatgui.model.errors import InputError
from neatgui.model.functions import Activation, Aggregation
from neatgui.model.limits import MAX_GRID_NODES
from neatgui.model.network import Pair
from neatgui.model.wording import counted, listed
from neatgui.workbench.sketch import Revision, Sketch

DECIMALS = 3
_PASTED = "Pasted network"


def mistake_in(text: str, message: str) -> tuple[int, int] | None:
    """The start and the length of what a refusal of this text points at."""
    start, stop = 0, len(text)
    if line := re.match(r"Line (\d+)", message):
        lines = text.splitlines(keepends=True)[: int(line[1])] or [""]
        stop = sum(map(len, lines))
        start = stop - len(lines[-1])
    for quoted in re.findall(r"'([^']+)'|\(([01]+)\)", message.split("look")[0]):
        piece = "".join(quoted)
        if (found := text.find(piece, start, stop)) >= 0:
            return found, len(piece)
    return (start, len(text[start:stop].rstrip())) if line else None


def with_text(sketch: Sketch, encoding: str, text: str, triangle: bool = False) -> Sketch:
    if encoding == "bitstring":
        return _with_bits(sketch, text)
    if encoding == "matrix":
        return _with_matrix(sketch, text, triangle)
    return _with_neurons(sketch, text) if encoding == "nodes" else _with_paths(sketch, text)


def gene_line(sketch: Sketch, node: int) -> str:
    name = sketch.named.names[node]
    neuron = next(each for each in NodeList(sketch.named).neurons() if each.name == name)
    inputs = {source: round(weight, DECIMALS) for source, weight in neuron.inputs.items()}
    bias = {"bias": round(sketch.named.nodes[node].bias, DECIMALS)}
    return Neuron(name, inputs, neuron.attributes | bias).text()


def with_gene(sketch: Sketch, node: int | None, text: str) -> Sketch:
    """Replace one node's gene, or add genes. Empty text deletes the node.

    The line was shown rounded, so a number that was left as shown keeps its other digits.
    """
    revision, name = Revision(sketch), "" if node is None else sketch.named.names[node]
    neurons = read_neurons(text) if text.strip() else []
    if taken := [n.name for n in neurons if n.name != name and n.name in revision.ids]:
        raise InputError(f"{taken[0]!r} is another node's name. Edit that node on its own line.")
    if node is not None and name not in [neuron.name for neuron in neurons]:
        if neurons and node in revision.hidden:
            revision.names[node], revision.ids[neurons[0].name] = neurons[0].name, node
        else:
            revision.remove_nodes([node])
    _apply_neurons(revision, neurons)
    for pair, link in sketch.named.enabled.items():
        if pair in revision.links and revision.links[pair].weight == round(link.weight, DECIMALS):
            revision.link(pair, link.weight)
    if node in revision.nodes and revision.nodes[node].bias == round(
        sketch.named.nodes[node].bias, DECIMALS
    ):
        revision.set_bias(node, sketch.named.nodes[node].bias)
    return revision.done()


def with_path(sketch: Sketch, old: Path, text: str) -> Sketch:
    """Replace one path, or add paths if `old` is empty. Empty text deletes it."""
    paths, revision = read_paths(text) if text.strip() else [], Revision(sketch)
    kept = _apply_paths(revision, sketch.named, paths)
    own = [pair for pair in _own_links(sketch.named, old) if pair not in kept]
    if old and not paths and not own:
        raise InputError("Other paths use every link of that one, so the network still has it.")
    revision.unlink(own)
    _drop_unlinked(revision, old)
    return revision.done()


def _own_links(named: NamedNetwork, path: Path) -> list[Pair]:
    """Those on no other path: there is one way to the link, and one way on from it."""
    graph = Paths(named).graph
    return [
        (path[place], path[place + 1])
        for place in range(len(path) - 1)
        if all(graph.in_degree(node) <= 1 for node in path[: place + 1])
        and all(graph.out_degree(node) + (node in named.outputs) == 1 for node in path[place + 1 :])
    ]


def _frame(
    sketch: Sketch, used: Iterable[str], inputs: Sequence[str], outputs: Sequence[str]
) -> Sketch:
    """The sketch itself, or a blank one if the text is about another network."""
    named = sketch.named
    if {named.names[node] for node in (*named.inputs, *named.outputs)}.intersection(used):
        return sketch
    if not inputs or not outputs or set(inputs) & set(outputs):
        raise InputError("The text needs at least one input and another node as its output.")
    return Sketch.blank(list(dict.fromkeys(inputs)), list(dict.fromkeys(outputs)), _PASTED)


def _drop_unlinked(revision: Revision, nodes: Iterable[int]) -> None:
    linked = {node for pair in revision.links for node in pair}
    revision.remove_nodes(set(nodes).intersection(revision.hidden) - linked)


def _apply_paths(revision: Revision, named: NamedNetwork, paths: list[list[str]]) -> set[Pair]:
    ends = {
        "start": [named.names[node] for node in named.inputs],
        "end": [named.names[node] for node in named.outputs],
    }
    pairs: dict[Pair, None] = {}
    for path in paths:
        for (verb, allowed), name in zip(ends.items(), (path[0], path[-1]), strict=True):
            if name not in allowed:
                choices = listed(allowed[:8]).replace(" and ", " or ")
                raise InputError(f"A path must {verb} at {choices}, not at {name!r}.")
        pairs |= dict.fromkeys(pairwise(map(revision.node_called, path)))
    for pair in pairs:
        revision.link(pair)
    return set(pairs)


def _with_paths(sketch: Sketch, text: str) -> Sketch:
    if header(text, "cut after"):
        raise InputError("This list of paths was cut short, so it is not the whole network.")
    if paths := read_paths(text):
        starts, stops = [path[0] for path in paths], [path[-1] for path in paths]
        sketch = _frame(sketch, starts + stops, starts, stops)
    revision = Revision(sketch)
    revision.unlink(sketch.named.enabled.keys() - _apply_paths(revision, sketch.named, paths))
    _drop_unlinked(revision, revision.hidden)
    return revision.done()


def _apply_neurons(revision: Revision, neurons: list[Neuron]) -> None:
    genes = {revision.node_called(neuron.name): neuron for neuron in neurons}
    wanted = {}
    for node, neuron in genes.items():
        for source, weight in neuron.inputs.items():
            if source not in revision.ids:
                raise InputError(
                    f"{source!r} feeds {neuron.name}, but is no input and has no gene."
                )
            wanted[revision.ids[source], node] = weight
        if node >= 0:
            given = neuron.attributes
            revision.nodes[node] = revision.nodes[node]._replace(
                response=float(given.get("response", 1.0)),
                activation=Activation[str(given.get("activation", "sigmoid"))],
                aggregation=Aggregation[str(given.get("aggregation", "sum"))],
            )
            revision.set_bias(node, float(given.get("bias", 0.0)))
    stale = (pair for pair, link in revision.links.items() if link.enabled and pair[1] in genes)
    revision.unlink(pair for pair in stale if pair not in wanted)
    for pair, weight in wanted.items():
        revision.link(pair, weight)


def _with_neurons(sketch: Sketch, text: str) -> Sketch:
    neurons = read_neurons(text)
    sources = dict.fromkeys(source for neuron in neurons for source in neuron.inputs)
    genes = dict.fromkeys(neuron.name for neuron in neurons if neuron.inputs or neuron.attributes)
    inputs = header(text, "inputs") or [name for name in sources if name not in genes]
    outputs = header(text, "outputs") or [name for name in genes if name not in sources]
    sketch = _frame(sketch, [*sources, *genes], inputs, outputs or list(genes)[-1:])
    revision, listed_names = Revision(sketch), {neuron.name for neuron in neurons}
    revision.remove_nodes(n for n in sketch.named.hidden if revision.names[n] not in listed_names)
    bare = [Neuron(revision.names[node], {}, {}) for node in sketch.named.outputs]
    _apply_neurons(revision, [n for n in bare if n.name not in listed_names] + neurons)
    return revision.done()


def _listed_nodes(text: str) -> list[str]:
    names = header(text, "nodes")
    if len(set(names)) < len(names) or not all(map(WORD.fullmatch, names)):
        raise InputError("The # nodes line must give each node a word of its own.")
    return names


def _in_order(sketch: Sketch, names: list[str]) -> tuple[Revision, list[int]]:
    """A revision with just these nodes, which must keep the inputs first and the outputs last."""
    named, revision = sketch.named, Revision(sketch)
    first, last = len(named.inputs), len(names) - len(named.outputs)
    ends = [named.names[node] for node in (*named.inputs, *named.outputs)]
    if names[:first] + names[max(first, last) :] != ends:
        raise InputError(
            f"The nodes must start with the inputs and end with the outputs: {' '.join(ends[:12])}."
        )
    revision.remove_nodes(node for node in named.hidden if named.names[node] not in set(names))
    order = [revision.node_called(name) for name in names]
    revision.hidden = order[first:last]
    return revision, order


def _with_matrix(sketch: Sketch, text: str, triangle: bool) -> Sketch:
    try:
        size, cells = read_cells(text, triangle)
    except InputError as first:  # the other form may have been pasted
        try:
            size, cells = read_cells(text, not triangle)
        except InputError:
            raise first from None
    named = sketch.named
    if size > MAX_GRID_NODES:
        raise InputError(f"That is {size:,} nodes, and a matrix has at most {MAX_GRID_NODES:,}.")
    own = [named.names[node] for node in named.order] if size == len(named.order) else []
    names = _listed_nodes(text) or own
    if names and len(names) != size:
        raise InputError(f"The # nodes line names {len(names)} nodes, but the bits are for {size}.")
    numbered = names or [str(node + 1) for node in range(size)]
    fed, feeding = {column for _, column in cells}, {row for row, _ in cells}
    first_fed = min(fed, default=size - 1)
    last_feeding = min(max(first_fed - 1, *feeding, 0), size - 2)
    sketch = _frame(
        sketch, names, numbered[:first_fed], header(text, "outputs") or numbered[last_feeding + 1 :]
    )
    revision, order = _in_order(sketch, numbered)
    pairs = dict.fromkeys((order[row], order[column]) for row, column in cells)
    revision.unlink(sketch.named.enabled.keys() - pairs.keys())
    for pair in pairs:
        revision.link(pair)
    return revision.done()


def _with_bits(sketch: Sketch, text: str) -> Sketch:
    genes, named = read_genes(text), sketch.named
    scale = read_scale(text) if header(text, "scale") else sketch.scale
    names = _listed_nodes(text) or [named.names[node] for node in named.order]
    if rows := header(text, "rows"):
        sketch = _frame(
            sketch, names, names[: len(names) - len(rows)], header(text, "outputs") or rows[-1:]
        )
    revision, order = _in_order(replace(sketch, scale=scale), names)
    targets = range(len(sketch.named.inputs), len(order))
    counts = {full: sum(1 + (len(order) if full else row) for row in targets) for full in (0, 1)}
    if len(genes) not in counts.values():
        raise InputError(
            f"The text has {counted(len(genes), 'gene')}, but {len(order)} nodes need "
            f"{counts[0]:,}, or {counts[1]:,} if recurrent. "
            "A row is a bias and then a gene for each earlier node."
        )
    full, remaining = len(genes) == counts[1], iter(genes)
    revision.unlink(revision.links)
    for row in targets:
        for source, gene in zip([None, *(order if full else order[:row])], remaining, strict=False):
            revision.set_gene(source, order[row], gene, scale)
    return revision.done()
