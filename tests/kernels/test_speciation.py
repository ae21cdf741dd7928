import math
import statistics
from itertools import pairwise

import neat
import numpy as np
import pytest

from neatgui.model.generation import TINTS
from tests import oracle
from tests.support import GROWING, TURNOVER, evolve, genomes, species_members, varied_run


def member_ids(generation):
    return {key: [g.id for g in members] for key, members in species_members(generation).items()}


def paper_distance(a, b, settings):
    a, b = ({link.innovation: link.weight for link in n.link_genes()} for n in (a, b))
    shared, unshared = a.keys() & b.keys(), a.keys() ^ b.keys()
    excess = sum(number > min(max(a, default=0), max(b, default=0)) for number in unshared)
    gap = statistics.fmean([abs(a[number] - b[number]) for number in shared] or [0])
    return (
        settings.compatibility_excess_coefficient * excess
        + settings.compatibility_disjoint_coefficient * (len(unshared) - excess)
        + settings.compatibility_weight_coefficient * gap
    )


@pytest.mark.parametrize(
    "make_run",
    [varied_run, lambda: varied_run(False), lambda: evolve(40, pop_size=80, **TURNOVER)],
    ids=["varied", "recurrent", "xor"],
)
def test_species_are_neat_pythons_in_every_generation(make_run):
    run = make_run()
    config = oracle.config_for(run[0].settings, *run[0].networks[:2])
    theirs = neat.DefaultSpeciesSet(config.species_set_config, neat.reporting.ReporterSet())
    for generation in run:
        for ended in generation.allotments[generation.allotments["offspring"] == 0]:
            del theirs.species[ended["species"]]
        population = {g.id: oracle.genome_for(g.network, g.id) for g in genomes(generation)}
        theirs.speciate(config, population, generation.index)
        assert member_ids(generation) == {k: sorted(s.members) for k, s in theirs.species.items()}
        assert generation.species[["representative", "created"]].tolist() == [
            (species.representative.key, species.created) for species in theirs.species.values()
        ]
    assert 1 < len(run[-1].species) < run[-1].summary.last_species


def test_the_paper_rule_takes_the_first_species_within_the_threshold():
    changes = {"compatibility_excess_coefficient": 0.7, "max_stagnation": 5, **GROWING}
    run = evolve(25, pop_size=60, speciation_rule="paper", **changes)
    settings, last, previous = run[0].settings, 0, None
    for generation in run:
        anchors = {
            int(old["id"]): previous.genome(old["representative"]).network
            for old in (previous.species[generation.allotments["offspring"] > 0] if last else [])
        }
        expected = {}
        for genome in genomes(generation):
            near = (
                k for k, a in anchors.items() if paper_distance(a, genome.network, settings) < 3
            )
            if (home := next(near, None)) is None:
                home = last = last + 1
                anchors[home] = genome.network
            expected.setdefault(home, []).append(genome.id)
        assert member_ids(generation) == expected
        previous = generation
    assert 1 < len(run[-1].species) < last


def test_the_paper_rule_draws_representatives_evenly():
    run = evolve(300, pop_size=4, speciation_rule="paper", compatibility_threshold=math.inf)
    places = [list(g.ranking).index(g.row_of(g.species["representative"][0])) for g in run]
    assert np.bincount(places) == pytest.approx([75] * 4, abs=25)


def test_a_distance_equal_to_the_threshold_is_too_far():
    same = {"pop_size": 5, "weight_init_stdev": 0, "bias_init_stdev": 0}
    assert len(evolve(1, compatibility_threshold=0, **same)[0].species) == 5
    assert len(evolve(1, compatibility_threshold=1e-9, **same)[0].species) == 1


def test_generation_0_is_usually_one_species_represented_by_genome_1():
    starts = [evolve(1, seed=seed)[0].species for seed in range(200)]
    assert all(species[["id", "representative"]][0].tolist() == (1, 1) for species in starts)
    assert sum(len(species) == 1 for species in starts) == pytest.approx(178, abs=15)


@pytest.mark.parametrize("function", ["max", "min", "mean", "median", "median2"])
def test_species_statistics(function):
    records = {}
    for generation in evolve(20, pop_size=60, species_fitness_func=function, **TURNOVER):
        for row, members in zip(
            generation.species, species_members(generation).values(), strict=True
        ):
            values = [genome.fitness for genome in members]
            expected = neat.math_util.stat_functions[function](values)
            assert row["fitness"] == pytest.approx(expected)
            assert (row["best"], row["mean"]) == pytest.approx((max(values), np.mean(values)))
            if row["fitness"] > records.get(row["id"], [-math.inf])[0]:
                records[row["id"]] = row["fitness"], generation.index
            assert (row["record"], row["last_improved"]) == records[row["id"]]


def test_a_species_keeps_its_tint_and_shares_it_only_when_tints_run_out():
    run = evolve(60, compatibility_threshold=2.6, max_stagnation=4)
    assert max(len(g.species) for g in run) <= TINTS < run[-1].summary.last_species
    for before, after in pairwise(run):
        old, new = (dict(g.species[["id", "tint"]].tolist()) for g in (before, after))
        assert all(old[key] == new[key] for key in old.keys() & new.keys())
        assert len(set(new.values())) == len(new)


@pytest.mark.parametrize("rule", ["nearest", "paper"])
@pytest.mark.parametrize("start", [0, 20, math.inf])
def test_the_threshold_moves_towards_a_target_species_count(rule, start):
    changes = {"speciation_rule": rule, "compatibility_threshold": start, "max_stagnation": 8}
    run = evolve(400, target_species=8, threshold_step=0.1, **changes)
    assert np.median([len(g.species) for g in run[300:]]) == pytest.approx(8, abs=3)


def test_without_a_target_the_threshold_stays():
    assert {generation.summary.threshold for generation in varied_run()} == {3.0}
