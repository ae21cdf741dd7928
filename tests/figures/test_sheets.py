import io
import re
from collections import Counter
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal
from functools import cache
from itertools import combinations, product
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest
from PIL import Image, ImageSequence
from PySide6.QtCore import QRectF

from neatgui.encoding.named import NamedNetwork
from neatgui.explain.pairing import worked_example
from neatgui.figures.canvas import Canvas
from neatgui.figures.selection import Selection, select
from neatgui.figures.sheets.look import CM, LABELS, PAPERS, Look, read_paper
from neatgui.figures.sheets.order import ENCODING_PARTS, Order
from neatgui.figures.sheets.plan import plan
from neatgui.figures.sheets.printing import write
from neatgui.figures.sheets.subject import Subject
from neatgui.figures.theme import DARK
from neatgui.model.errors import Cancelled, InputError
from neatgui.model.protocols import Halt
from neatgui.model.setup import Setup
from neatgui.run.ruler import KernelRuler
from neatgui.run.run import Run
from tests.figures.samples import AWKWARD, TEST_GENOME, tangle
from tests.figures.test_page import words
from tests.support import genomes, network_of, species_members

pytestmark = pytest.mark.usefixtures("qapp")


@cache
def of_run(task="xor", generations=40, preset="lecture"):
    run = Run(Setup.of(task, preset=preset, seed=3, no_fitness_termination=True))
    run.evolve(generations)
    selection = select(run.history, run.history[-1], run.task, run.setup.spec)
    return Subject(selection, run.setup, load_ruler=lambda _: KernelRuler())


def alone(network):
    return Subject(Selection(NamedNetwork(network), "Sample"))


def pages(subject, view="genome", suffix=".svg", **choices):
    return [leaf.make() for leaf in plan(subject, Order(view, suffix, **choices), Halt())]


def written(subject, order, path, halt=None, progress=lambda *_: None):
    return write(plan(subject, order, Halt()), path, halt or Halt(), progress)


@pytest.fixture
def check_layout(monkeypatch):
    boxes, paint = [], Canvas.text

    def record(canvas, x, y, text, colour=None, align="left", **size):
        width, height = paint(canvas, x, y, text, colour, align, **size), 0.75 * canvas.style.small
        left = x - width * ["left", "centre", "right"].index(align) / 2
        if text:
            box = QRectF(left + 0.1, y - height / 2, max(0, width - 0.2), height)
            boxes.append((text, canvas.painter.transform().mapRect(box)))
        return width

    def check(page):
        boxes.clear()
        area = QRectF(page.image(400).rect())
        assert [text for text, box in boxes if not area.contains(box)] == []
        assert [(s, t) for (s, a), (t, b) in combinations(boxes, 2) if a.intersects(b)] == []

    monkeypatch.setattr(Canvas, "text", record)
    return check


@pytest.mark.parametrize("paper", PAPERS)
def test_no_text_overlaps_or_leaves_any_paper(paper, check_layout):
    views = ("genome", "species", "fitness", "task", "bitstring", "sheet", "growth", "distance")
    for view in views:
        check_layout(*pages(of_run(), view, look=Look(PAPERS[paper])))
    samples = product([alone(TEST_GENOME), alone(tangle(6, 17, 2))], ["sheet", "homework"])
    for subject, view in (*samples, (of_run(), "distance-homework")):
        for page in pages(subject, view, look=Look(PAPERS[paper])):
            check_layout(page)


@pytest.mark.parametrize(
    ("size", "dpi", "cm", "pixels"),
    [
        ("a4", 0, (21, 29.7), (2480, 3507)),
        ("slide", 0, (33.87, 19.05), (1920, 1080)),
        ("6 x 4 IN", 100, (15.24, 10.16), (600, 400)),
    ],
)
def test_a_page_has_the_size_asked_for_in_every_format(size, dpi, cm, pixels):
    [page] = pages(of_run(), "fitness", look=Look(read_paper(size), dpi=dpi))
    png = Image.open(io.BytesIO(page.data(".png")))
    assert png.size == pixels
    assert png.width / png.info["dpi"][0] * 2.54 == pytest.approx(cm[0], abs=0.02)
    svg = ElementTree.fromstring(page.data(".svg"))
    sides = [float(svg.get(side).removesuffix("pt")) / CM for side in ("width", "height")]
    assert sides == pytest.approx(cm, abs=0.01)
    box = re.search(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)", page.data(".pdf")).groups()
    assert [float(side) / CM for side in box] == pytest.approx(cm, abs=0.03)


