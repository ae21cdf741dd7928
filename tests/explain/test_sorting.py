import numpy as np
import pytest

from neatgui.explain.sorting import Sorting
from neatgui.model.protocols import Halt
from tests.explain.runs import RULER, SETUPS, distance, history_for
from tests.support import genomes


@pytest.mark.parametrize("name", SETUPS)
def test_the_moves_shown_are_those_that_the_rule_makes(name):
    history, founded = history_for(name), 0
    for generation in history:
        sorting, settings = Sorting(history, generation), generation.settings
        placed, threshold = {}, generation.summary.threshold
        for number in range(len(sorting.rows)):
            move = sorting.move(number, RULER, 1000)
            apart = [distance(move.subject.network, c.network, settings) for c in move.candidates]
            assert move.distances == pytest.approx(apart)
            apart = move.distances.tolist()
            if move.is_succession:
                assert {c.id for c in move.candidates} == set(generation.ids) - placed.keys()
                if move.chosen is None:
                    assert not generation.speciated
                    assert min(apart, default=threshold) >= threshold
                else:
                    assert apart[move.chosen] == min(apart)
                    placed[move.candidates[move.chosen].id] = move.subject.species["id"]
                continue
            near = [place for place, each in enumerate(apart) if each < threshold]
            first = settings.speciation_rule == "paper"
            assert move.chosen == min(near, key=None if first else apart.__getitem__, default=None)
            if move.chosen is None:
                founded += generation.index > 0
                assert move.subject.species["created"] == generation.index
                assert "founds" in sorting.words(move)
            home = move.subject if move.chosen is None else move.candidates[move.chosen]
            placed[move.subject.id] = home.species["id"]
        assert placed == {genome.id: genome.species["id"] for genome in genomes(generation)}
    assert founded or name in ("one-species", "genitor")


def test_few_candidates_still_hold_the_one_that_decided():
    history = history_for("paper-rule")
    sorting = Sorting(history, history[-1])
    for number in range(len(sorting.rows)):
        whole, brief = (sorting.move(number, RULER, most) for most in (1000, 1))
        assert brief.others == len(whole.candidates) - len(brief.candidates)
        if whole.candidates:
            assert brief.candidates == [whole.candidates[whole.nearest]]


@pytest.mark.parametrize("threshold", [0.0, 0.8, 2.0, 50.0])
def test_a_regrouping_starts_from_scratch_and_leaves_the_run_alone(threshold):
    generation, founders, groups = history_for("nearest")[-1], [], []
    for genome in genomes(generation):
        apart = [distance(genome.network, each, generation.settings) for each in founders]
        if min(apart, default=threshold) < threshold:
            groups.append(apart.index(min(apart)))
        else:
            groups.append(len(founders))
            founders.append(genome.network)
    before = generation.membership.copy()
    assert RULER.regroup(generation, threshold, Halt()).tolist() == groups
    assert np.array_equal(generation.membership, before)


def test_few_candidates_are_those_tried_and_the_words_count_all_in_reach():
    history = history_for("paper-rule")
    sorting = Sorting(history, history[-1])
    for number in range(len(sorting.rows)):
        whole, brief = (sorting.move(number, RULER, most) for most in (1000, 2))
        assert brief.tried == min(2, whole.tried)
    history, counts = history_for("nearest"), set()
    sorting = Sorting(history, history[-1])
    for number in range(len(sorting.rows)):
        whole, brief = (sorting.move(number, RULER, most) for most in (1000, 1))
        within = (whole.distances < sorting.threshold).sum() * (not whole.is_succession)
        assert (f"nearest of {within} in reach" in sorting.words(brief)) == (within > 1)
        counts.add(within)
    assert max(counts) > 1


def test_a_distance_just_below_the_threshold_is_not_rounded_up_to_it():
    history = history_for("nearest")
    shown = Sorting(history, history[0]).shown
    distances = (1.2345, 1.3971, 1.39996, 1.4, 1.4004)
    assert [shown(each) for each in distances] == ["1.23", "1.397", "1.39996", "1.4", "1.4"]
