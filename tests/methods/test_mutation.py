import numpy as np
import pytest

from neatgui.methods.neat.method import Neat
from neatgui.model.functions import Activation, Aggregation
from neatgui.model.network import Change
from neatgui.run.loop import advance
from tests.support import FIXED_SHAPE, GROWING, check_generation, contents, evolve, genomes, xor

STRUCTURAL = ("added_node", "deleted_node", "added_link", "deleted_link")


def mutants(pop_size=5000, **changes):
    """Generations 0 and 1, where every child has one parent."""
    only = FIXED_SHAPE | {"crossover_prob": 0, "elitism": 0, "enabled_mutate_rate": 0}
    return evolve(2, pop_size=pop_size, **only | changes)


def share(flags):
    return pytest.approx(np.mean(flags != 0), abs=0.025)


@pytest.mark.parametrize(
    ("single", "chances", "expected"),
    [
        (False, (0.3, 0.1, 0, 0.6), (0.3, 0.1, 0, 0.6)),
        (True, (0.3, 0.1, 0, 0.2), (0.3, 0.1, 0, 0.2)),
        (True, (1, 0.6, 0, 0.4), (0.5, 0.3, 0, 0.2)),
        # Of 4 x 3 pairs, 4 can be linked: an input to the output, a hidden node to the other.
        (True, (0, 0, 0.9, 0), (0, 0, 0.3, 0)),
    ],
)
def test_structural_rates(single, chances, expected):
    changes = dict(zip(FIXED_SHAPE, chances, strict=True))
    births = mutants(num_hidden=2, single_structural_mutation=single, **changes)[1].births
    assert expected == tuple(share(births[field]) for field in STRUCTURAL)
    assert (sum(births[field] != 0 for field in STRUCTURAL).max() > 1) != single


@pytest.mark.parametrize(
    ("name", "genes", "perturbed", "replaced"),
    [
        ("weight", "links", Change.VALUE_PERTURBED, Change.VALUE_REPLACED),
        ("bias", "nodes", Change.VALUE_PERTURBED, Change.VALUE_REPLACED),
        ("response", "nodes", Change.RESPONSE_PERTURBED, Change.RESPONSE_REPLACED),
    ],
)
def test_value_rates_and_sizes(name, genes, perturbed, replaced):
    parts = {"mutate_rate": 0.5, "replace_rate": 0.3, "mutate_power": 0.2, "init_mean": 4}
    parts = {f"{name}_{part}": value for part, value in (parts | {"init_stdev": 2}).items()}
    before, after = mutants(**parts, compatibility_threshold="inf")
    parents = before.networks.take(before.ids.searchsorted(after.births["parent"]))
    old, new = getattr(parents, genes), getattr(after.networks, genes)
    assert (share(new["changes"] & perturbed), share(new["changes"] & replaced)) == (0.5, 0.3)
    nudges = (new[name] - old[name])[new["changes"] & perturbed > 0]
    redrawn = new[name][new["changes"] & replaced > 0]
    assert (nudges.mean(), nudges.std()) == pytest.approx((0, 0.2), abs=0.015)
    assert (redrawn.mean(), redrawn.std()) == pytest.approx((4, 2), abs=0.15)


def test_functions_are_drawn_evenly_from_their_options():
    nodes = mutants(
        activation_options="tanh cube relu",
        activation_mutate_rate=0.6,
        aggregation_options="sum mean",
        aggregation_mutate_rate=0.3,
    )[1].networks.nodes
    assert share(nodes["changes"] & Change.ACTIVATION) == 0.6
    assert share(nodes["changes"] & Change.AGGREGATION) == 0.3
    assert share(nodes["aggregation"] == Aggregation.mean) == 0.15
    for name, expected in {"sigmoid": 0.4, "tanh": 0.2, "cube": 0.2, "relu": 0.2}.items():
        assert share(nodes["activation"] == Activation[name]) == expected


@pytest.mark.parametrize(("enabled", "toggled"), [(True, 0.15), (False, 0.35)])
def test_a_toggle_is_a_coin_toss(enabled, toggled):
    rates = {"enabled_rate_to_false_add": 0.1, "enabled_rate_to_true_add": 0.5}
    after = mutants(enabled_default=enabled, enabled_mutate_rate=0.2, **rates)[1]
    assert share(after.networks.links["enabled"] != enabled) == toggled


def test_a_split_disables_the_link_and_carries_its_weight_on():
    still = {f"{n}_{rate}_rate": 0 for n in ("weight", "bias") for rate in ("mutate", "replace")}
    for child in genomes(mutants(30, node_add_prob=1, **still)[1]):
        links, node = child.network.link_genes(), child.network.node_genes()[1]
        (split,) = (link for link in links if not link.enabled)
        assert (split.innovation, node.bias) == (child.birth["split_link"], 0)
        assert {(link.source, link.target, link.weight) for link in links[2:]} == {
            (split.source, node.id, 1),
            (node.id, 0, split.weight),
        }


@pytest.mark.parametrize(
    ("surer", "single", "is_surer"),
    [(True, False, True), (False, True, False), ("default", True, True), ("default", False, False)],
)
def test_surer_mutations(surer, single, is_surer):
    changes = {"structural_mutation_surer": surer, "single_structural_mutation": single}
    bare = mutants(20, initial_connection="unconnected", node_add_prob=1, **changes)[1]
    disabled = mutants(20, enabled_default=False, conn_add_prob=1, **changes)[1]
    assert len(bare.networks.links) == disabled.networks.links["enabled"].sum() == 20 * is_surer


def test_no_cycle_after_thousands_of_chained_mutations():
    changes = {"node_add_prob": 0.1, "node_delete_prob": 0.09, "conn_add_prob": 1}
    run = evolve(2000, pop_size=4, elitism=0, conn_delete_prob=0.05, **changes)
    assert len(run) == 2000
    assert max(len(generation.champion.network.links) for generation in run) > 30
    for generation in run[::10]:
        check_generation(generation)


def test_recurrent_networks_gain_loops():
    run = evolve(20, feed_forward=False, initial_connection="unconnected", **GROWING)
    links = {pair for g in run for pair in g.networks.links[["source", "target"]].tolist()}
    assert any(source == target for source, target in links)
    assert any(source != target and (target, source) in links for source, target in links)


@pytest.mark.parametrize("feed_forward", [True, False])
def test_a_population_stays_feed_forward_or_recurrent_when_the_setting_changes(feed_forward):
    *_, before, after = evolve(8, feed_forward=feed_forward, **GROWING)
    settings = before.settings.changed({"feed_forward": not feed_forward})
    branched = advance(before, settings, Neat(2, 1), xor(settings))
    assert contents(branched.networks) == contents(after.networks)
