from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

from neatgui.encoding.named import NamedNetwork
from neatgui.figures.canvas import Canvas
from neatgui.figures.catalogue import RUN_VIEWS, VIEWS
from neatgui.figures.page import Page
from neatgui.figures.selection import Selection, select
from neatgui.figures.sheets.look import Look
from neatgui.figures.species import _MOST_VECTOR_SLICES
from neatgui.figures.theme import TINT_COLOURS
from neatgui.figures.views import Options, figure_of
from neatgui.model.errors import InputError
from neatgui.model.setup import Setup
from neatgui.model.tasks import TASKS
from neatgui.run.run import Run
from tests.figures.samples import AWKWARD, TEST_GENOME, tangle
from tests.support import Rescored, evolve, history_of

pytestmark = pytest.mark.usefixtures("qapp")
NETWORK_VIEWS = [view for view in VIEWS if view not in RUN_VIEWS]


def page_of(view, selection, **options):
    return Page(figure_of(view, selection, Options(**options)))


def alone(network):
    return Selection(NamedNetwork(network), "Sample")


def latest(generations=1000, **changes):
    run = Run(Setup.of(**changes))
    run.evolve(generations)
    return select(run.history, run.history[-1], run.task, TASKS[run.setup.task]).completed()


def words(page):
    root = ElementTree.fromstring(page.data(".svg"))
    return [element.text for element in root.iter("{http://www.w3.org/2000/svg}text")]


def test_the_graph_prints_every_name_weight_and_bias():
    printed = words(page_of("genome", alone(TEST_GENOME)))
    weights = [f"{weight:.1f}".replace("-", "−") for weight in TEST_GENOME.links["weight"]]
    assert sorted(word for word in printed if word in weights) == sorted(weights)
    assert printed.count("b −1.5") == 4
    assert {"x1", "x2", "A", "B", "C", "out"} <= set(printed)


def test_inspectors_print_their_encoding_size_and_losses():
    matrix = words(page_of("matrix", alone(TEST_GENOME)))
    assert "001010 001101 000101 000010 000001 000000" in matrix
    assert {"36 bits · 6 × 6", "Loses 9 weights and 4 biases."} <= set(matrix)
    assert "15 bits: 01010 1101 101 10 1" in words(
        page_of("matrix", alone(TEST_GENOME), triangle=True)
    )
    bits = words(page_of("bitstring", alone(TEST_GENOME)))
    assert bits.count("0011000") == bits.count("−24") == 4  # each bias: 1.5 in sixteenths
    assert words(page_of("paths", alone(TEST_GENOME))).count("out") == 7


def test_the_truth_table_shows_the_outputs_that_were_scored():
    selection = latest()
    outputs = [float(word) for word in words(page_of("task", selection)) if word[1:2] == "."][:4]
    fitness = 4 - np.sum((np.array(outputs) - [0, 1, 1, 0]) ** 2)
    assert fitness == pytest.approx(selection.moment.genome.fitness, abs=0.01)


@pytest.mark.parametrize("name", AWKWARD)
def test_any_valid_genome_draws(name):
    for view in NETWORK_VIEWS:
        figure = figure_of(view, alone(AWKWARD[name]), Options(triangle=True))
        printed = words(Page(figure))
        assert figure.title in printed
        assert len(printed) > 3


@pytest.mark.parametrize(
    ("view", "task"), [*((view, "xor") for view in VIEWS), *(("task", task) for task in TASKS)]
)
def test_no_text_overlaps_or_leaves_the_page(view, task, monkeypatch):
    boxes, paint = [], Canvas.text

    def record(canvas, x, y, text, colour=None, align="left", **size):
        width, height = paint(canvas, x, y, text, colour, align, **size), 0.75 * canvas.style.small
        left = x - width * ["left", "centre", "right"].index(align) / 2
        box = QRectF(left + 0.1, y - height / 2, max(0, width - 0.2), height)
        boxes.append(canvas.painter.transform().mapRect(box))
        return width

    monkeypatch.setattr(Canvas, "text", record)
    for seed in range(1, 6):
        page = page_of(
            view,
            latest(60 if task == "xor" else 2, task=task, seed=seed),
            species_best=True,
            network_size=True,
        )
        boxes.clear()
        area = QRectF(page.image(page.size.width()).rect())
        assert all(area.contains(box) for box in boxes if box.width())
        assert not any(a.intersects(b) for a, b in combinations(boxes, 2))


@pytest.mark.parametrize("generations", [30, 3000])
def test_bands_cover_the_area_that_their_species_had(generations, monkeypatch):
    """As shapes, and as the image that a long run gets."""
    monkeypatch.setitem(_MOST_VECTOR_SLICES, True, 500)
    selection = latest(generations, no_fitness_termination=True, pop_size=60)
    image = page_of("species", selection).image().convertToFormat(QImage.Format.Format_RGB32)
    pixels = np.frombuffer(image.constBits(), np.uint32)
    areas = np.array([(pixels == colour.rgb()).sum() for colour in TINT_COLOURS])
    species = selection.moment.chronicle.species
    members = np.bincount(species["tint"], species["size"], len(areas))
    assert areas / areas.sum() == pytest.approx(members / members.sum(), abs=0.03)


@pytest.mark.parametrize(("threshold", "advice"), [(1e9, "lower"), (0, "raise"), (2, "")])
def test_the_species_figure_points_at_the_threshold(threshold, advice):
    selection = latest(20, compatibility_threshold=threshold, no_fitness_termination=True)
    note = figure_of("species", selection, Options()).note
    assert f"{advice} the species threshold" in note if advice else not note


@pytest.mark.parametrize("rescore", [lambda f: f * np.nan, lambda f: f * -4e307, lambda f: f * 0])
def test_any_fitness_draws(rescore):
    history = history_of(evolve(5, Rescored(rescore), pop_size=20))
    selection = select(history, history[-1], Run(Setup.of()).task, TASKS["xor"])
    for view in ("species", "fitness", "population"):
        assert not any("nan" in word for word in words(page_of(view, selection, species_best=True)))


def test_formats():
    figure = figure_of("genome", alone(TEST_GENOME), Options())
    image = QImage.fromData(Page(figure).data(".png"))
    assert (image.width(), image.pixelColor(0, 0).name()) == (1600, "#ffffff")
    assert Page(figure, look=Look(transparent=True)).image().pixelColor(0, 0).alpha() == 0
    pdf = Page(figure).data(".pdf")
    assert b"/ToUnicode" in pdf
    assert b"/Subtype /Image" not in pdf


def test_a_page_too_large_to_read_is_refused():
    with pytest.raises(InputError, match="too large for a page"):
        page_of("matrix", alone(tangle(600, 700)))
