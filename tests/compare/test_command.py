import csv
import os
import signal
import socket
import subprocess
import sys
import time

import psutil
import pytest
from distributed import LocalCluster

from neatgui.run import comparison_pools
from neatgui.run.compiling import compile_kernels
from tests.cli.commands import answer, output, refusal
from tests.own.samples import plane, script

TWO_METHODS = "compare", "--method", "neat", "--method", "path", "--runs", 4, "--seed", 2
ENDLESS = "compare", "--set", "max_error=0", "--budget", 10**9, "--runs", 4, "--processes", 2


@pytest.fixture(scope="module")
def result():
    return answer(*TWO_METHODS, "--budget", 3000)


def test_each_run_equals_the_run_command(result):
    assert [arm["method"] for arm in result["arms"]] == ["neat", "path"]
    assert {run["solved"] for arm in result["arms"] for run in arm["runs"]} == {True, False}
    for arm in result["arms"]:
        assert [run["seed"] for run in arm["runs"]] == [2, 3, 4, 5]
        for run in arm["runs"]:
            limit = [] if run["solved"] else ["--generations", run["generations"]]
            alone = answer("run", "--method", arm["method"], "--seed", run["seed"], *limit)
            assert (run["solved"], run["evaluations"]) == (alone["solved"], alone["evaluations"])
            assert run["evaluations"] <= 3000


@pytest.fixture
def loopback(monkeypatch):
    """Dask would otherwise look for this machine's own address by the route to a public one."""
    monkeypatch.setattr("distributed.utils._get_ip", lambda *_, **__: "127.0.0.1")


def test_a_dask_cluster_gives_the_same_results(result, loopback):
    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        processes=False,
        protocol="tcp",
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    ) as cluster:
        there = answer(*TWO_METHODS, "--budget", 3000, "--dask", cluster.scheduler_address)
        assert sum(worker.state.executed_count for worker in cluster.workers.values()) == 8
    assert there["arms"] == result["arms"]


@pytest.mark.filterwarnings("ignore::ResourceWarning")
def test_a_scheduler_that_does_not_answer_is_named(monkeypatch, loopback):
    monkeypatch.setattr(comparison_pools, "_CONNECT_SECONDS", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        assert address in refusal("compare", "--dask", address)


def test_a_sweep_as_text_csv_and_a_figure(tmp_path):
    files = "--csv", tmp_path / "runs.csv", "--figure", tmp_path / "all.svg"
    text = output("compare", "--vary", "bias_init_mean=-1,1", "--runs", 2, "--budget", 300, *files)
    assert text.count("0 of 2 (0 to 66%)") == 2
    with (tmp_path / "runs.csv").open(newline="") as file:
        rows = [(r["arm"], r["seed"], r["evaluations"]) for r in csv.DictReader(file)]
    assert rows == [(v, seed, "300") for v in ("'-1", "1") for seed in "12"]
    assert "XOR, by bias_init_mean" in (tmp_path / "all.svg").read_text("utf-8")


def test_a_ready_comparison_keeps_the_published_figures_apart():
    [arm] = answer("compare", "paper-xor", "--runs", 2, "--seed", 8)["arms"]
    costs = [answer("run", "--preset", "paper", "--seed", seed)["evaluations"] for seed in (8, 9)]
    assert arm["mean_evaluations_of_solved"]["value"] == sum(costs) / 2
    assert arm["published"]["mean_evaluations"] == 4755


def test_the_users_own_tasks(tmp_path):
    code = script(tmp_path, "return -abs(network.activate([1])[0] - 0.3)", "SOLVED_AT = -0.001")
    for task in (("--data", plane(tmp_path), "--target", "price"), ("--task", code)):
        [arm] = answer("compare", *task, "--runs", 2, "--budget", 900, "--processes", 1)["arms"]
        run, alone = arm["runs"][1], answer("run", *task, "--seed", 2, "--generations", 6)
        assert (run["evaluations"], run["fitness"]) == (
            alone["evaluations"],
            alone["champion"]["fitness"],
        )


def test_a_python_task_that_raises_is_one_message(tmp_path):
    compile_kernels("script")
    message = refusal("compare", "--task", script(tmp_path, "return 1 / 0"), "--processes", 1)
    assert "ZeroDivisionError" in message


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("--runs 0", "--runs"),
        ("--budget 0", "--budget"),
        ("--method neat --method neat", "twice"),
        ("--vary pop_size", "KEY=A,B"),
        ("--vary pop_size=", "pop_size"),
        ("--vary pop_siz=1,2", "Did you mean pop_size"),
        ("--vary pop_size=5,many", "'many'"),
        ("--vary seed=1,2", "seed"),
        ("--vary flip_prob=0.1,0.2", "not used"),
        ("--vary pop_size=1,2 --vary elitism=1,2", "once"),
        (f"--vary pop_size={','.join(map(str, range(1, 14)))}", "12 arms"),
        (f"--seed {2**63 - 1}", "seed"),
        ("methods --task pole", "--task"),
        ("mehtods", "mehtods"),
        ("--figure a.doc", "a.doc"),
        ("--csv no/such/folder.csv", "cannot be written"),
        ("--dask=", "address"),
    ],
)
def test_bad_input(args, cause):
    assert cause in refusal("compare", *args.split())


@pytest.mark.skipif(os.name == "nt", reason="signals")
@pytest.mark.parametrize("ending", ["interrupt", "kill", "lose a worker"])
def test_no_process_outlives_the_command(ending):
    def workers():
        return [p for p in command.children() if len(p.threads()) > 1 and p.cpu_times().user > 0.7]

    compile_kernels("xor")
    words = [sys.executable, "-m", "neatgui", *map(str, ENDLESS)]
    with psutil.Popen(words, stderr=subprocess.PIPE, text=True, start_new_session=True) as command:
        while len(workers()) < 2:
            assert command.poll() is None
            time.sleep(0.1)
        if ending == "interrupt":
            os.killpg(command.pid, signal.SIGINT)  # as a terminal does
        else:
            (command if ending == "kill" else workers()[0]).kill()
        errors = command.communicate(timeout=60)[1]  # which ends when all that share it have
    assert "Traceback" not in errors
    assert command.returncode == {"interrupt": 130, "kill": -9, "lose a worker": 2}[ending]
