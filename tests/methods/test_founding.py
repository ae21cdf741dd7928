import random

import neat
import numpy as np
import pytest

from neatgui.model.settings import SCHEMES
from tests import oracle
from tests.support import check_generation, evolve, genomes, row_task


def their_shapes(settings):
    random.seed(1)
    config = oracle.config_for(settings, 3, 2).genome_config
    config.innovation_tracker = neat.InnovationTracker()
    for _ in range(settings.pop_size):
        genome, config.node_indexer = neat.DefaultGenome(1), None  # the same hidden ids each time
        genome.configure_new(config)
        yield tuple(genome.nodes), frozenset(genome.connections)


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("hidden", [0, 2])
@pytest.mark.parametrize("feed_forward", [True, False])
def test_initial_links_are_neat_pythons(scheme, hidden, feed_forward):
    partial = scheme.startswith("partial")
    changes = {"initial_connection": scheme + " 0.25" * partial, "feed_forward": feed_forward}
    (start,) = evolve(1, row_task(3, 2), pop_size=60, num_hidden=hidden, **changes)
    check_generation(start)
    theirs = set(their_shapes(start.settings))
    ours = {
        (tuple(network.nodes["id"]), frozenset(network.links[["source", "target"]].tolist()))
        for network in (genome.network for genome in genomes(start))
    }
    if partial:  # samples of the same size, from the same links
        ours, theirs = (
            {(nodes, len(links), pair) for nodes, links in shapes for pair in links}
            for shapes in (ours, theirs)
        )
    assert ours == theirs


@pytest.mark.parametrize(("scheme", "chance"), [("partial 0.5", 1 / 2), ("fs_neat", 1 / 3)])
def test_sampled_links_are_equally_likely(scheme, chance):
    (start,) = evolve(1, row_task(3, 2), pop_size=2000, initial_connection=scheme)
    counts = np.bincount(start.networks.links["innovation"])[1:]
    assert counts / 2000 == pytest.approx([chance] * 6, abs=0.04)


def test_initial_values():
    uniform = {"bias_init_type": "uniform", "bias_init_mean": 5, "bias_max_value": 6}
    (start,) = evolve(1, pop_size=4000, weight_min_value=-1, enabled_default="random", **uniform)
    links, nodes = start.networks.links, start.networks.nodes
    assert np.percentile(nodes["bias"], [0, 50, 100]) == pytest.approx([3, 4.5, 6], abs=0.08)
    assert np.percentile(links["weight"], [0, 15, 50, 84.1]) == pytest.approx(
        [-1, -1, 0, 1], abs=0.05
    )
    assert links["enabled"].mean() == pytest.approx(0.5, abs=0.03)
    assert set(nodes["response"]) == {1}
