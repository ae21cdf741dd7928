import subprocess
import sys

import pytest

from neatgui.files.run_file import read_run
from neatgui.model.methods import METHODS
from tests.cli.commands import answer, invoke, output, refusal, sets
from tests.files.runs import FORMAT_1, records
from tests.support import assert_same

SMALL = [*sets("pop_size=20", "training_epochs=3"), "--no-stop"]
TASK = """
from pathlib import Path
Path(__file__).with_suffix(".ran").touch()
INPUTS, OUTPUTS = ["a"], ["b"]
def fitness(network):
    return network.activate([1])[0]
"""


def untimed(*args):
    return answer("run", *args) | {"seconds": None}


@pytest.fixture
def saved(tmp_path):
    output("run", *SMALL, "--generations", 8, "--save", tmp_path / "a.neatrun")
    return tmp_path / "a.neatrun"


def test_every_method_goes_on_in_a_new_process_as_if_never_stopped(tmp_path):
    paths = [tmp_path / f"{method}.neatrun" for method in METHODS]
    for method, path in zip(METHODS, paths, strict=True):
        output("run", "--method", method, *SMALL, "--generations", 10, "--save", path)
    script = (
        "import sys; from neatgui.cli.main import main\nfor path in sys.argv[1:]: "
        "main(['run', '--resume', path, '--generations', '10', '--save', path], None, None, False)"
    )
    subprocess.run([sys.executable, "-c", script, *paths], check=True, capture_output=True)
    for method, path in zip(METHODS, paths, strict=True):
        whole = tmp_path / "whole.neatrun"
        output("run", "--method", method, *SMALL, "--generations", 20, "--save", whole)
        assert_same(*(records(read_run(each).experiment) for each in (path, whole)))


def test_the_report_covers_the_whole_run_and_a_solved_run_stays_stopped(saved):
    assert untimed("--resume", saved, "--generations", 4) == untimed(*SMALL, "--generations", 12)
    solved = untimed("--save", saved)
    assert untimed("--resume", saved) == solved
    more = untimed("--resume", saved, "--no-stop", "--generations", 2, "--save", saved)
    assert more["generations"] == solved["generations"] + 2
    assert len(read_run(saved).experiment.family) == 1


def test_an_earlier_generation_or_another_setting_makes_a_branch(saved):
    before = records(read_run(saved).experiment)
    again = untimed("--resume", saved, "--at", 3, "--generations", 4, "--save", saved)
    assert again == untimed(*SMALL, "--generations", 8)
    output(
        "run",
        "--resume",
        saved,
        "--branch",
        0,
        *sets("pop_size=9"),
        "--generations",
        2,
        "--save",
        saved,
    )
    family = read_run(saved).experiment.family
    assert [(e.history.start, len(e.history)) for e in family] == [(0, 8), (4, 8), (8, 10)]
    assert len(family[2].history[-1].ids) == 9
    assert_same(records(family[0]), before)


def test_what_cannot_be_resumed_is_refused(saved):
    for options, cause in (
        (["--at", 8], "past the last generation"),
        (["--branch", 1], "no branch 1"),
        (["--task", "pole"], "--task differs"),
        (["--method", "node"], "--method differs"),
        (sets("feed_forward=no"), "feed_forward holds from generation 0"),
        (["--champion", saved], "would overwrite"),
        (["--save", saved / "b.neatrun"], "cannot be written"),
        (["--save", saved.with_suffix(".json")], "must end in .neatrun"),
    ):
        assert cause in refusal("run", "--resume", saved, *options)
    assert "--resume" in refusal("run", "--at", 1)
    assert "can seed" in refusal("run", "--resume", FORMAT_1 / "recording.neatrun")
    assert "thinned" in refusal("run", "--resume", FORMAT_1 / "neat.neatrun", "--at", 1)
    assert "setup of its own" in refusal(saved, "--seed", 2)


def test_a_table_is_in_the_file(tmp_path):
    (data := tmp_path / "t.csv").write_text("a,b\n" + "".join(f"{n},{n * n}\n" for n in range(30)))
    table, saved = ["--data", data, "--target", "b", *SMALL], tmp_path / "a.neatrun"
    whole = untimed(*table, "--generations", 6)
    output("run", *table, "--generations", 3, "--save", saved)
    data.unlink()
    assert untimed("--resume", saved, "--generations", 3) == whole


def test_a_python_task_runs_only_once_it_is_named(tmp_path, monkeypatch):
    script, saved = tmp_path / "mine.py", tmp_path / "a.neatrun"
    script.write_text(TASK)
    output("run", "--task", script, *SMALL, "--threads", 1, "--generations", 2, "--save", saved)
    monkeypatch.setattr("neatgui.model.own._allowed", set())  # as in a new process
    script.with_suffix(".ran").unlink()
    assert f"--task {str(script)!r}" in refusal("run", "--resume", saved)
    assert not script.with_suffix(".ran").exists()
    moved = script.rename(tmp_path / "moved.py")
    result = answer("run", "--resume", saved, "--task", moved, "--threads", 1, "--generations", 1)
    assert (result["generations"], result["task"]) == (3, str(moved))
    moved.write_text(TASK.replace("[1]", "[1 / next(left)]") + "left = iter(range(50, -1, -1))")
    options = "--task", moved, *SMALL, "--threads", 1, "--save", saved
    assert "ZeroDivisionError" in invoke("run", *options).stderr
    assert len(read_run(saved).experiment.history) == 2


def test_later_settings_win_and_a_written_config_repeats_the_run(tmp_path):
    (config := tmp_path / "config").write_text("[NEAT]\npop_size=33\nseed=4\nloud=1\n")
    result = answer("run", "--config", config, *sets("elitism=3"), "--generations", 1)
    settings = result["settings"]
    assert (result["preset"], result["seed"]) == ("neat-python", 4)
    assert (settings["pop_size"], settings["elitism"], settings["max_stagnation"]) == (33, 3, 15)
    assert "loud" in invoke("run", "--config", config, "--generations", 1).stderr
    written = invoke("config", "--preset", "paper", "--out", config)
    assert "speciation_rule" in written.stderr
    ours, again = (
        answer("run", *how, "--generations", 5)
        for how in (["--preset", "paper"], ["--config", config])
    )
    assert ours["history"] == again["history"]
    assert "pop_size = 30" in output("config", FORMAT_1 / "recording.neatrun")


def test_a_network_or_a_recording_seeds_a_run(tmp_path):
    solver = answer("run", "--champion", tmp_path / "a.json")["champion"]
    seeded = answer("run", "--from", tmp_path / "a.json")
    assert seeded["solved_at"] == 0
    assert seeded["best_fitness"] >= solver["fitness"] - 1e-9
    recorded = read_run(FORMAT_1 / "recording.neatrun").experiment.history.champion.fitness
    first = answer(
        "run", "--from", FORMAT_1 / "recording.neatrun", *sets("pop_size=1"), "--generations", 1
    )
    assert first["best_fitness"] == pytest.approx(recorded, abs=1e-9)
    assert "needs 4 inputs" in refusal("run", "--task", "pole", "--from", tmp_path / "a.json")
