"""The counts that a compatibility distance is made from."""

from typing import NamedTuple


class Alignment(NamedTuple):
    """Two lists of genes, lined up."""

    matching: int
    disjoint: int
    excess: int
    larger: int  # genes in the longer list
    difference: float  # summed over matching genes: of weights, or of biases and responses
    mismatches: int  # among matching genes: in being enabled, or in their functions
