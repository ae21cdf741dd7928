"""The four mutations of a node list, each as its places and as its change; then the values'."""

import math

from neatgui.kernels.activations import clamp
from neatgui.kernels.draws import chance, normal
from neatgui.kernels.jit import helper
from neatgui.methods.attributes import draw_function, mutate_value, new_function, new_value
from neatgui.methods.direct.draft import (
    BY_CHANCE,
    Draft,
    chosen,
    insert_entry,
    is_due,
    offer,
    remove,
    unit_end,
)
from neatgui.methods.node.repair import (
    ABSENT,
    add_link,
    drop_stranded,
    head_of,
    index_genes,
    link_stranded,
)
from neatgui.model.chromosome import HEAD, MUTATED, NUDGED
from neatgui.model.heredity import NO_NODE, Operation
from neatgui.model.network import Record

_ADD_LINK, _DELETE_LINK = Operation.ADD_LINK.value, Operation.DELETE_LINK.value
_ADD_NODE, _DELETE_NODE = Operation.ADD_NODE.value, Operation.DELETE_NODE.value
_RATE_STEP = 0.5  # the standard deviation of a change in a rate's logarithm
_RATE_RANGE = 1e-6, 1e3


@helper
def mutate(child: Draft) -> None:
    rules = child.rules
    chances = (
        rules.conn_add_prob,
        rules.conn_delete_prob,
        rules.node_add_prob,
        rules.node_delete_prob,
    )
    for kind in range(_ADD_LINK, _DELETE_NODE + 1):
        if is_due(child, kind, chances[kind - _ADD_LINK]):
            _offer_places(child, kind)
            if chosen(child):
                _apply(child, child.edits[child.state.edits - 1])
    if child.state.mutation == BY_CHANCE:
        for at in range(child.state.length):
            _nudge(child, child.genes[at])


@helper
def new_gene(child: Draft, at: int, node: int, flags: int) -> None:
    rules = child.rules
    insert_entry(child, at, node, 0.0, new_value(rules.bias, child.rng), HEAD | flags)
    child.genes[at].activation = new_function(rules.activation, child.rng)
    if rules.learning_rate_mutate_rate and not child.state.nudges:
        child.genes[at].rate = rules.learning_rate


@helper
def may_feed(child: Draft, source: int, target: int) -> bool:
    """By the index of genes. Without loops, only inputs and earlier hidden neurons can."""
    if source < 0:
        return True
    earlier = source >= child.frame.outputs and child.by_node[source] < child.by_node[target]
    return bool(child.by_node[source] != ABSENT and (child.frame.loops or earlier))


@helper
def _offer_places(child: Draft, kind: int) -> None:
    index_genes(child)
    free = child.frame.outputs
    while free < len(child.by_node) and child.by_node[free] != ABSENT:
        free += 1
    head = unit = 0
    while head < child.state.length:
        node, end = child.genes[head].node, unit_end(child.genes, child.state.length, head)
        if kind == _ADD_LINK:
            _offer_sources(child, unit, head, end)
        elif kind == _DELETE_NODE:
            if node >= child.frame.outputs:
                offer(child, kind, (unit, head, end - head, NO_NODE, NO_NODE, node))
        elif kind == _DELETE_LINK or free < len(child.by_node):
            added = free if kind == _ADD_NODE else NO_NODE
            for at in range(head + 1, end):
                offer(child, kind, (unit, at, 1, child.genes[at].node, node, added))
        head, unit = end, unit + 1


@helper
def _offer_sources(child: Draft, unit: int, head: int, end: int) -> None:
    target, inputs = child.genes[head].node, child.frame.inputs
    for slot in range(inputs + len(child.by_node)):
        source, at = -1 - slot if slot < inputs else slot - inputs, head + 1
        if may_feed(child, source, target):
            while at < end and child.genes[at].node != source:
                at += 1
            if at == end:
                offer(child, _ADD_LINK, (unit, end, 1, source, target, NO_NODE))


@helper
def _apply(child: Draft, edit: Record) -> None:
    if edit.kind == _ADD_LINK:
        add_link(child, edit.source, edit.target, MUTATED)
    elif edit.kind == _ADD_NODE:
        _add_node(child, edit)
        link_stranded(child)  # its source may be an output that nothing feeds
    else:
        if edit.kind == _DELETE_LINK:
            child.genes[head_of(child, edit.target)].flags |= MUTATED
        remove(child, edit.at, edit.genes)
        drop_stranded(child)


@helper
def _add_node(child: Draft, edit: Record) -> None:
    """Beside a link, which stays. Its gene goes before the target's, and before every output's."""
    at = min(head_of(child, edit.target), head_of(child, 0))
    new_gene(child, at, edit.node, MUTATED)
    for source, target in ((edit.source, edit.node), (edit.node, edit.target)):
        add_link(child, source, target, MUTATED)


@helper
def _nudge(child: Draft, gene: Record) -> None:
    rules, rng = child.rules, child.rng
    before = gene.weight, gene.bias, gene.rate, gene.activation
    if not gene.flags & HEAD:
        if child.state.nudges:
            gene.weight = mutate_value(gene.weight, rules.weight, rng)[0]
    else:
        if child.state.nudges:
            gene.bias = mutate_value(gene.bias, rules.bias, rng)[0]
        elif chance(rng, rules.learning_rate_mutate_rate):
            rate = (gene.rate or rules.learning_rate) * math.exp(_RATE_STEP * normal(rng))
            gene.rate = clamp(rate, _RATE_RANGE[0], _RATE_RANGE[1])
        if chance(rng, rules.activation.mutate_rate):
            gene.activation = draw_function(rules.activation, rng)
    if before != (gene.weight, gene.bias, gene.rate, gene.activation):
        gene.flags |= NUDGED
