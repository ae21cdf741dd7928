import math
import statistics
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from neatgui.model.comparison import Arm, Comparison, arms_of, checkpoints, read_values
from neatgui.model.comparison_text import caveats, columns_of
from neatgui.model.errors import InputError
from neatgui.model.evidence import Evidence
from neatgui.model.methods import METHODS
from neatgui.model.protocols import Halt
from neatgui.model.published import PUBLISHED
from neatgui.model.ready_comparisons import READY, ready_comparison
from neatgui.model.setup import Setup
from neatgui.run.comparison import conduct, run_trial
from neatgui.run.run import Run


def gathered(comparison):
    evidence = Evidence(comparison)
    with ThreadPoolExecutor(1) as thread:
        conduct(evidence, thread, Halt())
    return evidence


@pytest.mark.parametrize("method", METHODS)
def test_a_trial_is_the_ordinary_run_of_its_seed(method):
    setup = Setup.of("xor", method, seed=3)
    trial, run = run_trial(setup, 100_000), Run(setup)
    run.evolve(1000)
    history, champion = run.history, run.history.champion
    evaluations = history[-1].summary.evaluations
    assert trial[:5] == (3, True, len(history), evaluations, champion.fitness)
    assert trial.links == champion.network.links["enabled"].sum()

    summaries = [history[index].summary for index in range(len(history))]
    for spent, fitness in zip(checkpoints(100_000), trial.fitness_curve, strict=True):
        seen = [(s.solved, s.champion_fitness) for s in summaries if s.evaluations <= spent]
        assert fitness == max(seen)[1] if seen else math.isnan(fitness)


def test_a_generation_that_passes_the_budget_is_void():
    setup = Setup.of(seed=3)
    needed = run_trial(setup, 100_000).evaluations
    exact, short, none = (run_trial(setup, budget) for budget in (needed, needed - 1, 149))
    assert (exact.solved, exact.evaluations) == (True, needed)
    assert (short.solved, short.evaluations) == (False, needed - 150)
    assert (none.solved, none.evaluations, none.generations) == (False, 0, 0)


def test_unsolved_runs_count_in_all_but_the_mean_of_the_solved():
    [tally] = gathered(Comparison("", arms_of([Setup.of()]), 11, 6000)).tallies()
    costs = [trial.evaluations for trial in tally.trials if trial.solved]
    assert 6 <= len(costs) < 11
    assert tally.share.value == len(costs) / 11
    assert tally.median.value == sorted(costs)[5]
    assert tally.mean.value == pytest.approx(statistics.mean(costs))
    assert tally.fitness_quartiles[1, -1] == statistics.median(t.fitness for t in tally.trials)
    solved, median, *_ = (column.cells[0] for column in columns_of([tally]))
    assert solved.value == f"{len(costs)} of 11"
    assert median.spread.endswith("to unsolved")


def test_what_would_mislead_is_said():
    doomed = Setup.of(max_stagnation=0, species_elitism=0)
    arms = Arm("doomed", doomed), Arm("large", Setup.of(pop_size=2000, max_error=0.5))
    evidence = gathered(Comparison("", arms, 2, 1000))
    assert caveats(evidence.comparison, evidence.tallies()) == [
        "The arms set the task differently, in max_error.",
        "The budget does not cover one generation of large.",
        "2 unsolved runs could not go on to the end of the budget.",
    ]
    assert np.isnan(evidence.tallies()[1].links_quartiles).all()


@pytest.mark.parametrize("text", ["50,150", " 50, 150, ", "50;150", "50 150", "50 ,150"])
def test_values_as_people_type_them(text):
    assert read_values("pop_size", text) == ["50", "150"]


@pytest.mark.parametrize("text", ["0,5; 1,5", "0,5 1,5", "500,1,000", "500, 1,500"])
def test_commas_within_numbers_are_not_taken_for_more_arms(text):
    with pytest.raises(InputError, match="ambiguous"):
        read_values("compatibility_threshold", text)


def test_every_ready_comparison_can_be_made_and_the_papers_are_all_there():
    arms = [arm for name in READY for arm in ready_comparison(name, seed=7).arms]
    assert {arm.setup.settings.seed for arm in arms} == {7}
    assert {arm.published.title for arm in arms if arm.published} == {
        each.title for each in PUBLISHED.values()
    }
    assert {arm.setup.preset for arm in arms if arm.published} == {"paper"}


def test_speciation_pays_on_xor_with_seeds_that_it_was_not_chosen_on():
    whole, ablated = gathered(ready_comparison("speciation", seed=5000)).tallies()
    assert whole.median.value < ablated.median.low
