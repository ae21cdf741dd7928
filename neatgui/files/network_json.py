"""neat-python's network format 1.0."""

import json
from collections import Counter
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, Field, FiniteFloat, ValidationError

from neatgui.encoding.graphs import nx
from neatgui.encoding.named import NamedNetwork, node_names
from neatgui.encoding.text import is_name, tidy
from neatgui.files.disk import read_bytes, write_bytes
from neatgui.model.errors import InputError
from neatgui.model.functions import Activation
from neatgui.model.network import LinkGene, Network, NodeGene
from neatgui.model.settings import ACTIVATIONS, AGGREGATIONS

_Id = Annotated[int, Field(gt=-(2**31), lt=2**31)]


class _Function(BaseModel):
    name: str
    custom: bool = False


class _Node(BaseModel):
    id: _Id
    type: Literal["input", "hidden", "output"]
    activation: _Function
    aggregation: _Function
    bias: FiniteFloat
    response: FiniteFloat


class _Connection(BaseModel):
    source: _Id = Field(alias="from")
    target: _Id = Field(alias="to")
    weight: FiniteFloat
    enabled: bool = True


class _Topology(BaseModel):
    num_inputs: int = Field(ge=1)
    num_outputs: int = Field(ge=1)
    input_keys: list[int]
    output_keys: list[int]


class _Document(BaseModel):
    network_type: Literal["feedforward", "recurrent"]
    metadata: dict[str, Any] | None = None
    topology: _Topology
    nodes: list[_Node]
    connections: list[_Connection]


class NetworkFile(NamedTuple):
    named: NamedNetwork
    metadata: Mapping[str, Any]  # as found, so nothing in it is to be trusted


def read_network(path: Path) -> NetworkFile:
    data = read_bytes(path)
    try:
        document = _validated(json.loads(data))
        network, metadata = _network(document), _writable(document.metadata or {})
        named = NamedNetwork(network, _names(network, metadata.get("node_names")))
        if not network.recurrent and not nx.is_directed_acyclic_graph(named.graph):
            nodes = [str(pair[0]) for pair in nx.find_cycle(named.graph)]
            loop = " -> ".join(nodes[:10] + ["..."] * (len(nodes) > 10))
            raise InputError(f"it is marked feedforward, but has a cycle through nodes {loop}")
    except InputError as error:
        raise InputError(f"{path}: {error}.") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not JSON: {error}.") from None
    return NetworkFile(named, metadata)


def _writable(metadata: dict[str, Any]) -> Any:
    """With any NaN or Infinity as null, since those cannot be written again."""
    return json.loads(json.dumps(metadata), parse_constant=lambda _: None)


def _validated(data: Any) -> _Document:
    if not isinstance(data, dict) or "format_version" not in data:
        raise InputError("it has no format_version, so it is not a neat-python network")
    if str(data["format_version"]).split(".")[0] != "1":
        raise InputError(f"its format_version is {data['format_version']}, and only 1.0 is known")
    if data.get("network_type") in ("ctrnn", "iznn"):
        raise InputError(
            f"its network_type is {data['network_type']}; only feedforward and recurrent open here"
        )
    try:
        return _Document.model_validate(data)
    except ValidationError as errors:
        error = errors.errors()[0]
        place = "".join(f"[{p}]" if isinstance(p, int) else f".{p}" for p in error["loc"])
        found = "" if error["type"] == "missing" else f", not {str(error['input'])[:40]!r}"
        rule = "input should be an object" if error["type"] == "model_type" else error["msg"]
        raise InputError(f"{place[1:]}: {rule.lower()}{found}") from None


def _network(document: _Document) -> Network:
    topology, recurrent = document.topology, document.network_type == "recurrent"
    inputs, outputs = topology.input_keys, topology.output_keys
    if len(inputs) != topology.num_inputs or inputs != list(range(-1, -len(inputs) - 1, -1)):
        raise InputError("input_keys must be -1, -2, ..., one for each of num_inputs")
    if len(outputs) != topology.num_outputs or outputs != list(range(len(outputs))):
        raise InputError("output_keys must be 0, 1, ..., one for each of num_outputs")
    pairs = [(link.source, link.target) for link in document.connections]
    for what, keys in (("node", [node.id for node in document.nodes]), ("connection", pairs)):
        for key, count in Counter(keys).most_common(1):
            if count > 1:
                raise InputError(f"{what} {key} is listed {count} times")

    nodes = {node.id: _node_gene(node) for node in document.nodes if node.id >= 0}
    for source, target in pairs:
        if target not in nodes:
            kind = "an input" if -len(inputs) <= target < 0 else "which is not in nodes"
            raise InputError(f"a connection from {source} leads to node {target}, {kind}")
    for node in [*outputs, *(pair[0] for pair in pairs), *(node.id for node in document.nodes)]:
        if node not in nodes and not -len(inputs) <= node < 0:
            if node < 0 or not recurrent:
                raise InputError(f"node {node} is used, but is neither in nodes nor an input")
            nodes[node] = NodeGene(0.0, 1.0, node)  # left out for having no inputs; it stays 0
    lettered = (
        nodes[node]._replace(letter=max(0, place - len(outputs)))
        for place, node in enumerate(sorted(nodes))
    )
    links = (
        LinkGene(link.weight, innovation, link.source, link.target, link.enabled)
        for innovation, link in enumerate(document.connections, 1)
    )
    return Network.of(len(inputs), len(outputs), lettered, links, recurrent)


