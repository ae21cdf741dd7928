from itertools import pairwise

import numpy as np
import pytest

from neatgui.explain.ancestry import Lines, newest_gene, spread_of
from neatgui.explain.birth import Donor, columns_of, family_of, inherited, mutations, operation_of
from neatgui.explain.genes import Kind, line_up, named_alike, value_of
from neatgui.explain.pairing import paper_example
from tests.explain.runs import DIRECT, NEAT, SETUPS, history_for, named
from tests.support import genomes, history_of


def families(name):
    history = history_for(name)
    for generation in list(history)[1:]:
        for genome in genomes(generation):
            if genome.id != genome.birth["parent"]:
                yield family_of(history, genome, named(genome))


def test_the_papers_figure_has_five_matching_three_disjoint_and_two_excess_genes():
    links = [column for column in line_up(*paper_example().networks) if column.is_link]
    kinds = {kind: [c.marking for c in links if c.kind == kind] for kind in Kind}
    assert kinds[Kind.MATCHING] == [1, 2, 3, 4, 5]
    assert (kinds[Kind.DISJOINT], kinds[Kind.EXCESS]) == ([6, 7, 8], [9, 10])


@pytest.mark.parametrize("name", NEAT)
def test_inherited_genes_are_the_parents_own(name):
    donors = set()
    for family in families(name):
        *parents, child = family.genomes
        assert [each.id for each in parents] == [
            n for n in child.birth[["parent", "mate"]].item() if n
        ]
        assert not parents[0].fitness < parents[-1].fitness
        words = " ".join(mutations(family, columns := columns_of(family)))
        for column in columns:
            parent, mate, own = column.genes
            if (gene := inherited(column)) is None:
                assert own is None or parent is None or "Added" in words or "Split" in words
                continue
            donors.add(gene.donor)
            values = {Donor.PARENT: [parent], Donor.MATE: [mate], Donor.BOTH: [parent, mate]}
            given = [value_of(each) for each in values[gene.donor]]
            assert gene.value == pytest.approx(sum(given) / len(given))
            assert own.changes or value_of(own) == pytest.approx(gene.value)
            assert gene.donor == Donor.PARENT or len(parents) == 2
            if column.is_link and parent.enabled and (mate is None or mate.enabled):
                assert not gene.disabled
        had, has = (set(each.network.nodes["id"]) for each in (parents[0], child))
        assert "Split" in words or not has - had
        assert "Deleted node" in words or not had - has
    assert {Donor.PARENT, Donor.MATE} <= donors
    assert (Donor.BOTH in donors) == (name == "paper")


@pytest.mark.parametrize("name", ["genitor", "matrix"])
def test_a_grid_child_is_its_parents_cut_and_joined(name):
    crossed = 0
    for family in families(name):
        operation = operation_of(family)
        child, units = operation.child, list(operation.parents[0].units)
        if len(operation.parents) == 2 and (cuts := operation.parents[0].cuts):
            units[slice(*cuts)] = operation.parents[1].units[slice(*cuts)]
            crossed += 1
        differing = {
            at for at, pair in enumerate(zip(units, child.units, strict=True)) if len(set(pair)) > 1
        }
        assert differing == set(child.changed)
    assert crossed


@pytest.mark.parametrize("name", DIRECT)
def test_every_direct_birth_has_its_parents_and_words(name):
    for family in families(name):
        operation = operation_of(family)
        assert not family.missing
        assert len(operation.child.sources) == len(operation.child.units)
        assert operation.words.endswith(".")


def test_an_elite_is_shown_as_it_was_born():
    history = history_for("nearest")
    for genome in genomes(history[-1]):
        born = min(g.index for g in history if genome.id in g.ids)
        assert family_of(history, genome, named(genome)).genomes[-1].generation.index == born


def test_compared_genomes_name_a_node_alike_and_no_two_the_same():
    everyone = genomes(history_for("nearest")[-1])
    networks = named_alike(everyone, named(everyone[0]))
    names = networks[0].names
    assert len(set(names.values())) == len(names) > 6
    assert all(each.names == names and set(each.nodes) <= set(names) for each in networks)
    assert named(everyone[0]).names.items() <= names.items()


@pytest.mark.parametrize("name", SETUPS)
def test_a_line_runs_through_fitter_parents_whatever_was_asked_before(name):
    history, lines = history_for(name), Lines()
    for genome in [*genomes(history[-1])[::3], history[2].champion, history[-1].champion]:
        line, place = lines.through(history, genome, keep=False)
        assert (line, place) == Lines().through(history, genome, keep=False)
        assert (line[0].generation, line[place].id, place) == (0, genome.id, len(line) - 1)
        for older, younger in pairwise(line):
            child, parent = younger.find(history), older.find(history)
            assert child.birth["parent"] == parent.id
            nodes = set(child.network.nodes["id"].tolist()) - set(parent.network.nodes["id"])
            assert {gene[0] for gene in younger.gained if len(gene) == 1} == nodes
    assert lines.through(history, line[1].find(history), keep=True) == (line, 1)


def test_a_genes_spread_counts_the_genomes_that_have_it():
    history = history_for("nearest")
    line, _ = Lines().through(history, history[-1].champion, keep=False)
    gene = newest_gene(line, history[-1].champion)

    def has(genome):
        return gene in named(genome).links or (len(gene) == 1 and gene[0] in named(genome).nodes)

    spread = spread_of(history, len(history) - 1, gene)
    assert spread.first == next(g for each in history for g in genomes(each) if has(g))
    assert spread.first.generation.index > 0
    for index, shares in zip(spread.generations, spread.shares, strict=True):
        assert 40 * shares.sum() == pytest.approx(sum(map(has, genomes(history[index]))))


def test_a_genes_spread_is_not_drawn_across_thinned_generations():
    whole = list(history_for("nearest"))
    thinned = {3, 4, 6}
    history = history_of(
        [g.thinned(np.array([g.champion.row])) if g.index in thinned else g for g in whole]
    )
    spread = spread_of(history, 8, (0,))
    drawn = [spread.generations[part].tolist() for part in spread.stretches]
    assert drawn == [[0, 1, 2], [5], [7, 8]]
