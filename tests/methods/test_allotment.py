import math
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest

from neatgui.model.generation import Fate
from tests.support import TURNOVER, Rescored, evolve, genomes, species_members


def expected_fates(generation, floor):
    settings, rows = generation.settings, {int(row["id"]): row for row in generation.species}
    weakest_first = sorted(rows, key=lambda key: rows[key]["fitness"])
    fates = dict.fromkeys(rows, Fate.BREEDS)
    for key in weakest_first[: max(0, len(rows) - settings.species_elitism)]:
        if generation.index - rows[key]["last_improved"] >= settings.max_stagnation:
            fates[key] = Fate.STAGNANT
    for key in weakest_first:
        living = [other for other in fates if fates[other] == Fate.BREEDS]
        crowded = len(living) * floor > settings.pop_size
        if crowded and key in living and key != generation.champion.species["id"]:
            fates[key] = Fate.CROWDED_OUT
    return fates


def expected_adjusted(fitness, paper):
    if paper:
        return {key: sum(max(v, 0) for v in group) / len(group) for key, group in fitness.items()}
    low, high = min(map(min, fitness.values())), max(map(max, fitness.values()))
    return {k: (sum(group) / len(group) - low) / max(1, high - low) for k, group in fitness.items()}


def largest_remainder(quotas, floor, places):
    held = set()
    while True:
        scale = (places - floor * len(held)) / sum(quotas[key] for key in quotas.keys() - held)
        due = {key: floor if key in held else quota * scale for key, quota in quotas.items()}
        if not (short := {key for key in due if due[key] < floor}):
            break
        held |= short
    sizes = {key: math.floor(amount) for key, amount in due.items()}
    by_remainder = sorted(due, key=lambda key: round(sizes[key] - due[key], 9))
    for key in by_remainder[: places - sum(sizes.values())]:
        sizes[key] += 1
    return sizes


def expected_allotments(generation):
    """In exact fractions."""
    settings, members = generation.settings, species_members(generation)
    paper, places = settings.speciation_rule == "paper", settings.pop_size
    floor = min(places, max(settings.min_species_size, settings.elitism))
    fates = expected_fates(generation, floor)
    fitness = {
        key: [Fraction(genome.fitness) for genome in members[key]]
        for key in members
        if fates[key] == Fate.BREEDS
    }
    adjusted, quotas = expected_adjusted(fitness, paper), {}
    total = sum(adjusted.values())
    for key in adjusted:
        due = places * (adjusted[key] / total if total else Fraction(1, len(adjusted)))
        quotas[key] = due if paper else (len(members[key]) + due) / 2
    sizes = largest_remainder(quotas, floor, places)
    for key, group in members.items():
        parents = min(len(group), max(2, math.ceil(settings.survival_threshold * len(group))))
        fate = Fate.CROWDED_OUT if sizes.get(key) == 0 else fates[key]
        size = sizes.get(key, 0)
        yield key, pytest.approx(float(adjusted.get(key, 0))), size, parents if size else 0, fate


@pytest.mark.parametrize("rule", ["nearest", "paper"])
@pytest.mark.parametrize(
    ("changes", "rescore", "fate"),
    [
        ({}, np.positive, Fate.STAGNANT),
        ({"species_elitism": 1, "species_fitness_func": "mean"}, np.exp, Fate.STAGNANT),
        ({"min_species_size": 14, "species_fitness_func": "min"}, np.positive, Fate.CROWDED_OUT),
        ({"min_species_size": 0, "elitism": 0}, lambda fitness: fitness - 2.5, Fate.STAGNANT),
        ({"compatibility_threshold": 0, "elitism": 3}, np.positive, Fate.CROWDED_OUT),
        ({"survival_threshold": 0.7}, np.zeros_like, Fate.STAGNANT),
    ],
    ids=["ordinary", "wide", "crowded", "no-floor", "a-species-each", "all-equal"],
)
def test_allotments_follow_a_slow_reference(rule, changes, rescore, fate):
    run = evolve(25, Rescored(rescore), pop_size=61, speciation_rule=rule, **TURNOVER | changes)
    for before, after in pairwise(run):
        assert after.allotments.tolist() == list(expected_allotments(before))
    assert any(fate in generation.allotments["fate"] for generation in run)


@pytest.mark.parametrize("shift", [-1000, 64])
def test_shifting_every_fitness_changes_neither_champions_nor_offspring(shift):
    def run(by):  # rounded so that the shift is exact
        task = Rescored(lambda fitness: np.round(fitness * 2**20) / 2**20 + by)
        return [
            (g.champion.id, g.allotments["offspring"].tolist(), g.births.tolist())
            for g in evolve(30, task, **TURNOVER)
        ]

    assert run(shift) == run(0)


@pytest.mark.parametrize("rule", ["nearest", "paper"])
def test_a_fitness_that_is_not_finite_ranks_last(rule):
    task = Rescored(lambda fitness: np.where(np.arange(len(fitness)) % 3, -fitness, np.nan))
    run = evolve(15, task, pop_size=60, speciation_rule=rule, **TURNOVER)
    assert len(run) == 15
    for generation in run:
        assert generation.champion.fitness == np.nanmax(generation.scores.fitness)
        assert np.isfinite(generation.allotments["adjusted"]).all()
        ranked = [genomes(generation)[row] for row in generation.ranking]
        keys = [(g.species["id"], np.nan_to_num(-g.fitness, nan=np.inf)) for g in ranked]
        assert keys == sorted(keys)
