"""Which species breed, and how many offspring each gets."""

import math
from typing import NamedTuple

import numpy as np

from neatgui.kernels.arrays import sort_by
from neatgui.kernels.jit import frequent, helper
from neatgui.model.generation import ALLOTMENT, Fate, Generation
from neatgui.model.network import Array, Record


class _Sheet(NamedTuple):
    """Columns with a row for each species."""

    species: Array
    allotments: Array
    order: Array
    amounts: Array


def allot(previous: Generation, rulebook: Array) -> Array:
    count = len(previous.species)
    allotments = np.zeros(count, ALLOTMENT)
    sheet = _Sheet(previous.species, allotments, np.empty(count, np.int64), np.empty(count))
    favourite = int(previous.membership[previous.champion.row])
    _allot(sheet, previous.membership, previous.scores.fitness, favourite, previous.index, rulebook)
    return allotments


@frequent
def _allot(
    sheet: _Sheet,
    membership: Array,
    fitness: Array,
    favourite: int,
    generation: int,
    rulebook: Array,
) -> None:
    rules = rulebook[0]
    elites = rules.elitism if rules.elitism_min_size == 1 else 0  # that every species keeps
    floor = min(max(rules.min_species_size, elites), rules.pop_size)
    if not _cull(sheet, favourite, generation, floor, rules):
        return
    _share_fitness(sheet, membership, fitness, rules)
    _set_quotas(sheet, rules)
    _apportion(sheet, floor, rules.pop_size)
    for row in range(len(sheet.species)):
        allotment, size = sheet.allotments[row], sheet.species[row].size
        if allotment.offspring:
            allotment.parents = min(size, max(2, math.ceil(rules.survival_threshold * size)))
        elif allotment.fate == Fate.BREEDS:
            allotment.fate = Fate.CROWDED_OUT.value


@helper
def _cull(sheet: _Sheet, favourite: int, generation: int, floor: int, rules: Record) -> int:
    """End stagnant species, then the least fit until the rest have room. Gives the count left."""
    count = left = len(sheet.species)
    for row in range(count):
        species = sheet.species[row]
        sheet.allotments[row].species = species.id
        sheet.amounts[row] = -math.inf if math.isnan(species.fitness) else species.fitness
    sort_by(sheet.order, sheet.amounts, count)
    for position in range(count - max(rules.species_elitism, int(not rules.speciation))):
        row = sheet.order[position]
        if generation - sheet.species[row].last_improved >= rules.max_stagnation:
            sheet.allotments[row].fate = Fate.STAGNANT.value
            left -= 1
    room = rules.pop_size // max(floor, 1)
    if _refocuses(sheet.species, generation, rules.population_stagnation):
        room = min(room, 2)
    for row in sheet.order:
        if left > room and row != favourite and sheet.allotments[row].fate == Fate.BREEDS:
            sheet.allotments[row].fate = Fate.CROWDED_OUT.value
            left -= 1
    return left


@helper
def _refocuses(species: Array, generation: int, patience: int) -> bool:
    """Whether the best record of any species has stood for a multiple of `patience`."""
    record, since = -math.inf, generation
    for row in range(len(species)):
        each = species[row]
        if each.record > record or (each.record == record and each.last_improved < since):
            record, since = each.record, each.last_improved
    return patience > 0 and generation > since and (generation - since) % patience == 0


@helper
def _share_fitness(sheet: _Sheet, membership: Array, fitness: Array, rules: Record) -> None:
    lowest, highest = math.inf, -math.inf
    for genome in range(len(fitness)):
        row, value = membership[genome], fitness[genome]
        if sheet.allotments[row].fate == Fate.BREEDS and not math.isnan(value):
            lowest, highest = min(lowest, value), max(highest, value)
            sheet.allotments[row].adjusted += max(value, 0.0) / sheet.species[row].size
    if not rules.paper:
        for row in range(len(sheet.species)):
            adjusted = (sheet.species[row].mean - lowest) / max(1.0, highest - lowest)
            breeds = sheet.allotments[row].fate == Fate.BREEDS
            sheet.allotments[row].adjusted = adjusted if breeds and 0 < adjusted < 2 else 0.0


@helper
def _set_quotas(sheet: _Sheet, rules: Record) -> None:
    """The size that each species should have, before minimum sizes and rounding."""
    total, breeding = 0.0, 0
    for row in range(len(sheet.species)):
        total += sheet.allotments[row].adjusted
        breeding += sheet.allotments[row].fate == Fate.BREEDS
    for row in range(len(sheet.species)):
        share = sheet.allotments[row].adjusted / total if 0 < total < math.inf else 1 / breeding
        due = share * rules.pop_size
        sheet.amounts[row] = due if rules.paper else (sheet.species[row].size + due) / 2


@helper
def _apportion(sheet: _Sheet, floor: int, places: int) -> None:
    """Scale the quotas to `places`, with none below `floor`, and round by largest remainder."""
    count, quotas, unrounded = len(sheet.species), sheet.amounts, float(places)
    total = 0.0
    for row in range(count):
        total += quotas[row] if sheet.allotments[row].fate == Fate.BREEDS else 0.0
    sort_by(sheet.order, quotas, count)
    for row in sheet.order:  # smallest first, as raising one to the floor leaves less for the rest
        allotment, quota = sheet.allotments[row], quotas[row]
        quotas[row] = math.inf
        if allotment.fate == Fate.BREEDS:
            due = max(floor, unrounded * quota / total)
            unrounded, total = unrounded - due, total - quota
            allotment.offspring = int(due)
            places -= allotment.offspring
            # Rounded, so that equal remainders go to the older species whatever the float error.
            quotas[row] = math.floor((allotment.offspring - due) * 1e9 + 0.5)
    sort_by(sheet.order, quotas, count)
    for position in range(places):
        sheet.allotments[sheet.order[position]].offspring += 1
