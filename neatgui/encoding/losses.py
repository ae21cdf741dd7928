"""Words for what an encoding cannot hold of a network."""

from neatgui.encoding.named import NamedNetwork
from neatgui.model.network import NodeGene
from neatgui.model.wording import counted

_PLAIN = NodeGene(0.0, 1.0, 0)


def _some(count: int, one: str, many: str = "") -> list[str]:
    return [counted(count, one, many)] if count else []


def lost_values(named: NamedNetwork) -> list[str]:
    biases = sum(node.bias != 0 for node in named.nodes.values())
    return _some(len(named.enabled), "weight") + _some(biases, "bias", "biases")


def lost_disabled(named: NamedNetwork) -> list[str]:
    return _some(len(named.links) - len(named.enabled), "disabled link")


def lost_functions(named: NamedNetwork) -> list[str]:
    """An encoding without them means a sigmoid of the plain sum."""
    return [
        words
        for part in ("activation", "aggregation", "response")
        for words in _some(
            sum(getattr(node, part) != getattr(_PLAIN, part) for node in named.nodes.values()), part
        )
    ]


def lost_strays(nodes: int, links: int) -> list[str]:
    return _some(nodes, "stray node") + _some(links, "stray link")