def test_a_column_keeps_its_type_size_until_the_figure_cannot_fit():
    look = Look(PAPERS["column"])
    assert pages(of_run(), "fitness", look=look)[0].text_points == 8
    assert pages(of_run(), "fitness", look=replace(look, text=7))[0].text_points == 7
    [wide] = pages(alone(tangle(30, 60)), "matrix", look=look)
    assert wide.text_points < 5
    assert wide.points.width() == pytest.approx(8.5 * CM)


def test_theme_and_labels():
    [dark] = pages(of_run(), look=Look(theme="dark"))
    assert dark.image(200).pixelColor(0, 0) == DARK.panel
    whole = set(words(*pages(of_run(), "bitstring")))
    starts = {"title": "Bitstring", "caption": "Genome", "legend": "first bit", "note": "Loses"}
    for label in LABELS:
        lost = whole - set(words(*pages(of_run(), "bitstring", look=Look(without={label}))))
        assert [name for name, s in starts.items() if any(w.startswith(s) for w in lost)] == [label]


def test_weights_can_be_forced_on_and_off():
    def weights(network, numbers):
        printed = words(*pages(alone(network), look=Look(numbers=numbers)))
        return sum(bool(re.fullmatch(r"−?\d\.\d", word)) for word in printed)

    assert [weights(TEST_GENOME, numbers) for numbers in (None, False)] == [9, 0]
    assert [weights(tangle(6, 20), numbers) for numbers in (None, True)] == [0, 20]


@pytest.mark.parametrize("view", ["genome", "species", "fitness", "population", "sheet", "growth"])
def test_vectors_hold_no_picture(view):
    [page] = pages(of_run(), view)
    assert b"<image" not in page.data(".svg")
    assert b"/Subtype /Image" not in page.data(".pdf")


def test_a_sheet_holds_all_that_its_five_views_do():
    sheet = set(words(*pages(alone(TEST_GENOME), "sheet")))
    for view in ("genome", *ENCODING_PARTS):
        bare = Look(without=frozenset(LABELS))
        shown = words(*pages(alone(TEST_GENOME), view, look=bare))
        assert {word for word in shown if len(word) < 20} <= sheet


@pytest.mark.parametrize("name", AWKWARD)
def test_any_genome_has_a_sheet(name):
    printed = words(*pages(alone(AWKWARD[name]), "sheet"))
    assert {"Network", "Bitstring", "Matrix", "Node list", "Paths"} <= set(printed)
    assert ("Too large for this sheet." in printed) == (name == "large")


def test_a_page_prints_every_path_once_in_columns():
    named = NamedNetwork(tangle(7, 22, 2))
    paths = [path for start in named.inputs for path in nx.all_simple_paths(named.graph, start, 0)]
    [page] = pages(alone(named.network), "paths", look=Look(without=frozenset(LABELS)))
    printed = " ".join(words(page)).replace("out ", "out\n").splitlines()
    assert sorted(printed) == sorted(" ".join(named.names[n] for n in path) for path in paths)
    assert page.size.width() > page.size.height()


def test_a_large_matrix_prints_only_its_ones():
    printed = words(*pages(alone(tangle(60, 500)), "matrix"))
    assert (printed.count("1"), printed.count("0")) == (500, 0)


def test_champions_are_the_fittest_of_each_species():
    members = species_members(of_run().generation)
    best = {s: max(each, key=lambda genome: genome.fitness).id for s, each in members.items()}
    assert len(best) > 2
    titles = [page.figure.title for page in pages(of_run(), each="species")]
    assert titles == [f"Genome {genome}" for genome in best.values()]


