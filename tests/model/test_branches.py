import pytest

from neatgui.model.ablations import ABLATIONS
from neatgui.model.branches import title_of
from neatgui.model.errors import InputError
from neatgui.model.experiment import Experiment
from neatgui.model.methods import METHODS
from neatgui.model.setup import Setup
from neatgui.run.run import Run
from tests.support import assert_same


def grown(experiment, generations):
    Run(experiment.setup, experiment.history).evolve(generations)
    return experiment


@pytest.mark.parametrize("method", METHODS)
def test_a_branch_with_nothing_changed_repeats_the_original(method):
    setup = Setup.of(method=method, pop_size=20, no_fitness_termination=True)
    original = grown(Experiment(setup), 12)
    branch = grown(original.branch(3, setup), 4)
    twig = grown(branch.branch(2, setup), 9)
    assert_same(grown(branch, 4).history, original.history)
    assert_same(twig.history, original.history)
    assert twig.history[2] is original.history[2]
    assert (
        twig.history.chronicle().statistics.tolist()
        == original.history.chronicle().statistics.tolist()
    )
    assert twig.history.champion.id == original.history.champion.id
    assert title_of(twig) == "Branch 2: nothing changed, after generation 2"


def test_a_change_applies_from_the_next_generation_and_leaves_the_original():
    original = grown(Experiment(Setup.of(no_fitness_termination=True)), 30)
    records = list(original.history)
    branch = grown(
        original.branch(20, original.setup.changed(ABLATIONS["no-speciation"].changes)), 3
    )
    assert [len(each.species) > 1 for each in list(branch.history)[19:]] == [True] * 2 + [False] * 3
    assert list(original.history) == records
    assert title_of(branch) == "Branch 1: no speciation, after generation 20"


def test_branches_share_one_budget_and_their_points_stay_whole():
    setup = Setup.of(no_fitness_termination=True, history_budget_mb=3)
    original = grown(Experiment(setup), 40)
    branch = grown(original.branch(25, setup.changed({"elitism": 1})), 150)
    grown(original, 100)
    assert original.history.nbytes + branch.history.nbytes < 3.2 * 10**6
    assert original.history[25].whole
    assert not branch.history[24].whole
    assert not branch.history[26].whole
    genome = branch.history[-1].champion
    while genome.generation.index:  # its line was kept, through both histories
        genome = branch.history[genome.generation.index - 1].genome(genome.birth["parent"])
    with pytest.raises(InputError, match="nearest whole one is 25"):
        branch.branch(24, setup)
    assert len(original.family) == 2
