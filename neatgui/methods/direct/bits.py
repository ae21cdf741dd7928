"""Writing and flipping the bits of a bitstring or a matrix."""

from neatgui.kernels.draws import chance
from neatgui.kernels.jit import helper
from neatgui.methods.direct.draft import BY_CHANCE, Draft, chosen, note, offer
from neatgui.model.chromosome import FIXED, HEAD, MUTATED
from neatgui.model.heredity import NO_NODE


@helper
def append_bit(child: Draft, on: bool, flags: int) -> None:
    bit = child.genes[child.state.length]
    bit.on, bit.flags = on, flags
    child.state.length += 1


@helper
def flip_bits(child: Draft, kind: int) -> None:
    """Each by its own chance, or just one if that was ordered."""
    state, unit = child.state, -1
    for at in range(state.length):
        unit += child.genes[at].flags & HEAD
        if not child.genes[at].flags & FIXED:
            place = unit, at, 1, NO_NODE, NO_NODE, NO_NODE
            if state.mutation == kind:
                offer(child, kind, place)
            elif state.mutation == BY_CHANCE and chance(child.rng, child.rules.flip_prob):
                note(child, kind, place)
    chosen(child)
    for edit in range(state.edits):
        bit = child.genes[child.edits[edit].at]
        bit.on = not bit.on
        bit.flags |= MUTATED
