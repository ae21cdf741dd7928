"""The presets paper, blackboard and fast do what they say, by the records of their runs."""

import math
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import pairwise

import numpy as np
import pytest

from neatgui.kernels.distance import explain_distance
from neatgui.kernels.rules import rulebook_of
from neatgui.model.founder import Founder
from neatgui.model.generation import Fate
from neatgui.model.network import Change, Origin
from neatgui.model.published import BENCHMARKS
from neatgui.model.setup import Setup
from neatgui.run.run import Run
from tests import oracle
from tests.support import (
    Rescored,
    check_generation,
    check_network,
    evolve,
    genomes,
    network_of,
    species_members,
)


@cache
def run_of(preset, generations=40, task=None, **changes):
    return evolve(generations, task, **vars(Setup.of(preset=preset, **changes).settings))


def genes(genome):
    """As the paper has them, with bias links among the links."""
    return {link.innovation: link for link in genome.network.with_bias_links().link_genes()}


def children(run):
    for before, after in pairwise(run):
        for child in genomes(after):
            if child.birth["parent"] != child.id:
                yield child, *(before.genome(child.birth[who]) for who in ("parent", "mate"))


def test_fitness_is_that_of_a_constant_input_and_a_slope_of_4_9():
    def output(links, node, inputs):
        if node < 0:
            return (*inputs, 1)[-1 - node]
        feeding = (link for link in links if link.enabled and link.target == node)
        total = sum(link.weight * output(links, link.source, inputs) for link in feeding)
        return 1 / (1 + math.exp(-4.9 * total))

    last = run_of("paper")[-1]
    check_generation(last)
    config = oracle.config_for(last.settings)
    for genome in genomes(last):
        outputs = [output(genes(genome).values(), 0, inputs) for inputs, _ in oracle.XOR]
        errors = [abs(y - target) for y, (_, target) in zip(outputs, oracle.XOR, strict=True)]
        assert genome.fitness == pytest.approx((4 - sum(errors)) ** 2)
        theirs = oracle.network_for(genome.network, config)
        assert [theirs.activate(x)[0] for x, _ in oracle.XOR] == pytest.approx(outputs)


def test_a_hidden_node_has_no_bias_until_it_is_linked():
    first, *_, last = run_of("paper")
    assert {(link.source, link.target) for link in genes(first.champion).values()} == {
        (-1, 0),
        (-2, 0),
        (-3, 0),
    }
    hidden = last.networks.nodes[last.networks.nodes["id"] > 0]
    linked = hidden["bias_link"] > 0
    assert 0 < linked.sum() < len(hidden)
    assert ((hidden["bias"] != 0) == linked).all()


def test_a_given_networks_biases_get_links():
    founder = Founder.of(network_of({0: 0.5, 1: 0}, {(-1, 1): 1, (1, 0): 1}), "mine")
    run = Run(replace(Setup.of(preset="paper"), founder=founder))
    run.evolve(3)
    links = genes(run.history[0].genome(1)).values()
    assert [(link.source, link.target) for link in links] == [(-1, 1), (1, 0), (-3, 0)]
    for genome in genomes(run.history[-1]):
        check_network(genome.network.with_bias_links())


def test_distance_counts_bias_links_as_links():
    last = run_of("paper", conn_add_prob=0.5, node_add_prob=0.1)[-1]
    rulebook = rulebook_of(last.settings.changed({"compatibility_excess_coefficient": 10}))
    for one, other in pairwise(genomes(last)):
        a, b = genes(one), genes(other)
        excess = sum(number > min(max(a), max(b)) for number in a.keys() ^ b.keys())
        disjoint = len(a.keys() ^ b.keys()) - excess
        weights = np.mean([abs(a[number].weight - b[number].weight) for number in a.keys() & b])
        distance = explain_distance(one.network, other.network, rulebook)[0]
        assert distance.total == pytest.approx(10 * excess + disjoint + 0.4 * weights)


