"""Inheriting units: the parent's, with a stretch of the mate's in place of a stretch of its own."""

from neatgui.kernels.draws import below
from neatgui.kernels.jit import helper, macro
from neatgui.methods.direct.draft import Draft, count_units
from neatgui.model.chromosome import FIXED, FROM_MATE, HEAD
from neatgui.model.heredity import UNCUT
from neatgui.model.network import Array, Ragged, Record


@macro
def genes_of(parents: Ragged, row: int) -> Array:
    """Empty for NOBODY."""
    return parents.items[parents.start[max(row, 0)] : parents.start[row + 1]]


@helper
def append_units(child: Draft, genes: Array, first: int, stop: int, flags: int) -> None:
    unit, length = -1, child.state.length
    for at in range(len(genes)):
        unit += genes[at].flags & HEAD
        if first <= unit < stop:
            child.genes[length] = genes[at]
            child.genes[length].flags = genes[at].flags & (HEAD | FIXED) | flags
            length += 1
    child.state.length = length


@helper
def two_point(child: Draft, parent: Array, mate: Array, mating: Record, aligned: bool) -> None:
    """At the mating's cuts, which are drawn if it has none. Without a mate, a copy."""
    if len(mate) and mating.cut == UNCUT:
        mating.cut, mating.end = _two_cuts(parent, child.rng)
        cuts = (mating.cut, mating.end) if aligned else _two_cuts(mate, child.rng)
        mating.mate_cut, mating.mate_end = cuts
    append_units(child, parent, 0, mating.cut, 0)
    append_units(child, mate, mating.mate_cut, mating.mate_end, FROM_MATE)
    append_units(child, parent, mating.end, len(parent), 0)


@helper
def _two_cuts(genes: Array, rng: Array) -> tuple[int, int]:
    """Any two different boundaries of units, the two ends among them."""
    units = count_units(genes, len(genes))
    one, other = below(rng, units + 1), below(rng, units)
    return (one, other + 1) if other >= one else (other, one)
