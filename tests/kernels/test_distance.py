from itertools import combinations

import pytest

from neatgui.kernels.distance import explain_distance
from neatgui.kernels.rules import rulebook_of
from neatgui.model.network import LinkGene, Network, NodeGene
from tests import oracle
from tests.support import genomes, network_of, settings_with, varied_run

PAPER = {
    "speciation_rule": "paper",
    "compatibility_excess_coefficient": 100,
    "compatibility_disjoint_coefficient": 10,
    "compatibility_weight_coefficient": 0.4,
}


def explain(a, b, **changes):
    return explain_distance(a, b, rulebook_of(settings_with(**changes)))


def with_innovations(numbers, weight=0.0, enabled=True):
    links = [LinkGene(weight, number, -number, 0, enabled) for number in numbers]
    return Network.of(10, 1, [NodeGene(weight, 1.0, 0)], links)


def test_the_worked_example_of_the_nearest_rule():
    a = network_of({0: 2}, {(-1, 0): 2, (-2, 0): 0.3})
    b = network_of({0: 1}, {(-1, 0): 1})
    assert explain(a, b)[0] == explain(b, a)[0] == (1.25, 0.5, 0.75)


@pytest.mark.parametrize(("normalised", "size"), [(False, 1), (True, 9)])
def test_the_worked_example_of_the_paper(normalised, size):
    a = with_innovations([1, 2, 3, 4, 5, 8], weight=2.0, enabled=False)
    b = with_innovations([1, 2, 3, 4, 5, 6, 7, 9, 10], weight=0.5)
    for pair in ((a, b), (b, a)):
        distance, _, links = explain(*pair, **PAPER, compatibility_normalised=normalised)
        assert (links.matching, links.disjoint, links.excess) == (5, 3, 2)
        assert distance.total == pytest.approx((100 * 2 + 10 * 3) / size + 0.4 * 1.5)


@pytest.mark.parametrize(
    ("a", "b", "nearest", "paper"), [([], [], 0, 0), ([], [1, 2], 1, 200), ([1], [2], 2, 110)]
)
def test_genomes_with_no_link_in_common(a, b, nearest, paper):
    a, b = with_innovations(a), with_innovations(b)
    assert explain(a, b)[0].total == nearest
    assert explain(a, b, **PAPER)[0].total == paper


@pytest.mark.parametrize("feed_forward", [True, False])
def test_distances_are_neat_pythons(feed_forward):
    settings = settings_with(
        compatibility_disjoint_coefficient=1.3, compatibility_weight_coefficient=0.7
    )
    config = oracle.config_for(settings, 3, 2).genome_config
    networks = [g.network for record in varied_run(feed_forward)[::7] for g in genomes(record)[::4]]
    for (a, their_a), (b, their_b) in combinations(
        [(network, oracle.genome_for(network)) for network in networks], 2
    ):
        ours = explain_distance(a, b, rulebook_of(settings))[0].total
        assert ours == pytest.approx(their_a.distance(their_b, config), rel=1e-12)
