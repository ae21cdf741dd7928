import networkx as nx

from neatgui.encoding.named import letters, node_names
from tests.encoding.networks import for_many_networks, linked


def test_letters_go_on_past_z():
    assert [letters(n) for n in (0, 25, 26, 27, 701, 702)] == ["A", "Z", "AA", "AB", "ZZ", "AAA"]


def test_a_tasks_names_are_kept_and_hidden_nodes_give_way():
    names = node_names(linked([(-1, 5), (5, 0)]).network, ["A", "B"], ["out1"])
    assert names == {-1: "A", -2: "B", 0: "out1", 5: "A'"}


def test_hidden_nodes_are_in_topological_order_with_ties_by_id():
    named = linked([(-1, 9), (9, 3), (3, 0), (-2, 7), (7, 0), (-2, 4)])
    assert named.order == [-1, -2, 4, 7, 9, 3, 0]


@for_many_networks
def test_only_a_link_on_a_loop_runs_backward_between_hidden_nodes(named):
    assert sorted(named.order) == [*range(-named.network.inputs, 0), *named.network.nodes["id"]]
    hidden = named.graph.subgraph(named.hidden)
    assert all(nx.has_path(hidden, b, a) for a, b in hidden.edges if named.is_backward((a, b)))
