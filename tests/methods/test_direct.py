"""What holds for every direct method."""

import gc
import math
import pickle
import tracemalloc
from itertools import count, pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from neatgui.kernels.distance import explain_distance
from neatgui.kernels.rules import rulebook_of
from neatgui.methods.catalogue import make_method
from neatgui.model.errors import Cancelled
from neatgui.model.protocols import Halt, Task
from neatgui.model.setup import Setup
from neatgui.model.tasks import TASKS
from neatgui.run import threads
from neatgui.run.loop import advance
from neatgui.run.run import Run
from tests.direct import (
    BRIEF,
    DIRECT,
    RESTLESS,
    check_direct_generation,
    everyone,
    evolve_by,
    go_on,
    restless_run,
)
from tests.run.test_loop import HaltAt
from tests.support import Rescored, assert_same, contents, genomes, history_of, row_task

pytestmark = pytest.mark.parametrize("method", DIRECT)
either_kind = pytest.mark.parametrize("feed_forward", [True, False])

WILD = st.fixed_dictionaries(
    {
        "seed": st.integers(0, 2**63 - 1),
        "pop_size": st.sampled_from([1, 2, 9]),
        "elitism": st.sampled_from([0, 1, 50]),
        "max_hidden": st.sampled_from([0, 1, 4]),
        "num_hidden": st.integers(0, 4),
        "max_paths": st.sampled_from([1, 3, 20]),
        "max_path_length": st.sampled_from([2, 3, 9]),
        "initial_paths": st.sampled_from([1, 8]),
        "training_epochs": st.sampled_from([0, 2]),
        "inner_generations": st.sampled_from([1, 3]),
        "learning_rate": st.sampled_from([0, 1000]),
        "selection": st.sampled_from(["tournament", "proportional"]),
        "weight_search": st.sampled_from(["auto", "evolve"]),
        "speciation_rule": st.sampled_from(["nearest", "paper"]),
        "compatibility_threshold": st.sampled_from([0, 2, math.inf]),
        "activation_default": st.sampled_from(["sigmoid", "cube"]),
        "weight_max_value": st.sampled_from([2, math.inf]),
        "feed_forward": st.booleans(),
        **dict.fromkeys(
            (
                *("initial_density", "crossover_prob", "flip_prob", "path_add_prob"),
                *("path_delete_prob", "node_add_prob", "node_delete_prob", "conn_add_prob"),
                "conn_delete_prob",
            ),
            st.sampled_from([0, 0.4, 1]),
        ),
    }
)


@either_kind
def test_each_chromosome_is_valid_and_decodes_to_the_network_that_was_scored(method, feed_forward):
    task = row_task(3, 2)
    for generation in restless_run(method, feed_forward):
        check_direct_generation(generation)
        for genome in everyone(generation):
            network = genome.network
            hidden = len(network.nodes) - 2 if method in ("node", "path") else 0
            assert genome.penalty == pytest.approx(0.01 * len(network.links) + 0.03 * hidden)
            assert genome.fitness == task.evaluate(network.alone(), Halt())[0][0] - genome.penalty


@settings(derandomize=True, database=None, deadline=None, max_examples=30)
@given(changes=WILD)
def test_any_settings_give_exactly_pop_size_valid_genomes(method, changes):
    if method == "genitor":  # its bits set the range of its weights
        changes |= {"weight_max_value": 30}
    for generation in evolve_by(method, 5, **changes):
        check_direct_generation(generation)


@pytest.mark.parametrize("task", TASKS)
def test_every_task_runs_the_same_on_any_number_of_threads(method, task, monkeypatch):
    monkeypatch.setattr(threads, "_WORTH_A_THREAD", 1)
    setup = Setup.of(task, method, no_fitness_termination=True, **BRIEF | {"pop_size": 6})
    alone, shared = Run(setup, threads=1), Run(setup, threads=3)
    for run in (alone, shared):
        run.evolve(3)
    assert_same(alone.history, shared.history)
    check_direct_generation(alone.history[2])
    assert math.isfinite(alone.history[2].summary.mean)


def test_a_link_has_one_number_and_a_node_one_letter_throughout_a_run(method):
    links, nodes = set(), set()
    for generation in restless_run(method, False):
        links |= set(generation.networks.links[["innovation", "source", "target"]].tolist())
        nodes |= {
            each for each in generation.networks.nodes[["id", "letter"]].tolist() if each[0] > 1
        }
    assert len(links) == len({link[0] for link in links}) == len({link[1:] for link in links})
    assert len(nodes) == len(dict(nodes)) == len({letter for _, letter in nodes})


