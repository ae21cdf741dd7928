"""Time and memory a gene as a NEAT population grows: python -m tests.benchmarks.scaling

On XOR, with one species and one thread. Larger genomes start with more hidden nodes.
"""

import time
import tracemalloc

from neatgui.model.setup import Setup
from neatgui.run.run import Run

GENERATIONS = 6
SIZES = [(count, 3) for count in (150, 1_000, 10_000, 100_000)]
SIZES += [(1_000, hidden) for hidden in (33, 334)]


def measure(genomes, hidden):
    changes = {"pop_size": genomes, "num_hidden": hidden, "no_fitness_termination": True}
    run = Run(Setup.of(preset="neat-python", compatibility_threshold="inf", **changes), threads=1)
    run.evolve(3)
    start = time.thread_time()
    run.evolve(GENERATIONS)
    seconds = time.thread_time() - start
    genes = [len(each.networks.nodes) + len(each.networks.links) for each in run.history]
    tracemalloc.start()
    last = run.next_generation()
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return (
        1e9 * seconds / sum(genes[3:]),
        len(last.networks.links),
        kept / genes[-1],
        peak / genes[-1],
    )


def main():
    print("genomes  links each  ns a gene  bytes a gene kept  at the peak")
    for genomes, hidden in SIZES:
        nanoseconds, links, kept, peak = min(measure(genomes, hidden) for _ in range(3))
        print(f"{genomes:7,}  {links:10,.0f}  {nanoseconds:9.0f}  {kept:17.0f}  {peak:11.0f}")


if __name__ == "__main__":
    main()
