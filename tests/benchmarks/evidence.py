"""A preset beside the published figures: python -m tests.benchmarks.evidence paper|fast [KEY ...]

Seeds start at 10,001, which no tuning has used. Runs use one thread, and times are processor time.
"""

import sys
import time
from contextlib import suppress

import numpy as np

from neatgui.model.errors import RunEnded
from neatgui.model.published import BENCHMARKS, GENERATIONS, PUBLISHED
from neatgui.model.setup import Setup
from neatgui.run.compiling import compile_kernels
from neatgui.run.run import Run

FIRST_SEED = 10_001
BUDGET = 150 * GENERATIONS  # evaluations, as in the published ablations


def outcome(published, preset, seed):
    run = Run(Setup.of(published.task, preset=preset, seed=seed, **published.changes), threads=1)
    with suppress(RunEnded):
        run.evolve(BUDGET // run.setup.settings.pop_size)
    last = run.history[-1]
    network = last.champion.network
    general = run.task.generalisation(network) if published.generalisation else np.nan
    return last.summary.solved, last.summary.evaluations, len(network.nodes) - 1, general


def main(preset, *keys):
    print(f"A run gets {BUDGET:,} evaluations.")
    print("Means are of the solved runs, with the published figures in brackets.")
    for key in keys or (PUBLISHED if preset == "paper" else BENCHMARKS):
        published = PUBLISHED[key]
        runs = published.runs if preset == "paper" else min(published.runs, 100)
        compile_kernels(published.task)
        start = time.thread_time()
        outcomes = np.array([outcome(published, preset, FIRST_SEED + n) for n in range(runs)])
        seconds, solved = time.thread_time() - start, outcomes[outcomes[:, 0] > 0]
        print(f"\n{published.title}: {runs} runs in {seconds:.1f} s", flush=True)
        print(f"  unsolved        {1 - len(solved) / runs:.0%} [{published.unsolved_share:.0%}]")
        if len(solved):
            _, mean, hidden, general = solved.mean(axis=0)
            ratio = mean / published.mean_evaluations
            print(f"  evaluations     {mean:,.0f} [{published.mean_evaluations:,}], {ratio:.2f}x")
            for name, ours, theirs in (
                ("their SD", solved[:, 1].std(), published.stdev_evaluations),
                ("hidden nodes", hidden, published.hidden_nodes),
                ("generalisation", general, published.generalisation),
            ):
                if not np.isnan(ours):
                    print(f"  {name:15} {ours:,.1f}" + (f" [{theirs:,}]" if theirs else ""))


if __name__ == "__main__":
    main(*sys.argv[1:])
