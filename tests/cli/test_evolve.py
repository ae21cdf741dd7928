import json

import pytest

from neatgui.cli import evolve
from neatgui.model.setup import Setup
from neatgui.run.run import Run
from tests import oracle
from tests.cli.commands import answer, invoke, output, refusal, sets
from tests.files.documents import their_network


def test_the_json_is_the_engines_run():
    run = Run(Setup.of(seed=7, pop_size=100))
    run.evolve(1000)
    records = [run.history[index] for index in range(len(run.history))]
    result = answer("run", "--task", "xor", "--method", "neat", "--seed", 7, *sets("pop_size=100"))
    expected = {
        "task": "xor",
        "method": "neat",
        "seed": 7,
        "solved": True,
        "generations": len(records),
        "evaluations": 100 * len(records),
        "best_fitness": max(record.scores.fitness.max() for record in records),
    }
    assert {key: result[key] for key in expected} == expected
    assert Setup.of(**result["settings"]) == run.setup
    assert result["seconds"] > 0
    for index, (row, record) in enumerate(zip(result["history"], records, strict=True)):
        assert row == {
            "generation": index,
            "best": record.scores.fitness.max(),
            "mean": pytest.approx(record.scores.fitness.mean()),
            "mean_links": pytest.approx(record.networks.links["enabled"].sum() / 100),
            "species": {str(species["id"]): species["size"] for species in record.species},
        }


def test_an_unsolved_run_is_no_error():
    assert "not solved.\n2 generations and 300 evaluations" in output("run", "--generations", 2)


def test_no_stop_goes_on_and_keeps_the_best_champion():
    first = answer("run")
    longer = answer("run", "--no-stop", "--generations", first["generations"] + 5)
    assert longer["history"][:-5] == first["history"]
    assert longer["solved"]
    assert longer["champion"]["fitness"] >= first["champion"]["fitness"]


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize(
    "changes", ["", "feed_forward=no", "feed_forward=no settle_steps=3", "activation_default=tanh"]
)
def test_the_champion_scores_the_same_in_neat_python(tmp_path, seed, changes):
    path = tmp_path / "champion.json"
    options = "--seed", seed, "--generations", 40, *sets(*changes.split())
    fitness = answer("run", *options, "--champion", path)["champion"]["fitness"]
    data = json.loads(path.read_text())
    steps = data["metadata"]["settle_steps"] if "feed_forward" in changes else 1
    assert data["metadata"]["fitness"] == fitness
    assert oracle.xor_fitness(their_network(data), steps) == pytest.approx(fitness, abs=1e-9)


@pytest.mark.parametrize(
    ("assignment", "value"),
    [
        (" POP_SIZE = 20 ", 20),
        ("feed_forward=False", False),
        ("feed_forward=0", False),
        ("reset_on_extinction=on", True),
        ("conn_add_prob=.5", 0.5),
        ("weight_min_value=−1e1", -10),
        ("compatibility_threshold=inf", None),
        ("activation_options=tanh relu", ["tanh", "relu"]),
        ("activation_options=tanh, relu,", ["tanh", "relu"]),
        ("initial_connection=partial_direct .25", "partial_direct 0.25"),
    ],
)
def test_set_reads_values_as_config_files_have_them(assignment, value):
    settings = answer("run", "--generations", 1, "--set", assignment)["settings"]
    assert settings[assignment.partition("=")[0].strip().lower()] == value


def test_later_settings_win():
    options = *sets("pop_size=9", "pop_size=12"), "--preset", "neat-python"
    settings = answer("run", "--generations", 1, *options)["settings"]
    assert (settings["pop_size"], settings["compatibility_threshold"]) == (12, 3)


def test_a_setting_that_the_task_fixes_gets_a_note():
    result = invoke("run", "--generations", 1, "--json", *sets("num_inputs=9"))
    assert "num_inputs is not used" in result.stderr
    assert json.loads(result.stdout)["history"][0]["mean_links"] == 2


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("--set pop_size=many", "pop_size must be a whole number from 1 to 100,000"),
        ("--set pop_size=100001", "100,000"),
        ("--set pop_size", "KEY=VALUE"),
        ("--set popsize=3", "Did you mean pop_size"),
        ("--set num_hidden=4000000", "5,000,000"),
        ("--generations 100001", "--generations"),
        ("--seed -1", "seed"),
        ("--task chess", "chess"),
        ("--champion no/such/folder.json", "folder.json"),
    ],
)
def test_bad_input(args, cause):
    assert cause in refusal("run", *args.split())


def test_ctrl_c_keeps_the_result_and_the_champion_but_draws_no_figure(tmp_path, monkeypatch):
    def interrupt(progress, bar, completed):
        if completed:
            raise KeyboardInterrupt

    monkeypatch.setattr("rich.progress.Progress.update", interrupt)
    path, endless = tmp_path / "champion.json", sets("max_error=0", "pop_size=3000")
    result = invoke("run", "--generations", 100_000, *endless, "--json", "--champion", path)
    assert result.exit_code == 130
    assert json.loads(result.stdout)["ended"] == evolve.INTERRUPTED
    assert invoke("export", *endless, "--out", tmp_path / "genome.svg").exit_code == 130
    assert list(tmp_path.iterdir()) == [path]
