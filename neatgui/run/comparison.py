"""Running a comparison on an executor. Only the executor's workers load numba."""

import math
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from contextlib import suppress
from queue import Empty, SimpleQueue

import numpy as np

from neatgui.model.cache import kernel_folder
from neatgui.model.comparison import NO_GENERATION, OUT_OF_BUDGET, Comparison, Trial, checkpoints
from neatgui.model.errors import InputError, RunEnded
from neatgui.model.evidence import Evidence
from neatgui.model.history import standing
from neatgui.model.protocols import Halt
from neatgui.model.setup import Setup
from neatgui.run.compiling import compile_in_child, is_compiled
from neatgui.run.upkeep import claim

_MOST_SUBMITTED = 1_000  # enough to keep a cluster busy, and few enough to cancel at once
_GLANCE_SECONDS = 0.05


def run_trial(setup: Setup, budget: int) -> Trial:
    """As `neatgui run` would, without the history. A generation that passes the budget is void."""
    from neatgui.run.run import Run

    if code := setup.held_code:  # `conduct` saw that the user had allowed it
        code.allow()
    run, last, best, ended = Run(setup, threads=1), None, None, OUT_OF_BUDGET
    champions = [(0, math.nan, math.nan, math.nan)]
    while last is None or not (last.summary.solved or last.summary.evaluations == budget):
        try:
            generation = run.after(last)
        except RunEnded as reason:
            ended = str(reason)
            break
        if generation.summary.evaluations > budget:
            ended = OUT_OF_BUDGET if last else NO_GENERATION
            break
        last, summary = generation, generation.summary
        if best is None or standing(summary) > best:
            best, network = standing(summary), last.champion.network
            size = len(network.nodes) - network.outputs, int(network.links["enabled"].sum())
            champions.append((summary.evaluations, summary.champion_fitness, *size))
    spent, fitness, _, links = np.array(champions).T
    reigning = spent.searchsorted(checkpoints(budget), "right") - 1
    solved = bool(last and last.summary.solved)
    test = getattr(run.task, "generalisation", None)
    return Trial(
        seed=setup.settings.seed,
        solved=solved,
        generations=last.index + 1 if last else 0,
        evaluations=last.summary.evaluations if last else 0,
        fitness=float(fitness[-1]),
        hidden_nodes=champions[-1][2],
        links=champions[-1][3],
        generalisation=test(network) if solved and test else math.nan,
        ended=None if solved else ended,
        fitness_curve=fitness[reigning],
        links_curve=links[reigning],
    )


def uncompiled(comparison: Comparison) -> list[tuple[str, str]]:
    pairs = dict.fromkeys((arm.setup.task, arm.setup.method) for arm in comparison.arms)
    return [pair for pair in pairs if not is_compiled(*pair)]


def compile_for(
    comparison: Comparison, halt: Halt, report: Callable[[float], None] = lambda _: None
) -> None:
    """Once, beforehand, or every worker would. Reports the share done, if there is any to do."""
    claim(kernel_folder())
    missing = uncompiled(comparison)
    for done, pair in enumerate(missing):

        def report_part(share: float, done: int = done) -> None:
            report((done + share) / len(missing))

        report_part(0)
        compile_in_child(*pair, report_part, halt)


def conduct(
    evidence: Evidence, executor: Executor, halt: Halt, added: Callable[[], None] = lambda: None
) -> None:
    """Add the runs that are missing, as they finish."""
    comparison, waiting = evidence.comparison, evidence.missing()[::-1]
    if code := next(filter(None, (arm.setup.held_code for arm in comparison.arms)), None):
        raise InputError(f"{code.source} has not been allowed to run. Allow it, then start again.")
    submitted: dict[Future[Trial], int] = {}
    finished: SimpleQueue[Future[Trial]] = SimpleQueue()
    try:
        while waiting or submitted:
            halt.check()
            if waiting and len(submitted) < _MOST_SUBMITTED and finished.empty():
                arm, seed = waiting.pop()
                future = executor.submit(
                    run_trial, comparison.setup_of(arm, seed), comparison.budget
                )
                submitted[future] = arm
                future.add_done_callback(finished.put)
                continue
            with suppress(Empty):
                future = finished.get(timeout=_GLANCE_SECONDS)
                evidence.add(submitted.pop(future), future.result())
                added()
    except (BrokenExecutor, CancelledError):
        halt.check()
        raise InputError(
            "A process of the comparison was stopped from outside, perhaps for lack of memory."
        ) from None
