"""Many distances at once, for showing."""

from neatgui.kernels.arrays import network_at
from neatgui.kernels.distance import distance
from neatgui.kernels.jit import kernel
from neatgui.model.network import Array, Networks


@kernel
def measure_all(
    a: Networks, rows: Array, b: Networks, columns: Array, rulebook: Array, distances: Array
) -> None:
    for row in range(len(rows)):
        for column in range(len(columns)):
            mine, theirs = network_at(a, rows[row]), network_at(b, columns[column])
            distances[row, column] = distance(mine, theirs, rulebook[0]).total
