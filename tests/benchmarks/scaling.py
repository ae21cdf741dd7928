"""Time and memory a gene as a NEAT population grows: python -m tests.benchmarks.scaling

On XOR, with one species and one thread. Larger genomes start with more hidden nodes.
The system's share of the time goes on handing out fresh memory for the history.
"""

import os
import time
import tracemalloc

from neatgui.model.setup import Setup
from neatgui.run.run import Run

GENERATIONS = 10
SIZES = [(count, 3) for count in (150, 1_000, 10_000, 100_000)]
SIZES += [(1_000, hidden) for hidden in (33, 334)]


def measure(genomes, hidden):
    changes = {"pop_size": genomes, "num_hidden": hidden, "no_fitness_termination": True}
    run = Run(Setup.of(preset="neat-python", compatibility_threshold="inf", **changes), threads=1)
    run.evolve(3)
    start, system = time.thread_time(), os.times().system
    run.evolve(GENERATIONS)
    seconds, system = time.thread_time() - start, os.times().system - system
    genes = [len(each.networks.nodes) + len(each.networks.links) for each in run.history]
    tracemalloc.start()
    links = len(run.next_generation().networks.links) / genomes
    peak = tracemalloc.get_traced_memory()[1] / genes[-1]
    tracemalloc.stop()
    kept = run.history[-1].nbytes / genes[-1]
    return 1e9 * seconds / sum(genes[3:]), system / seconds, links, kept, peak


def main():
    print("genomes  links each  ns a gene  system's share  bytes a gene kept  at the peak")
    for genomes, hidden in SIZES:
        taken, system, links, kept, peak = min(measure(genomes, hidden) for _ in range(3))
        print(f"{genomes:7,}  {links:10,.0f}  {taken:9.0f}  {system:14.0%}", end="")
        print(f"  {kept:17.0f}  {peak:11.0f}")


if __name__ == "__main__":
    main()
