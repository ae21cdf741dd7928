import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from neatgui.model.protocols import Halt
from neatgui.model.setup import Setup
from neatgui.model.tasks import TASKS
from neatgui.run import threads
from neatgui.run.run import Run
from neatgui.run.threads import Crew
from neatgui.tasks import poles
from tests.support import assert_same, contents, evolve, solved_run

HEAVY = 10**9


def history(task, count, generations=4, **changes):
    run = Run(Setup.of(task, **changes), threads=count)
    run.evolve(generations)
    return list(run.history)


@pytest.mark.parametrize("task", TASKS)
def test_any_thread_count_gives_the_same_run(task, monkeypatch):
    monkeypatch.setattr(threads, "_WORTH_A_THREAD", 1)
    alone = history(task, 1)
    for count in (2, 5):
        assert_same(history(task, count), alone)


def test_threads_find_the_same_solution_without_velocities():
    run = solved_run("double-pole-no-velocity")
    assert_same(history(run.setup.task, 3, 1000), run.history)


def test_heavy_work_runs_on_all_the_threads_at_once():
    meeting, arrivals = threading.Barrier(3, timeout=60), []
    Crew(3)(lambda: arrivals.append(meeting.wait()), evolve(1)[0].networks, HEAVY)
    assert sorted(arrivals) == [0, 1, 2]


@pytest.mark.parametrize(("task", "shared"), [("xor", False), ("double-pole", True)])
def test_only_heavy_evaluation_asks_for_help(task, shared, monkeypatch):
    asked = []
    monkeypatch.setattr(threads, "_ask", lambda work, helpers: asked.append(helpers) or [])
    history(task, 8, 30)
    assert bool(asked) == shared


def test_an_error_on_a_helper_reaches_the_caller():
    meeting, caller = threading.Barrier(2, timeout=60), threading.current_thread()

    def work():
        meeting.wait()
        if threading.current_thread() is not caller:
            raise MemoryError

    with pytest.raises(MemoryError):
        Crew(2)(work, evolve(1)[0].networks, HEAVY)


def test_threads_do_not_pile_up():
    history("flappy", 3, 1)
    before = threading.active_count()
    for seed in range(10):
        history("flappy", 3, 1, seed=seed)
    assert threading.active_count() == before


def test_a_busy_helper_does_not_keep_the_process_alive():
    script = (
        "import threading\n"
        "from neatgui.run.threads import _ask\n"
        "busy = threading.Event()\n"
        "_ask(lambda: (busy.set(), threading.Event().wait()), 1)\n"
        "busy.wait()\n"
    )
    assert subprocess.run([sys.executable, "-c", script], timeout=60, check=False).returncode == 0


def test_a_halt_ends_an_endless_episode():
    network, halt = solved_run("pole").history.champion.network, Halt()
    endless = poles.SINGLE._replace(steps=2**62)
    timer = threading.Timer(0.05, halt.request)
    timer.start()
    outcomes = poles._attempt(network.alone(), endless, halt, Crew(1))
    timer.join()
    assert (outcomes["ending"][0, 0], outcomes["steps"][0, 1]) == (0, 0)


@pytest.mark.parametrize("task", ["circle", "double-pole", "flappy"])
def test_tracing_and_evolving_at_once_disturb_neither(task):
    solved = solved_run(task)
    run, network = Run(solved.setup, threads=2), solved.history.champion.network
    expected = run.task.trace(network).signals.values
    with ThreadPoolExecutor(1) as thread:
        work, done = thread.submit(run.evolve, 1000), False
        while not done:
            done = work.done()
            assert np.array_equal(run.task.trace(network).signals.values, expected)
    assert contents(run.history[-1]) == contents(solved.history[-1])
