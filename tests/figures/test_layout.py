from itertools import combinations, pairwise

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from neatgui.encoding.named import NamedNetwork
from neatgui.figures.canvas import Canvas
from neatgui.figures.graph import GraphFigure
from neatgui.figures.layout import Layouts, lay_out
from neatgui.figures.selection import Selection
from neatgui.figures.theme import LIGHT, Style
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


@pytest.mark.parametrize("size", [(340, 280), (520, 170), (760, 520)])
def test_painted_links_run_through_no_other_node(qapp, size):
    for seed in range(40):
        named = NamedNetwork(tangle(3, 8, seed, recurrent=seed % 2))
        figure = GraphFigure(Selection(named, ""), lay_out(named, {}))
        image = QImage(*size, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            canvas = Canvas(painter, Style(LIGHT, 13), QRectF(image.rect()))
            figure.paint(canvas)
        for node, pill in figure.pills.items():
            spot = canvas.probes[0](pill.center())
            assert spot is None or node in spot.mark.nodes, seed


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
