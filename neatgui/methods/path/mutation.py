"""The four mutations of paths, each as its places and as its change."""

import math

from neatgui.kernels.draws import below
from neatgui.kernels.jit import helper
from neatgui.methods.direct.draft import (
    Draft,
    chosen,
    count_units,
    insert_entry,
    is_due,
    offer,
    remove,
    unit_end,
)
from neatgui.model.chromosome import HEAD, MUTATED
from neatgui.model.heredity import NO_NODE, Operation
from neatgui.model.network import Record

UNSET = math.nan  # a weight or a bias, until it is shared with the other paths or drawn
MOST_DRAWN = 2  # hidden neurons in a new path
_INSERT_PATH, _DELETE_STRETCH = Operation.INSERT_PATH.value, Operation.DELETE_STRETCH.value
_INSERT_NEURON, _DELETE_NEURON = Operation.INSERT_NEURON.value, Operation.DELETE_NEURON.value


@helper
def mutate(child: Draft) -> None:
    rules = child.rules
    chances = (
        rules.path_add_prob,
        rules.path_delete_prob,
        rules.node_add_prob,
        rules.node_delete_prob,
    )
    for kind in range(_INSERT_PATH, _DELETE_NEURON + 1):
        if is_due(child, kind, chances[kind - _INSERT_PATH]):
            _offer_places(child, kind)
            if chosen(child):
                _apply(child, child.edits[child.state.edits - 1])


@helper
def append_path(child: Draft, source: int, target: int, flags: int) -> None:
    """Through up to two random hidden neurons, which may be new."""
    frame, state = child.frame, child.state
    insert_entry(child, state.length, source, 0.0, 0.0, HEAD | flags)
    most = min(MOST_DRAWN, frame.hidden, child.rules.max_path_length - 2)
    for _ in range(below(child.rng, most + 1)):
        free, node = _mark_used(child), frame.outputs + below(child.rng, frame.hidden)
        node = node if child.by_node[node] else free
        if node != child.genes[state.length - 1].node:
            insert_entry(child, state.length, node, UNSET, UNSET, flags)
    insert_entry(child, state.length, target, UNSET, UNSET, flags)


@helper
def _mark_used(child: Draft) -> int:
    """Fill `by_node` with whether each id is in use. Gives the lowest that is not."""
    used = child.by_node
    used[:] = 0
    used[: child.frame.outputs] = 1
    for at in range(child.state.length):
        if child.genes[at].node >= 0:
            used[child.genes[at].node] = 1
    free = 0
    while free < len(used) and used[free]:
        free += 1
    return free


@helper
def _offer_places(child: Draft, kind: int) -> None:
    genes, length = child.genes, child.state.length
    paths = count_units(genes, length)
    if kind == _INSERT_PATH:
        for slot in range(child.frame.inputs if paths < child.rules.max_paths else 0):
            for output in range(child.frame.outputs):
                offer(child, kind, (paths, length, 0, -1 - slot, output, NO_NODE))
        return
    free, head = _mark_used(child), 0
    for unit in range(paths):
        end = unit_end(genes, length, head)
        if kind == _INSERT_NEURON:
            if end - head < child.rules.max_path_length:
                _offer_gaps(child, unit, head, end, free)
        else:
            _offer_stretches(child, kind, unit, head, end)
            if kind == _DELETE_STRETCH and paths > 1:
                source, target = genes[head].node, genes[end - 1].node
                offer(child, kind, (unit, head, end - head, source, target, NO_NODE))
        head = end


@helper
def _offer_gaps(child: Draft, unit: int, head: int, end: int, free: int) -> None:
    """Any neuron that the chromosome has, or one new one, between any two nodes of a path."""
    for at in range(head + 1, end):
        source, target = child.genes[at - 1].node, child.genes[at].node
        for node in range(len(child.by_node)):
            if child.by_node[node] or node == free:
                offer(child, _INSERT_NEURON, (unit, at, 1, source, target, node))


@helper
def _offer_stretches(child: Draft, kind: int, unit: int, head: int, end: int) -> None:
    """Between a path's ends: single neurons, or else stretches of two or more."""
    genes = child.genes
    for at in range(head + 1, end - 1):
        shortest, longest = (1, 1) if kind == _DELETE_NEURON else (2, end - 1 - at)
        for count in range(shortest, longest + 1):
            source, target = genes[at - 1].node, genes[at + count].node
            offer(child, kind, (unit, at, count, source, target, genes[at].node))


@helper
def _apply(child: Draft, edit: Record) -> None:
    at = edit.at
    if edit.kind == _INSERT_PATH:
        append_path(child, edit.source, edit.target, MUTATED)
        edit.genes = child.state.length - at
    elif edit.kind == _INSERT_NEURON:
        child.genes[at].weight = UNSET
        insert_entry(child, at, edit.node, UNSET, UNSET, MUTATED)
    else:
        remove(child, at, edit.genes)
        if edit.node != NO_NODE:  # else it was a whole path
            child.genes[at].weight = UNSET
            child.genes[at].flags |= MUTATED
