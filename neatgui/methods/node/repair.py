"""Making a node list valid: one gene a neuron, links only from nodes that it has, none stranded."""

from neatgui.kernels.draws import below
from neatgui.kernels.jit import helper
from neatgui.methods.attributes import new_value
from neatgui.methods.direct.draft import Draft, count_units, insert_entry, note, remove, unit_end
from neatgui.model.chromosome import HEAD, REPAIRED
from neatgui.model.heredity import NO_NODE, Operation

ABSENT = -1
_FED, _USEFUL = 1, 2  # an input reaches it; it reaches an output


@helper
def index_genes(child: Draft) -> None:
    """Fill `by_node` with the number of each neuron's first gene."""
    child.by_node[:] = ABSENT
    unit = 0
    for at in range(child.state.length):
        if child.genes[at].flags & HEAD:
            if child.by_node[child.genes[at].node] == ABSENT:
                child.by_node[child.genes[at].node] = unit
            unit += 1


@helper
def head_of(child: Draft, node: int) -> int:
    at = 0
    while not (child.genes[at].flags & HEAD and child.genes[at].node == node):
        at += 1
    return at


@helper
def add_link(child: Draft, source: int, target: int, flags: int) -> int:
    """At the end of the target's gene, with a new weight. Gives where."""
    at = unit_end(child.genes, child.state.length, head_of(child, target))
    insert_entry(child, at, source, new_value(child.rules.weight, child.rng), 0.0, flags)
    return at


@helper
def drop_repeated_genes(child: Draft) -> None:
    child.by_node[:] = 0
    head = unit = 0
    while head < child.state.length:
        node, end = child.genes[head].node, unit_end(child.genes, child.state.length, head)
        if child.by_node[node]:
            place = unit, head, end - head, NO_NODE, NO_NODE, node
            note(child, Operation.DROP_REPEATED_GENE.value, place)
            remove(child, head, end - head)
        else:
            child.by_node[node], head, unit = 1, end, unit + 1


@helper
def drop_loose_links(child: Draft) -> None:
    """Those from a missing neuron. No operator puts a gene before one that fed it from earlier."""
    index_genes(child)
    at = head = 0
    while at < child.state.length:
        source = child.genes[at].node
        if child.genes[at].flags & HEAD:
            head, at = at, at + 1
        elif source < 0 or child.by_node[source] != ABSENT:
            at += 1
        else:
            target = child.genes[head].node
            place = child.by_node[target], at, 1, source, target, NO_NODE
            note(child, Operation.DROP_LOOSE_LINK.value, place)
            remove(child, at, 1)
            child.genes[head].flags |= REPAIRED


@helper
def _trace(child: Draft) -> None:
    """Fill `by_node` with which neurons are fed, and which are useful."""
    reach, spreading = child.by_node, True
    reach[:] = 0
    reach[: child.frame.outputs] = _USEFUL
    while spreading:
        spreading, target = False, 0
        for at in range(child.state.length):
            node = child.genes[at].node
            if child.genes[at].flags & HEAD:
                target = node
                continue
            if not reach[target] & _FED and (node < 0 or reach[node] & _FED):
                reach[target] |= _FED
                spreading = True
            if node >= 0 and reach[target] & _USEFUL and not reach[node] & _USEFUL:
                reach[node] |= _USEFUL
                spreading = True


@helper
def _most_stranded(child: Draft) -> int:
    """The first hidden neuron that is not fed, else the last that is not useful.

    Linking those may save the others too.
    """
    _trace(child)
    found = ABSENT
    for at in range(child.state.length):
        node = int(child.genes[at].node)
        if child.genes[at].flags & HEAD and node >= child.frame.outputs:
            if not child.by_node[node] & _FED:
                return node
            if not child.by_node[node] & _USEFUL:
                found = node
    return found


@helper
def link_stranded(child: Draft) -> None:
    while True:
        node = _most_stranded(child)
        if node == ABSENT:
            return
        if child.by_node[node] & _FED:
            kind, source, target = (
                Operation.GIVE_OUTPUT,
                node,
                below(child.rng, child.frame.outputs),
            )
        else:
            kind, source, target = (
                Operation.GIVE_INPUT,
                -1 - below(child.rng, child.frame.inputs),
                node,
            )
        at = add_link(child, source, target, REPAIRED)
        note(child, kind.value, (count_units(child.genes, at) - 1, at, 1, source, target, node))


@helper
def drop_stranded(child: Draft) -> None:
    """After a deletion, where linking them again could undo it."""
    _trace(child)
    head = unit = 0
    while head < child.state.length:
        node, end = child.genes[head].node, unit_end(child.genes, child.state.length, head)
        if node >= child.frame.outputs and child.by_node[node] != _FED | _USEFUL:
            place = unit, head, end - head, NO_NODE, NO_NODE, node
            note(child, Operation.DROP_STRANDED.value, place)
            remove(child, head, end - head)
        else:
            head, unit = end, unit + 1
    drop_loose_links(child)
