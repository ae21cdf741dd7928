import re
import struct
from xml.etree import ElementTree

import pytest

from neatgui.figures.catalogue import RUN_VIEWS, VIEWS
from tests.cli.commands import answer, output, refusal
from tests.encoding.networks import MATRIX
from tests.files.documents import document, saved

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


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("net.json --out a.jpg", "a.jpg"),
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
