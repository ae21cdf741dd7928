"""Searching and sorting without allocating."""

from neatgui.kernels.jit import helper
from neatgui.model import network
from neatgui.model.network import Array

network_at = helper(network.network_at)


@helper
def node_row(nodes: Array, count: int, node: int) -> int:
    """The first of `count` rows whose id is not below `node`."""
    low, high = 0, count
    while low < high:
        middle = (low + high) >> 1
        if nodes[middle].id < node:
            low = middle + 1
        else:
            high = middle
    return low


@helper
def sort_by(order: Array, keys: Array, count: int) -> None:
    """Fill `order` with the first `count` rows by rising key, ties by row (Shell's sort)."""
    for row in range(count):
        order[row] = row
    gap = count
    while gap > 1:
        gap = max(1, gap * 4 // 9)
        for position in range(gap, count):
            row, hole = order[position], position
            while hole >= gap:
                other = order[hole - gap]
                if keys[other] < keys[row] or (keys[other] == keys[row] and other < row):
                    break
                order[hole] = other
                hole -= gap
            order[hole] = row
