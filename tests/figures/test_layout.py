from itertools import combinations, pairwise

import pytest

from neatgui.encoding.named import NamedNetwork
from neatgui.figures.layout import Layouts, lay_out
from tests.figures.samples import TEST_GENOME, network, tangle


@pytest.mark.parametrize("seed", range(20))
def test_links_run_left_to_right_and_pass_clear_of_nodes(seed):
    named = NamedNetwork(tangle(5, 12, seed))
    places, bends, *_ = lay_out(named, {})
    assert all(0 <= part <= 1 for place in places.values() for part in place)
    assert all(abs(a[1] - b[1]) > 0.05 for a, b in combinations(places.values(), 2) if a[0] == b[0])
    for source, target in named.links:
        route = [places[source], *bends[source, target], places[target]]
        for (x0, y0), (x1, y1) in pairwise(route):
            assert x0 < x1
            for node, (x, y) in places.items():
                if node not in (source, target) and x0 <= x <= x1:
                    assert abs(y0 + (y1 - y0) * (x - x0) / (x1 - x0) - y) > 0.04


def test_a_crossing_that_can_be_avoided_is():
    named = NamedNetwork(network([(-1, 2), (-2, 1), (1, 0), (2, 0)], (1, 2)))
    places = lay_out(named, {1: (0.5, 0.2), 2: (0.5, 0.8)}).places
    assert places[2][1] < places[1][1]


def test_nodes_hold_their_places_when_a_link_is_added():
    layouts = Layouts()
    pairs = [(k.source, k.target) for k in TEST_GENOME.link_genes()]
    before = layouts.of(NamedNetwork(network(pairs[:-1], (1, 2, 3))))
    after = layouts.of(NamedNetwork(TEST_GENOME))
    for node, place in before.places.items():
        assert after.places[node] == pytest.approx(place, abs=0.12)
    assert layouts.of(NamedNetwork(network(pairs[:-1], (1, 2, 3)))) == before
