"""Walks from an input to an output that between them cover the links of a network with loops."""

from collections.abc import Iterable

from neatgui.encoding.graphs import nx
from neatgui.encoding.named import NamedNetwork
from neatgui.model.network import Pair


class _Routes:
    """A shortest route from every node back to the nearest root."""

    def __init__(self, graph: "nx.DiGraph[int]", roots: Iterable[int]) -> None:
        queue = [node for node in roots if node in graph]
        self.length = dict.fromkeys(queue, 0)
        self.root = {node: node for node in queue}
        self._back: dict[int, int] = {}
        for node in queue:
            for other in graph[node]:
                if other not in self.length:
                    self.length[other], self.root[other] = self.length[node] + 1, self.root[node]
                    self._back[other] = node
                    queue.append(other)
        self._untaken = dict(self._back)

    def route(self, node: int) -> list[int]:
        nodes = [node]
        while nodes[-1] in self._back:
            nodes.append(self._back[nodes[-1]])
        return nodes

    def take(self, node: int) -> list[Pair]:
        """The steps of a node's route that no earlier call gave, which keeps the total linear."""
        steps = []
        while node in self._untaken:
            steps.append((node, self._untaken.pop(node)))
            node = steps[-1][1]
        return steps


class CoveringWalks:
    """A walk is the shortest way through one link. Only that link is stored."""

    def __init__(self, graph: "nx.DiGraph[int]", named: NamedNetwork) -> None:
        """Every link of the graph must lie on some walk."""
        self._inward = _Routes(graph, named.inputs)
        self._outward = _Routes(graph.reverse(copy=False), named.outputs)
        self._links: list[Pair] = []
        covered: set[Pair] = set()
        # The longest first, since they cover the most on their way.
        for source, target in sorted(graph.edges, key=self._length, reverse=True):
            if (source, target) not in covered:
                self._links.append((source, target))
                covered.update((before, node) for node, before in self._inward.take(source))
                covered.update(self._outward.take(target))
        place, start = named.position, self._inward.root
        self._links.sort(key=lambda link: [place[node] for node in (start[link[0]], *link)])

    def __len__(self) -> int:
        return len(self._links)

    def __getitem__(self, index: int) -> tuple[int, ...]:
        return self._through(self._links[index])

    def longest(self) -> tuple[int, ...]:
        return self._through(max(self._links, key=self._length))

    def _length(self, link: Pair) -> int:
        return self._inward.length[link[0]] + self._outward.length[link[1]]

    def _through(self, link: Pair) -> tuple[int, ...]:
        return (*reversed(self._inward.route(link[0])), *self._outward.route(link[1]))
