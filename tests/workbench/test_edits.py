import random
from contextlib import suppress

import networkx as nx
import pytest

from neatgui.encoding.bitstring import Bitstring
from neatgui.encoding.matrix import Matrix
from neatgui.encoding.named import NamedNetwork
from neatgui.encoding.paths import Paths
from neatgui.explain.pairing import worked_example
from neatgui.figures.selection import Selection
from neatgui.figures.views import text_of
from neatgui.model.errors import InputError
from neatgui.workbench import edits, typed
from neatgui.workbench.examples import examples
from neatgui.workbench.findings import ENCODINGS
from neatgui.workbench.sketch import Sketch
from neatgui.workbench.storing import read_sketch, write_sketch
from tests.figures.samples import tangle
from tests.support import check_network


def example(name):
    return examples()[name].sketch


def weights(sketch, enabled=True):
    names = sketch.named.names
    return {
        f"{names[a]}>{names[b]}": link.weight
        for (a, b), link in sketch.named.links.items()
        if link.enabled == enabled
    }


def biases(sketch):
    return {sketch.named.names[node]: gene.bias for node, gene in sketch.named.nodes.items()}


def ids(sketch, text):
    known = {name: node for node, name in sketch.named.names.items()}
    return tuple(known[name] for name in text.split())


def text(sketch, encoding, triangle=False):
    return text_of(Selection(sketch.named, "", sketch=sketch), encoding, triangle)


def bits(sketch):
    return "".join(text(sketch, "bitstring").split("node.")[1].split())


def random_sketch(seed):
    return Sketch.of(
        NamedNetwork(tangle(2 + seed % 4, 4 + seed % 6, seed, seed % 3 == 0)), "Sample"
    )


def random_edit(sketch, rng):
    named, names = sketch.named, list(sketch.named.names.values())
    pair = rng.choice(named.order), rng.choice(named.order)
    paths = Paths(named)
    path = paths[rng.randrange(paths.count)] if paths.count else ()
    node = rng.choice(list(named.nodes))
    column = rng.randrange(Bitstring(named).row_length(node))
    gene = (named.order[column - 1], node) if column else (node,)
    return rng.choice(
        [
            lambda: edits.toggle_link(sketch, pair),
            lambda: edits.flip_bit(sketch, gene, rng.randrange(9)),
            lambda: edits.set_value(sketch, (node,), rng.uniform(-40, 40)),
            lambda: edits.add_node(sketch),
            lambda: edits.delete(sketch, pair[: rng.randint(1, 2)]),
            lambda: typed.with_gene(sketch, node, f"{rng.choice(names)} <- {rng.choice(names)}:2"),
            lambda: typed.with_path(
                sketch, path, rng.choice(["", "x1 -> Q -> out", "x2 > A > out"])
            ),
        ]
    )()


def test_the_examples_are_the_worked_ones():
    rows = text(example("genitor"), "bitstring").splitlines()[-2:]
    assert [gene for row in rows for gene in row.split()[1:]] == [
        "110010000", "000000010", "101000011", "000000101", "110000011",
    ]  # fmt: skip
    assert text(example("matrix"), "matrix").endswith("\n00110 00010 00001 00001 00000")
    assert text(example("matrix"), "matrix", triangle=True).endswith("\n0110 010 01 1")
    assert len(Matrix(example("recurrent").named).backward) == 2
    assert text(example("neuron"), "nodes").endswith("C <- A:0.7, B:-1.2 | bias -0.9")
    assert set(text(example("paths"), "paths").replace(" -> ", "").splitlines()[1:]) == {
        "1AC3", "1DB4", "1DC3", "2DC3", "2DB4",
    }  # fmt: skip


