"""A chromosome under construction, edited in place at the end of its population's array."""

from typing import NamedTuple

from neatgui.kernels.draws import below, chance
from neatgui.kernels.jit import helper, macro
from neatgui.model.chromosome import HEAD, Frame
from neatgui.model.network import Array, Networks, Ragged, Record, record_type

NOBODY = -1  # as a parent, the child is random; as a mate, there is no crossover
UNMUTATED, BY_CHANCE = -1, -2  # in place of one Operation
ANYWHERE = -1  # in place of the number of a place

# What to make. The parents are rows. The method leaves all else to chance; a person need not.
ORDER = record_type(parent="i8", mate="i8", mutation="i8", place="i8")
STATE = record_type(length="i8", edits="i8", mutation="i8", place="i8", offers="i8", nudges="?")


class Nursery(NamedTuple):
    """What making genomes needs. The first five have a row for each."""

    orders: Array
    chromosomes: Ragged
    matings: Array
    edits: Ragged
    networks: Networks
    frame: Frame
    rulebook: Array
    rng: Array
    state: Array  # one element, for the current draft
    by_node: Array  # scratch, with an element for each id
    places: Array  # EDIT: lists the places that a mutation could go, as far as it has room
    halt: Array


class Draft(NamedTuple):
    genes: Array  # with room to grow
    edits: Array
    frame: Frame
    rules: Record
    rng: Array
    state: Record
    by_node: Array
    places: Array


@macro
def begin(nursery: Nursery, row: int) -> Draft:
    state, order = nursery.state[0], nursery.orders[row]
    state.length = state.edits = state.offers = 0
    state.mutation, state.place = order.mutation, order.place
    return Draft(
        nursery.chromosomes.items[nursery.chromosomes.start[row] :],
        nursery.edits.items[nursery.edits.start[row] :],
        nursery.frame,
        nursery.rulebook[0],
        nursery.rng,
        state,
        nursery.by_node,
        nursery.places,
    )


@helper
def finish(nursery: Nursery, row: int) -> None:
    state, chromosomes, edits = nursery.state[0], nursery.chromosomes, nursery.edits
    founder = nursery.orders[row].parent == NOBODY  # it is no edit of anything
    chromosomes.start[row + 1] = chromosomes.start[row] + state.length
    edits.start[row + 1] = edits.start[row] + (0 if founder else state.edits)


@helper
def unit_end(genes: Array, length: int, head: int) -> int:
    end = head + 1
    while end < length and not genes[end].flags & HEAD:
        end += 1
    return end


@helper
def count_units(genes: Array, length: int) -> int:
    count = 0
    for at in range(length):
        count += genes[at].flags & HEAD
    return count


@helper
def insert_entry(child: Draft, at: int, node: int, weight: float, bias: float, flags: int) -> None:
    for later in range(child.state.length, at, -1):
        child.genes[later] = child.genes[later - 1]
    child.state.length += 1
    entry = child.genes[at]
    entry.node, entry.weight, entry.bias, entry.flags = node, weight, bias, flags
    entry.rate, entry.activation = 0.0, 0


@helper
def remove(child: Draft, at: int, count: int) -> None:
    child.state.length -= count
    for later in range(at, child.state.length):
        child.genes[later] = child.genes[later + count]


# An Edit's fields, but for its kind.
Place = tuple[int, int, int, int, int, int]


@helper
def _write(edit: Record, kind: int, place: Place) -> None:
    edit.unit, edit.at, edit.genes, edit.source, edit.target, edit.node = place
    edit.kind = kind


@helper
def note(child: Draft, kind: int, place: Place) -> None:
    _write(child.edits[child.state.edits], kind, place)
    child.state.edits += 1


@helper
def is_due(child: Draft, kind: int, probability: float) -> bool:
    """Whether the child gets this mutation. If so, offer it every place, and ask for `chosen`."""
    state = child.state
    due = chance(child.rng, probability) if state.mutation == BY_CHANCE else state.mutation == kind
    if due:
        state.offers = 0
    return bool(due)


@helper
def offer(child: Draft, kind: int, place: Place) -> None:
    """The nth place displaces the choice so far with chance 1/n, so that all are equally likely."""
    state = child.state
    if state.offers < len(child.places):
        _write(child.places[state.offers], kind, place)
    state.offers += 1
    if state.place == ANYWHERE:
        taken = below(child.rng, state.offers) == 0
    else:
        taken = state.place == state.offers - 1
    if taken:
        _write(child.edits[state.edits], kind, place)


@helper
def chosen(child: Draft) -> bool:
    """Whether a place was found. It is then the last of the child's edits, still to be made."""
    found = bool(child.state.offers > max(child.state.place, 0))
    child.state.edits += found
    return found