@either_kind
def test_going_on_from_any_record_repeats_the_run_and_changes_no_record(method, feed_forward):
    run = restless_run(method, feed_forward)
    before = contents(run[7])
    for start in (run[0], run[7], pickle.loads(pickle.dumps(run[16]))):
        after = start.index + 1
        assert_same(go_on(method, start, 3, row_task(3, 2)), run[after : after + 3])
    assert contents(run[7]) == before


@pytest.mark.parametrize("pop_size", [1, 5, 40])
def test_a_branch_may_change_the_size_but_keeps_the_frame(method, pop_size):
    start = restless_run(method)[5]
    changed = start.settings.changed({"pop_size": pop_size, "max_hidden": 3, "feed_forward": False})
    for generation in go_on(method, start, 2, row_task(3, 2), changed):
        check_direct_generation(generation)
        assert generation.heredity.frame == start.heredity.frame


@either_kind
def test_a_halt_at_any_point_discards_only_that_generation(method, feed_forward):
    run, breeder = restless_run(method, feed_forward), make_method(method, 3, 2)
    for checks in count():
        try:
            generation = advance(run[3], run[3].settings, breeder, row_task(3, 2), HaltAt(checks))
            break
        except Cancelled:
            continue
    assert checks > 3
    assert_same([generation], [run[4]])


@pytest.mark.parametrize("value", [math.nan, 0.0, -1.7e308, 1.7e308])
def test_a_run_survives_any_fitness(method, value):
    task = Rescored(lambda fitness: np.where(fitness > 2.5, value, -value))
    for generation in evolve_by(method, 4, task, selection="proportional"):
        check_direct_generation(generation)


def test_every_network_given_to_the_task_is_counted(method):
    class Counting(Task):
        inputs, outputs, seen = ("in",) * 3, ("out",) * 2, 0

        def evaluate(self, networks, halt, share):
            self.seen += networks.size
            return row_task(3, 2).evaluate(networks, halt)

    task = Counting()
    last = evolve_by(method, 4, task)[-1]
    assert last.summary.evaluations == task.seen == 4 * 16 * (3 * 2 if method == "matrix" else 1)


def test_species_play_no_part_in_the_search(method):
    grouped, single = (evolve_by(method, 6, compatibility_threshold=t) for t in (1, math.inf))
    assert len(grouped[-1].species) > len(single[-1].species) == 1
    assert contents(grouped[-1].networks) == contents(single[-1].networks)


def test_an_observed_species_lasts_only_while_a_genome_is_near_it(method):
    run = evolve_by(method, 12, **RESTLESS | {"compatibility_threshold": 1.6})
    rulebook, ended = rulebook_of(run[0].settings), 0

    def near(one, other):
        return explain_distance(one.network, other.network, rulebook)[0].total < 1.6

    for before, after in pairwise(run):
        living = dict(after.species[["id", "representative"]].tolist())
        for number, genome in before.species[["id", "representative"]].tolist():
            old = before.genome(genome)
            if number in living:
                assert near(old, after.genome(living[number]))
            else:
                taken = {genome for other, genome in living.items() if other < number}
                assert not any(near(old, each) for each in genomes(after) if each.id not in taken)
                ended += 1
        assert all(near(g, after.genome(g.species["representative"])) for g in genomes(after))
    assert ended


def test_thinning_keeps_living_lines_with_their_chromosomes_and_training(method):
    run = restless_run(method)
    whole, thinned = history_of(run), history_of(run)
    assert not thinned.make_room(1)
    assert thinned.nbytes < 0.6 * whole.nbytes
    for kept, original in zip(genomes(thinned[-1]), genomes(whole[-1]), strict=True):
        while original:
            for part in ("id", "network", "chromosome", "descent", "training", "penalty"):
                assert contents(getattr(kept, part)) == contents(getattr(original, part))
            kept, original = thinned.parents_of(kept)[0], whole.parents_of(original)[0]


def test_nbytes_is_the_memory_really_held(method):
    setup = Setup.of("xor", method, no_fitness_termination=True, pop_size=40)
    Run(setup).evolve(2)  # loading the kernels is not part of it
    tracemalloc.start()
    try:
        run = Run(setup)
        run.evolve(40)
        gc.collect()
        held = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert 0.97 * held < run.history.nbytes < 1.25 * held


def test_the_lecture_preset_solves_xor_after_a_search_worth_watching(method):
    solved = []
    for seed in range(1, 21):
        run = Run(Setup.of("xor", method, seed=seed))
        run.evolve(150)
        solved += [run.history.solved_at] * run.history.champion.solved
    assert len(solved) >= 18
    assert 10 <= np.median(solved) <= 60


def test_the_lecture_preset_balances_the_pole(method):
    run = Run(Setup.of("pole", method))
    run.evolve(150)
    assert run.history.solved_at > 0
