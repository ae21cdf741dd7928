"""A random population, linked by one of the initial connection schemes or at random."""

from typing import NamedTuple

import numpy as np

from neatgui.kernels.draws import below, chance
from neatgui.kernels.jit import halted, helper, kernel
from neatgui.methods.neat.draft import (
    Draft,
    Nursery,
    begin,
    bias_input,
    finish,
    insert_link,
    insert_node,
    link_bias,
)
from neatgui.methods.neat.markings import innovation_of
from neatgui.model.network import Array
from neatgui.model.schemes import StartingLinks
from neatgui.model.settings import Settings


class Blueprint(NamedTuple):
    hidden: int  # at most
    candidates: Array  # (source, target) rows
    links: int  # how many of them each genome gets, at most
    one_input: bool  # those of one random input, rather than a random sample


def blueprint_for(settings: Settings, inputs: int, outputs: int) -> Blueprint:
    links = StartingLinks(settings, inputs, outputs)
    candidates = np.fromiter(links.candidates(), np.dtype((np.int64, 2)), links.total)
    return Blueprint(links.hidden, candidates, links.per_genome, links.one_input)


@kernel
def found_population(nursery: Nursery, blueprint: Blueprint) -> None:
    candidates, rules, rng = blueprint.candidates, nursery.rulebook[0], nursery.rng
    for at in range(len(candidates)):  # numbered first, so that they are numbered in order
        innovation_of(nursery.markings, candidates[at, 0], candidates[at, 1])
    for row in range(len(nursery.births)):
        if halted(nursery.halt):
            return
        genome = begin(nursery, row)
        hidden = 1 + below(rng, blueprint.hidden) if rules.random_hidden else blueprint.hidden
        for node in range(genome.outputs + hidden):
            insert_node(genome, node, max(0, node - genome.outputs), nursery)
        start, stop, wanted = 0, len(candidates), blueprint.links
        if blueprint.one_input:
            start = below(rng, genome.inputs) * blueprint.links
            stop = start + blueprint.links
        for at in range(start, stop):
            source, target = candidates[at, 0], candidates[at, 1]
            if rules.random_hidden:
                fits = max(source, target) < genome.size.nodes
                is_chosen = fits and chance(rng, rules.initial_density)
            else:
                is_chosen = below(rng, stop - at) < wanted  # selection sampling
            if is_chosen:
                _join(genome, source, target, nursery)
                wanted -= 1
        finish(nursery, row)


@helper
def _join(genome: Draft, source: int, target: int, nursery: Nursery) -> None:
    if source == bias_input(genome):
        link_bias(genome, genome.nodes[target], nursery)  # a founder's ids are its rows
    else:
        insert_link(genome, source, target, nursery)