def _node_gene(node: _Node) -> NodeGene:
    functions = []
    for kind, known in (("activation", ACTIVATIONS), ("aggregation", AGGREGATIONS)):
        function = getattr(node, kind)
        if function.custom or function.name not in known:
            raise InputError(f"node {node.id} uses the custom {kind} {function.name!r}")
        functions.append(known.index(function.name))
    return NodeGene(node.bias, node.response, node.id, 0, *functions)


def _names(network: Network, given: Any) -> dict[int, str]:
    """The file's names, as far as they make distinct words; the text forms need that."""
    usual = node_names(network)
    if not isinstance(given, dict):
        return usual
    words = {}
    for node in usual:
        if isinstance(name := given.get(str(node)), str | int):
            word = "_".join(tidy(str(name)).split())
            if is_name(word):
                words[node] = word
    inputs = [words.get(node, usual[node]) for node in range(-1, -network.inputs - 1, -1)]
    outputs = [words.get(node, usual[node]) for node in range(network.outputs)]
    names = node_names(network, inputs, outputs) | words
    return names if len(set(names.values())) == len(names) else usual


def write_network(
    path: Path, named: NamedNetwork, metadata: Mapping[str, Any], whole: bool = False
) -> None:
    write_bytes(path, network_text(named, metadata, whole).encode())


def network_text(named: NamedNetwork, metadata: Mapping[str, Any], whole: bool = False) -> str:
    """As neat-python exports one: only what is evaluated, with nodes in firing order.

    `whole` keeps disabled links and dead ends too, for a network that is still being worked on.
    """
    network, names = named.network, named.names
    kept = set(named.order) if whole else named.useful
    links = [
        link for link in named.links.values() if (link.enabled or whole) and link.target in kept
    ]
    if network.recurrent:
        # A listed node fires in neat-python even without inputs, so such a one must give 0.
        fed = {link.target for link in links if link.enabled}
        genes = [
            gene if node in fed else NodeGene(0.0, 1.0, node, activation=Activation.identity)
            for node, gene in named.nodes.items()
            if node in fed or whole
        ]
    else:
        genes = [named.nodes[n] for n in nx.topological_sort(named.graph) if n >= 0 and n in kept]
    nodes = [_node_entry(gene, network.outputs) for gene in genes]
    document = {
        "format_version": "1.0",
        "network_type": "recurrent" if network.recurrent else "feedforward",
        "metadata": {
            "created_timestamp": datetime.now(UTC).isoformat(timespec="seconds"),
            **metadata,
            "node_names": {n: names[n] for n in named.order if n < 0 or n in kept},
        },
        "topology": {
            "num_inputs": network.inputs,
            "num_outputs": network.outputs,
            "input_keys": named.inputs,
            "output_keys": named.outputs,
        },
        "nodes": nodes + [_entry(n, "input", "identity", "none", 0.0, 1.0) for n in named.inputs],
        "connections": [
            {"from": link.source, "to": link.target, "weight": link.weight, "enabled": link.enabled}
            for link in links
        ],
    }
    return json.dumps(document, indent=2, allow_nan=False) + "\n"


def _node_entry(node: NodeGene, outputs: int) -> dict[str, Any]:
    kind = "output" if node.id < outputs else "hidden"
    functions = ACTIVATIONS[node.activation], AGGREGATIONS[node.aggregation]
    return _entry(node.id, kind, *functions, node.bias, node.response)


def _entry(
    node: int, kind: str, activation: str, aggregation: str, bias: float, response: float
) -> dict[str, Any]:
    return {
        "id": node,
        "type": kind,
        "activation": {"name": activation, "custom": False},
        "aggregation": {"name": aggregation, "custom": False},
        "bias": bias,
        "response": response,
    }
