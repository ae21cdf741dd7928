"""Paths: the network as routes from an input to an output."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import cast

import networkx as nx
from lark import Token, Tree

from neatgui.encoding.losses import lost_disabled, lost_functions, lost_strays, lost_values
from neatgui.encoding.named import NamedNetwork
from neatgui.encoding.text import parse
from neatgui.model.errors import InputError
from neatgui.model.limits import MAX_LISTED_PATHS
from neatgui.model.network import Pair

Path = tuple[int, ...]
_EXAMPLE = "1 -> A -> C -> 3"


class Paths:
    """Every path of an acyclic network, found on request; else walks that cover its links."""

    def __init__(self, named: NamedNetwork) -> None:
        self.named = named
        fed = {node for layer in nx.bfs_layers(named.graph, named.inputs) for node in layer}
        on_paths = fed & named.useful
        self._graph: nx.DiGraph[int] = nx.DiGraph()
        self._graph.add_edges_from(pair for pair in named.enabled if on_paths.issuperset(pair))
        self._starts = [node for node in named.inputs if node in self._graph]
        self.cyclic = not nx.is_directed_acyclic_graph(self._graph)
        self._walks = self._covering_walks() if self.cyclic else []
        self._onward: dict[int, int] = {}  # paths from each node to an output
        if not self.cyclic:
            for node in reversed(list(nx.topological_sort(self._graph))):
                further = sum(self._onward[other] for other in self._graph[node])
                self._onward[node] = self._is_output(node) + further
        self.count = len(self._walks) or sum(self._onward[node] for node in self._starts)
        self.listed = min(self.count, MAX_LISTED_PATHS)

    def __getitem__(self, index: int) -> Path:
        if not 0 <= index < self.count:
            raise IndexError(index)
        if self.cyclic:
            return self._walks[index]
        path: list[int] = []
        choices: Iterable[int] = self._starts
        while True:
            for node in choices:
                if index < self._onward[node]:
                    break
                index -= self._onward[node]
            path.append(node)
            index -= self._is_output(node)
            if index < 0:
                return tuple(path)
            choices = self._graph[node]

    def longest(self) -> Path:
        if self.cyclic:
            return max(self._walks, key=len)
        return tuple(nx.dag_longest_path(self._graph))

    def losses(self) -> list[str]:
        named = self.named
        nodes = sum(node not in self._graph for node in named.hidden)
        strays = lost_strays(nodes, len(named.enabled) - self._graph.number_of_edges())
        return lost_values(named) + lost_disabled(named) + strays + lost_functions(named)

    def text(self) -> str:
        lines = [f"# {'walks that cover its links' if self.cyclic else 'paths'}: {self.count}"]
        if self.listed < self.count:
            lines.append(f"# The list is cut after the first {self.listed}.")
        return "\n".join(lines + [self.named.label(self[index]) for index in range(self.listed)])

    def _is_output(self, node: int) -> bool:
        return 0 <= node < self.named.network.outputs

    def _covering_walks(self) -> list[Path]:
        ends = [node for node in self.named.outputs if node in self._graph]
        inward = nx.multi_source_dijkstra_path(self._graph, self._starts)
        outward = nx.multi_source_dijkstra_path(self._graph.reverse(copy=False), ends)
        walks: list[Path] = []
        covered: set[Pair] = set()
        # The longest first, since they cover the most on their way.
        for source, target in sorted(
            self._graph.edges, key=lambda pair: -len(inward[pair[0]]) - len(outward[pair[1]])
        ):
            if (source, target) not in covered:
                walks.append((*inward[source], *reversed(outward[target])))
                covered.update(pairwise(walks[-1]))
        return sorted(walks, key=lambda walk: [self.named.position[node] for node in walk])


def read_paths(text: str) -> list[list[str]]:
    paths = cast(list[Tree[Token]], parse(text, "paths", _EXAMPLE).children)
    if not text.strip():  # but a network can have no paths, and then its text is only a comment
        raise InputError(f"The text has no paths. One looks like {_EXAMPLE!r}.")
    return [list(map(str, path.children)) for path in paths]


def links_of(paths: Iterable[Sequence[str]]) -> list[tuple[str, str]]:
    return list(dict.fromkeys(pair for path in paths for pair in pairwise(path)))