def test_the_records_explain_every_weight_and_the_rates_are_the_papers():
    mutated, single, averaged, replaced, nudges = [], [], [], [], []
    for child, parent, mate in children(run_of("paper", conn_add_prob=0.3)):
        mine, first, second = genes(child), genes(parent), genes(mate) if mate else {}
        assert not child.birth["added_link"] or child.birth["added_link"] in mine.keys() - first
        for number, gene in mine.items():
            assert abs(gene.weight) <= 8 + 1e-9
            assert (gene.origin == Origin.NEW) == (number not in first)
            if number in first:
                assert bool(gene.origin & Origin.MATCHING) == (number in second)
                weight = (second if gene.origin & Origin.VALUE_FROM_MATE else first)[number].weight
                if gene.origin & Origin.AVERAGED:
                    weight = (first[number].weight + second[number].weight) / 2
                if gene.changes & Change.VALUE_PERTURBED:
                    nudges += [abs(gene.weight - weight)] * (abs(weight) < 5.5)
                elif not gene.changes & Change.VALUE_REPLACED:
                    assert gene.weight == pytest.approx(weight)
        (changed,) = {bool(gene.changes & 3) for gene in mine.values()}  # all of them, or none
        mutated.append(changed)
        replaced += [bool(gene.changes & Change.VALUE_REPLACED) for gene in mine.values()] * changed
        averaged += [bool(mine[1].origin & Origin.AVERAGED)] * bool(mate)
        pool = child.generation.allotments["parents"][parent.generation.membership[parent.row]]
        single.append((mate is None) - 0.75 / pool)  # less the chance of drawing one twice
    rates = [np.mean(each) for each in (mutated, replaced, averaged, single)]
    assert rates == pytest.approx([0.8, 0.1, 0.4, 0.25], abs=0.025)
    assert np.percentile(nudges, [25, 50, 100]) == pytest.approx([0.625, 1.25, 2.5], abs=0.03)


def test_only_species_of_more_than_five_copy_their_champion():
    sizes = set()
    for before, after in pairwise(run_of("paper")):
        for members, given in zip(species_members(before).values(), after.allotments, strict=True):
            kept = [genome.id for genome in members if after.genome(genome.id)]
            best = max(members, key=lambda genome: genome.fitness)
            assert kept == [best.id] * (len(members) > 5 and bool(given["offspring"]))
            sizes.add(len(members))
    assert {5, 6} <= sizes


def test_some_mates_come_from_another_species():
    crossed = []
    for child, parent, mate in children(run_of("paper", 15, interspecies_prob=0.2)):
        assert mate is None or parent.fitness >= mate.fitness
        if np.count_nonzero(child.generation.allotments["offspring"]) > 1:
            crossed.append(bool(mate) and parent.species["id"] != mate.species["id"])
    assert np.mean(crossed) == pytest.approx(0.75 * 0.2, abs=0.04)


def test_a_species_stops_after_15_idle_generations_and_all_but_two_after_20():
    run = run_of("paper", 43, Rescored(np.ones_like), compatibility_threshold=1.5)
    stopped = 0
    for before, after in pairwise(run):
        idle = before.index - before.species["last_improved"]
        stagnant = after.allotments["fate"] == Fate.STAGNANT
        assert (idle[stagnant] >= 15).all()
        assert np.count_nonzero(idle[~stagnant] >= 15) <= 2
        stopped += stagnant.sum()
    assert stopped
    run = run_of(
        "paper", 43, Rescored(np.ones_like), compatibility_threshold=1.5, max_stagnation=99
    )
    breeding = [np.count_nonzero(each.allotments["offspring"]) for each in run]
    assert breeding[21] == 2
    assert min(breeding[10:21]) > 2


def test_blackboard_sums_in_tenths_give_the_runs_distances():
    def part(a, b):
        shared = sum(abs(a[k][0] - b[k][0]) + (a[k][1] != b[k][1]) for k in a.keys() & b.keys())
        return (Fraction(shared) / 2 + len(a.keys() ^ b.keys())) / max(len(a), len(b), 1)

    def on_the_board(network):
        nodes = {n.id: (Fraction(f"{n.bias:.1f}"), 0) for n in network.node_genes()}
        links = network.link_genes()
        return nodes, {k.innovation: (Fraction(f"{k.weight:.1f}"), k.enabled) for k in links}

    for generation in run_of("blackboard", averaging_prob=0.5):
        networks, rulebook = generation.networks, rulebook_of(generation.settings)
        values = [*networks.nodes["bias"].tolist(), *networks.links["weight"].tolist()]
        assert all(repr(value) == f"{value:z.1f}" for value in values)
        for a, b in pairwise(genome.network for genome in genomes(generation)):
            by_hand = sum(map(part, on_the_board(a), on_the_board(b)))
            assert explain_distance(a, b, rulebook)[0].total == round(float(by_hand), 9)


@pytest.mark.parametrize("task", BENCHMARKS)
def test_fast_solves_within_the_published_mean(task):
    run = Run(Setup.of(task, preset="fast"), threads=1)
    run.evolve(BENCHMARKS[task].mean_evaluations // run.setup.settings.pop_size)
    assert run.history[-1].summary.solved


def test_blackboard_usually_has_a_second_species_by_generation_3():
    counts = [[len(g.species) for g in run_of("blackboard", 4, seed=seed)] for seed in range(1, 41)]
    assert sum(max(each) > 1 for each in counts) >= 32
    assert sum(each[0] == 1 for each in counts) >= 24
