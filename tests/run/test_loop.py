import math
import pickle
import subprocess
import sys
from dataclasses import replace
from itertools import count

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from neatgui.methods.neat.method import Neat
from neatgui.model.errors import Cancelled, RunEnded
from neatgui.model.protocols import Halt
from neatgui.model.settings import SCHEMES, SPECIES_FITNESS
from neatgui.run.loop import advance
from tests.support import (
    FIXED_SHAPE,
    GROWING,
    TURNOVER,
    VARIED,
    Rescored,
    assert_same,
    check_generation,
    contents,
    evolve,
    row_task,
    xor,
)

RESEEDING = {"max_stagnation": 2, "species_elitism": 0, "reset_on_extinction": True}
WILD = st.fixed_dictionaries(
    {
        "seed": st.integers(0, 2**63 - 1),
        "pop_size": st.sampled_from([1, 2, 3, 7, 24]),
        "compatibility_threshold": st.sampled_from([0, 0.5, 2, math.inf]),
        "speciation_rule": st.sampled_from(["nearest", "paper"]),
        "species_fitness_func": st.sampled_from(SPECIES_FITNESS),
        "initial_connection": st.sampled_from([s + " 0.4" * ("partial" in s) for s in SCHEMES]),
        "num_hidden": st.integers(0, 3),
        "feed_forward": st.booleans(),
        "single_structural_mutation": st.booleans(),
        "enabled_default": st.sampled_from(["true", "false", "random"]),
        **dict.fromkeys(
            ("elitism", "min_species_size", "species_elitism", "max_stagnation", "target_species"),
            st.sampled_from([0, 1, 2, 5, 10**5]),
        ),
        **dict.fromkeys(
            (*FIXED_SHAPE, "survival_threshold", "crossover_prob", "enabled_mutate_rate"),
            st.sampled_from([0, 0.3, 1]),
        ),
        **dict.fromkeys(
            ("weight_mutate_power", "bias_init_stdev", "compatibility_weight_coefficient"),
            st.sampled_from([0, 1, 10**9]),
        ),
        "weight_max_value": st.sampled_from([-30, 2, math.inf]),
    }
)


@pytest.fixture(
    params=[TURNOVER, {"speciation_rule": "paper", "target_species": 4}, RESEEDING],
    ids=["nearest", "paper", "reseeding"],
)
def run(request):
    return evolve(20, pop_size=30, **GROWING, **request.param)


def go_on(generation, generations, method, halt=None):
    records, task = [generation], xor(generation.settings)
    for _ in range(generations):
        records.append(advance(records[-1], generation.settings, method, task, halt))
    return records


class HaltAt(Halt):
    """Requests the stop itself, just after it has been checked that many times."""

    def __init__(self, checks):
        super().__init__()
        self.checks = checks
        self.flag[0] = not checks

    def check(self):
        super().check()
        self.checks -= 1
        if not self.checks:
            self.request()


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(WILD, st.booleans())
@example({"pop_size": 1, "elitism": 0, "min_species_size": 0}, True)
@example({"pop_size": 7, "elitism": 9, "compatibility_threshold": 0}, False)
def test_any_settings_give_exactly_pop_size_valid_genomes(changes, varied):
    changes = (VARIED if varied else {}) | changes
    run = evolve(8, row_task(2, 2), reset_on_extinction=True, **changes)
    assert len(run) == 8
    for generation in run:
        check_generation(generation)


@pytest.mark.parametrize("pop_size", [1, 5, 200])
def test_pop_size_can_change_between_generations(run, pop_size):
    changed = run[10].settings.changed({"pop_size": pop_size})
    check_generation(advance(run[10], changed, Neat(2, 1), xor(changed)))


@pytest.mark.parametrize("value", [math.nan, 0.0, -1.7e308, 1.7e308])
@pytest.mark.parametrize("rule", ["nearest", "paper"])
def test_a_run_survives_any_fitness(value, rule):
    task = Rescored(lambda fitness: np.full_like(fitness, value))
    run = evolve(8, task, pop_size=30, speciation_rule=rule, **TURNOVER)
    assert len(run) == 8
    for generation in run:
        check_generation(generation)


def test_one_seed_gives_one_run():
    assert_same(evolve(10, seed=5), evolve(10, seed=5))
    assert contents(evolve(1, seed=5)[0].networks) != contents(evolve(1, seed=6)[0].networks)


def test_advance_leaves_every_earlier_record_unchanged(run):
    method, records, copies = Neat(2, 1), [run[0]], [contents(run[0])]
    for index in [*range(15), 3, 16, 9]:
        changed = run[0].settings.changed({"seed": len(records)})
        records.append(advance(records[index], changed, method, xor(changed)))
        copies.append(contents(records[-1]))
    assert [contents(record) for record in records] == copies


def test_going_on_from_any_record_repeats_the_run(run):
    used = Neat(2, 1)
    for index in range(len(run)):
        go_on(replace(run[index], settings=run[0].settings.changed({"seed": 99})), 2, used)
        for method in (Neat(2, 1), used):
            assert_same(go_on(run[index], min(4, 19 - index), method), run[index : index + 5])


def test_going_on_in_a_new_process_repeats_the_run():
    run = evolve(20, **TURNOVER)
    script = (
        "import pickle, sys\n"
        "from neatgui.methods.neat.method import Neat\n"
        "from neatgui.run.loop import advance\n"
        "from neatgui.tasks.catalogue import make_task\n"
        "record = pickle.load(sys.stdin.buffer)\n"
        "task = make_task('xor', record.settings)\n"
        "for _ in range(10):\n"
        "    record = advance(record, record.settings, Neat(2, 1), task)\n"
        "pickle.dump(record, sys.stdout.buffer)\n"
    )
    reply = subprocess.check_output([sys.executable, "-c", script], input=pickle.dumps(run[9]))
    assert_same([pickle.loads(reply)], run[-1:])


def test_cancelling_at_any_stage_discards_only_that_generation(run):
    task, changed = xor(run[0].settings), run[0].settings.changed({"seed": 99})
    for checks in count():
        method = Neat(2, 1)
        latest = go_on(run[0], 5, method)[-1]
        try:  # another seed, so that anything left behind would show
            advance(latest, changed, method, task, HaltAt(checks))
            break
        except Cancelled:
            assert_same(go_on(latest, 3, method), run[5:9])
    assert checks == 4  # breeding, scoring, concluding, speciating


@pytest.mark.parametrize("checks", range(4))
def test_generation_0_can_be_cancelled(run, checks):
    method, first = Neat(2, 1), run[0].settings
    with pytest.raises(Cancelled):
        advance(None, first, method, xor(first), HaltAt(checks))
    assert_same([advance(None, first, method, xor(first))], run[:1])


def test_a_thinned_record_cannot_be_continued():
    with pytest.raises(RunEnded, match="Generation 2 was thinned"):
        go_on(evolve(3)[-1].thinned(np.array([0])), 1, Neat(2, 1))


def test_a_run_ends_at_100_000_generations():
    last = go_on(replace(evolve(1)[0], index=99_998), 1, Neat(2, 1))[-1]
    with pytest.raises(RunEnded, match="limit of 100,000 generations"):
        go_on(last, 1, Neat(2, 1))
