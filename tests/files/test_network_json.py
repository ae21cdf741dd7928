import json

import numpy as np
import pytest
from neat.export import export_network_json

from neatgui.encoding.named import NamedNetwork
from neatgui.encoding.node_list import NodeList
from neatgui.files.network_json import read_network, write_network
from neatgui.model.errors import InputError
from tests import oracle
from tests.encoding.networks import evolved
from tests.files.documents import document, node, saved, their_network
from tests.support import VARIED, check_network, row_task, settings_with

# neat-python's exporter calls datetime.utcnow, which warns from Python 3.12.
pytestmark = pytest.mark.filterwarnings("ignore:.*utcnow:DeprecationWarning")
STEPS = 4
LINKS = {(-1, 5): 0.5, (5, 0): -2.0}
both_kinds = pytest.mark.parametrize("feed_forward", [True, False])


@pytest.fixture
def path(tmp_path):
    return tmp_path / "net.json"


def assert_same_outputs(ours, theirs):
    task = row_task(3, 2, settle_steps=STEPS)
    expected = [oracle.settled(theirs, row, STEPS) for row in task.rows.inputs.T.tolist()]
    np.testing.assert_allclose(task.trace(ours).signals.values[3:5].T, expected, 1e-9, 1e-9)


@both_kinds
def test_neat_pythons_exports_give_the_same_outputs_here(path, feed_forward):
    config = oracle.config_for(settings_with(**VARIED, feed_forward=feed_forward), 3, 2)
    left_out = 0
    for network in evolved(feed_forward):
        theirs = oracle.network_for(network, config)
        export_network_json(theirs, str(path), {"fitness": 3.5})
        named, metadata = read_network(path)
        check_network(named.network)
        assert metadata["fitness"] == 3.5
        assert_same_outputs(named.network, theirs)
        left_out += len(named.nodes) - len(theirs.node_evals)
    assert bool(left_out) != feed_forward


@both_kinds
def test_our_exports_give_the_same_outputs_in_neat_python_and_here(path, feed_forward):
    for network in evolved(feed_forward):
        named = NamedNetwork(network)
        write_network(path, named, {})
        data, again = json.loads(path.read_text()), read_network(path).named
        assert_same_outputs(network, their_network(data))
        assert_same_outputs(again.network, their_network(data))
        assert again.names.items() <= named.names.items()
        assert again.links.keys() <= named.enabled.keys()
        if not feed_forward:
            listed = {each["id"] for each in data["nodes"] if each["type"] != "input"}
            assert listed == {link["to"] for link in data["connections"]}


def test_a_recurrent_node_that_is_left_out_is_0(path):
    data = document({(7, 5): 3.0}, {5: 0.0}, network_type="recurrent")
    network = read_network(saved(path, data)).named.network
    assert network.nodes["id"].tolist() == [0, 5, 7]
    assert row_task(2, 1).trace(network).signals.values[2:, 0].tolist() == [0, 0.5, 0]


def with_node(**changes):
    return document({}, nodes=[node(0) | changes])


REFUSED = {
    "feedforward, but has a cycle": document({(5, 6): 1, (6, 5): 1}),
    "cycle through nodes 0": document({(0, 0): 1}),
    r"\.\.\.": document({(n, (n + 1) % 500): 1 for n in range(500)}),
    "node 7 is used": document({(7, 0): 1}),
    "node 0 is used": document({}, {}),
    "node -3 is used": document({(-3, 0): 1}, network_type="recurrent"),
    "node 9, which is not": document({(-1, 9): 1}, {0: 0}, network_type="recurrent"),
    "node -2, an input": document({(0, -2): 1}, {0: 0}),
    "activation 'my_wave'": with_node(activation={"name": "my_wave", "custom": True}),
    "activation 'tanh'": with_node(activation={"name": "tanh", "custom": True}),
    "aggregation 'l2'": with_node(aggregation={"name": "l2", "custom": False}),
    "activation: input should be an object": with_node(activation="tanh"),
    "ctrnn": document(LINKS, network_type="ctrnn"),
    "iznn": document({}, network_type="iznn", nodes=[{"id": 0, "a": 0.02}]),
    "format_version is 2.0": document(LINKS, format_version="2.0"),
    "no format_version": [1, 2],
    r"connections\[0\].weight.*finite": document({(-1, 0): float("nan")}),
    r"nodes\[0\].id": with_node(id=2**31),
    "node 0 is listed 2 times": document({}, nodes=[node(0), node(0)]),
    "topology.num_inputs": document({}, topology={}),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_network_is_refused_by_name(path, cause):
    with pytest.raises(InputError, match=f"net.json: .*{cause}"):
        read_network(saved(path, REFUSED[cause]))


@pytest.mark.parametrize(
    "data", [b"", b'{"a": 1,}', b"\x80\x04pickle", b"[" * 100_000], ids=lambda data: repr(data[:9])
)
def test_what_is_not_json_is_refused(path, data):
    path.write_bytes(data)
    with pytest.raises(InputError, match=r"net\.json is not JSON"):
        read_network(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_as_editors_and_other_programs_save_it(path, encoding):
    data = document({(-1, 5.0): 0.5, (5, 0): "-2"}, format_version=1, metadata=None, note="é")
    text = json.dumps(data, indent="\t", sort_keys=True, ensure_ascii=False)
    path.write_text(text, encoding, newline="\r\n")
    lines = NodeList(read_network(path).named).text().splitlines()
    assert lines[1:] == ["A <- x1:0.5 | bias 0.0", "out <- A:-2.0 | bias 0.0"]


@pytest.mark.parametrize(
    ("given", "names"),
    [
        ({-1: "вход", -2: 2, 5: "−7"}, ["вход", "2", "-7", "out"]),
        ({-1: "A", -2: "B", 0: "A XOR B"}, ["A", "B", "A'", "A_XOR_B"]),
        ({-1: "a -> b", -2: "speed", 5: "\x1b[2J", 0: None}, ["x1", "speed", "A", "out"]),
        ({-1: "same", -2: "same"}, ["x1", "x2", "A", "out"]),
        ("left right", ["x1", "x2", "A", "out"]),
    ],
)
def test_names_are_used_as_far_as_they_make_distinct_words(path, given, names):
    named = read_network(saved(path, document(LINKS, metadata={"node_names": given}))).named
    assert [named.names[each] for each in named.order] == names
