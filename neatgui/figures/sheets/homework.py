"""A question page with some parts blank, and its answer page."""

from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal

from neatgui.encoding.bitstring import Bitstring
from neatgui.encoding.named import NamedNetwork
from neatgui.encoding.paths import Paths
from neatgui.figures.figure import Figure
from neatgui.figures.layout import Layouts
from neatgui.figures.selection import Selection
from neatgui.figures.sheets.encodings import SheetFigure, parts_of
from neatgui.figures.views import Options
from neatgui.model.errors import InputError
from neatgui.model.network import Network, NodeGene

_MOST_NODES, _MOST_LINKS, _MOST_PATHS = 14, 30, 40
_LARGEST = 99  # past this, the graph prints no decimal
_QUESTIONS = {
    "genome": "Draw the links with their weights, and write the nodes' biases.",
    "bitstring": "Write each gene's nine bits. A size is the number of units, to the nearest "
    "whole number; a half goes to the even one. An absent link is all 0s, and 0 is not negative.",
    "matrix": "Write 1 where the row's node feeds the column's, and 0 elsewhere.",
    "nodes": "Write each node's incoming links with their weights, and its bias.",
    "paths": "Write every path from an input to an output.",
}
_WALKS = "Write walks from an input to an output that together use every link on such a walk."
NAME_LINE = "Name: ______________________________"


def rounded(value: float, decimals: int) -> float:
    """As a student would, with halves away from 0."""
    if not abs(value) < 1e15:
        return value
    return float(Decimal(repr(value)).quantize(Decimal(10) ** -decimals, ROUND_HALF_UP)) + 0.0


def encodings_homework(
    selection: Selection, options: Options, blanks: frozenset[str], answers: bool
) -> Figure:
    if blanks >= {"genome", "nodes", "bitstring"}:
        raise InputError(
            "With the genome, the node list and the bitstring all blank, nothing gives the weights."
        )
    named = _exercise(selection.named, from_bits=blanks >= {"genome", "nodes"})
    parts = parts_of(Selection(named, selection.title), replace(options, layouts=Layouts()))
    for view, figure in parts.items():
        figure.note, figure.blank = "", view in blanks and not answers
        if view in blanks:
            is_open = view == "paths" and Paths(named).cyclic
            figure.caption = _WALKS if is_open else _QUESTIONS[view]
            figure.caption += " This is one of many answers." * (is_open and answers)
    graph = parts["genome"]  # every weight needs a clear place
    graph.page_shape = graph.page_shape[0], max(graph.page_shape[1], 3 * len(named.links) // 2)
    if blanks >= {"genome", "nodes"}:
        parts["nodes"].caption += " Round to one decimal."
    if answers:
        return SheetFigure("Four encodings: answers", selection.caption, parts)
    sheet = SheetFigure("Four encodings", "All five parts show the same network.", parts)
    sheet.details = [NAME_LINE]
    return sheet


def _exercise(named: NamedNetwork, from_bits: bool) -> NamedNetwork:
    """Only what every part can show: enabled links, and weights and biases to one decimal."""
    sizes = len(named.order), len(named.enabled), Paths(named).count
    for size, most, things in zip(
        sizes, (_MOST_NODES, _MOST_LINKS, _MOST_PATHS), ("nodes", "links", "paths"), strict=True
    ):
        if size > most:
            raise InputError(
                f"Homework takes a network of up to {most} {things}, and this one has more. "
                "Choose an earlier generation or another genome."
            )
    network = named.network
    named = NamedNetwork(
        simplified(network._replace(links=network.links[network.links["enabled"]])), named.names
    )
    # Weights that are read from the bits must give those bits again, in the same unit.
    for _ in range(2 * from_bits):
        named = NamedNetwork(simplified(Bitstring(named).rounded()), named.names)
    return named


def simplified(network: Network) -> Network:
    """With weights and biases as a page prints them, and the usual functions, which it omits."""
    nodes, links = network.nodes.copy(), network.links.copy()
    for part in ("response", "activation", "aggregation"):
        nodes[part] = getattr(NodeGene(0.0, 1.0, 0), part)
    for values in (nodes["bias"], links["weight"]):
        values[:] = [rounded(value, int(abs(value) < _LARGEST)) for value in values.tolist()]
    return network._replace(nodes=nodes, links=links)
