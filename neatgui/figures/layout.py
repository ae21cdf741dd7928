"""Where the genome graph's nodes go: layers from left to right, with few crossings.

A link that skips layers gets a waypoint in each, which takes up room as a node does. So it bends
around the nodes.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Mapping
from itertools import combinations, pairwise
from typing import NamedTuple

from neatgui.encoding.graphs import nx
from neatgui.encoding.named import NamedNetwork
from neatgui.model.network import Pair

Point = tuple[float, float]  # both from 0 to 1
_Item = int | tuple[Pair, int]  # a node, or a link's waypoint in one layer
_MOST_STEPS = 600  # from layer to layer; past this, links run straight and crossings stay
_WAYPOINT_ROOM = 0.55  # of a node's
_CLEARANCE = 0.2  # of the height, between a straight link and a node that it passes
_REMEMBERED = 256


class Layout(NamedTuple):
    places: dict[int, Point]
    bends: dict[Pair, list[Point]]
    layers: int
    spacing: float  # the least between two nodes of a layer
    waypoints: dict[Pair, list[Point]]  # one in each layer passed; `bends` are the fewest of them


class Layouts:
    """Lays each network out near the one before, and a structure seen before just as before."""

    def __init__(self) -> None:
        self._known: dict[Hashable, Layout] = {}
        self._last: Mapping[int, Point] = {}

    def copy(self) -> "Layouts":
        other = Layouts()
        other._known, other._last = dict(self._known), self._last
        return other

    def of(self, named: NamedNetwork) -> Layout:
        structure = tuple(named.order), frozenset(named.links)
        layout = self._known.pop(structure, None) or lay_out(named, self._last)
        self._known[structure], self._last = layout, layout.places
        if len(self._known) > _REMEMBERED:
            del self._known[next(iter(self._known))]
        return layout


def in_order(named: NamedNetwork) -> Layout:
    """With each layer's nodes in the network's own order, whatever crosses."""
    heights = {node: (0.0, (n + 0.5) / len(named.hidden)) for n, node in enumerate(named.hidden)}
    return lay_out(named, heights, untangle=False)


def lay_out(named: NamedNetwork, before: Mapping[int, Point], untangle: bool = True) -> Layout:
    layer_of = _layers(named)
    last = layer_of[0]
    steps_needed = sum(abs(layer_of[a] - layer_of[b]) for a, b in named.links)
    bent = steps_needed + len(named.order) <= _MOST_STEPS
    columns: list[list[_Item]] = [[] for _ in range(last + 1)]
    for node in named.order:
        columns[layer_of[node]].append(node)
    chains: dict[Pair, list[_Item]] = {}
    for pair in named.links:
        start, stop = layer_of[pair[0]], layer_of[pair[1]]
        between = range(start, stop, 1 if stop > start else -1)[1:] if bent else range(0)
        chains[pair] = [pair[0], *((pair, layer) for layer in between), pair[1]]
        for layer in between:
            columns[layer].append((pair, layer))

    held = {node: before[node][1] for node in named.hidden if node in before}
    steps = [step for (a, b), chain in chains.items() if a != b for step in pairwise(chain)]
    stack = _Stack(columns, steps, held)
    stack.untangle(rounds=4 if bent and untangle else 0)
    if bent:
        stack.relax(rounds=10)
    else:
        stack.stagger()

    point = {i: (layer / last, stack.y[i]) for layer, items in enumerate(columns) for i in items}
    gaps = (
        b - a
        for items in columns
        for a, b in pairwise(stack.y[item] for item in items if isinstance(item, int))
    )
    bends = {
        pair: [point[item] for item in stack.bends(chain) if bent] for pair, chain in chains.items()
    }
    waypoints = {pair: [point[item] for item in chain[1:-1]] for pair, chain in chains.items()}
    return Layout(
        {n: point[n] for n in named.order}, bends, last + 1, min(gaps, default=1.0), waypoints
    )


def _layers(named: NamedNetwork) -> dict[int, int]:
    forward: nx.DiGraph[int] = nx.DiGraph()
    forward.add_nodes_from(named.order)
    forward.add_edges_from(pair for pair in named.links if not named.is_backward(pair))
    layer = dict.fromkeys(named.inputs, 0)
    for node in named.hidden:
        layer[node] = 1 + max((layer[source] for source in forward.predecessors(node)), default=0)
    layer |= dict.fromkeys(named.outputs, 1 + max(layer.values()))
    for node in reversed(named.hidden):  # a node that nothing feeds sits next to what it feeds
        if not forward.in_degree(node) and forward.out_degree(node):
            layer[node] = min(layer[target] for target in forward.successors(node)) - 1
    return layer


class _Stack:
    """The heights of the items in each layer. Inputs and outputs stay in the task's order."""

    def __init__(
        self, columns: list[list[_Item]], steps: list[tuple[_Item, _Item]], held: dict[int, float]
    ) -> None:
        self._columns, self._steps = columns, steps
        self._layer = {item: layer for layer, items in enumerate(columns) for item in items}
        self._held: dict[_Item, float] = dict(held.items())
        self._neighbours: dict[_Item, list[_Item]] = defaultdict(list)
        for a, b in steps:
            self._neighbours[a].append(b)
            self._neighbours[b].append(a)
        self.y: dict[_Item, float] = {}
        for items in (columns[0], columns[-1]):
            self._spread(items)
        for items in columns[1:-1]:
            items.sort(key=lambda item: self._held.get(item, self._pull(item)))
            self._spread(items)

    def untangle(self, rounds: int) -> None:
        """Barycentre sweeps and swaps of neighbours. Only fewer crossings change the order."""
        best, fewest = [list(items) for items in self._columns], self._crossings() if rounds else 0
        for sweep in range(rounds):
            if not fewest:
                break
            for items in self._columns[1:-1][:: -1 if sweep % 2 == 0 else 1]:
                items.sort(key=self._pull)
                self._spread(items)
                self._swap_neighbours(items)
            if (crossings := self._crossings()) < fewest:
                best, fewest = [list(items) for items in self._columns], crossings
        for items, order in zip(self._columns, best, strict=True):
            items[:] = order
            self._spread(items)

    def relax(self, rounds: int) -> None:
        """Straighten the links, while nodes stay near where they were and keep apart."""
        for _ in range(rounds):
            for items in self._columns[1:-1]:
                pulls = [self._pull(item) for item in items]
                wanted = [
                    0.25 * pull + 0.75 * self._held.get(item, pull)
                    for item, pull in zip(items, pulls, strict=True)
                ]
                self._settle(items, wanted)

    def stagger(self) -> None:
        """Without waypoints, a deep network would otherwise lie along one line."""
        for layer, items in enumerate(self._columns[1:-1]):
            for place, item in enumerate(items):
                self.y[item] = (place + 0.1 + 0.8 * (layer * 0.618 % 1)) / len(items)

    def bends(self, chain: list[_Item]) -> list[_Item]:
        """The waypoints that a link needs: it runs straight wherever the way is clear."""
        kept, start = [], 0
        while start < len(chain) - 2:
            stops = range(len(chain) - 1, start, -1)
            start = next(stop for stop in stops if self._is_clear(chain[start : stop + 1]))
            kept.append(chain[start])
        return [item for item in kept if not isinstance(item, int)]

    def _is_clear(self, run: list[_Item]) -> bool:
        first, last = self.y[run[0]], self.y[run[-1]]
        for place, item in enumerate(run[1:-1], 1):
            height = first + (last - first) * place / (len(run) - 1)
            for other in self._columns[self._layer[item]]:
                side = math.copysign(1, self.y[item] - self.y[other])
                gap = _CLEARANCE if isinstance(other, int) else _CLEARANCE / 3
                # Moving away from a neighbour is always fine.
                needed = min(gap, abs(self.y[item] - self.y[other]))
                if other != item and side * (height - self.y[other]) < needed:
                    return False
        return True

    def _pull(self, item: _Item) -> float:
        heights = [self.y[other] for other in self._neighbours[item] if other in self.y]
        return sum(heights) / len(heights) if heights else self.y.get(item, 1.0)

    def _spread(self, items: list[_Item]) -> None:
        for place, item in enumerate(items):
            self.y[item] = (place + 0.5) / len(items)

    def _settle(self, items: list[_Item], wanted: list[float]) -> None:
        """The nearest heights that keep the order and the spacing (pool adjacent violators)."""
        rooms = [1.0 if isinstance(item, int) else _WAYPOINT_ROOM for item in items]
        unit = min(0.36, 1 / sum(rooms))
        offsets, used = [], 0.0
        for room in rooms:
            offsets.append(used + unit * room / 2)
            used += unit * room
        pools: list[tuple[float, int]] = []
        for height, offset in zip(wanted, offsets, strict=True):
            total, count = height - offset, 1
            while pools and pools[-1][0] / pools[-1][1] > total / count:
                other_total, other_count = pools.pop()
                total, count = total + other_total, count + other_count
            pools.append((total, count))
        shifts = [min(max(total / n, 0), 1 - used) for total, n in pools for _ in range(n)]
        for item, offset, shift in zip(items, offsets, shifts, strict=True):
            self.y[item] = offset + shift

    def _swap_neighbours(self, items: list[_Item]) -> None:
        layer = self._layer
        for place in range(len(items) - 1):
            upper, lower = items[place : place + 2]
            gain = sum(
                (self.y[a] > self.y[b]) - (self.y[a] < self.y[b])
                for a in self._neighbours[upper]
                for b in self._neighbours[lower]
                if layer[a] == layer[b]
            )
            if gain > 0:
                items[place : place + 2] = lower, upper
                self.y[upper], self.y[lower] = self.y[lower], self.y[upper]

    def _crossings(self) -> int:
        layer, spans = self._layer, defaultdict(list)
        for step in self._steps:
            left, right = sorted(step, key=layer.__getitem__)
            spans[layer[left], layer[right]].append((self.y[left], self.y[right]))
        return sum(
            (a[0] - b[0]) * (a[1] - b[1]) < 0
            for group in spans.values()
            for a, b in combinations(group, 2)
        )
