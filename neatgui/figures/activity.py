"""The signals inside a network at one instant of its scene."""

from typing import NamedTuple

from neatgui.encoding.named import NamedNetwork
from neatgui.model.network import Pair
from neatgui.model.settings import ACTIVATIONS, AGGREGATIONS
from neatgui.model.traces import Signals
from neatgui.model.wording import number

Example = tuple[float, ...]  # a value for each input
_QUIET = 0.01  # when no link carries more, all are faint
_MOST_TERMS = 12
_FORMULAS = {"sigmoid": "sigmoid(z) = 1 / (1 + exp(−5z))", "tanh": "tanh here means tanh(2.5z)"}


class Activity:
    def __init__(self, named: NamedNetwork, signals: Signals, lane: int) -> None:
        self._named = named
        slots = [*named.inputs, *named.nodes]
        self.values = dict(zip(slots, signals.values[:, lane].tolist(), strict=True))
        self.read = dict(zip(slots, signals.read[:, lane].tolist(), strict=True))
        self._sums = dict(zip(named.nodes, signals.sums[:, lane].tolist(), strict=True))
        self._carried = {pair: self.read[pair[0]] * k.weight for pair, k in named.enabled.items()}
        self._most = max([_QUIET, *map(abs, self._carried.values())])

    def share(self, pair: Pair) -> float:
        """What a link carries, beside the most that any link does."""
        return float(abs(self._carried[pair]) / self._most)

    def working(self, node: int) -> str:
        """How the node came by its value."""
        named, value = self._named, number(self.values[node], 3)
        name, recurrent = named.names[node], named.network.recurrent
        if node < 0:
            return f"{name} = {value}"
        links = [link for link in named.enabled.values() if link.target == node]
        if recurrent and not links:
            return f"{name} = {value}, as nothing feeds it"
        lines = [
            f"{named.names[link.source]}{' before' * (recurrent and link.source >= 0)}:  "
            f"{number(self.read[link.source], 3)} × {number(link.weight, 3)} = "
            f"{number(self.read[link.source] * link.weight, 3)}"
            for link in links[:_MOST_TERMS]
        ]
        lines += [f"and {len(links) - _MOST_TERMS} more"] * (len(links) > _MOST_TERMS)
        gene, total = named.nodes[node], number(self._sums[node], 3)
        function = ACTIVATIONS[gene.activation]
        scaled = f"({total})" if self._sums[node] < 0 else total
        if gene.response != 1:
            scaled = f"response {number(gene.response, 3)} × {scaled}"
        lines += [
            f"{AGGREGATIONS[gene.aggregation]} = {total}",
            f"{name} = {function}(bias {number(gene.bias, 3)} + {scaled}) = {value}",
        ]
        return "\n".join([*lines, _FORMULAS.get(function, "")]).rstrip()


class Cue(NamedTuple):
    """Where a scene is: at a step of its replay, or at an example that is pointed at."""

    step: int = 0
    example: Example | None = None
    activity: Activity | None = None
    paused: bool = False
    fraction: float = 0.0  # of the way to the next step


NO_CUE = Cue()
