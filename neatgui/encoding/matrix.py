"""The binary matrix: cell (row, column) is 1 where the row's node feeds the column's."""

import math
from functools import cached_property

from neatgui.encoding.losses import lost_disabled, lost_functions, lost_values
from neatgui.encoding.named import NamedNetwork
from neatgui.encoding.text import bit_lines, cut, order_header
from neatgui.model.chromosome import Chromosome
from neatgui.model.errors import InputError
from neatgui.model.network import Pair


def columns(row: int, size: int, triangle: bool) -> range:
    return range(row + 1 if triangle else 0, size)


def length(size: int, triangle: bool) -> int:
    return size * (size - 1) // 2 if triangle else size * size


def cell_at(row: int, column: int, size: int, triangle: bool) -> int:
    """Where a cell lies in the chromosome."""
    return row * size + column - ((row + 1) * (row + 2) // 2 if triangle else 0)


class Matrix:
    def __init__(self, named: NamedNetwork, chromosome: Chromosome | None = None) -> None:
        """With the network's own chromosome, `named` must have that one's order."""
        self.named, self._chromosome = named, chromosome
        self.triangle = not chromosome.frame.loops if chromosome else None  # the chromosome's form
        self.size = len(named.order)

    @cached_property
    def backward(self) -> list[Pair]:
        """Links on or below the diagonal. Any one of them rules out the triangle."""
        return [pair for pair in self.named.enabled if self.named.is_backward(pair)]

    def cell(self, row: int, column: int) -> bool:
        if self._chromosome:
            triangle = bool(self.triangle)
            held = column in columns(row, self.size, triangle)
            at = cell_at(row, column, self.size, triangle)
            return held and bool(self._chromosome.genes[at]["on"])
        return (self.named.order[row], self.named.order[column]) in self.named.enabled

    def row_bits(self, row: int, triangle: bool) -> str:
        cells = columns(row, self.size, triangle)
        return "".join("01"[self.cell(row, column)] for column in cells)

    def losses(self) -> list[str]:
        if self._chromosome:
            return []
        return lost_values(self.named) + lost_disabled(self.named) + lost_functions(self.named)

    def check_triangle(self) -> None:
        if self.backward:
            raise InputError(
                f"The link {self.named.label(self.backward[0])} does not lead to a later node, so "
                "it lies outside the upper triangle, and this network needs the whole matrix."
            )

    def text(self, triangle: bool) -> str:
        if triangle:
            self.check_triangle()
        head = order_header(self.named)
        rows = (self.row_bits(row, triangle) for row in range(self.size))
        return f"{head}\n{' '.join(rows).rstrip()}"


def read_cells(text: str, triangle: bool) -> tuple[int, list[Pair]]:
    """The number of nodes, and the (row, column) of each 1, counted from 0."""
    lines = bit_lines(text)
    groups = [group for line in lines for group in line]
    count = sum(map(len, groups))
    size = (1 + math.isqrt(1 + 8 * count)) // 2 if triangle else math.isqrt(count)
    if length(size, triangle) != count:
        raise InputError(
            f"{count:,} bits make no {'triangle' if triangle else 'square matrix'}: {size} nodes "
            f"need {length(size, triangle):,}, and {size + 1} need {length(size + 1, triangle):,}."
        )
    spans = [columns(row, size, triangle) for row in range(size)]
    rows = cut(groups, map(len, spans), "row")
    cut(list(map("".join, lines)), map(len, spans), "row", "Line")  # for bits typed with spaces
    return size, [
        (row, column)
        for row, bits in enumerate(rows)
        for column, bit in zip(spans[row], bits, strict=True)
        if bit == "1"
    ]
