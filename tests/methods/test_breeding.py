"""The record of a birth must explain the child from its parents."""

from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from neatgui.model.network import Change, Origin
from tests.support import FIXED_SHAPE, TURNOVER, evolve, genomes, species_members, varied_run

VALUE = Origin.VALUE_FROM_MATE, Change.VALUE_PERTURBED | Change.VALUE_REPLACED
NODE_ATTRIBUTES = {
    "bias": VALUE,
    "response": (Origin.RESPONSE_FROM_MATE, Change.RESPONSE_PERTURBED | Change.RESPONSE_REPLACED),
    "activation": (Origin.ACTIVATION_FROM_MATE, Change.ACTIVATION),
    "aggregation": (Origin.AGGREGATION_FROM_MATE, Change.AGGREGATION),
}


@pytest.fixture(params=[True, False], ids=["feed-forward", "recurrent"])
def run(request):
    return varied_run(request.param)


def families(run):
    """Each child with its fitter parent and its mate, which may be None."""
    for before, after in pairwise(run):
        for child in genomes(after):
            yield child, before.genome(child.birth["parent"]), before.genome(child.birth["mate"])


def nodes_of(genome):
    return {node.id: node for node in genome.network.node_genes()} if genome else {}


def links_of(genome):
    return {link.innovation: link for link in genome.network.link_genes()} if genome else {}


def enabled_at_birth(link):
    return link.enabled != bool(link.changes & Change.TOGGLED)


def pair_numbers(generation):
    return {divmod(key, 2**32): n for n, key in enumerate(generation.counters.links.tolist(), 1)}


def test_birth_fields_explain_which_genes_a_child_has(run):
    seen = set()
    for child, parent, _ in families(run):
        birth, numbers = child.birth, pair_numbers(child.generation)
        seen |= {field for field in birth.dtype.names if birth[field]}
        nodes = set(nodes_of(parent))
        links = {key: (link.source, link.target) for key, link in links_of(parent).items()}
        if node := birth["added_node"]:
            source, target = links[birth["split_link"]]
            assert node not in nodes
            nodes.add(node)
            links |= {numbers[pair]: pair for pair in ((source, node), (node, target))}
        if node := birth["deleted_node"]:
            nodes.remove(node)
            links = {key: pair for key, pair in links.items() if node not in pair}
        if number := birth["added_link"]:
            assert number not in links
            links[number] = list(numbers)[number - 1]
        if number := birth["deleted_link"]:
            del links[number]
        assert set(nodes_of(child)) == nodes
        assert {key: (link.source, link.target) for key, link in links_of(child).items()} == links
    assert seen == set(birth.dtype.names)


@pytest.mark.parametrize(
    ("genes_of", "attributes"), [(nodes_of, NODE_ATTRIBUTES), (links_of, {"weight": VALUE})]
)
def test_origin_and_change_bits_explain_every_value(run, genes_of, attributes):
    for family in families(run):
        child, parent, mate = map(genes_of, family)
        for key, gene in child.items():
            if key not in parent:
                assert gene.origin == Origin.NEW
                continue
            assert gene.origin & Origin.MATCHING if key in mate else gene.origin == 0
            for name, (from_mate, changed) in attributes.items():
                source = mate if gene.origin & from_mate else parent
                value, inherited = getattr(gene, name), getattr(source[key], name)
                if not gene.changes & changed:
                    assert value == inherited
                elif isinstance(value, float):  # a function may be drawn again and be the same
                    assert value != inherited


def test_only_a_toggle_or_a_disabled_parent_gene_changes_whether_a_link_is_enabled(run):
    for family in families(run):
        child, parent, mate = map(links_of, family)
        for key, link in child.items():
            if key not in parent:
                assert enabled_at_birth(link)
            elif key not in mate or (parent[key].enabled and mate[key].enabled):
                assert enabled_at_birth(link) == parent[key].enabled


@pytest.mark.parametrize("stay_disabled", [0, 0.75, 1])
def test_crossover_rates(stay_disabled):
    changes = {"enabled_mutate_rate": 0.6, "disable_inherited_prob": stay_disabled}
    run = evolve(4, pop_size=1000, crossover_prob=0.6, elitism=0, **changes, **FIXED_SHAPE)
    crossed = [family for family in families(run) if family[2]]
    assert len(crossed) / 3000 == pytest.approx(0.6, abs=0.04)
    disabled = [
        not enabled_at_birth(link)
        for child, parent, mate in (map(links_of, family) for family in crossed)
        for key, link in child.items()
        if not (parent[key].enabled and mate[key].enabled)
    ]
    assert np.mean(disabled) == pytest.approx(stay_disabled, abs=0.04)
    links = np.concatenate([child.network.links["origin"] for child, *_ in crossed])
    nodes = np.concatenate([child.network.nodes["origin"] for child, *_ in crossed])
    assert np.mean(links & Origin.VALUE_FROM_MATE > 0) == pytest.approx(0.5, abs=0.04)
    assert np.unique_counts(nodes).counts / len(nodes) == pytest.approx([1 / 16] * 16, abs=0.025)


@pytest.mark.parametrize("elitism", [0, 1, 3])
def test_each_species_has_its_elites_and_then_children_of_its_fittest(elitism):
    for before, after in pairwise(evolve(20, pop_size=80, elitism=elitism, **TURNOVER)):
        children = list(families([before, after]))
        counts = Counter(parent.species["id"] for _, parent, _ in children)
        ranked, elites = {}, set()
        for allotment, (key, members) in zip(
            after.allotments, species_members(before).items(), strict=True
        ):
            order = [genome.id for genome in sorted(members, key=lambda genome: -genome.fitness)]
            assert counts[key] == allotment["offspring"]
            elites |= set(order[: min(elitism, allotment["offspring"])])
            ranked[key] = order[: allotment["parents"]]
        assert set(after.ids) & set(before.ids) == elites
        for child, parent, mate in children:
            pool = ranked[parent.species["id"]]
            if child.id in elites:
                assert child.birth.tolist() == (child.id, 0, 0, 0, 0, 0, 0)
                assert child.fitness == parent.fitness
                assert not child.network.links["changes"].any()
                assert not child.network.nodes["changes"].any()
            else:
                assert child.id >= before.counters.next_genome
                assert pool.index(parent.id) < (pool.index(mate.id) if mate else len(pool))


def test_a_pair_has_one_innovation_number_for_the_whole_run(run):
    links = {
        link
        for generation in run
        for link in generation.networks.links[["innovation", "source", "target"]].tolist()
    }
    assert len({link[0] for link in links}) == len({link[1:] for link in links}) == len(links)


def test_a_split_takes_the_first_node_made_for_that_link_that_the_genome_lacks():
    made, highest, reused = {}, 2, 0
    run = evolve(30, pop_size=60, num_hidden=2, node_add_prob=0.7)
    for child, parent, _ in families(run):
        if link := child.birth["split_link"]:
            lacking = [node for node in made.setdefault(link, []) if node not in nodes_of(parent)]
            if not lacking:
                made[link].append(highest := highest + 1)
            reused += bool(lacking)
            assert child.birth["added_node"] == (lacking[0] if lacking else highest)
    assert reused
    assert max(map(len, made.values())) > 1


def test_a_hidden_node_takes_the_first_free_letter_and_keeps_it(run):
    for child, parent, _ in families(run):
        letters = {key: node.letter for key, node in nodes_of(parent).items() if key >= 2}
        free = min(set(range(len(letters) + 1)) - set(letters.values()))
        for key, node in nodes_of(child).items():
            assert key < 2 or node.letter == letters.get(key, free)
