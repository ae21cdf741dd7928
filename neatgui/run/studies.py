"""The workbench's experiments, done with the methods' own operators and the task's own kernel."""

import time
from collections.abc import Sequence
from itertools import count

import numpy as np

from neatgui.encoding.edits import unit_labels
from neatgui.encoding.named import NamedNetwork, letters
from neatgui.methods import by_hand
from neatgui.model.errors import InputError
from neatgui.model.heredity import same_cuts
from neatgui.model.methods import METHODS
from neatgui.model.network import Network
from neatgui.model.protocols import Halt, Task
from neatgui.model.setup import Setup
from neatgui.model.specimens import Specimen
from neatgui.run.compiling import prepare
from neatgui.run.run import Run
from neatgui.tasks.catalogue import bare_task, task_of
from neatgui.workbench.findings import (
    CROSSOVER,
    ENCODINGS,
    Conventions,
    Litter,
    Operation,
    Parent,
    SearchCost,
    Strand,
)
from neatgui.workbench.shuffling import aligned
from neatgui.workbench.sketch import Sketch

CHILDREN = 200
MOST_NODES = 40  # past this, a chromosome cannot be read beside its child


def task_for(sketch: Sketch, halt: Halt) -> Task:
    """Its own task, or one that only shows it inputs."""
    named, setup = sketch.named, sketch.setup
    prepare(setup.task if setup else "xor", "neat", halt)
    if setup:
        return task_of(setup)
    inputs, outputs = (
        tuple(named.names[n] for n in ends) for ends in (named.inputs, named.outputs)
    )
    return bare_task(inputs, outputs)


def operate(
    encoding: str,
    parents: Sequence[Parent],
    operator: str,
    place: int | None,
    cuts: Sequence[Sequence[int]] | None,
    seed: int,
    task: Task | None,
    halt: Halt,
) -> Operation:
    """A mutation of one parent, or a crossover of two. Without a place or cuts, they are drawn."""
    networks = [parent.named for parent in parents]
    _prepare(encoding, networks, halt)
    specimens = [
        Specimen(p.named.network, p.chromosome, p.named.names) for p in parents if p.chromosome
    ]
    if len(specimens) < len(parents):
        networks[1:] = [aligned(mate, networks[0]) for mate in networks[1:]]
        specimens = by_hand.specimens(encoding, *networks)
    names = {node: name for named in reversed(networks) for node, name in named.names.items()}
    places = []
    if operator == CROSSOVER:
        mine, theirs = cuts or (None, None)
        outcome = by_hand.cross(specimens[0], specimens[1], mine, theirs, seed)
        used = [outcome.cuts_a, outcome.cuts_b]
    else:
        places, used = by_hand.places(specimens[0], operator, names), [()]
        outcome = by_hand.mutate(
            specimens[0], operator, None if place is None else places[place], seed
        )
    if specimens[0].chromosome.is_grid:  # a grid knows a neuron by its place
        slots = _named_order(specimens[0], names)
        own = [names | dict(zip(each.chromosome.order, slots, strict=True)) for each in specimens]
    else:
        own = [names] * len(specimens)
    strands = [
        _strand(specimen, own[source], task, halt, source)._replace(cuts=used[source])
        for source, specimen in enumerate(specimens)
    ]
    child = _strand(outcome.specimen, own[0], task, halt, 0)
    marked = {repair.nodes for repair in outcome.repairs if repair.added}
    if operator != CROSSOVER:
        marked |= _differences(strands[0].named, child.named)
    return Operation(
        encoding,
        strands,
        child._replace(sources=outcome.sources, changed=outcome.changed),
        outcome.words,
        [repair.words for repair in outcome.repairs],
        marked,
        places,
        same_cuts(encoding),
    )


def compare_conventions(
    title: str, original: NamedNetwork, shuffled: NamedNetwork, task: Task, seed: int, halt: Halt
) -> Conventions:
    strands, litters = {}, {}
    for encoding in ENCODINGS:
        _prepare(encoding, [original], halt)
        pairs = [by_hand.specimens(encoding, original, mate) for mate in (original, shuffled)]
        strands[encoding] = [
            _strand(each, dict(original.names), None, halt, 0) for each in pairs[1]
        ]
        same, other = (_litter(pair, task, seed, halt) for pair in pairs)
        litters[encoding] = same, other
    one, two = (
        task.trace(named.network).signals.values[named.network.inputs]
        for named in (original, shuffled)
    )
    fitness = _fitness(original.network, task, halt), _fitness(shuffled.network, task, halt)
    return Conventions(title, original, shuffled, fitness, (one, two), strands, litters)


def search_cost(nodes: int, seed: int, generations: int, halt: Halt) -> SearchCost:
    """One run of the matrix method on XOR."""
    prepare("xor", "matrix", halt)
    run = Run(Setup.of("xor", "matrix", seed=seed, max_hidden=nodes - 3), threads=1)
    start = time.thread_time()  # not the wall clock, since the window shares the processor
    run.evolve(generations, halt)
    last, seconds = run.history[-1].summary, time.thread_time() - start
    return SearchCost(nodes, seed, last.evaluations, seconds, last.solved)


def _prepare(encoding: str, networks: Sequence[NamedNetwork], halt: Halt) -> None:
    if (nodes := max(len(named.order) for named in networks)) > MOST_NODES:
        raise InputError(f"This needs a network of at most {MOST_NODES} nodes, not {nodes:,}.")
    prepare("xor", next(name for name, spec in METHODS.items() if spec.encoding == encoding), halt)


def _litter(parents: Sequence[Specimen], task: Task, seed: int, halt: Halt) -> Litter:
    seeds = range(seed * CHILDREN, (seed + 1) * CHILDREN)
    children = [
        by_hand.cross(parents[0], parents[1], None, None, each).specimen.network for each in seeds
    ]
    scores = [task.evaluate(child.alone(), halt) for child in children]
    halt.check()
    return Litter(*map(np.concatenate, zip(*scores, strict=True)))


def _fitness(network: Network, task: Task, halt: Halt) -> float:
    return float(task.evaluate(network.alone(), halt).fitness[0])


def _named_order(specimen: Specimen, names: dict[int, str]) -> list[str]:
    """Its hidden nodes' names. Those that have none are given free letters."""
    free = (name for name in map(letters, count()) if name not in names.values())
    for node in specimen.chromosome.order:
        names[node] = names.get(node) or next(free)
    return [names[node] for node in specimen.chromosome.order]


def _strand(
    specimen: Specimen, names: dict[int, str], task: Task | None, halt: Halt, source: int
) -> Strand:
    network, order = specimen.network, specimen.chromosome.order
    _named_order(specimen, names)
    units = by_hand.units(specimen, names)
    fitness = _fitness(network, task, halt) if task else None
    named = NamedNetwork(network, names, order)
    labels = unit_labels(specimen.chromosome, [names[node] for node in named.order])
    return Strand(named, units, [source] * len(units), fitness=fitness, labels=labels)


def _differences(before: NamedNetwork, after: NamedNetwork) -> set[tuple[int, ...]]:
    nodes = {
        (node,)
        for node, gene in after.nodes.items()
        if node not in before.nodes or before.nodes[node].bias != gene.bias
    }
    return nodes | {
        pair
        for pair, link in after.enabled.items()
        if pair not in before.enabled or before.links[pair].weight != link.weight
    }
