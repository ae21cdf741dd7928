"""Searching and sorting without allocating."""

from typing import Any

import numba
from numba.extending import lower_builtin, type_callable
from numba.np.arrayobj import populate_array

from neatgui.kernels.jit import helper
from neatgui.model import network
from neatgui.model.network import Array

network_at = helper(network.network_at)


def _span_type(_: Any) -> Any:
    return lambda items, start, stop: items


def _span(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Without the clamping of a slice, which costs as much as comparing two small genomes."""
    items, start, stop = arguments
    make = context.make_array(signature.return_type)
    whole, part = make(context, builder, items), make(context, builder)
    data, shape = builder.gep(whole.data, [start]), [builder.sub(stop, start)]
    return populate_array(part, data, shape, whole.strides, whole.itemsize, None)._getvalue()


type_callable(network.span)(_span_type)
lower_builtin(network.span, numba.types.Array, numba.int64, numba.int64)(_span)


@helper
def node_row(nodes: Array, count: int, node: int) -> int:
    """The first of `count` rows whose id is not below `node`."""
    low = 0
    while count:  # arithmetic, as a branch on the ids would be mispredicted half of the time
        half = (count + 1) >> 1
        low += half * (nodes[low + half - 1].id < node)
        count -= half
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
