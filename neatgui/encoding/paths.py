"""Paths: the network as routes from an input to an output."""

import re
from bisect import bisect
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import accumulate, pairwise

from neatgui.encoding.graphs import nx
from neatgui.encoding.losses import lost_disabled, lost_functions, lost_strays, lost_values
from neatgui.encoding.named import NamedNetwork
from neatgui.encoding.text import WORD, body, header, unreadable
from neatgui.encoding.walks import CoveringWalks
from neatgui.model.chromosome import Chromosome
from neatgui.model.errors import InputError
from neatgui.model.limits import MAX_LISTED_PATHS

Path = tuple[int, ...]
_EXAMPLE = "1 -> A -> C -> 3"
_MOST_STEPS = 500_000  # in a text, where a deep network makes every line long
_WALKS = "walks that cover its links"


class Paths:
    """Every path of an acyclic network, found on request; else walks that cover its links.

    With the network's own chromosome, just the paths that it lists.
    """

    def __init__(self, named: NamedNetwork, chromosome: Chromosome | None = None) -> None:
        self.named = named
        self._own = chromosome.routes() if chromosome else []
        if self._own:
            self.cyclic = False  # they are no covering walks, whatever loops they make
            self.count = self.listed = len(self._own)
            return
        fed = {node for layer in nx.bfs_layers(named.graph, named.inputs) for node in layer}
        on_paths = fed & named.useful
        self.graph: nx.DiGraph[int] = nx.DiGraph()
        self.graph.add_edges_from(pair for pair in named.enabled if on_paths.issuperset(pair))
        starts = [node for node in named.inputs if node in self.graph]
        self.cyclic = not nx.is_directed_acyclic_graph(self.graph)
        # Paths are numbered in order: each node has its successors, and where the numbers of the
        # paths through each begin. A path that ends at the node comes first. None is the start.
        self._forks: dict[int | None, tuple[list[int], list[int]]] = {}
        if self.cyclic:
            self._walks = CoveringWalks(self.graph, named)
            self.count = len(self._walks)
        else:
            for node in reversed(list(nx.topological_sort(self.graph))):
                self._add_fork(node, list(self.graph[node]), int(0 <= node < len(named.outputs)))
            self.count = self._add_fork(None, starts, 0)
        self.listed = min(self.count, MAX_LISTED_PATHS)

    def __getitem__(self, index: int) -> Path:
        if not 0 <= index < self.count:
            raise IndexError(index)
        if self._own:
            return self._own[index]
        if self.cyclic:
            return self._walks[index]
        path: list[int] = []
        choices, begins = self._forks[None]
        while choice := bisect(begins, index):
            index -= begins[choice - 1]
            path.append(choices[choice - 1])
            choices, begins = self._forks[path[-1]]
        return tuple(path)

    def longest(self) -> Path:
        if self._own:
            return max(self._own, key=len)
        return self._walks.longest() if self.cyclic else tuple(nx.dag_longest_path(self.graph))

    def losses(self) -> list[str]:
        if self._own:
            return []
        named = self.named
        nodes = sum(node not in self.graph for node in named.hidden)
        strays = lost_strays(nodes, len(named.enabled) - self.graph.number_of_edges())
        return lost_values(named) + lost_disabled(named) + strays + lost_functions(named)

    def text(self) -> str:
        lines: list[str] = []
        steps = 0
        while len(lines) < self.listed and steps < _MOST_STEPS:
            path = self[len(lines)]
            lines.append(self.named.label(path))
            steps += len(path)
        # Through Decimal, since Python refuses to print an int of over 4,300 digits.
        head = [f"# {_WALKS if self.cyclic else 'paths'}: {Decimal(self.count)}"]
        if len(lines) < self.count:
            head.append(f"# cut after: {len(lines)}")
        return "\n".join(head + lines)

    def _add_fork(self, node: int | None, choices: list[int], ending_here: int) -> int:
        """Gives the number of paths from the node."""
        counts = (self._forks[choice][1][-1] for choice in choices)
        begins = list(accumulate(counts, initial=ending_here))
        self._forks[node] = choices, begins
        return begins[-1]


def read_paths(text: str) -> list[list[str]]:
    paths = []
    for number, line in enumerate(body(text).split("\n"), 1):
        for piece in filter(str.strip, re.split("[;,]", line)):
            # An arrow is > after any dashes. A name ends in neither, so they can be stripped.
            *sources, last = piece.split(">")
            path = [*(source.rstrip("-=").strip() for source in sources), last.strip()]
            if not (sources and all(map(WORD.fullmatch, path))):
                raise unreadable(number, piece, _EXAMPLE)
            paths.append(path)
    if not paths and header(text, "paths") != ["0"]:
        raise InputError(f"The text has no paths. One looks like {_EXAMPLE!r}.")
    return paths


def links_of(paths: Iterable[Sequence[str]]) -> list[tuple[str, str]]:
    return list(dict.fromkeys(pair for path in paths for pair in pairwise(path)))