def test_a_series_is_one_pdf_or_numbered_files(tmp_path):
    subject, order = of_run(), Order(suffix=".pdf", each="generation", every=10)
    [pdf] = written(subject, order, tmp_path / "a.pdf")
    assert len(re.findall(rb"/Type /Page\b", pdf.read_bytes())) == 5
    paths = written(subject, replace(order, suffix=".dot"), tmp_path / "a.dot")
    for index, path in zip((0, 10, 20, 30, 39), paths, strict=True):
        assert path.name == f"a-generation-{index:02}.dot"
        assert f"Genome {subject.history[index].champion.id} " in path.read_text("utf-8")
    assert len(list(tmp_path.iterdir())) == 6


@pytest.mark.parametrize(
    ("suffix", "each"), [(".svg", "generation"), (".pdf", "change"), (".gif", "")]
)
def test_a_halt_changes_no_file(tmp_path, suffix, each):
    halt, old = Halt(), [tmp_path / f"a{suffix}", tmp_path / f"a-generation-00{suffix}"]
    for path in old:
        path.write_text("old")
    order = Order(suffix=suffix, each=each)
    with pytest.raises(Cancelled):
        written(of_run(), order, old[0], halt, lambda done, _: done == 2 and halt.request())
    assert {path: path.read_text() for path in tmp_path.iterdir()} == dict.fromkeys(old, "old")


@pytest.mark.parametrize(
    ("task", "view"), [("xor", "growth"), ("circle", "task"), ("pole", "task")]
)
def test_a_gif_plays_the_pages_of_its_plan(tmp_path, task, view):
    subject = of_run(task, 12 if task == "xor" else 3)
    order = Order(view, ".gif", Look(pixels=320), seconds=1)
    leaves = plan(subject, order, Halt())
    with Image.open(*written(subject, order, tmp_path / "a.gif")) as gif:
        frames = [(f.convert("RGB"), f.info["duration"]) for f in ImageSequence.Iterator(gif)]
    assert len(frames) > 2
    assert sum(time for _, time in frames) == sum(leaf.milliseconds for leaf in leaves)
    for place in (0, -1):
        page = Image.open(io.BytesIO(leaves[place].make().data(".png"))).convert("RGB")
        error = np.abs(np.array(frames[place][0], int) - np.array(page))
        assert (error[0, 0].max(), error.mean() < 1) == (0, True)


def genes_in(printed):
    """Each gene's nine bits, which are printed as three fields."""
    triples = zip(printed, printed[1:], printed[2:], strict=False)
    return ["".join(fields) for fields in triples if re.fullmatch("[01]{7}", fields[2])]


def test_a_students_sums_give_the_answer_page():
    """-0.74 is 11.84 sixteenths, but the student sees -0.7, which is 11.2."""
    network = network_of({0: -0.04}, {(-1, 0): -0.74, (-2, 0): 2.25})
    question, answer = map(words, pages(alone(network), "homework"))
    assert {"−0.7", "2.3", "b 0.0", "unit 1/16"} <= set(question)
    assert genes_in(answer) == ["100000000", "110001011", "100100101"]
    assert genes_in(question) == []


def test_weights_read_from_the_bits_give_the_answer_page():
    network = network_of({0: 9.5}, {(-1, 0): 0.3, (-2, 0): -20.1})
    question, answer = map(words, pages(alone(network), "homework", blanks={"genome", "nodes"}))
    assert any("unit 1/4" in word for word in question)
    assert genes_in(question) == ["100100110", "100000001", "111010000"]  # 9.5, 0.25 and -20
    assert {"b 9.5", "0.3", "−20.0"} <= set(answer)


