import gc
import tracemalloc
from functools import cache
from itertools import pairwise

import pytest

from neatgui.model.history import Event
from neatgui.model.setup import Setup
from neatgui.run.run import Run
from tests.support import contents, genomes, history_of


@cache
def records():
    run = Run(Setup.of(no_fitness_termination=True))
    run.evolve(200)
    return list(run.history)


def thinned_history():
    history = history_of([])
    for generation in records():
        history.append(generation)
        assert history.make_room(3 * 10**6)
        assert history.nbytes <= 3 * 10**6
    assert 0 < history.solved_at < history.thinned_before < len(history) - 1
    return history


def living_lines():
    """(generation, genome id) for the last generation's ancestors through fitter parents."""
    lines = set()
    for genome in genomes(records()[-1]):
        while (key := (genome.generation.index, genome.id)) not in lines and key[0]:
            lines.add(key)
            genome = records()[key[0] - 1].genome(genome.birth["parent"])
    return lines


def test_events():
    def shape(generation):
        network = generation.champion.network
        enabled = network.links[network.links["enabled"]]
        return network.nodes["id"].tolist(), enabled["innovation"].tolist()

    history, seen = history_of(records()), 0
    first_solved = next(g.index for g in records() if g.scores.solved.any())
    for before, after in pairwise(records()):
        old, new = set(before.species["id"]), set(after.species["id"])
        seen |= (events := history.events_at(after.index))
        assert bool(events & Event.BIRTH) == bool(new - old)
        assert bool(events & Event.END) == bool(old - new)
        assert bool(events & Event.NEW_SHAPE) == (shape(before) != shape(after))
        assert bool(events & Event.SOLVED) == (after.index == first_solved)
    assert seen == sum(Event)
    assert history.solved_at == first_solved


def test_a_chronicle_has_every_generation_and_later_ones_leave_it_alone():
    history = history_of(records()[:10])
    early = history.chronicle()
    before = contents(early)
    for generation in records()[10:]:
        history.append(generation)
    assert contents(early) == before
    chronicle = history.chronicle()
    for generation, (start, stop) in zip(records(), pairwise(chronicle.species_start), strict=True):
        assert contents(chronicle.species[start:stop]) == contents(generation.species)
        assert chronicle.statistics[generation.index].tolist()[:-2] == generation.summary


def test_thinning_keeps_the_start_the_solution_and_the_newest_whole():
    history = thinned_history()
    whole = [generation.index for generation in history if generation.whole]
    assert whole == [0, history.solved_at, *range(history.thinned_before, len(history))]
    for index in range(len(history)):
        nearest = history.nearest_whole(index)
        assert nearest in whole
        assert abs(nearest - index) == min(abs(other - index) for other in whole)


def test_thinning_keeps_statistics_champions_and_living_lines():
    history, unthinned = thinned_history(), history_of(records())
    assert contents(history.chronicle()) == contents(unthinned.chronicle())
    assert history.champion.id == unthinned.champion.id
    assert all(history[index].genome(genome) for index, genome in living_lines())
    for kept, original in zip(history, records(), strict=True):
        assert kept.champion.id == original.champion.id
        assert sorted(kept.ranking) == list(range(len(kept.ids)))
        for genome in genomes(kept):
            source = original.genome(genome.id)
            assert contents(genome.network) == contents(source.network)
            for part in ("fitness", "solved", "birth", "species"):
                assert getattr(genome, part) == getattr(source, part)


def test_before_giving_up_thinning_drops_everything_else():
    history = thinned_history()
    assert not history.make_room(1)
    needed = living_lines() | {(g.index, g.champion.id) for g in records()}
    for generation in history:
        assert generation.whole == (generation.index in (0, history.solved_at, len(history) - 1))
        if not generation.whole:
            assert {(generation.index, genome) for genome in generation.ids} <= needed


def test_nothing_is_thinned_within_the_budget():
    history = history_of(records())
    assert history.make_room(history.nbytes)
    assert all(generation.whole for generation in history)


@pytest.mark.parametrize(
    ("pop_size", "generations", "budget"), [(150, 100, 512), (5, 500, 512), (150, 500, 3)]
)
def test_nbytes_is_the_memory_really_held(pop_size, generations, budget):
    changes = {"pop_size": pop_size, "history_budget_mb": budget, "no_fitness_termination": True}
    setup = Setup.of(preset="neat-python", **changes)
    Run(setup).evolve(3)  # loading the kernels is not part of it
    tracemalloc.start()
    try:
        run = Run(setup)
        run.evolve(generations)
        gc.collect()
        held = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert run.history[generations // 10].whole == (budget == 512)
    assert 0.97 * held < run.history.nbytes < 1.25 * held
