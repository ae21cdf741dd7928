"""Choosing parents, and making their children."""

from typing import NamedTuple

from neatgui.kernels.arrays import network_at
from neatgui.kernels.draws import below, chance
from neatgui.kernels.jit import halted, kernel
from neatgui.methods.neat.crossover import cross_links, cross_nodes, inherit
from neatgui.methods.neat.draft import Nursery, begin, finish
from neatgui.methods.neat.mutation import NEW_LINKS, NEW_NODES, mutate
from neatgui.model.network import Array, Networks

NO_MATE = -1


class Parents(NamedTuple):
    """The previous generation."""

    networks: Networks
    ids: Array
    species: Array
    ranking: Array
    allotments: Array


class Matches(NamedTuple):
    """For each new genome, its id and the rows of its parents."""

    ids: Array
    parent: Array  # the fitter one
    mate: Array


@kernel
def choose_elites(old: Parents, is_elite: Array, matches: Matches, elitism: int) -> int:
    """Elites keep their ids, so they come first, in id order. Gives their count."""
    start = count = 0
    for row in range(len(old.species)):
        size = old.species[row].size
        for place in range(min(elitism, size, old.allotments[row].offspring)):
            is_elite[old.ranking[start + place]] = True
        start += size
    for row in range(len(old.ids)):
        if is_elite[row]:
            matches.ids[count], matches.parent[count] = old.ids[row], row
            matches.mate[count] = NO_MATE
            count += 1
    return count


@kernel
def choose_parents(
    old: Parents, matches: Matches, elites: int, next_genome: int, rulebook: Array, rng: Array
) -> tuple[int, int]:
    """Fill the rest of `matches`. Gives the most nodes and links that they can come to."""
    rules = rulebook[0]
    start, child = 0, elites
    for row in range(len(old.species)):
        allotment, size = old.allotments[row], old.species[row].size
        for _ in range(allotment.offspring - min(rules.elitism, size)):
            first = second = below(rng, allotment.parents)
            if chance(rng, rules.crossover_prob):
                second = below(rng, allotment.parents)
            matches.ids[child] = next_genome + child - elites
            matches.parent[child] = old.ranking[start + min(first, second)]
            mate = old.ranking[start + max(first, second)]
            matches.mate[child] = NO_MATE if first == second else mate
            child += 1
        start += size
    nodes, links = NEW_NODES * child, NEW_LINKS * child
    for row in matches.parent:
        parent = network_at(old.networks, row)
        nodes, links = nodes + len(parent.nodes), links + len(parent.links)
    return nodes, links


@kernel
def make_children(nursery: Nursery, old: Parents, matches: Matches, elites: int) -> None:
    for row in range(len(matches.ids)):
        if halted(nursery.halt):
            return
        child = begin(nursery, row)
        child.birth.parent = old.ids[matches.parent[row]]
        inherit(child, network_at(old.networks, matches.parent[row]))
        if matches.mate[row] != NO_MATE:
            child.birth.mate = old.ids[matches.mate[row]]
            mate = network_at(old.networks, matches.mate[row])
            cross_links(child, mate.links, nursery.rulebook[0], nursery.rng)
            cross_nodes(child, mate.nodes, nursery.rng)
        if row >= elites:
            mutate(child, nursery)
        finish(nursery, row)
