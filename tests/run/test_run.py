import threading

import numpy as np
import pytest

from neatgui.model.errors import Cancelled, InputError, RunEnded
from neatgui.model.protocols import Halt
from neatgui.model.setup import Setup
from neatgui.run.run import Run
from tests.benchmarks.search import survey
from tests.support import FIXED_SHAPE, assert_same, check_generation, history_of

DYING = {"max_stagnation": 1, "species_elitism": 0, "compatibility_threshold": "inf"}


def endless(**changes):
    return Run(Setup.of(preset="neat-python", no_fitness_termination=True, **changes))


def test_a_run_stops_when_solved_unless_told_to_go_on():
    stopping, going = Run(Setup.of()), Run(Setup.of(no_fitness_termination=True))
    stopping.evolve(150)
    going.evolve(150)
    assert stopping.history.solved_at == going.history.solved_at == len(stopping.history) - 1
    assert len(going.history) == 150
    solvers = np.concatenate([g.scores.fitness[g.scores.solved] for g in going.history])
    assert going.history.champion.fitness == solvers.max()


def test_playing_stepping_and_resuming_give_one_run():
    played, stepped = endless(), endless()
    played.evolve(20)
    for _ in range(20):
        stepped.next_generation()  # made and thrown away
        stepped.evolve(1)
    resumed = Run(played.setup, history_of(list(played.history)[:10]))
    resumed.evolve(10)
    assert_same(stepped.history, played.history)
    assert_same(resumed.history, played.history)


def test_a_run_halted_from_another_thread_goes_on_as_if_it_had_not_been():
    run, other, halt = endless(), endless(), Halt()
    run.evolve(2)
    timer = threading.Timer(0.01, halt.request)
    timer.start()
    with pytest.raises(Cancelled):
        run.evolve(100_000, halt)
    timer.join()
    run.evolve(2)
    other.evolve(len(run.history))
    assert_same([run.history[-1]], [other.history[-1]])


def test_extinction_ends_the_run_and_keeps_its_best_genome():
    run = endless(elitism=0, **DYING)
    with pytest.raises(RunEnded, match="Every species stagnated"):
        run.evolve(100)
    assert run.history.champion.fitness == max(g.summary.best for g in run.history)
    assert run.history.champion.fitness > run.history[-1].summary.best


def test_extinction_can_reseed_with_new_ids():
    run = endless(reset_on_extinction=True, **DYING)
    run.evolve(30)
    reseeded = [g for g in run.history if g.index and not g.births["parent"].any()]
    assert reseeded
    for generation in reseeded:
        before = run.history[generation.index - 1]
        check_generation(generation)
        assert generation.ids[0] > before.ids[-1]
        assert generation.species["id"][0] > before.summary.last_species
        assert set(generation.networks.links["innovation"]) == {1, 2}
    assert run.history.champion.fitness == max(g.summary.best for g in run.history)


def test_thinning_does_not_change_the_run_which_ends_when_nothing_more_can_go():
    tight, roomy = endless(history_budget_mb=1), endless()
    with pytest.raises(RunEnded, match=r"fills its 1 MB.*raise history_budget_mb"):
        tight.evolve(5000)
    history = tight.history
    assert history.nbytes < 10**6 + 2 * history[-1].nbytes
    assert sum(generation.whole for generation in history) <= 3
    roomy.evolve(len(history))
    assert [g.summary for g in history] == [g.summary for g in roomy.history]


def test_too_many_genes_are_refused_at_the_start():
    with pytest.raises(InputError, match=r"pop_size 100,000 with num_hidden 13.*5,000,000"):
        endless(pop_size=100_000, num_hidden=13).evolve(1)


def test_a_run_that_grows_past_the_gene_limit_ends_and_keeps_its_generations(monkeypatch):
    monkeypatch.setattr("neatgui.methods.neat.method.MAX_GENES", 2000)
    run = endless(**FIXED_SHAPE | {"node_add_prob": 1})
    with pytest.raises(RunEnded, match="limit of 2,000 genes"):
        run.evolve(100)
    networks = run.history[-1].networks
    assert 2000 - 3 * 150 < len(networks.nodes) + len(networks.links) <= 2000


def test_the_lecture_preset_meets_its_target():
    runs = survey(range(1, 101))
    assert runs.solved.sum() >= 95
    assert np.mean((runs.peak_species >= 4) & (runs.peak_species <= 12)) >= 0.75
    assert np.median(runs.species_at_start) <= 2
    assert 20 <= np.median(runs.generation) <= 45
    assert np.median(runs.hidden_nodes) <= 3
    assert np.median(runs.link_genes) <= 9
    assert np.median(runs.useless_nodes) == 0
