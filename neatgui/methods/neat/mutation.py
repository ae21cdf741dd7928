"""A child's mutations: the four structural ones, then those of every gene's attributes."""

from neatgui.kernels.arrays import node_row
from neatgui.kernels.draws import below, chance, uniform
from neatgui.kernels.jit import helper
from neatgui.methods.attributes import mutate_link, mutate_node, toggle
from neatgui.methods.neat.draft import (
    Draft,
    Nursery,
    bias_input,
    has_node,
    insert_link,
    insert_node,
    link_bias,
)
from neatgui.methods.neat.markings import node_splitting
from neatgui.model.network import Array, Change, Record

NEW_NODES, NEW_LINKS = 1, 3  # the most that one child can gain
_END = -1


@helper
def mutate(child: Draft, nursery: Nursery) -> None:
    rules, rng = nursery.rulebook[0], nursery.rng
    add_node, delete_node, add_link, delete_link = _choose_mutations(rules, rng)
    if add_node and child.size.links:
        _split_link(child, nursery)
    elif add_node and rules.surer:
        add_link = True
    if delete_node and child.size.nodes > child.outputs:
        _delete_node(child, rng)
    if add_link:
        for _ in range(rules.structural_tries):
            if _add_link(child, nursery):
                break
    if delete_link and child.size.links:
        _delete_link(child, rng)
    values = rules.value_mutation_prob == 1 or chance(rng, rules.value_mutation_prob)
    for row in range(child.size.links):
        mutate_link(child.links[row], values, rules, rng)
    for row in range(child.size.nodes):
        mutate_node(child.nodes[row], values, rules, rng)


@helper
def _choose_mutations(rules: Record, rng: Array) -> tuple[bool, bool, bool, bool]:
    a, b = rules.node_add_prob, rules.node_delete_prob
    c, d = rules.conn_add_prob, rules.conn_delete_prob
    if not rules.single_structural_mutation:
        return chance(rng, a), chance(rng, b), chance(rng, c), chance(rng, d)
    draw = uniform(rng) * max(1.0, a + b + c + d)
    return draw < a, a <= draw < a + b, a + b <= draw < a + b + c, a + b + c <= draw < a + b + c + d


@helper
def _split_link(child: Draft, nursery: Nursery) -> None:
    for _ in range(nursery.rulebook[0].structural_tries):
        link = child.links[below(nursery.rng, child.size.links)]
        if link.enabled:
            break
    source, target, weight, innovation = link.source, link.target, link.weight, link.innovation
    if link.enabled:
        toggle(link)
    for repeat in range(child.size.nodes + 1):
        node = node_splitting(nursery.markings, innovation, repeat)
        if not has_node(child, node):
            break
    row = insert_node(child, node, _free_letter(child, nursery.scratch), nursery)
    child.nodes[row].bias = 0.0
    child.birth.split_link, child.birth.added_node = innovation, node
    link = child.links[insert_link(child, source, node, nursery)]
    link.weight, link.enabled = 1.0, True
    link = child.links[insert_link(child, node, target, nursery)]
    link.weight, link.enabled = weight, True


@helper
def _free_letter(child: Draft, taken: Array) -> int:
    hidden = child.size.nodes - child.outputs
    taken[: hidden + 1] = 0
    for row in range(child.outputs, child.size.nodes):
        taken[min(child.nodes[row].letter, hidden)] = 1
    letter = 0
    while letter < hidden and taken[letter]:
        letter += 1
    return letter


@helper
def _delete_node(child: Draft, rng: Array) -> None:
    row = child.outputs + below(rng, child.size.nodes - child.outputs)
    node = child.birth.deleted_node = child.nodes[row].id
    child.size.nodes -= 1
    for later in range(row, child.size.nodes):
        child.nodes[later] = child.nodes[later + 1]
    kept = 0
    for row in range(child.size.links):
        if child.links[row].source != node and child.links[row].target != node:
            child.links[kept] = child.links[row]
            kept += 1
    child.size.links = kept


@helper
def _add_link(child: Draft, nursery: Nursery) -> bool:
    """Draw two nodes. False if that changed nothing."""
    rules, rng = nursery.rulebook[0], nursery.rng
    # Not the setting: a population keeps the kind that it started with, whatever a branch says.
    acyclic = not nursery.networks.recurrent
    node = child.nodes[below(rng, child.size.nodes)]
    target, inputs = int(node.id), child.inputs + rules.bias_links
    first = child.outputs if acyclic else 0  # outputs feed nothing, unless recurrent
    pick = below(rng, inputs + child.size.nodes - first) - inputs
    source = pick if pick < 0 else int(child.nodes[first + pick].id)
    if source == bias_input(child):
        if node.bias_link:
            return False
        link_bias(child, node, nursery)
        node.changes |= Change.BIAS_LINKED.value
        child.birth.added_link = node.bias_link
        return True
    for row in range(child.size.links):
        link = child.links[row]
        if link.source == source and link.target == target:
            if rules.surer and not link.enabled:
                toggle(link)
                return True
            return False
    if acyclic and source >= 0 and _reaches(child, target, source, nursery.scratch):
        return False
    row = insert_link(child, source, target, nursery)
    child.birth.added_link = child.links[row].innovation
    return True


@helper
def _reaches(child: Draft, start: int, goal: int, scratch: Array) -> bool:
    """Disabled links count, so that enabling one later can never close a cycle."""
    nodes, links, count = child.nodes, child.links, child.size.nodes
    first, stack, following = scratch[:count], scratch[count : 2 * count], scratch[2 * count :]
    first[:] = _END
    for row in range(child.size.links):
        if links[row].source >= 0:
            source = node_row(nodes, count, links[row].source)
            following[row], first[source] = first[source], row
    stack[0], depth = node_row(nodes, count, start), 1
    while depth:  # each link is followed once, as it is taken off its source's list
        at = stack[depth - 1]
        if nodes[at].id == goal:
            return True
        if first[at] == _END:
            depth -= 1
        else:
            stack[depth] = node_row(nodes, count, links[first[at]].target)
            first[at], depth = following[first[at]], depth + 1
    return False


@helper
def _delete_link(child: Draft, rng: Array) -> None:
    row = below(rng, child.size.links)
    child.birth.deleted_link = child.links[row].innovation
    child.size.links -= 1
    for later in range(row, child.size.links):
        child.links[later] = child.links[later + 1]
