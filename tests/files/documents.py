"""Network files as plain data, and neat-python's networks made from them."""

import json

import neat
from neat.export.json_format import validate_json


def node(number, bias=0.0):
    return {
        "id": number,
        "type": "hidden" if number else "output",
        "activation": {"name": "sigmoid", "custom": False},
        "aggregation": {"name": "sum", "custom": False},
        "bias": bias,
        "response": 1.0,
    }


def document(weights, biases=None, inputs=2, **changes):
    """One output. Without biases, every node that a link leads to is listed."""
    biases = {0: 0.0} | {target: 0.0 for _, target in weights} if biases is None else biases
    keys = {"input_keys": list(range(-1, -inputs - 1, -1)), "output_keys": [0]}
    return {
        "format_version": "1.0",
        "network_type": "feedforward",
        "metadata": {},
        "topology": {"num_inputs": inputs, "num_outputs": 1, **keys},
        "nodes": [node(*item) for item in biases.items()],
        "connections": [
            {"from": source, "to": target, "weight": weight, "enabled": True}
            for (source, target), weight in weights.items()
        ],
    } | changes


def saved(path, data):
    path.write_text(json.dumps(data, ensure_ascii=False), "utf-8")
    return path


def their_network(data):
    """Nodes fire in the file's order, as they would for anyone who reads the format."""
    validate_json(data)
    activations = neat.activations.ActivationFunctionSet()
    aggregations = neat.aggregations.AggregationFunctionSet()
    steps = [
        (
            each["id"],
            activations.get(each["activation"]["name"]),
            aggregations.get(each["aggregation"]["name"]),
            each["bias"],
            each["response"],
            [(k["from"], k["weight"]) for k in data["connections"] if k["to"] == each["id"]],
        )
        for each in data["nodes"]
        if each["type"] != "input"
    ]
    kinds = {"recurrent": neat.nn.RecurrentNetwork, "feedforward": neat.nn.FeedForwardNetwork}
    topology = data["topology"]
    return kinds[data["network_type"]](topology["input_keys"], topology["output_keys"], steps)
