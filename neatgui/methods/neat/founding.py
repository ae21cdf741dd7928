"""A random population, linked by one of the initial connection schemes."""

from itertools import chain, product
from typing import NamedTuple

import numpy as np

from neatgui.kernels.draws import below
from neatgui.kernels.jit import halted, kernel
from neatgui.methods.neat.draft import Nursery, begin, finish, insert_link, insert_node
from neatgui.methods.neat.markings import innovation_of
from neatgui.model.errors import InputError
from neatgui.model.limits import MAX_GENES
from neatgui.model.network import Array
from neatgui.model.settings import Settings


class Blueprint(NamedTuple):
    hidden: int
    candidates: Array  # (source, target) rows
    links: int  # how many of them each genome gets
    one_input: bool  # those of one random input, rather than a random sample


def blueprint_for(settings: Settings, inputs: int, outputs: int) -> Blueprint:
    scheme, *fraction = settings.initial_connection.split()
    ins, outs = range(-1, -inputs - 1, -1), range(outputs)
    hidden = range(outputs, outputs + settings.num_hidden)
    one_input = scheme.startswith("fs_neat")
    loops = range(0)
    if one_input:
        blocks = [(ins, range(hidden.stop) if scheme == "fs_neat_hidden" else outs)]
    elif scheme == "unconnected":
        blocks = []
    else:
        blocks = [(ins, hidden), (hidden, outs)]
        if scheme.endswith("_direct") or not hidden:
            blocks.append((ins, outs))
        if not settings.feed_forward:
            loops = range(hidden.stop)
    total = sum(len(sources) * len(targets) for sources, targets in blocks) + len(loops)
    links = total // inputs if one_input else round(total * float(fraction[0] if fraction else 1))
    genes = settings.pop_size * (hidden.stop + links)
    if genes > MAX_GENES:
        raise InputError(
            f"pop_size {settings.pop_size:,} with num_hidden {settings.num_hidden:,} starts with "
            f"{genes:,} genes; the limit is {MAX_GENES:,} a generation."
        )
    pairs = chain(*(product(*block) for block in blocks), zip(loops, loops, strict=True))
    candidates = np.fromiter(pairs, np.dtype((np.int64, 2)), total)
    return Blueprint(len(hidden), candidates, links, one_input)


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
