"""The node list: one gene a neuron, with its incoming links."""

import math
from collections.abc import Container
from typing import NamedTuple, cast

from lark import Token, Tree

from neatgui.encoding.losses import lost_disabled
from neatgui.encoding.named import NamedNetwork
from neatgui.encoding.text import parse
from neatgui.model.errors import InputError
from neatgui.model.network import LinkGene
from neatgui.model.settings import ACTIVATIONS, AGGREGATIONS

_EXAMPLE = "C <- A:0.7, B:-1.2 | bias -0.9"
_NUMBERS = ("bias", "response", "rate")
_FUNCTIONS = {"activation": ACTIVATIONS, "aggregation": AGGREGATIONS}
_USUAL = {"response": 1.0, "activation": "sigmoid", "aggregation": "sum"}


class Neuron(NamedTuple):
    """A gene, by name."""

    name: str
    inputs: dict[str, float]
    attributes: dict[str, float | str]

    def text(self) -> str:
        inputs = ", ".join(f"{source}:{weight!r}" for source, weight in self.inputs.items())
        attributes = "".join(f" | {key} {value}" for key, value in self.attributes.items())
        return f"{self.name} <- {inputs}".rstrip() + attributes


class NodeList:
    def __init__(self, named: NamedNetwork) -> None:
        self.named = named
        self.incoming: dict[int, list[LinkGene]] = {n: [] for n in [*named.hidden, *named.outputs]}
        for link in named.enabled.values():
            self.incoming[link.target].append(link)

    def attributes(self, node: int) -> dict[str, float | str]:
        """The bias, and whatever else is not as usual."""
        gene = self.named.nodes[node]
        values: dict[str, float | str] = {
            "bias": gene.bias,
            "response": gene.response,
            "activation": ACTIVATIONS[gene.activation],
            "aggregation": AGGREGATIONS[gene.aggregation],
        }
        return {key: value for key, value in values.items() if value != _USUAL.get(key)}

    def neurons(self) -> list[Neuron]:
        names = self.named.names
        return [
            Neuron(names[node], {names[k.source]: k.weight for k in links}, self.attributes(node))
            for node, links in self.incoming.items()
        ]

    def losses(self) -> list[str]:
        return lost_disabled(self.named)

    def text(self) -> str:
        inputs = " ".join(self.named.names[node] for node in self.named.inputs)
        return "\n".join([f"# inputs: {inputs}", *(neuron.text() for neuron in self.neurons())])


def read_neurons(text: str) -> list[Neuron]:
    neurons: dict[str, Neuron] = {}
    for gene in cast(list[Tree[Token]], parse(text, "nodes", _EXAMPLE).children):
        name, parts = cast(Token, gene.children[0]), cast(list[Tree[Token]], gene.children[1:])
        _check_new(name, neurons)
        neuron = neurons[name] = Neuron(str(name), {}, {})
        for part in parts:
            key, *value = cast(list[Token], part.children)
            if part.data == "input":
                _check_new(key, neuron.inputs)
                neuron.inputs[str(key)] = _number(value[0]) if value else 1.0
            else:
                _check_new(key.update(value=key.lower()), neuron.attributes)
                neuron.attributes[key.lower()] = _attribute(key, value[0])
    if not neurons:
        raise InputError(f"The text has no node genes. One looks like {_EXAMPLE!r}.")
    return list(neurons.values())


def _check_new(name: Token, seen: Container[str]) -> None:
    if name in seen:
        raise InputError(f"Line {name.line} gives {name} a second time.")


def _number(word: Token) -> float:
    try:
        if math.isfinite(value := float(word.replace("−", "-"))):
            return value
    except ValueError:
        pass
    raise InputError(f"Line {word.line} has {str(word)!r} where a number belongs.")


def _attribute(key: Token, value: Token) -> float | str:
    if key.lower() in _NUMBERS:
        return _number(value)
    if key.lower() not in _FUNCTIONS:
        known = ", ".join([*_NUMBERS, *_FUNCTIONS])
        raise InputError(f"Line {key.line} has {str(key)!r} after |, but a node has only {known}.")
    if value.lower() not in _FUNCTIONS[key.lower()]:
        raise InputError(f"Line {key.line}: there is no {key.lower()} called {str(value)!r}.")
    return value.lower()
