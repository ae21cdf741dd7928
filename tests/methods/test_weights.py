"""The records of training, and the inner genetic algorithm."""

from itertools import pairwise

import numpy as np
import pytest

from neatgui.model.heredity import curve_steps
from neatgui.model.protocols import Halt, Regimen
from tests.direct import evolve_by, restless_run
from tests.support import contents, evolve, genomes, row_task

TASK = row_task(3, 2)


def score(network):
    return TASK.evaluate(network.alone(), Halt()).fitness[0]


@pytest.mark.parametrize("method", ["matrix", "node"])
def test_training_again_from_the_recorded_start_gives_the_scored_network(method):
    generation, rates_seen = restless_run(method)[10], set()
    for genome in genomes(generation):
        training, genes = genome.training, genome.chromosome.genes
        assert (training.measure, training.steps.tolist()) == ("error", [0, 1, 2, 3])
        assert genome.fitness == training.score - training.penalty
        ends = 10 - score(training.start), 10 - score(genome.network)
        assert training.curve[[0, -1]] == pytest.approx(ends)
        own = dict(genes[genes["rate"] > 0][["node", "rate"]].tolist()) if method == "node" else {}
        rates = np.array([own.get(node, 0.5) for node in training.start.nodes["id"]])
        regimen = Regimen(rates, 0.8, curve_steps(3), (-30.0, 30.0), (-30.0, 30.0))
        TASK.train(training.start.alone(), regimen, Halt())
        assert contents(training.start) == contents(genome.network)
        rates_seen |= set(rates)
    assert (len(rates_seen) > 1) == (method == "node")


@pytest.mark.parametrize("method", ["matrix", "node"])
def test_each_epoch_is_an_evaluation_and_so_is_the_final_score(method):
    assert evolve_by(method, 3, training_epochs=7)[-1].summary.evaluations == 3 * 16 * (7 + 1)


@pytest.mark.parametrize(("method", "inherited"), [("matrix", False), ("node", True)])
def test_only_a_node_list_hands_its_trained_weights_on(method, inherited):
    for before, after in pairwise(restless_run(method)):
        elite = genomes(after)[0]
        assert (score(elite.training.start) == score(before.genome(elite.id).network)) == inherited


def test_the_inner_search_keeps_its_best_and_beats_as_many_random_trials():
    def start(size, generations):
        changes = {"inner_pop_size": size, "inner_generations": generations}
        return evolve_by("matrix", 1, weight_search="evolve", **changes)[0]

    searched, random = start(10, 40), start(400, 1)
    assert searched.summary.evaluations == random.summary.evaluations == 16 * 400
    assert searched.summary.mean > random.summary.mean + 0.05
    for genome in genomes(searched):
        training = genome.training
        assert (training.measure, training.steps.tolist()) == ("score", [1, *range(20, 401, 20)])
        assert training.curve[[0, -1]].tolist() == [score(training.start), score(genome.network)]
        assert (np.diff(training.curve) >= 0).all()


def test_inherited_weights_have_no_training():
    for run in (restless_run("genitor"), restless_run("node", False), restless_run("path")):
        assert run[-1].champion.training is None
    neat = evolve(1)[0].champion
    assert (neat.training, neat.chromosome, neat.penalty) == (None, None, 0)
    assert neat.generation.speciated
