"""A genome as Python, JSON, DOT, GraphML and CSV."""

import ast
import csv
import io
import json
import math
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest

from neatgui.encoding.named import NamedNetwork
from neatgui.files.graph_formats import dot_text, graphml_text
from neatgui.files.network_json import network_text
from neatgui.files.python_source import python_text
from neatgui.files.spreadsheet import genes_csv
from neatgui.model.errors import InputError
from neatgui.model.functions import Activation, Aggregation
from tests.figures.samples import AWKWARD, TEST_GENOME
from tests.files.documents import their_network
from tests.kernels.test_forward import our_outputs
from tests.support import genomes, network_of, varied_run

HOSTILE = [
    '"];x->y["',
    "\\N\\n\\",
    "&lt;<b>&",
    "=1+1",
    "@SUM(A1)",
    "-2+3",
    "'''\"\"\"\nraise SystemExit #",
    "体重 $inputs {x}",
]


def module_of(network, metadata=None, names=None, title="Sample"):
    module = {}
    exec(python_text(NamedNetwork(network, names), title, metadata or {}), module)
    return module


def hostile():
    network = network_of({0: 1}, {(-n, 0): -n for n in range(1, 8)}, inputs=7)
    return NamedNetwork(network, dict(zip(range(0, -8, -1), HOSTILE, strict=True)))


@pytest.mark.parametrize("activation", Activation, ids=lambda kind: kind.name)
def test_python_has_the_engines_activations(activation):
    sizes = [0, 1e-9, 0.1, 0.5, 1, 2, 3.3, 3.5, 11.9, 12.1, 59, 61, 1e3, 1e200, math.inf]
    rows = [[sign * size] for size in sizes for sign in (1.0, -1.0)]
    network = network_of({0: 0}, {(-1, 0): 1}, inputs=1, activation=activation)
    outputs = list(map(module_of(network)["activate"], rows))
    np.testing.assert_allclose(outputs, our_outputs(network, rows), 0, 1e-9)


