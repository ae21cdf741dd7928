from decimal import Decimal
from itertools import pairwise, product

import networkx as nx
import pytest

from neatgui.encoding.paths import Paths, links_of, read_paths
from neatgui.encoding.text import header
from neatgui.model.errors import InputError
from tests.encoding.networks import (
    FIVE_PATHS,
    PATH_NAMES,
    PATHS,
    assert_losses,
    by_name,
    chain,
    enabled_pairs,
    for_many_networks,
    linked,
)


def layers(width, depth):
    """Fully linked layers between input -1 and output 0, which make width ** depth paths."""
    groups = [[-1], *(range(1 + n * width, 1 + (n + 1) * width) for n in range(depth)), [0]]
    return [pair for before, after in pairwise(groups) for pair in product(before, after)]


def test_the_five_paths():
    named = linked(PATHS, PATH_NAMES, outputs=2)
    head, *lines = Paths(named).text().splitlines()
    assert (head, sorted(lines)) == ("# paths: 5", sorted(FIVE_PATHS))
    assert sorted(links_of(read_paths("\n".join(FIVE_PATHS)))) == sorted(by_name(named, PATHS))


@pytest.mark.parametrize(
    "arrow", ["->", " --> ", ">", " => ", "→", " ⇒ ", " –> ", "\t\uf0e0\u00a0"]
)
@pytest.mark.parametrize("end", ["\r\n", "\r", ";", ", ", ".\n\n", " # note\n", "\u2028"])
def test_arrows_and_separators(arrow, end):
    paths = [["-1", "隠れ", "0"], ["left-eye", "A'", "-2"]]
    assert read_paths("".join(arrow.join(path) + end for path in paths)) == paths


def test_names_that_look_alike_are_one_node():
    text = "\ufeff−1 -> e\u0301; -1 -> \u200bé; –1 -> é"
    assert links_of(read_paths(text)) == [("-1", "é")]


@pytest.mark.parametrize(
    "line", ["1", "1 -> A ->", "-> A", "1 A -> 3", "1 <- A", r"1 -> 3\n2 -> 3", "'1 -> 3'", "[1>3]"]
)
def test_a_line_that_is_no_path_is_pointed_out(line):
    with pytest.raises(InputError, match="Line 3"):
        read_paths(f"# two\r\n1 -> 3\r\n{line}")


@pytest.mark.parametrize("text", ["", " ;\n", "# a comment"])
def test_an_empty_text_is_refused(text):
    with pytest.raises(InputError, match="no paths"):
        read_paths(text)


@for_many_networks
def test_paths_and_walks_against_networkx(named):
    graph = nx.DiGraph(list(enabled_pairs(named)))
    graph.add_nodes_from(named.order)
    fed = set(named.inputs).union(*(nx.descendants(graph, node) for node in named.inputs))
    heard = set(named.outputs).union(*(nx.ancestors(graph, node) for node in named.outputs))
    core = graph.edge_subgraph((a, b) for a, b in graph.edges if a in fed and b in heard)

    paths = Paths(named)
    listed = list(paths)
    assert paths.cyclic != nx.is_directed_acyclic_graph(core)
    assert paths.count == len(listed) == len(set(listed))
    assert all(path[0] in named.inputs and path[-1] in named.outputs for path in listed)
    assert len(paths.longest()) == max(map(len, listed), default=0)
    if not paths.cyclic:
        ends = [(a, b) for a, b in product(named.inputs, named.outputs) if a in core and b in core]
        assert set(listed) == {tuple(p) for end in ends for p in nx.all_simple_paths(core, *end)}
    assert set(links_of(read_paths(paths.text()))) == by_name(named, core.edges)
    strays = len(set(named.hidden) - set(core)), len(graph.edges) - len(core.edges)
    assert_losses(paths.losses(), named, weights=True, functions=True, disabled=True, strays=strays)


def test_astronomically_many_paths_are_counted_exactly_and_found_by_number():
    paths = Paths(linked(layers(10, 20)))
    assert paths.count == 10**20
    digits = "31415926535897932384"
    assert paths[int(digits)] == (-1, *(1 + 10 * n + int(d) for n, d in enumerate(digits)), 0)
    text = paths.text()
    assert header(text, "paths") == [str(10**20)]
    assert header(text, "cut after") == ["10000"]
    assert len(read_paths(text)) == 10_000


def test_a_count_too_long_for_str_is_still_written_in_full():
    paths = Paths(linked(chain(1)))
    paths.count = 7**6000
    assert Decimal(header(paths.text(), "paths")[0]) == 7**6000


def test_a_deep_network_with_loops_has_a_short_text():
    backward = [(b, a) for a, b in chain(2000)[1:-1]]
    paths = Paths(linked(chain(2000) + backward, recurrent=True))
    assert paths.count == len(backward)
    assert {len(paths[0]), len(paths.longest())} == {2004}
    assert header(paths.text(), "cut after") == ["250"]
