"""A direct method's birth records explain each child: replaying one on the parents gives it."""

from collections import Counter
from itertools import pairwise

import pytest

from neatgui.encoding.edits import describe
from neatgui.encoding.named import node_names
from neatgui.model.heredity import NO_NODE, OPERATIONS, Operation
from tests.direct import DIRECT, everyone, evolve_by, go_on, restless_run
from tests.support import genomes, history_of, row_task

ANY = None  # a neuron of a new path: the record has its ends and its length


def units_of(genome):
    chromosome = genome.chromosome
    field = "on" if chromosome.is_grid else "node"
    return [unit[field].tolist() for unit in chromosome.units()]


def crossed(parent, mate, descent, outputs):
    if not descent.cuts:
        return parent
    if len(descent.cuts) == 2:
        (start, end), (mate_start, mate_end) = descent.cuts, descent.mate_cuts
        return parent[:start] + mate[mate_start:mate_end] + parent[end:]
    genes = parent[: descent.cuts[0]] + mate[descent.cuts[0] :]
    restored = [edit.node for edit in descent.edits if edit.kind == Operation.RESTORE_OUTPUT]
    genes += [gene for gene in mate if gene[0] in restored]
    return sorted(genes, key=lambda gene: gene[0] if gene[0] < outputs else -1)


def apply(units, edit, outputs):
    kind, place = Operation(edit.kind).name, edit.at - sum(map(len, units[: edit.unit]))
    if kind.startswith("FLIP"):
        units[edit.unit][place] ^= True
    elif kind in ("ADD_LINK", "GIVE_INPUT", "GIVE_OUTPUT"):
        assert units[edit.unit][0] == edit.target
        units[edit.unit].append(edit.source)
    elif kind.endswith("LINK"):
        assert (units[edit.unit][0], units[edit.unit].pop(place)) == (edit.target, edit.source)
    elif kind == "ADD_NODE":
        units[edit.unit].append(edit.node)
        units.insert(min(edit.unit, len(units) - outputs), [edit.node, edit.source])
    elif kind == "INSERT_PATH":
        units.append([edit.source, *[ANY] * (edit.genes - 2), edit.target])
    elif kind == "INSERT_NEURON":
        units[edit.unit].insert(place, edit.node)
    elif kind in ("DELETE_NEURON", "DELETE_STRETCH") and edit.node != NO_NODE:
        del units[edit.unit][place : place + edit.genes]
    elif kind != "RESTORE_OUTPUT":
        assert (place, len(units.pop(edit.unit))) == (0, edit.genes)


@pytest.mark.parametrize("method", DIRECT)
def test_replaying_a_birth_gives_the_child(method):
    kinds = set()
    for feed_forward in (True, False):
        history = history_of(restless_run(method, feed_forward))
        for genome in (each for generation in history[1:] for each in everyone(generation)):
            (parent, mate), descent = history.parents_of(genome), genome.descent
            assert bool(mate) == bool(descent.cuts) == bool(genome.birth["mate"])
            assert not mate or parent.fitness >= mate.fitness
            units = crossed(units_of(parent), mate and units_of(mate), descent, 2)
            for edit in descent.edits:
                apply(units, edit, 2)
                kinds.add(edit.kind)
                assert "{" not in describe(edit, genome.chromosome, node_names(genome.network))
            for unit, real in zip(units, units_of(genome), strict=True):
                assert all(ours in (ANY, theirs) for ours, theirs in zip(unit, real, strict=True))
    expected = set(OPERATIONS[genome.chromosome.encoding].values())
    repairs = {"node": range(10, 16), "path": range(16, 18)}.get(method, ())
    assert kinds == expected | set(repairs)


@pytest.mark.parametrize("method", ["matrix", "node", "path"])
def test_the_fittest_live_on_and_crossover_can_be_switched_off(method):
    for before, after in pairwise(evolve_by(method, 6, elitism=3, crossover_prob=0)):
        fittest = sorted(genomes(before), key=lambda genome: (genome.fitness, genome.id))[-3:]
        assert set(before.ids) & set(after.ids) == {genome.id for genome in fittest}
        assert all(units_of(genome) == units_of(after.genome(genome.id)) for genome in fittest)
        assert not after.births["mate"].any()


def test_bits_flip_at_their_rate():
    run = evolve_by("genitor", 6, flip_prob=0.03)
    children = [g for each in run[1:] for g in everyone(each) if g.id != g.birth["parent"]]
    flips = sum(len(child.descent.edits) for child in children)
    bits = sum(len(child.chromosome.genes) for child in children)
    assert flips / bits == pytest.approx(0.03, rel=0.1)


def test_in_a_steady_state_each_child_replaces_the_worst_member():
    parents = Counter()
    for before, after in pairwise(restless_run("genitor")):
        living = {genome.id: genome.fitness for genome in genomes(before)}
        births = sorted((g for g in everyone(after) if g.id not in living), key=lambda g: g.id)
        assert len(births) == 16
        for child in births:
            parent = child.birth["parent"]
            assert {parent, child.birth["mate"]} - {0} <= set(living)
            assert child.descent.replaced == min(living, key=lambda id: (living[id], id))
            del living[child.descent.replaced]
            living[child.id] = child.fitness
            parents[parent in before.ids, parent in after.ids] += 1
        assert sorted(living) == after.ids.tolist()
    assert len(parents) == 4  # some were born, or died, or both, within their child's generation


def test_a_steady_state_scores_its_members_again_when_the_scoring_changes():
    start = restless_run("genitor")[4]
    [after] = go_on(
        "genitor", start, 1, row_task(3, 2), start.settings.changed({"link_penalty": 0})
    )
    survivors = [genome for genome in genomes(start) if after.genome(genome.id)]
    assert survivors
    for genome in survivors:
        assert after.genome(genome.id).fitness == pytest.approx(genome.fitness + genome.penalty)
    assert after.summary.evaluations == start.summary.evaluations + 2 * 16
