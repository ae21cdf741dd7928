"""Python files and Gymnasium environments, in their child processes."""

import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import gymnasium
import numpy as np
import pytest

from neatgui.files.run_file import read_run
from neatgui.model.errors import Cancelled, InputError
from neatgui.model.methods import METHODS
from neatgui.model.own import LIGHT_SEEKER, Script
from neatgui.model.protocols import Halt
from neatgui.model.setup import Setup
from neatgui.run.compiling import compile_kernels
from neatgui.run.run import Run
from neatgui.tasks.catalogue import bare_task, task_of
from neatgui.tasks.live import LiveNetwork
from neatgui.tasks.scripts import load_script
from tests.cli.commands import refusal, sets
from tests.direct import BRIEF
from tests.own.samples import script
from tests.support import GROWING, evolve, genomes

posix = pytest.mark.skipif(sys.platform == "win32", reason="it forks")


@pytest.fixture(scope="module", autouse=True)
def _compiled():
    compile_kernels("script")


def run_of(path, threads=1, **changes):
    return Run(Setup.of(load_script("script", str(path)), pop_size=12, **changes), threads=threads)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize("feed_forward", [True, False])
def test_the_live_network_agrees_with_the_row_kernel(feed_forward):
    task, values = bare_task(("a", "b"), ("out",)), [0.3, -0.8]
    for genome in genomes(evolve(8, pop_size=20, feed_forward=feed_forward, **GROWING)[-1]):
        trace, live = (
            task.trace(genome.network, np.array([values]).T),
            LiveNetwork(genome.network, 0),
        )
        live.activate([5, 5])
        live.reset()
        assert [live.activate(values) for _ in range(trace.steps)][-1] == [
            trace.signals.values[2, 0]
        ]


def test_any_number_of_children_gives_the_same_run(tmp_path):
    body = "return network.activate([random.random() + START])[0] + numpy.random.rand()"
    path = script(tmp_path, body, "import numpy; START = random.random()")
    runs = [run_of(path, threads) for threads in (1, 3)]
    for run in runs:
        run.evolve(3)
    last = runs[0].history[-1]
    assert last.scores.fitness.tolist() == runs[1].history[-1].scores.fitness.tolist()
    again = runs[1].task.evaluate(last.champion.network.alone(), Halt())
    assert again.fitness.item() == last.champion.fitness


def test_every_method_runs_the_example():
    own = load_script("script", str(LIGHT_SEEKER))
    task = task_of(Setup.of(own))  # shared, so that one child serves all
    for method in METHODS:
        run = Run(Setup.of(own, method, **BRIEF), threads=1)
        run.task = task
        run.evolve(3)
        assert run.history[0].summary.best <= run.history[-1].summary.best < 1


def test_an_error_names_its_line_and_the_mended_file_goes_on(tmp_path):
    flag = tmp_path / "fail"
    path = script(tmp_path, f"x = 1\nreturn x / (not os.path.exists({str(flag)!r}))")
    (run := run_of(path)).evolve(2)
    flag.touch()
    script(tmp_path, "return 7")  # which the run must not notice until it has failed
    with pytest.raises(InputError, match=r"my task\.py, line 6: ZeroDivisionError: division by"):
        run.evolve(1)
    run.evolve(1)
    assert [run.history[index].summary.best for index in range(3)] == [1, 1, 7]


@pytest.mark.parametrize(
    ("body", "top", "cause"),
    [
        ("return 1 +", "", "line 5: SyntaxError"),
        ("return 1", "import absent", "line 1: ModuleNotFoundError"),
        ("return 1", "SOLVED_AT = 'high'", "SOLVED_AT must be a number"),
        ("pass", "", "line 4: fitness must return a number, not None"),
        ("network.activate([1, 2])", "", "line 5: ValueError: activate was given 2 values"),
        ("sys.exit(3)", "", "line 5: SystemExit: 3"),
        pytest.param(
            "os.fork() and os.kill(os.getpid(), 11)\ntime.sleep(99)", "", "crashed", marks=posix
        ),
    ],
)
def test_a_broken_file_is_refused(tmp_path, body, top, cause):
    assert cause in refusal("run", "--task", script(tmp_path, body, top), "--threads", 1)


def test_a_failing_task_still_leaves_the_saved_run(tmp_path):
    path = script(tmp_path, "CALLS.append(1)\nassert len(CALLS) <= 8\nreturn 1", "CALLS = []")
    saved, champion = tmp_path / "kept.neatrun", tmp_path / "best.json"
    options = "--threads", 1, "--save", saved, "--champion", champion, *sets("pop_size=4")
    assert "line 6: AssertionError" in refusal("run", "--task", path, *options)
    assert len(read_run(saved).experiment.history) == 2
    assert champion.exists()


def test_an_endless_function_can_be_cancelled(tmp_path):
    begun = tmp_path / "begun"
    run, halt = run_of(script(tmp_path, f"open({str(begun)!r}, 'w')\nsum(range(10**18))")), Halt()
    with ThreadPoolExecutor(1) as thread:
        work = thread.submit(run.evolve, 1, halt)
        wait_until(begun.exists)
        halt.request()
        assert isinstance(work.exception(), Cancelled)


def test_nothing_runs_until_it_is_allowed(tmp_path):
    ran = tmp_path / "ran"
    own = Script(
        "script", str(script(tmp_path, "return 2", f"open({str(ran)!r}, 'w')")), ("x",), ("y",)
    )
    run = Run(Setup.of(own, pop_size=4), threads=1)
    with pytest.raises(InputError, match="has not been allowed"):
        run.evolve(1)
    assert not ran.exists()
    own.allow()
    run.evolve(1)
    assert ran.exists()
    with pytest.raises(InputError, match="other numbers of INPUTS"):
        Run(Setup.of(replace(own, outputs=("y", "z"))), threads=1).evolve(1)


def command(path, *more):
    return [sys.executable, "-m", "neatgui", "run", "--task", str(path), "--threads", "1", *more]


@posix
def test_printing_and_forking_leave_the_json_whole(tmp_path):
    path = script(tmp_path, "print('a'); os.system('echo b'); os.fork()\nreturn 3", "print('c')")
    options = "--json", "--generations", "2", *sets("pop_size=4")
    done = subprocess.run(command(path, *options), capture_output=True, text=True, check=True)
    assert [row["best"] for row in json.loads(done.stdout)["history"]] == [3, 3]
    assert set(done.stderr.split()) == {"a", "b", "c"}


@posix
def test_no_child_outlives_a_killed_app(tmp_path):
    path = script(tmp_path, "os.fork()\nos.write(2, b'!')\nsum(range(10**18))")
    with subprocess.Popen(command(path), stderr=subprocess.PIPE) as app:
        assert app.stderr.read(2) == b"!!"
        app.kill()
        app.communicate(timeout=30)  # the pipe closes only when the child and its fork have gone


def test_cart_pole_is_solved_and_the_solver_balances_in_gymnasium_itself():
    run = Run(Setup.of(load_script("gym", "CartPole-v1")))
    run.evolve(30)
    assert run.history.solved_at is not None
    network, world = LiveNetwork(run.history.champion.network, 0), gymnasium.make("CartPole-v1")
    returns = []
    for seed in range(10):
        (seen, _), total, done = world.reset(seed=seed), 0, False
        while not done:
            seen, reward, ended, stopped, _ = world.step(np.argmax(network.activate(seen)))
            total, done = total + reward, ended or stopped
        returns.append(total)
    assert np.mean(returns) >= 475


def test_an_unknown_environment_is_refused():
    assert "Nowhere" in refusal("run", "--task", "gym:Nowhere-v1")
