"""The initial connection schemes: which links a random genome starts with."""

from collections.abc import Iterator
from itertools import chain, product

from neatgui.model.errors import InputError
from neatgui.model.limits import MAX_GENES
from neatgui.model.network import Pair
from neatgui.model.settings import Settings


def starting_hidden(settings: Settings) -> int:
    """The most hidden nodes that a genome starts with."""
    return settings.random_hidden or settings.num_hidden


class StartingLinks:
    """Making one refuses a population that would start past the gene limit."""

    def __init__(self, settings: Settings, inputs: int, outputs: int) -> None:
        scheme, *fraction = settings.initial_connection.split()
        if settings.random_hidden:
            scheme, fraction = "random", []
        inputs += settings.bias_links
        self.hidden = starting_hidden(settings)
        ins, outs = range(-1, -inputs - 1, -1), range(outputs)
        hidden = range(outputs, outputs + self.hidden)
        self.one_input = scheme.startswith("fs_neat")  # its links, rather than a random sample
        self._blocks: list[tuple[range, range]] = []
        self._loops = range(0)
        if self.one_input:
            self._blocks = [(ins, range(hidden.stop) if scheme == "fs_neat_hidden" else outs)]
        elif scheme == "random":
            nodes = range(hidden.stop)
            self._blocks = [(ins, nodes), (nodes, nodes)]
            if settings.feed_forward:
                onward = ((range(node, node + 1), range(node + 1, hidden.stop)) for node in hidden)
                self._blocks = [(ins, nodes), *onward, (hidden, outs)]
        elif scheme != "unconnected":
            self._blocks = [(ins, hidden), (hidden, outs)]
            if scheme.endswith("_direct") or not hidden:
                self._blocks.append((ins, outs))
            if settings.initial_loops and not settings.feed_forward:
                self._loops = range(hidden.stop)
        self.total = sum(len(a) * len(b) for a, b in self._blocks) + len(self._loops)
        share = 1 / inputs if self.one_input else float(fraction[0] if fraction else 1)
        self.per_genome = round(self.total * share)
        genes = settings.pop_size * (hidden.stop + self.per_genome)
        if genes > MAX_GENES:
            key = "random_hidden" if settings.random_hidden else "num_hidden"
            raise InputError(
                f"pop_size {settings.pop_size:,} with {key} {self.hidden:,} starts "
                f"with {genes:,} genes; the limit is {MAX_GENES:,} a generation."
            )

    def candidates(self) -> Iterator[Pair]:
        loops = ((node, node) for node in self._loops)
        return chain(*(product(*block) for block in self._blocks), loops)
