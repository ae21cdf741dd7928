"""A genome for graph tools: Graphviz's DOT, and GraphML."""

import math

from neatgui.encoding.graphs import nx
from neatgui.encoding.named import NamedNetwork
from neatgui.model.settings import ACTIVATIONS, AGGREGATIONS
from neatgui.model.wording import number

# Graphviz reads backslash codes and HTML entities even inside quotes.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
_NODE_LOOKS = {
    "input": 'fillcolor="#e3e7ed", color="#5b6678"',
    "hidden": 'fillcolor="#ffffff"',
    "output": 'fillcolor="#19202d", fontcolor="#ffffff"',
}
_POSITIVE = 'color="#15599f", fontcolor="#15599f"'
_NEGATIVE = 'color="#f09a24", fontcolor="#a65200", arrowhead=empty'
_MOST_NUMBERED = 40  # links; labels make Graphviz very slow on a large graph
_MOST_CURVED = 200


def _printable(text: str) -> str:
    """XML cannot hold control characters, even escaped."""
    return "".join(sign if sign.isprintable() else " " for sign in text)


def _quoted(text: str) -> str:
    return f'"{_printable(text).translate(_ESCAPES)}"'


def _kind(named: NamedNetwork, node: int) -> str:
    return "input" if node < 0 else "output" if node < named.network.outputs else "hidden"


def dot_text(named: NamedNetwork, title: str) -> str:
    """Nodes go by their ids, so that a name is only ever a label."""
    numbered = len(named.enabled) <= _MOST_NUMBERED
    hurry = ", splines=line, nslimit=1, mclimit=0.1" * (len(named.links) > _MOST_CURVED)
    lines = [
        f"graph [rankdir=LR, ranksep=0.7, nodesep=0.35, tooltip={_quoted(title)}{hurry}]",
        'node [shape=box, style="rounded,filled", fontname=Helvetica, width=0.5, height=0.45]',
        "edge [fontname=Helvetica, fontsize=11]",
    ]
    for node in named.order:
        label, facts = _quoted(named.names[node]), ""
        if gene := named.nodes.get(node):
            facts = (
                f', bias="{gene.bias!r}", response="{gene.response!r}", activation='
                f"{ACTIVATIONS[gene.activation]}, aggregation={AGGREGATIONS[gene.aggregation]}"
            )
            label = label[:-1] + f"\\nb {number(gene.bias)}" * numbered + '"'
        lines.append(f"{node} [label={label}, {_NODE_LOOKS[_kind(named, node)]}{facts}]")
    for rank, nodes in (("source", named.inputs), ("sink", named.outputs)):
        lines.append(f"{{rank={rank}; {'; '.join(map(str, nodes))}}}")
    for pair, link in named.links.items():
        look = 'style=dashed, color="#9da5b3"'
        if link.enabled:
            width = 1 + 3 * math.tanh(abs(link.weight) / 5)
            look = f"{_NEGATIVE if link.weight < 0 else _POSITIVE}, penwidth={width:.2f}"
            look += f', label="{number(link.weight)}"' * numbered
        # `weight` is Graphviz's own word, for how straight a link should be.
        facts = f'link_weight="{link.weight!r}", innovation={link.innovation}'
        lines.append(f"{pair[0]} -> {pair[1]} [{look}, {facts}]")
    return "digraph genome {\n" + "".join(f"    {line};\n" for line in lines) + "}\n"


def graphml_text(named: NamedNetwork, title: str) -> str:
    graph: nx.DiGraph[int] = nx.DiGraph(title=_printable(title), recurrent=named.network.recurrent)
    for node in named.order:
        graph.add_node(node, label=_printable(named.names[node]), type=_kind(named, node))
    for node, gene in named.nodes.items():
        graph.nodes[node].update(
            bias=gene.bias,
            response=gene.response,
            activation=ACTIVATIONS[gene.activation],
            aggregation=AGGREGATIONS[gene.aggregation],
        )
    for pair, link in named.links.items():
        graph.add_edge(*pair, weight=link.weight, enabled=link.enabled, innovation=link.innovation)
    lines = nx.generate_graphml(graph, named_key_ids=True)
    return "\n".join(['<?xml version="1.0" encoding="UTF-8"?>', *lines, ""])
