"""Settings that change between generations, as in a branch."""

from contextlib import suppress

import pytest

from neatgui.model.ablations import ABLATIONS
from neatgui.model.branches import needs_restart
from neatgui.model.errors import InputError, RunEnded
from neatgui.model.fields import Number, Points, Scheme, Switch
from neatgui.model.methods import FIXED_FOR_A_RUN, METHODS
from neatgui.model.settings import DECLARED
from neatgui.model.setup import Setup
from neatgui.run.run import Run
from tests.direct import BRIEF
from tests.support import check_generation, check_network, genomes


def evolved(setup, generations, history=None):
    run = Run(setup.changed({"no_fitness_termination": True}), history, threads=1)
    run.evolve(generations)
    return run.history


def other_values(kind):
    if isinstance(kind, Switch):
        return True, False
    if isinstance(kind, Number):
        return max(kind.low, -20), min(kind.high, 20)
    if isinstance(kind, Points):
        return ("0 0 1",)
    return ("unconnected", "partial 0.5") if isinstance(kind, Scheme) else kind.options[-3:]


@pytest.mark.parametrize("method", METHODS)
def test_any_setting_may_change(method):
    setup = Setup.of("xor", method, **BRIEF, compatibility_threshold=1)
    history, tried = evolved(setup, 4), 0
    for key, declared in DECLARED.items():
        for value in other_values(declared.kind) if setup.applies(key) else ():
            with suppress(InputError, RunEnded):
                changed = setup.changed({key: value})
                last = evolved(changed, 2, history.branch(3))[-1]
                assert len(last.ids) == changed.settings.pop_size, key
                check_network(last.champion.network)
                tried += 1
    assert tried > 40


def test_a_task_that_changes_shape_ends_the_run():
    setup = Setup.of("parity", pop_size=5)
    assert "parity_bits" in FIXED_FOR_A_RUN
    with pytest.raises(RunEnded, match="must start again"):
        evolved(setup.changed({"parity_bits": 4}), 1, evolved(setup, 1))


@pytest.mark.parametrize("preset", ["lecture", "paper"])
def test_the_switches_work_from_the_next_generation(preset):
    setup = Setup.of(preset=preset, pop_size=60, compatibility_threshold=1, species_elitism=0)
    history = evolved(setup, 6)
    assert len(history[5].species) > 2

    def ablated(key):
        assert not needs_restart(setup.settings, setup.settings.changed(ABLATIONS[key].changes))
        return list(evolved(setup.changed(ABLATIONS[key].changes), 20, history.branch(5)))[6:]

    for generation in ablated("no-speciation"):
        check_generation(generation)
        assert len(generation.species) == 1
    assert not any(each.births["mate"].any() for each in ablated("no-crossover"))
    changes = ["added_node", "added_link", "deleted_node", "deleted_link"]
    assert {row for each in ablated("no-growth") for row in each.births[changes].tolist()} == {
        (0, 0, 0, 0)
    }


@pytest.mark.parametrize("feed_forward", [True, False])
def test_a_random_start_gives_each_genome_its_own_topology(feed_forward):
    setup = Setup.of(feed_forward=feed_forward, **ABLATIONS["random-start"].changes)
    assert needs_restart(Setup.of(feed_forward=feed_forward).settings, setup.settings)
    history = evolved(setup, 4)
    check_generation(history[0])
    check_generation(history[3])
    networks = [genome.network for genome in genomes(history[0])]
    sizes = [len(network.nodes) for network in networks]
    assert set(sizes) == set(range(2, 12))
    assert len({network.links["innovation"].tobytes() for network in networks}) > 130
    possible = sum(2 * n + (n * (n - 1) // 2 if feed_forward else n * n) for n in sizes)
    assert len(history[0].networks.links) / possible == pytest.approx(0.5, abs=0.03)
