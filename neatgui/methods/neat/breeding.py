"""Choosing parents, and making their children."""

import math
from typing import NamedTuple

from neatgui.kernels.arrays import network_at
from neatgui.kernels.draws import below, chance
from neatgui.kernels.jit import frequent, halted, helper
from neatgui.methods.neat.crossover import cross, inherit
from neatgui.methods.neat.draft import Nursery, begin, finish
from neatgui.methods.neat.mutation import NEW_LINKS, NEW_NODES, mutate
from neatgui.model.network import Array, Networks, Record

NO_MATE = -1


class Parents(NamedTuple):
    """The previous generation."""

    networks: Networks
    ids: Array
    fitness: Array
    species: Array
    ranking: Array
    allotments: Array


class Matches(NamedTuple):
    """For each new genome, its id and the rows of its parents."""

    ids: Array
    parent: Array  # the fitter one
    mate: Array


@helper
def _elites_of(old: Parents, row: int, rules: Record) -> int:
    size = old.species[row].size
    elites: int = min(rules.elitism, size, old.allotments[row].offspring)
    return elites if size >= rules.elitism_min_size else 0


@frequent
def choose_elites(old: Parents, is_elite: Array, matches: Matches, rulebook: Array) -> int:
    """Elites keep their ids, so they come first, in id order. Gives their count."""
    start = count = 0
    for row in range(len(old.species)):
        for place in range(_elites_of(old, row, rulebook[0])):
            is_elite[old.ranking[start + place]] = True
        start += old.species[row].size
    for row in range(len(old.ids)):
        if is_elite[row]:
            matches.ids[count], matches.parent[count] = old.ids[row], row
            matches.mate[count] = NO_MATE
            count += 1
    return count


@frequent
def choose_parents(
    old: Parents, matches: Matches, elites: int, next_genome: int, rulebook: Array, rng: Array
) -> tuple[int, int]:
    """Fill the rest of `matches`. Gives the most nodes and links that they can come to."""
    rules = rulebook[0]
    start, child = 0, elites
    for row in range(len(old.species)):
        allotment, size = old.allotments[row], old.species[row].size
        for _ in range(allotment.offspring - _elites_of(old, row, rules)):
            first = second = old.ranking[start + below(rng, allotment.parents)]
            if chance(rng, rules.crossover_prob):
                second = old.ranking[start + below(rng, allotment.parents)]
                if chance(rng, rules.interspecies_prob):
                    second = _stranger(old, row, second, rng)
            if _outranks(old.fitness, second, first):
                first, second = second, first
            matches.ids[child], matches.parent[child] = next_genome + child - elites, first
            matches.mate[child] = NO_MATE if first == second else second
            child += 1
        start += size
    nodes, links = NEW_NODES * child, NEW_LINKS * child
    for row in matches.parent:
        parent = network_at(old.networks, row)
        nodes, links = nodes + len(parent.nodes), links + len(parent.links)
    return nodes, links


@helper
def _stranger(old: Parents, home: int, otherwise: int, rng: Array) -> int:
    """One of the parents of another species, each species being as likely."""
    chosen, start, seen = otherwise, 0, 0
    for row in range(len(old.species)):
        if row != home and old.allotments[row].parents:
            seen += 1
            if below(rng, seen) == 0:
                chosen = old.ranking[start + below(rng, old.allotments[row].parents)]
        start += old.species[row].size
    return chosen


@helper
def _outranks(fitness: Array, row: int, other: int) -> bool:
    """NaN is last, and a tie goes to the older genome."""
    mine = -math.inf if math.isnan(fitness[row]) else fitness[row]
    theirs = -math.inf if math.isnan(fitness[other]) else fitness[other]
    return bool((mine > theirs) | ((mine == theirs) & (row < other)))


@frequent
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
            cross(child, mate, nursery.rulebook[0], nursery.rng)
        if row >= elites:
            mutate(child, nursery)
        finish(nursery, row)
