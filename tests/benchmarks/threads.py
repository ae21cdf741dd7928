"""The speed-up from threads, and how soon a run cancels: python -m tests.benchmarks.threads"""

import threading
import time
from contextlib import suppress

from neatgui.model.errors import Cancelled
from neatgui.model.protocols import Halt
from neatgui.run.compiling import compile_kernels
from neatgui.run.threads import core_count
from tests.benchmarks.search import timed_run

CASES = [
    ("xor", 300, {}),
    ("parity", 100, {"parity_bits": 10}),
    ("spiral", 100, {"pop_size": 1000}),
    ("pole", 6, {}),
    ("double-pole", 30, {}),  # by then several genomes last 100,000 steps
    ("double-pole-no-velocity", 60, {}),
    ("flappy", 40, {}),
]


def cancelling(run):
    """Seconds from a request to stop until the run has."""
    halt, asked = Halt(), []
    threading.Timer(0.02, lambda: (asked.append(time.perf_counter()), halt.request())).start()
    with suppress(Cancelled):
        run.evolve(10_000, halt)
    return time.perf_counter() - asked[0]


def main():
    cores = core_count()
    print(f"Whole generations, the best of 3, on 1 thread and on {cores}")
    print(f"{'task':24}  one (s)  all (s)  speed-up  cancel (ms)")
    for task, generations, changes in CASES:
        compile_kernels(task)
        times = {1: [], cores: []}
        for threads in (1, cores) * 3:
            run, seconds = timed_run(
                generations, threads, task=task, no_fitness_termination=True, **changes
            )
            times[threads].append(seconds)
        one, many, wait = min(times[1]), min(times[cores]), 1000 * cancelling(run)
        print(f"{task:24}{one:9.3f}{many:9.3f}{one / many:9.2f}x{wait:13.1f}  {changes or ''}")


if __name__ == "__main__":
    main()
