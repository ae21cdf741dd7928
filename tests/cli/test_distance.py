import pytest

from neatgui.encoding.named import NamedNetwork
from neatgui.files.network_json import read_network, write_network
from tests import oracle
from tests.cli.commands import answer, output, refusal, sets
from tests.encoding.networks import evolved
from tests.files.documents import document, saved
from tests.support import VARIED, settings_with


@pytest.fixture
def pair(tmp_path):
    a = saved(tmp_path / "a.json", document({(-2, 0): 1, (-1, 0): 2}, {0: 2}))
    return a, saved(tmp_path / "b.json", document({(-1, 0): 1}, {0: 1}))


def test_the_worked_example(pair):
    expected = {"distance": 1.25, "nodes": 0.5, "links": 0.75}
    assert answer("distance", *pair) == answer("distance", *reversed(pair)) == expected
    assert output("distance", *pair) == "distance 1.25 = nodes 0.5 + links 0.75\n"


def test_the_coefficients_can_be_set(pair):
    changed = sets("compatibility_weight_coefficient=1", "compatibility_disjoint_coefficient=3")
    assert answer("distance", *pair, *changed) == {"distance": 3, "nodes": 1, "links": 2}


def test_evolved_networks_are_as_far_apart_as_in_neat_python(pair):
    config = oracle.config_for(settings_with(**VARIED), 3, 2).genome_config
    networks = evolved(feed_forward=True)
    for two in zip(networks[:10], networks[-10:], strict=True):
        for path, network in zip(pair, two, strict=True):
            write_network(path, NamedNetwork(network), {})
        a, b = (oracle.genome_for(read_network(path).named.network) for path in pair)
        assert answer("distance", *pair)["distance"] == pytest.approx(a.distance(b, config))


def test_an_overflow_is_null(pair):
    for path, weight in zip(pair, (1e308, -1e308), strict=True):
        saved(path, document({(-1, 0): weight}))
    assert answer("distance", *pair) == {"distance": None, "nodes": 0, "links": None}


def test_networks_for_different_tasks_are_refused(pair):
    saved(pair[1], document({}, inputs=3))
    assert "b.json has 3" in refusal("distance", *pair)
