"""Generations a second on XOR, beside neat-python: python -m tests.benchmarks.engine"""

import time

import neat
import numpy as np

from neatgui.model.setup import Setup
from neatgui.run.run import Run
from tests import oracle

CASES = [(150, 100, range(1, 6)), (1_000, 50, range(1, 4)), (10_000, 20, range(1, 3))]


def ours(setup, generations):
    """Seconds, and the mean nodes, links and species over the run."""
    run = Run(setup)
    start = time.perf_counter()
    run.evolve(generations)
    seconds, count = time.perf_counter() - start, setup.settings.pop_size
    sizes = [
        (len(g.networks.nodes) / count, len(g.networks.links) / count, len(g.species))
        for g in run.history
    ]
    return seconds, *np.mean(sizes, axis=0)


def theirs(setup, generations):
    config, sizes, counting = oracle.config_for(setup.settings), [], 0.0

    def score(genomes, config):
        nonlocal counting
        for _, genome in genomes:
            net = neat.nn.FeedForwardNetwork.create(genome, config)
            genome.fitness = 4 - sum((net.activate(x)[0] - y) ** 2 for x, y in oracle.XOR)
        pause = time.perf_counter()
        genes = np.mean([(len(g.nodes), len(g.connections)) for _, g in genomes], axis=0)
        sizes.append((*genes, len(population.species.species)))
        counting += time.perf_counter() - pause

    start = time.perf_counter()
    population = neat.Population(config, seed=setup.settings.seed)
    population.run(score, generations)
    return time.perf_counter() - start - counting, *np.mean(sizes, axis=0)


def main():
    Run(Setup.of()).evolve(3)  # compilation is not timed
    print("genomes  program      generations/s  nodes  links  species  speed-up")
    for size, generations, seeds in CASES:
        setups = [
            Setup.of(preset="neat-python", pop_size=size, seed=seed, no_fitness_termination=True)
            for seed in seeds
        ]
        means = {
            name: np.mean([program(setup, generations) for setup in setups * repeats], axis=0)
            # Ours are too brief to time once.
            for name, program, repeats in (("neat-python", theirs, 1), ("neatgui", ours, 10))
        }
        for name, (seconds, nodes, links, species) in means.items():
            print(
                f"{size:7,}  {name:11}  {generations / seconds:13,.1f}  {nodes:5.1f}  {links:5.1f}"
                f"  {species:7.1f}  {means['neat-python'][0] / seconds:7.0f}x"
            )


if __name__ == "__main__":
    main()
