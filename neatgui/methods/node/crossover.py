"""One-point crossover of node lists, at the same cut in both."""

from neatgui.kernels.draws import below
from neatgui.kernels.jit import helper
from neatgui.methods.direct.crossover import append_units
from neatgui.methods.direct.draft import Draft, count_units, note
from neatgui.methods.node.repair import drop_loose_links, drop_repeated_genes
from neatgui.model.chromosome import FROM_MATE, REPAIRED
from neatgui.model.heredity import NO_NODE, UNCUT, Operation
from neatgui.model.network import Array, Record


@helper
def cross(child: Draft, parent: Array, mate: Array, mating: Record) -> None:
    """The parent's genes before the cut and the mate's after it, with the outputs' kept last."""
    mine, theirs = count_units(parent, len(parent)), count_units(mate, len(mate))
    if mating.cut == UNCUT:
        mating.cut = mating.mate_cut = 1 + below(child.rng, min(mine, theirs) - 1)
    mating.end, mating.mate_end = mine, theirs
    cut, outputs = mating.cut, child.frame.outputs
    append_units(child, parent, 0, min(cut, mine - outputs), 0)
    append_units(child, mate, cut, theirs - outputs, FROM_MATE)
    for output in range(outputs):
        own, other, at = mine - outputs + output, theirs - outputs + output, child.state.length
        if own < cut:
            append_units(child, parent, own, own + 1, 0)
        if own >= cut or other >= cut:
            append_units(child, mate, other, other + 1, FROM_MATE)
        if own >= cut > other:
            place = count_units(child.genes, at), at, child.state.length - at
            note(child, Operation.RESTORE_OUTPUT.value, (*place, NO_NODE, NO_NODE, output))
            child.genes[at].flags |= REPAIRED
    drop_repeated_genes(child)
    drop_loose_links(child)
