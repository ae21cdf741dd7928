"""A small neat-python script."""

import neat

from neatgui.recorder import Recorder
from tests import oracle
from tests.support import GROWING, TURNOVER, settings_with


def population_of(**changes):
    return neat.Population(oracle.config_for(settings_with(pop_size=30, **changes)), seed=3)


def score(genomes, config):
    kind = (
        neat.nn.FeedForwardNetwork
        if config.genome_config.feed_forward
        else neat.nn.RecurrentNetwork
    )
    for _, genome in genomes:
        genome.fitness = oracle.xor_fitness(kind.create(genome, config))


def record(path, generations, close=True):
    population = population_of(**GROWING | TURNOVER | {"compatibility_threshold": 2.4})
    population.add_reporter(recorder := Recorder(population, path))
    population.run(score, generations // 2)
    population.config.pop_size += 7
    population.run(score, generations - generations // 2)
    if close:
        recorder.close()
    return path