@pytest.mark.parametrize("seed", range(12))
def test_flipping_a_bit_changes_that_bit_alone(seed):
    sketch, rng = random_sketch(seed), random.Random(seed)
    for _ in range(40):
        before, named = bits(sketch), sketch.named
        layout = Bitstring(named)
        genes = [
            (named.order[column - 1], node) if column else (node,)
            for node in layout.rows
            for column in range(layout.row_length(node))
        ]
        at = rng.randrange(len(before))
        sketch = edits.flip_bit(sketch, genes[at // 9], at % 9)
        if sketch.named.order == named.order and len(bits(sketch)) == len(before):
            assert [n for n in range(len(before)) if before[n] != bits(sketch)[n]] == [at]


def test_a_cell_keeps_other_weights_and_a_loop_makes_the_network_recurrent():
    sketch = example("first-list")
    added = edits.toggle_link(sketch, ids(sketch, "C A"))
    assert weights(added) == weights(sketch) | {"C>A": 1}
    assert not added.named.network.recurrent
    assert not Matrix(added.named).backward
    looped = edits.toggle_link(added, ids(sketch, "A C"))
    assert looped.named.network.recurrent
    assert not edits.toggle_link(looped, ids(sketch, "A C")).named.network.recurrent
    with pytest.raises(InputError, match="x2 is an input"):
        edits.toggle_link(sketch, ids(sketch, "A x2"))


def test_a_path_edit_keeps_weights_and_shared_links():
    sketch = example("first-list")
    edited = typed.with_path(sketch, ids(sketch, "x1 B D out"), "x1→ N ->D-->out")
    kept = {link: weight for link, weight in weights(sketch).items() if "B" not in link}
    assert weights(edited) == kept | {"x1>N": 1, "N>D": 1}
    assert "B" not in edited.named.names.values()
    with pytest.raises(InputError, match="Other paths use every link"):
        typed.with_path(example("paths"), ids(example("paths"), "1 D C 3"), "")


def test_a_gene_edit_keeps_the_digits_that_were_not_shown():
    sketch = edits.set_value(example("neuron"), (-1, 0), 0.123456)
    line = typed.gene_line(sketch, 0)
    assert line == "C <- A:0.123, B:-1.2 | bias -0.9"
    assert weights(typed.with_gene(sketch, 0, line.replace(":-1.2", ""))) == {
        "A>C": 0.123456,
        "B>C": 1,
    }


@pytest.mark.parametrize("typed_line", ["x1", "A x1:1", "B <- x1:1"])
def test_a_mistyped_gene_deletes_nothing(typed_line):
    with pytest.raises(InputError):
        typed.with_gene(example("conventions"), 1, typed_line)


def test_a_gene_can_be_renamed_and_deleted():
    sketch = example("conventions")
    (node,) = ids(sketch, "C")
    renamed = typed.with_gene(sketch, node, "both <- x1:2, x2:2 | bias -3")
    assert weights(renamed) == {k.replace("C", "both"): w for k, w in weights(sketch).items()}
    assert set(weights(typed.with_gene(sketch, node, " "))) == {"x1>A", "x2>B", "A>out", "B>out"}


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("seed", range(25))
def test_decoding_loses_only_what_the_inspector_says(seed, encoding):
    """Pasted onto a blank network, so that nothing can be kept from before."""
    sketch, rng = random_sketch(seed), random.Random(seed)
    for _ in range(4):
        with suppress(InputError):
            sketch = random_edit(sketch, rng)
    blank = Sketch.blank(["x1", "x2"], ["out"], "Blank")
    decoded = typed.with_text(blank, encoding, text(sketch, encoding))
    links, graph = weights(sketch), sketch.named.graph
    if encoding == "nodes":
        assert (weights(decoded), biases(decoded)) == (links, biases(sketch))
    elif encoding == "bitstring":
        for held in (weights, biases):
            assert held(decoded) == pytest.approx(held(sketch), abs=sketch.scale / 2)
    elif encoding == "matrix":
        assert weights(decoded) == dict.fromkeys(links, 1)
    else:
        on_a_path = [
            link
            for link in links
            for a, b in [ids(sketch, link.replace(">", " "))]
            if any(nx.has_path(graph, start, a) for start in (-1, -2)) and nx.has_path(graph, b, 0)
        ]
        assert weights(decoded) == dict.fromkeys(on_a_path, 1)
        assert (len(on_a_path) < len(links)) == ("stray link" in str(Paths(sketch.named).losses()))


@pytest.mark.parametrize("encoding", ["matrix", "nodes", "paths", "bitstring"])
@pytest.mark.parametrize("name", ["genitor", "recurrent", "paths", "conventions"])
def test_its_own_text_leaves_a_network_as_it_was(name, encoding):
    sketch = example(name)
    pasted = typed.with_text(sketch, encoding, text(sketch, encoding))
    for enabled in (True, False):
        assert weights(pasted, enabled) == weights(sketch, enabled)
    assert (biases(pasted), pasted.setup) == (biases(sketch), sketch.setup)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_another_networks_text_replaces_the_sketch(encoding):
    pasted = typed.with_text(example("conventions"), encoding, text(example("paths"), encoding))
    assert weights(pasted) == weights(example("paths"))
    assert (pasted.named.network[:2], pasted.setup) == ((2, 2), None)


@pytest.mark.parametrize("bits", ["00110 00010 00001 00001 00000", "0110 010 01 1"])
def test_a_bare_matrix_of_another_size_gets_numbered_nodes(bits):
    assert weights(typed.with_text(example("conventions"), "matrix", bits)) == weights(
        example("matrix")
    )


@pytest.mark.parametrize(
    ("encoding", "wrong", "pointed_at"),
    [
        ("paths", "x1 -> out\nx3 -> A -> out", "x3"),
        ("paths", "x1 -> out\nx2 A out", "x2 A out"),
        ("nodes", "A <- x1:1\nout <- A:two", "two"),
        ("nodes", "out <- x1, Z:1", "Z"),
        ("matrix", "001100 00x000", "x"),
        ("bitstring", "110010000 0000010", "0000010"),
    ],
)
def test_a_mistake_is_pointed_at(encoding, wrong, pointed_at):
    with pytest.raises(InputError) as refusal:
        typed.with_text(example("conventions"), encoding, wrong)
    start, length = typed.mistake_in(wrong, str(refusal.value))
    assert wrong[start : start + length] == pointed_at


@pytest.mark.parametrize("seed", range(15))
def test_any_edits_leave_a_valid_network_that_saves_whole(seed, tmp_path):
    sketch, rng = random_sketch(seed), random.Random(seed)
    for _ in range(40):
        before, old = (weights(sketch), biases(sketch)), sketch
        with suppress(InputError):
            sketch = random_edit(sketch, rng)
        assert (weights(old), biases(old)) == before
        network = sketch.named.network
        check_network(network._replace(links=network.links[network.links["enabled"]]))
    write_sketch(tmp_path / "network.json", sketch)
    stored = read_sketch(tmp_path / "network.json")
    assert all(weights(stored, enabled) == weights(sketch, enabled) for enabled in (True, False))
    assert biases(stored).keys() == biases(sketch).keys()


def test_the_distance_examples_are_the_pair_that_is_worked_out():
    for name, named in zip(("distance-a", "distance-b"), worked_example().networks, strict=True):
        ours = example(name).named
        assert (ours.nodes, ours.links) == (named.nodes, named.links)
