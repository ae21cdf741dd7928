"""Tables as tasks, from the command line."""

import csv
import json

import numpy as np
import pytest
from neat.activations import ActivationFunctionSet

from neatgui.figures.selection import Selection
from neatgui.figures.sheets.subject import Subject
from neatgui.files.network_json import read_network
from neatgui.files.tables import prepare, survey
from neatgui.model.methods import METHODS
from neatgui.model.own import IRIS
from neatgui.workbench.edits import add_node
from neatgui.workbench.storing import read_sketch, write_sketch
from tests.cli.commands import answer, output, refusal
from tests.own.samples import plane


def predictions(champion, path):
    """By the manual's recipe, from the exported file and the raw table alone."""
    document, functions = json.loads(champion.read_text()), ActivationFunctionSet()
    table = document["metadata"]["table"]
    for row in csv.DictReader(path.read_text().splitlines()):
        values = {
            -1 - place: row[entry["column"]] == entry["category"]
            if "category" in entry
            else (float(row[entry["column"]]) - entry["offset"]) / entry["scale"]
            for place, entry in enumerate(table["inputs"])
        }
        for node in (node for node in document["nodes"] if node["type"] != "input"):
            links = (link for link in document["connections"] if link["to"] == node["id"])
            total = sum(link["weight"] * values[link["from"]] for link in links)
            values[node["id"]] = functions.get(node["activation"]["name"])(node["bias"] + total)
        best = max(range(len(table["outputs"])), key=values.get)
        entry = table["outputs"][best]
        predicted = entry.get("category") or values[0] * entry["scale"] + entry["offset"]
        yield predicted, row[entry["column"]]


@pytest.mark.parametrize("method", METHODS)
def test_every_method_learns_iris_and_a_plane(method, tmp_path):
    common = "run", "--method", method, "--generations", 120
    assert answer(*common, "--task", "iris")["table"]["held_out"]["accuracy"] >= 0.9
    assert answer(*common, "--data", plane(tmp_path))["table"]["held_out"]["r2"] >= 0.85


def test_the_exported_champion_gives_the_reported_accuracy(tmp_path):
    champion, held_out = tmp_path / "best.json", prepare(survey(IRIS)).held_out
    result = answer("run", "--task", "iris", "--generations", 3, "--champion", champion)
    right = np.array([predicted == actual for predicted, actual in predictions(champion, IRIS)])
    assert result["table"]["training"] == {"rows": 120, "accuracy": right[~held_out].mean()}
    assert result["table"]["held_out"] == {"rows": 30, "accuracy": right[held_out].mean()}
    assert (result["task"], result["solved"]) == ("table", False)


def test_the_exported_champion_gives_the_reported_error_in_the_tables_units(tmp_path):
    champion, path = tmp_path / "best.json", plane(tmp_path)
    result = answer("run", "--data", path, "--target", "PRICE", "--champion", champion)
    predicted, actual = np.array(list(predictions(champion, path)), float).T
    rows = prepare(survey(path)).held_out
    squares = np.mean((predicted - actual)[rows] ** 2)
    expected = {"rows": 12, "rmse": squares**0.5, "r2": 1 - squares / actual[rows].var()}
    assert result["table"]["held_out"] == pytest.approx(expected)
    assert result["solved"]
    assert result["table"]["training"]["r2"] >= 0.98


def test_the_options_choose_the_columns_and_the_kind(tmp_path):
    options = "--data", plane(tmp_path), "--target", 2, "--input", "price", "--generations", 1
    assert answer("run", *options)["table"]["inputs"] == ["price"]
    assert "Classification of district:" in output("run", *options)
    assert "holds text" in refusal("run", *options, "--kind", "regression")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--task", "table"], "needs --data"),
        (["--task", "xor", "--data", IRIS], "--data goes with --task table"),
        (["--data", "absent.csv"], "absent.csv cannot be read"),
        (["--task", "iris", "--target", "colour"], "Its columns are sepal length"),
        (["--task", "iris", "--target", 1, "--kind", "classification"], "at most 30"),
        (["--task", "iris", "--input", "species"], "different column from the target"),
    ],
)
def test_refusals(options, cause):
    assert cause in refusal("run", *options)


def test_the_scaling_survives_a_visit_to_the_workbench(tmp_path):
    first, second = tmp_path / "best.json", tmp_path / "edited.json"
    output("run", "--data", plane(tmp_path), "--generations", 1, "--champion", first)
    write_sketch(second, add_node(read_sketch(first)))
    before, after = (json.loads(path.read_text())["metadata"]["table"] for path in (first, second))
    assert after == before
    sketch = read_sketch(first)
    exported = Subject(Selection(sketch.named, sketch.title, sketch=sketch)).metadata
    assert exported["table"] == read_network(first).metadata["table"]