@pytest.mark.parametrize("part", ["genome", *ENCODING_PARTS])
def test_only_the_chosen_part_is_blank(part):
    signs = {"genome": "b −1.5", "bitstring": "0011000", "nodes": "x1:", "paths": "7 paths"}
    signs["matrix"] = "36 bits · 6 × 6"
    question, answer = map(words, pages(alone(TEST_GENOME), "homework", blanks={part}))
    assert [name for name, sign in signs.items() if sign not in question] == [part]
    assert set(signs.values()) <= set(answer)


@pytest.mark.parametrize("paper", ["a4", "slide"])
def test_a_question_prints_every_weight_and_bias(paper):
    for seed, (hidden, links, loops) in product(
        range(4), [(3, 12, False), (5, 18, True), (9, 24, False)]
    ):
        subject = alone(tangle(hidden, links, seed, loops))
        try:
            question, _ = pages(subject, "homework", look=Look(PAPERS[paper]))
        except InputError:
            continue
        printed = words(question)
        assert sum(bool(re.fullmatch(r"−?\d\.\d", word)) for word in printed) == links
        assert printed.count("b −1.5") == hidden + 1


def test_homework_that_cannot_be_done_is_refused():
    with pytest.raises(InputError, match="nothing gives the weights"):
        pages(alone(TEST_GENOME), "homework", blanks={"genome", "nodes", "bitstring"})
    with pytest.raises(InputError, match="up to 14 nodes"):
        pages(alone(AWKWARD["large"]), "homework")


def by_hand(a, b, settings):
    """The lines of the distance, in exact decimals, from genes rounded as the page has them."""

    def to(value, places):
        return Decimal(str(value)).quantize(Decimal(10) ** -places, ROUND_HALF_UP)

    def genes(network, by_paper):
        network = network.with_bias_links() if by_paper else network
        links = {k.innovation: (to(k.weight, 1), k.enabled) for k in network.link_genes()}
        return {n.id: (to(n.bias, 1), True) for n in network.node_genes()}, links

    c1, c2, c3 = (
        to(settings[f"compatibility_{name}_coefficient"], 3)
        for name in ("excess", "disjoint", "weight")
    )
    by_paper, lines = settings.speciation_rule == "paper", []
    for mine, theirs in zip(genes(a, by_paper), genes(b, by_paper), strict=True):
        shared, unshared = mine.keys() & theirs.keys(), mine.keys() ^ theirs.keys()
        apart = sum(abs(mine[key][0] - theirs[key][0]) for key in shared)
        toggled = sum(mine[key][1] != theirs[key][1] for key in shared)
        lines.append((c3 * (apart + toggled) + c2 * len(unshared)) / max(len(mine), len(theirs), 1))
    if by_paper:
        excess = sum(key > min(max(mine), max(theirs)) for key in unshared)
        lines = [c1 * excess, c2 * (len(unshared) - excess), c3 * apart / max(1, len(shared))]
    return [to(line, 3) for line in lines]


@pytest.mark.parametrize("preset", ["neat-python", "paper"])
def test_a_students_distance_is_the_answer_pages(preset):
    subject = of_run(generations=25, preset=preset)
    population = genomes(subject.generation)
    for one, other in zip(population[:40], population[::-3], strict=False):
        pair = subject.of(one).asking(partner=other)
        question, answer = map(words, pages(pair, "distance-homework"))
        lines = by_hand(one.network, other.network, subject.generation.settings)
        at = answer.index("Distance")
        assert list(map(Decimal, answer[at + 1].split(" + "))) == lines
        assert (answer[at + 2], Decimal(answer[at + 3])) == ("=", sum(lines))
        assert not {"matching", answer[at + 1]} & set(question)


def test_only_the_chosen_parts_of_a_distance_are_blank():
    subject = of_run().asking(pairing=worked_example())
    signs = {"kinds": "excess", "sums": "2", "results": "0.75", "differences": "1"}
    whole = Counter(words(pages(subject, "distance-homework")[1]))
    for part, sign in signs.items():
        lost = whole - Counter(words(pages(subject, "distance-homework", blanks={part})[0]))
        assert sign in lost
        assert ("1.25" in lost, "matching" in lost) == (part == "results", part == "kinds")
