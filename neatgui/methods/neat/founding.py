"""A random population, linked by one of the initial connection schemes."""

from typing import NamedTuple

import numpy as np

from neatgui.kernels.draws import below
from neatgui.kernels.jit import halted, kernel
from neatgui.methods.neat.draft import Nursery, begin, finish, insert_link, insert_node
from neatgui.methods.neat.markings import innovation_of
from neatgui.model.network import Array
from neatgui.model.schemes import StartingLinks
from neatgui.model.settings import Settings


class Blueprint(NamedTuple):
    hidden: int
    candidates: Array  # (source, target) rows
    links: int  # how many of them each genome gets
    one_input: bool  # those of one random input, rather than a random sample


def blueprint_for(settings: Settings, inputs: int, outputs: int) -> Blueprint:
    links = StartingLinks(settings, inputs, outputs)
    candidates = np.fromiter(links.candidates(), np.dtype((np.int64, 2)), links.total)
    return Blueprint(settings.num_hidden, candidates, links.per_genome, links.one_input)


@kernel
def found_population(nursery: Nursery, blueprint: Blueprint) -> None:
    candidates = blueprint.candidates
    for at in range(len(candidates)):  # numbered first, so that they are numbered in order
        innovation_of(nursery.markings, candidates[at, 0], candidates[at, 1])
    for row in range(len(nursery.births)):
        if halted(nursery.halt):
            return
        genome = begin(nursery, row)
        for node in range(genome.outputs + blueprint.hidden):
            insert_node(genome, node, max(0, node - genome.outputs), nursery)
        start, stop = 0, len(candidates)
        if blueprint.one_input:
            start = below(nursery.rng, genome.inputs) * blueprint.links
            stop = start + blueprint.links
        for at in range(start, stop):  # selection sampling
            if below(nursery.rng, stop - at) < blueprint.links - genome.size.links:
                insert_link(genome, candidates[at, 0], candidates[at, 1], nursery)
        finish(nursery, row)
