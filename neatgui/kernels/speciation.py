"""Sorting a population into species, and each species' statistics."""

import math
from typing import NamedTuple

from neatgui.kernels.arrays import network_at
from neatgui.kernels.distance import distance
from neatgui.kernels.draws import below
from neatgui.kernels.jit import frequent, halted, helper
from neatgui.kernels.rules import MAX, MEAN, MEDIAN, MIN
from neatgui.model.generation import TINTS
from neatgui.model.network import Array, Networks, Record

UNPLACED = -1


class Sorting(NamedTuple):
    """A population on its way into species."""

    networks: Networks
    ids: Array
    membership: Array  # rows of `species`
    species: Array  # with room for one more a genome
    anchors: Array  # by species row: the row of the genome that distances are measured from
    generation: int
    threshold: float
    observed: bool = False  # species breed nothing, so one lasts only while a genome is near it


@frequent
def place_genomes(
    sorting: Sorting,
    old: Networks,
    old_ids: Array,
    old_species: Array,
    allotments: Array,
    last_species: int,
    rulebook: Array,
    halt: Array,
) -> int:
    """Fill in the membership, and give the number of species rows used."""
    rules = rulebook[0]
    carried = _carry_over(sorting, old_ids, old_species, allotments)
    if not rules.speciation:  # the oldest takes everyone in, as the threshold is infinite
        carried = min(carried, 1)
    sorting.membership[:] = UNPLACED
    if not rules.paper:
        for row in range(carried):
            if halted(halt):
                return 0
            _choose_successor(sorting, old, row, rules)
    # Under the paper's rule, an old species is still represented by a genome of the old generation.
    old_anchors = carried if rules.paper else 0
    count = carried
    for genome in range(len(sorting.ids)):
        if halted(halt):
            return 0
        if sorting.membership[genome] == UNPLACED:
            home, nearest = _find_home(sorting, genome, count, old, old_anchors, rules)
            if home == UNPLACED:
                home, count = count, count + 1
                _found(sorting, home, last_species + count - carried, genome, nearest)
            sorting.membership[genome] = home
    return count


@helper
def _carry_over(sorting: Sorting, old_ids: Array, old_species: Array, allotments: Array) -> int:
    count = 0
    for row in range(len(old_species)):
        if sorting.observed or allotments[row].offspring:
            sorting.species[count] = old_species[row]
            low, high = 0, len(old_ids)
            while high - low > 1:
                middle = (low + high) >> 1
                if old_ids[middle] <= old_species[row].representative:
                    low = middle
                else:
                    high = middle
            sorting.anchors[count] = low
            count += 1
    return count


@helper
def _choose_successor(sorting: Sorting, old: Networks, row: int, rules: Record) -> None:
    representative = network_at(old, sorting.anchors[row])
    successor, nearest = UNPLACED, math.inf
    for genome in range(len(sorting.ids)):
        if sorting.membership[genome] == UNPLACED:
            apart = distance(
                representative, network_at(sorting.networks, genome), rules, nearest
            ).total
            if apart < nearest:
                successor, nearest = genome, apart
                if apart == 0:  # usually an elite; nothing later can be closer
                    break
    if sorting.observed and nearest >= sorting.threshold:
        sorting.anchors[row] = UNPLACED
    else:
        sorting.anchors[row] = successor
        sorting.membership[successor] = row


@helper
def _find_home(
    sorting: Sorting, genome: int, count: int, old: Networks, old_anchors: int, rules: Record
) -> tuple[int, float]:
    network = network_at(sorting.networks, genome)
    home, nearest = UNPLACED, math.inf
    for row in range(count):
        if sorting.anchors[row] == UNPLACED:
            continue
        population = old if row < old_anchors else sorting.networks
        apart = distance(
            network_at(population, sorting.anchors[row]), network, rules, nearest
        ).total
        if apart < nearest:
            nearest = apart
            if apart < sorting.threshold:
                home = row
                if rules.paper:
                    break
    return home, nearest


@helper
def _found(sorting: Sorting, row: int, number: int, founder: int, nearest: float) -> None:
    species = sorting.species[row]
    species.id, species.founding_distance, species.record = number, nearest, math.nan
    species.created = species.last_improved = sorting.generation
    sorting.anchors[row] = founder


@frequent
def tally_species(
    sorting: Sorting, ranking: Array, fitness: Array, rulebook: Array, rng: Array
) -> int:
    """Record each species' members, drop the species that have none, and give the count left."""
    rules = rulebook[0]
    count = start = 0
    tints_taken = 0
    while start < len(ranking):
        row, stop = sorting.membership[ranking[start]], start
        while stop < len(ranking) and sorting.membership[ranking[stop]] == row:
            sorting.membership[ranking[stop]] = count
            stop += 1
        members = ranking[start:stop]
        sorting.species[count] = sorting.species[row]
        species = sorting.species[count]
        chosen = members[below(rng, len(members))] if rules.paper else sorting.anchors[row]
        species.representative, species.size = sorting.ids[chosen], len(members)
        _score_species(species, members, fitness, rules.species_fitness, sorting.generation)
        if species.created == sorting.generation:
            species.tint = _free_tint(species.id, tints_taken)
        tints_taken |= 1 << species.tint
        count, start = count + 1, stop
    return count


@helper
def _score_species(
    species: Record, members: Array, fitness: Array, statistic: int, generation: int
) -> None:
    count, total = 0, 0.0
    while count < len(members) and not math.isnan(fitness[members[count]]):
        total += fitness[members[count]]
        count += 1
    species.best, species.mean = fitness[members[0]], total / count
    last = max(count - 1, 0)
    if statistic == MAX:
        species.fitness = species.best
    elif statistic == MIN:
        species.fitness = fitness[members[last]]
    elif statistic == MEAN:
        species.fitness = species.mean
    elif statistic == MEDIAN:
        species.fitness = fitness[members[last // 2]]
    else:
        species.fitness = (fitness[members[last // 2]] + fitness[members[count // 2]]) / 2
    if count and not species.fitness <= species.record:  # the first record is NaN
        species.record, species.last_improved = species.fitness, generation


@helper
def _free_tint(number: int, taken: int) -> int:
    """The species' own turn in the palette, or the next that no living species has."""
    for shift in range(TINTS):
        tint = (number - 1 + shift) % TINTS
        if not taken & (1 << tint):
            return tint
    return (number - 1) % TINTS