@pytest.mark.parametrize("aggregation", Aggregation, ids=lambda kind: kind.name)
def test_python_has_the_engines_aggregations(aggregation):
    rows = [*np.random.default_rng(1).normal(size=(8, 4)).tolist(), [1, math.nan, 1, 1], [1] * 4]
    for links in range(5):
        weights = {(-1 - slot, 0): (-1) ** slot * (1 + slot // 2) for slot in range(links)}
        functions = {"activation": Activation.identity, "aggregation": aggregation}
        network = network_of({0: 0.25}, weights, inputs=4, **functions)
        outputs = list(map(module_of(network)["activate"], rows))
        np.testing.assert_allclose(outputs, our_outputs(network, rows), 0, 1e-9)


@pytest.mark.parametrize("feed_forward", [True, False])
def test_python_and_json_give_the_engines_outputs_over_ten_steps(feed_forward):
    networks = [g.network for record in varied_run(feed_forward)[4::5] for g in genomes(record)]
    networks += [each for each in AWKWARD.values() if each.recurrent != feed_forward]
    nodes, rng = np.concatenate([each.nodes for each in networks]), np.random.default_rng(2)
    assert (len(set(nodes["activation"])), len(set(nodes["aggregation"]))) == (18, 7)
    for network in networks:
        row, steps = rng.normal(size=network.inputs).tolist(), range(1, 2 if feed_forward else 11)
        expected = np.array([our_outputs(network, [row], step)[0] for step in steps])
        ours = module_of(network, {"settle_steps": 10})
        np.testing.assert_allclose([ours["activate"](row) for _ in steps], expected, 0, 1e-9)
        if not feed_forward:
            np.testing.assert_allclose(ours["settle"](row), expected[-1], 0, 1e-9)
        if np.isfinite(expected).all():  # neat-python raises where the engine gives NaN
            theirs = their_network(json.loads(network_text(NamedNetwork(network), {})))
            np.testing.assert_allclose([theirs.activate(row) for _ in steps], expected, 1e-9, 1e-9)


def test_python_follows_changing_inputs_and_can_be_reset():
    weights = {(-1, 1): 1, (1, 0): 1, (0, 0): 10}
    network = network_of({0: 0, 1: 0}, weights, recurrent=True, activation=Activation.identity)
    module = module_of(network)
    for _ in range(2):
        assert [module["activate"]([x, 0])[0] for x in (1, 2, 3, 4)] == [0, 1, 12, 123]
        module["reset"]()
    with pytest.raises(ValueError, match="not enough values"):
        module["activate"]([1])


def test_python_runs_with_only_the_standard_library():
    source = python_text(NamedNetwork(TEST_GENOME), "Sample", {}) + "print(activate([1, 0]))"
    printed = subprocess.check_output([sys.executable, "-I", "-S", "-c", source], text=True)
    assert ast.literal_eval(printed) == pytest.approx(our_outputs(TEST_GENOME, [[1, 0]])[0])


def test_python_takes_and_gives_a_tables_own_units():
    inputs = [{"column": "cm", "offset": 170, "scale": 20}, {"column": "hand", "category": "left"}]
    weight = [{"column": "kg", "offset": 40, "scale": 100}]
    plain = {"activation": Activation.identity}
    network = network_of({0: 0.25}, {(-1, 0): 0.5, (-2, 0): 0.125}, **plain)
    predict = module_of(network, {"table": {"inputs": inputs, "outputs": weight}})["predict"]
    assert predict([180, " Left"]) == 40 + 100 * (0.25 + 0.5 * 0.5 + 0.125)
    assert predict({"hand": "right", "cm": "170", "other": 1}) == 65

    sizes = [{"column": "size", "category": name} for name in ("small", "large")]
    network = network_of({0: 0, 1: 0}, {(-1, 1): 1}, outputs=2, **plain)
    predict = module_of(network, {"table": {"inputs": inputs, "outputs": sizes}})["predict"]
    assert [predict([cm, "left"]) for cm in (169, 171)] == ["small", "large"]


@pytest.mark.parametrize(
    "metadata",
    [
        {"settle_steps": "1; import os"},
        {"table": {"inputs": [], "outputs": []}},
        {"table": {"inputs": [{"column": "a", "scale": "exit()"}] * 2, "outputs": []}},
    ],
)
def test_metadata_never_becomes_code(metadata):
    with pytest.raises(InputError, match="metadata"):
        module_of(TEST_GENOME, metadata)


def test_names_stay_text_in_python():
    named = hostile()
    table = {
        "inputs": [{"column": name, "category": name} for name in HOSTILE[1:]],
        "outputs": [{"column": HOSTILE[0], "category": HOSTILE[6]}],
    }
    module = module_of(named.network, {"table": table}, named.names, HOSTILE[6])
    assert module["OUTPUTS"] + module["INPUTS"] == HOSTILE
    assert module["predict"](HOSTILE[1:]) == module["TITLE"] == HOSTILE[6]


def drawn_by_graphviz(named, title="Sample"):
    if not shutil.which("dot"):
        pytest.skip("Graphviz is not installed; .ci/run installs it")
    source = dot_text(named, title).encode()
    done = subprocess.run(["dot", "-Tsvg"], input=source, capture_output=True, check=True)
    assert done.stderr == b""
    root = ElementTree.fromstring(done.stdout)
    return [root.findall(f".//{{*}}g[@class='{kind}']") for kind in ("node", "edge")]


@pytest.mark.parametrize("name", AWKWARD)
def test_graphviz_draws_every_node_and_link(name):
    named = NamedNetwork(AWKWARD[name])
    nodes, links = drawn_by_graphviz(named)
    assert {node.find(".//{*}text").text for node in nodes} == set(named.names.values())
    assert {link.find("{*}title").text for link in links} == {f"{a}->{b}" for a, b in named.links}


def test_names_stay_text_in_dot():
    nodes, links = drawn_by_graphviz(hostile(), HOSTILE[0])
    shown = {node.find(".//{*}text").text for node in nodes}
    assert (shown, len(links)) == ({name.replace("\n", " ") for name in HOSTILE}, 7)


@pytest.mark.parametrize("named", [NamedNetwork(AWKWARD["only disabled"]), hostile()])
def test_graphml_holds_every_gene(named):
    graph = nx.read_graphml(io.BytesIO(graphml_text(named, "a\x01<").encode()), node_type=int)
    assert dict(graph.nodes("label")) == {n: s.replace("\n", " ") for n, s in named.names.items()}
    assert graph.nodes[0]["bias"] == named.nodes[0].bias
    links = {(a, b): (facts["weight"], facts["enabled"]) for a, b, facts in graph.edges(data=True)}
    assert links == {pair: (link.weight, link.enabled) for pair, link in named.links.items()}


def test_names_stay_text_in_csv():
    node, *links = csv.DictReader(io.StringIO(genes_csv(hostile()), newline=""))
    assert (node["target"], node["bias"], node["activation"]) == (HOSTILE[0], "1.0", "sigmoid")
    guarded = [*HOSTILE[1:3], "'=1+1", "'@SUM(A1)", "'-2+3", *HOSTILE[6:]]
    assert [link["source"] for link in links] == guarded
    assert [float(link["weight"]) for link in links] == list(range(-1, -8, -1))
