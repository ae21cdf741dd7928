"""Networks for the tests of encodings, files and commands."""

from itertools import pairwise

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from neatgui.encoding.named import NamedNetwork
from neatgui.model.network import LinkGene, Network, NodeGene
from tests.support import genomes, network_of, varied_run

# ALGORITHMS' two examples: the matrix's nodes 1 to 5, and the five paths.
MATRIX = [(-1, 1), (-1, 2), (-2, 2), (1, 0), (2, 0)]
PATH_NAMES = {-1: "1", -2: "2", 0: "3", 1: "4", 2: "A", 3: "B", 4: "C", 5: "D"}
PATHS = [(-1, 2), (2, 4), (4, 0), (-1, 5), (-2, 5), (5, 3), (5, 4), (3, 1)]
FIVE_PATHS = ["1 -> A -> C -> 3", "1 -> D -> B -> 4", "1 -> D -> C -> 3"]
FIVE_PATHS += ["2 -> D -> C -> 3", "2 -> D -> B -> 4"]


def linked(pairs, names=None, outputs=1, **more):
    """With every weight 1 and every bias 0."""
    nodes = {node for pair in pairs for node in pair if node >= 0} | set(range(outputs))
    biases, weights = dict.fromkeys(nodes, 0), dict.fromkeys(pairs, 1)
    return NamedNetwork(network_of(biases, weights, outputs=outputs, **more), names)


def chain(length):
    return list(pairwise([-1, *range(1, length + 1), 0]))


@st.composite
def random_networks(draw):
    inputs, outputs, hidden = (
        draw(st.integers(low, high)) for low, high in ((1, 3), (1, 2), (0, 5))
    )
    recurrent, plain = draw(st.booleans()), draw(st.booleans())
    values = st.integers(-127, 127).map(lambda units: units / 16) | st.floats(-1e3, 1e3)
    rest = st.just((1.0, 0, 0))
    rest |= st.nothing() if plain else st.tuples(values, st.integers(0, 17), st.integers(0, 6))
    ids = draw(st.permutations([*range(outputs), *range(10, 10 + hidden)]))
    nodes = []
    for node in ids:
        response, *functions = draw(rest)
        nodes.append(NodeGene(draw(values), response, node, max(0, node - 10), *functions))
    possible = [
        (source, target)
        for place, target in enumerate(ids)
        for source in [*range(-inputs, 0), *(ids if recurrent else ids[:place])]
    ]
    chosen = [pair for pair in possible if draw(st.booleans())]
    links = [
        LinkGene(draw(values), number, *pair, enabled=plain or draw(st.integers(0, 3)) > 0)
        for number, pair in enumerate(chosen, 1)
    ]
    return Network.of(inputs, outputs, nodes, links, recurrent)


def evolved(feed_forward):
    return [genome.network for genome in genomes(varied_run(feed_forward)[-1])]


def for_many_networks(test):
    """Run a test of one NamedNetwork on random networks, and on two evolved populations."""

    def on_all():
        for network in evolved(True) + evolved(False):
            test(NamedNetwork(network))
        checks = list(HealthCheck)  # some are timed
        quick = settings(max_examples=80, derandomize=True, deadline=None)
        given_one = given(random_networks().map(NamedNetwork))(test)
        settings(quick, suppress_health_check=checks)(given_one)()

    return on_all


def enabled_pairs(named):
    return {(link.source, link.target) for link in named.network.link_genes() if link.enabled}


def by_name(named, pairs):
    return {(named.names[source], named.names[target]) for source, target in pairs}


def assert_losses(losses, named, weights, functions, disabled, strays=(0, 0)):
    """The words count exactly what the network has of each kind of thing that is not held."""
    nodes, links = named.network.node_genes(), named.network.link_genes()
    counts = {
        "weight": weights * sum(link.enabled for link in links),
        "bias": weights * sum(node.bias != 0 for node in nodes),
        "disabled link": disabled * sum(not link.enabled for link in links),
        "activation": functions * sum(node.activation != 0 for node in nodes),
        "aggregation": functions * sum(node.aggregation != 0 for node in nodes),
        "response": functions * sum(node.response != 1 for node in nodes),
        "stray node": strays[0],
        "stray link": strays[1],
    }
    plural = {thing: "biases" if thing == "bias" else f"{thing}s" for thing in counts}
    expected = [f"{n} {thing if n == 1 else plural[thing]}" for thing, n in counts.items() if n]
    assert sorted(losses) == sorted(expected)
