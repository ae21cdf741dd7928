"""The node list: one gene a neuron, with its incoming links."""

import math
import re
from collections.abc import Container
from functools import cache
from typing import NamedTuple, cast

from lark import Lark, Token, Tree, UnexpectedInput

from neatgui.encoding.losses import lost_disabled
from neatgui.encoding.named import NamedNetwork
from neatgui.encoding.text import WORD, body, unreadable
from neatgui.model.chromosome import Chromosome
from neatgui.model.errors import InputError
from neatgui.model.network import LinkGene
from neatgui.model.settings import ACTIVATIONS, AGGREGATIONS

_EXAMPLE = "C <- A:0.7, B:-1.2 | bias -0.9"
_NUMBERS = ("bias", "response", "rate")
_FUNCTIONS = {"activation": ACTIVATIONS, "aggregation": AGGREGATIONS}
_USUAL = {"response": 1.0, "activation": "sigmoid", "aggregation": "sum", "rate": 0.0}

# Right before a digit, an arrow has one dash: `3<-1` takes node 1, and `0<--1` takes node -1.
_GRAMMAR = rf"""
start: gene? (_BREAK gene?)*
gene: NAME (_ARROW (input ("," input)* ","?)?)? ("|" (attribute ("," attribute)* ","?)?)*
input: NAME ((":" | "=") NAME)?
attribute: KEY (":" | "=")? NAME

NAME: /{WORD.pattern}/
KEY: /[^\W\d]+/
_ARROW: /<[-=]+(?![0-9])|<[-=]?/
_BREAK: /[\n;]/
%ignore /[^\S\n]+/
"""
_DECIMAL_COMMA = re.compile(r"[:=][^\S\n]*([-+]?[0-9]+,[0-9]+)(?=[^\S\n]*(?:[,;|\n]|\Z))")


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
    def __init__(self, named: NamedNetwork, chromosome: Chromosome | None = None) -> None:
        self.named = named
        self._rates: dict[int, float] = {}
        self.incoming: dict[int, list[LinkGene]] = {n: [] for n in [*named.hidden, *named.outputs]}
        if chromosome:
            self.incoming = {
                node: [named.links[source, node] for source in sources]
                for node, *sources in chromosome.routes()
            }
            self._rates = dict(chromosome.genes[chromosome.unit_starts][["node", "rate"]].tolist())
        else:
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
            "rate": self._rates.get(node, 0.0),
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


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr")


def _parse(text: str) -> list[Tree[Token]]:
    if found := _DECIMAL_COMMA.search(text):  # A:0,7 would read as A:0 and a node called 7
        line = text.count("\n", 0, found.start()) + 1
        raise InputError(
            f"Line {line} has {found[1][:40]!r}. Write a decimal with a point, "
            "or put a space after the comma if the next input starts there."
        )
    try:
        return cast(list[Tree[Token]], _parser().parse(text).children)
    except UnexpectedInput as error:
        line_text = text.split("\n")[error.line - 1]
        raise unreadable(error.line, line_text[max(0, error.column - 30) :], _EXAMPLE) from None


def read_neurons(text: str) -> list[Neuron]:
    neurons: dict[str, Neuron] = {}
    text = body(text)
    if not re.search("[<|]", text):  # bare words are more likely a file's name than lone nodes
        raise InputError(f"The text has no node genes. One looks like {_EXAMPLE!r}.")
    for gene in _parse(text):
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
    return list(neurons.values())


def _check_new(name: Token, seen: Container[str]) -> None:
    if name in seen:
        raise InputError(f"Line {name.line} gives {name} a second time.")


def _number(word: Token) -> float:
    try:
        if math.isfinite(value := float(word)):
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
