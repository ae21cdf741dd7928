import csv
import json
import math
import re
import runpy
import struct
from itertools import compress
from statistics import mean
from xml.etree import ElementTree

import pytest
from PIL import Image

from neatgui.figures.catalogue import RUN_VIEWS, VIEWS
from neatgui.figures.sheets.order import TITLES, formats_of
from neatgui.files.tables import prepare, survey
from neatgui.model.experiment import Experiment
from neatgui.model.own import IRIS, Script
from neatgui.model.setup import Setup
from neatgui.run.ruler import KernelRuler
from tests.cli.commands import answer, invoke, output, refusal
from tests.encoding.networks import MATRIX
from tests.files.documents import document, saved
from tests.files.runs import grown, save, small_run, small_setup
from tests.own.samples import plane
from tests.support import genomes

NETWORK_VIEWS = [view for view in VIEWS if view not in RUN_VIEWS] + ["triangle"]


@pytest.fixture(autouse=True)
def _in_a_folder_with_a_network(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saved(tmp_path / "net.json", document(dict.fromkeys(MATRIX, 1.5)))
    saved(tmp_path / "loop.json", document({(0, 0): 1}, network_type="recurrent"))


def texts(svg):
    return ["".join(text.itertext()) for text in ElementTree.parse(svg).iterfind(".//{*}text")]


@pytest.mark.parametrize("view", [*RUN_VIEWS, *NETWORK_VIEWS])
def test_every_view_in_every_format(tmp_path, view):
    source = ["--generation", 3] if view in RUN_VIEWS else ["net.json"]
    for name in ("a.PNG", "a.svg", "a.pdf"):
        assert output("export", *source, "--view", view, "--out", name) == ""
    png, pdf = (tmp_path / "a.PNG").read_bytes(), (tmp_path / "a.pdf").read_bytes()
    assert struct.unpack_from(">x3s12xI", png) == (b"PNG", 1600)
    assert pdf.startswith(b"%PDF")
    assert b"/Font" in pdf
    words = "generations?( 0 to)? 3" if view in RUN_VIEWS else "x1"
    assert re.search(words, " ".join(texts("a.svg")), re.IGNORECASE)


@pytest.mark.parametrize("view", NETWORK_VIEWS)
def test_hostile_names_stay_text(tmp_path, view):
    names = {-1: "&lt", -2: "</text><script>", 1: 'a"b', 0: "$%1"}
    data = document(dict.fromkeys(MATRIX, 1.5), metadata={"node_names": names})
    output("export", saved(tmp_path / "a&b'.json", data), "--view", view, "--out", "a.svg")
    shown = {text.removesuffix(":") for text in texts("a.svg")}  # as a node list has its sources
    assert {"&lt", "x2", 'a"b', "$%1", "a&b'"} <= shown
    assert b"script" not in (tmp_path / "a.svg").read_bytes()


def test_the_figure_is_of_the_run_that_the_options_give():
    champion = answer("run", "--seed", 3)["champion"]["genome_id"]
    output("export", "--seed", 3, "--out", "a.svg")
    assert f"Genome {champion}" in " ".join(texts("a.svg"))
    output("export", "--generation", 0, "--genome", 17, "--out", "a.svg")
    assert "Genome 17" in " ".join(texts("a.svg"))


def test_a_run_file_gives_any_branch_generation_and_genome(tmp_path):
    run = small_run()
    branch = grown(run.branch(2, small_setup(seed=9)), 5)
    save(tmp_path / "a.neatrun", branch)

    def exported(*args):
        output("export", "a.neatrun", *args, "--out", "a.json")
        facts = json.loads((tmp_path / "a.json").read_text())["metadata"]
        return facts["generation"], facts["genome_id"], facts["fitness"]

    early = next(g for g in genomes(run.history[1]) if not run.history[2].genome(g.id))
    for args, genome in (
        ([], branch.history[7].champion),
        (["--branch", 0], run.history[5].champion),
        (["--generation", 4], branch.history[4].champion),
        (["--genome", early.id], early),
    ):
        assert exported(*args) == (genome.generation.index, genome.id, genome.fitness)
    output("export", "a.neatrun", "--view", "fitness", "--out", "a.svg")
    assert "original: best" in texts("a.svg")
    assert "no branch 2" in refusal("export", "a.neatrun", "--branch", 2, "--out", "a.svg")
    assert "no generation 8" in refusal("export", "a.neatrun", "--generation", 8, "--out", "a.svg")


@pytest.mark.parametrize("view", TITLES)
def test_a_run_file_gives_the_figure_of_the_run_itself(tmp_path, view):
    save(tmp_path / "a.neatrun", grown(Experiment(Setup.of(no_fitness_termination=True)), 6))
    saved_run, new_run = (tmp_path / (name + formats_of(view)[0]) for name in "ab")
    output("export", "a.neatrun", "--view", view, "--out", saved_run)
    output("export", "--generation", 5, "--view", view, "--out", new_run)
    assert saved_run.read_bytes() == new_run.read_bytes()


def test_exporting_never_runs_a_python_task(tmp_path):
    (tmp_path / "task.py").write_text("open('ran', 'w')")
    script = Script("script", str(tmp_path / "task.py"), ("left", "right"), ("turn",))
    run = small_run()
    run.setup = Setup("script", "neat", "lecture", run.setup.settings, script)
    save(tmp_path / "a.neatrun", run)
    script.allow()  # so that only exporting itself holds back
    for view in TITLES:
        output("export", "a.neatrun", "--view", view, "--out", f"{view}{formats_of(view)[-1]}")
    output("export", "a.neatrun", "--view", "sheet", "--out", "a.svg")
    assert {"left", "turn"} <= set(texts("a.svg"))
    assert not (tmp_path / "ran").exists()


def test_statistics_are_those_that_run_reports(tmp_path):
    history = answer("run", "--seed", 3)["history"]
    for view in ("statistics", "species"):
        output("export", "--seed", 3, "--view", view, "--out", f"{view}.csv")
    rows, species = (
        list(csv.DictReader((tmp_path / name).read_text().splitlines()))
        for name in ("statistics.csv", "species.csv")
    )
    for row, reported in zip(rows, history, strict=True):
        sizes = {
            s["species"]: int(s["size"]) for s in species if s["generation"] == row["generation"]
        }
        assert (sizes, int(row["species"])) == (reported.pop("species"), len(sizes))
        assert {key: float(row[key]) for key in reported} == reported


def test_the_distance_of_two_files_is_the_one_that_the_command_prints(tmp_path):
    saved(tmp_path / "b.json", document({(-1, 0): 0.25, (-2, 9): 1, (9, 0): -2}))
    for options in ([], ["--preset", "paper"], ["--set", "compatibility_weight_coefficient=2"]):
        output("export", "net.json", "b.json", *options, "--view", "distance", "--out", "a.svg")
        expected = answer("distance", "net.json", "b.json", *options)["distance"]
        assert float(texts("a.svg")[-4]) == pytest.approx(expected, abs=0.0005)
    assert {"A", "A'"} <= set(texts("a.svg"))  # each file's first hidden node


def test_the_distance_of_two_genomes_of_a_run(tmp_path):
    run = small_run()
    save(tmp_path / "a.neatrun", run)
    a, b = genomes(run.history[-1])[-1], run.history[0].genome(3)
    pair = "--genome", a.id, "--against", b.id
    output("export", "a.neatrun", *pair, "--view", "distance", "--out", "a.svg")
    expected = KernelRuler().explain(a.network, b.network, run.setup.settings).distance
    assert float(texts("a.svg")[-4]) == pytest.approx(expected, abs=0.0005)
    assert f"Genome {a.id} and Genome 3" in " ".join(texts("a.svg"))


def test_a_network_file_keeps_its_metadata(tmp_path):
    metadata = {"fitness": math.inf, "genome_id": 7, "settle_steps": 3}
    saved(tmp_path / "b.json", document({(0, 0): 1}, network_type="recurrent", metadata=metadata))
    for name in ("a.json", "a.py"):
        output("export", "b.json", "--out", name)
    kept = json.loads((tmp_path / "a.json").read_text())["metadata"]
    assert [kept[key] for key in metadata] == [None, 7, 3]
    assert runpy.run_path("a.py")["SETTLE_STEPS"] == 3


@pytest.mark.parametrize("recurrent", [False, True])
@pytest.mark.parametrize("kind", ["classes", "amounts"])
def test_a_tables_champion_predicts_in_the_tables_own_units(tmp_path, kind, recurrent):
    path = IRIS if kind == "classes" else plane(tmp_path)
    setup = "--data", path, "--set", f"feed_forward={not recurrent}", "--set", "pop_size=40"
    reported = answer("run", *setup, "--generations", 6, "--champion", "best.json")["table"]
    output("export", "best.json", "--out", "a.py")
    module, rows = runpy.run_path("a.py"), list(csv.DictReader(path.read_text().splitlines()))
    pairs = [(module["predict"](row), row[module["TARGET"]]) for row in rows]
    held_out = list(compress(pairs, prepare(survey(path)).held_out))
    if kind == "classes":
        assert mean(a == b for a, b in held_out) == reported["held_out"]["accuracy"]
    else:
        error = mean((a - float(b)) ** 2 for a, b in held_out) ** 0.5
        assert error == pytest.approx(reported["held_out"]["rmse"], 1e-9)
    output("export", *setup, "--generation", 2, "--out", "b.py")
    assert runpy.run_path("b.py")["COLUMNS"] == module["COLUMNS"]


def test_setup_options_beside_a_file_get_a_note():
    assert "not used" in invoke("export", "net.json", "--seed", 2, "--out", "a.dot").stderr
    assert invoke("export", "net.json", "--theme", "dark", "--out", "a.svg").stderr == ""


def test_options_reach_the_page(tmp_path):
    options = "--size 10x5cm --dpi 254 --theme dark --without title,legend --no-weights"
    for name in ("a.png", "a.svg"):
        output("export", "net.json", *options.split(), "--without", "caption", "--out", name)
    with Image.open(tmp_path / "a.png") as png:
        assert (png.size, max(png.getpixel((0, 0))[:3]) < 60) == ((1000, 500), True)
    assert sorted(texts("a.svg")) == ["A", "B", "out", "x1", "x2"]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("net.json --out a.jpg", "a.jpg"),
        ("net.json --out a.dot --view matrix", "a.dot"),
        ("net.json --out net.json", "also the file to read"),
        ("net.json --out a.png --view distance", "two network files"),
        ("net.json loop.json --out a.png", "one network file"),
        ("--out a.png --against 3", "--against"),
        ("net.json --out a.gif", "needs a run"),
        ("net.json --out a.png --each species", "needs a run"),
        ("net.json --out a.png --size 12", "--size"),
        ("net.json --out a.png --size 1x900cm", "--size"),
        ("net.json --out a.png --size 200cm --dpi 2400", "too large"),
        ("net.json --out a.png --without tittle", "tittle"),
        ("net.json --out a.png --view homework --blank path", "'path'"),
        ("--out a.gif --transparent", "transparent"),
        ("--out a.png --view fitness --each generation", "--each"),
        ("net.json --out missing/a.png", "missing"),
        ("net.json --out a.png --width 5", "--width"),
        ("net.json --out a.png --view species", "needs a run"),
        ("net.json --out a.png --generation 2", "needs a run"),
        ("loop.json --out a.png --view triangle", "whole matrix"),
        ("--out a.png --generation 0 --genome 999", "no genome 999"),
    ],
)
def test_bad_input_writes_nothing(tmp_path, args, cause):
    assert cause in refusal("export", *args.split())
    assert not list(tmp_path.glob("a.*"))
