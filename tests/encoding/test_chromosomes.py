"""Given a genome's own chromosome, an encoding shows that and not a translation."""

import pytest

from neatgui.encoding.bitstring import Bitstring
from neatgui.encoding.matrix import Matrix
from neatgui.encoding.named import NamedNetwork
from neatgui.encoding.node_list import NodeList, read_neurons
from neatgui.encoding.paths import Paths, read_paths
from neatgui.encoding.text import body
from tests.direct import bit_text, entry_lists, restless_run
from tests.support import genomes

either_kind = pytest.mark.parametrize("feed_forward", [True, False])


def views(kind, method, feed_forward=True):
    for genome in genomes(restless_run(method, feed_forward)[-1]):
        chromosome = genome.chromosome
        view = kind(NamedNetwork(genome.network, None, chromosome.order), chromosome)
        assert view.losses() == []
        yield view, chromosome


@either_kind
def test_a_bitstring_shows_its_own_bits_and_scale(feed_forward):
    genes = set()
    for view, chromosome in views(Bitstring, "genitor", feed_forward):
        assert "".join(body(view.text()).split()) == bit_text(chromosome)
        assert (view.scale, view.full, view.rounding) == (1 / 16, not feed_forward, 0)
        genes |= set(body(view.text()).split())
    assert genes & {"010000000", "110000000"}  # negative zero is among them


@either_kind
def test_a_matrix_shows_its_own_cells(feed_forward):
    for view, chromosome in views(Matrix, "matrix", feed_forward):
        assert view.triangle is feed_forward
        assert "".join(body(view.text(feed_forward)).split()) == bit_text(chromosome)
        assert view.text(False) == Matrix(view.named).text(False)
        assert Matrix(view.named).triangle is None


def test_a_node_list_shows_its_own_order_and_rates():
    for view, chromosome in views(NodeList, "node"):
        names = view.named.names
        genes = zip(read_neurons(view.text()), entry_lists(chromosome), strict=True)
        for neuron, (head, *links) in genes:
            assert (neuron.name, neuron.attributes["rate"]) == (names[head["node"]], head["rate"])
            assert list(neuron.inputs.items()) == [(names[k["node"]], k["weight"]) for k in links]


def test_paths_are_the_chromosomes_own():
    for view, chromosome in views(Paths, "path"):
        own = [[view.named.names[step["node"]] for step in p] for p in entry_lists(chromosome)]
        assert read_paths(view.text()) == own
        assert len(view.longest()) == max(map(len, own))


def test_paths_order_their_neurons_along_the_links():
    chromosome = restless_run("path")[0].champion.chromosome
    genes = chromosome.genes[:1].repeat(7)
    genes["node"], genes["flags"] = [-1, 2, 0, -2, 3, 2, 0], [1, 0, 0, 1, 0, 0, 0]
    assert chromosome._replace(genes=genes).order == [3, 2]
