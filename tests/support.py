"""What the engine's tests share: small runs, the validators, and a comparer of records."""

from contextlib import suppress
from dataclasses import fields
from functools import cache

import networkx as nx
import numpy as np

from neatgui.methods.neat.method import Neat
from neatgui.model.errors import RunEnded
from neatgui.model.generation import Generation, Genome, Scores
from neatgui.model.history import History
from neatgui.model.network import LinkGene, Network, NodeGene
from neatgui.model.protocols import Task
from neatgui.model.settings import ACTIVATIONS, AGGREGATIONS, Settings
from neatgui.model.setup import Setup
from neatgui.run.loop import advance
from neatgui.run.run import Run
from neatgui.tasks.catalogue import make_task
from neatgui.tasks.rows import Rows, RowTask

# Groups of settings, each a change from the declared defaults.
GROWING = {"node_add_prob": 0.5, "conn_add_prob": 0.9, "conn_delete_prob": 0.15}
VARIED = {
    "activation_default": "random",
    "activation_options": ACTIVATIONS,
    "activation_mutate_rate": 0.2,
    "aggregation_default": "random",
    "aggregation_options": AGGREGATIONS,
    "aggregation_mutate_rate": 0.2,
    "response_init_stdev": 0.3,
    "response_mutate_rate": 0.3,
    "response_mutate_power": 0.2,
    "response_replace_rate": 0.1,
    "enabled_mutate_rate": 0.1,
}
TURNOVER = {"compatibility_threshold": 1.8, "max_stagnation": 4}
FIXED_SHAPE = dict.fromkeys(
    ("node_add_prob", "node_delete_prob", "conn_add_prob", "conn_delete_prob"), 0
)


def settings_with(**changes):
    return Settings().changed(changes)


def xor(settings):
    return make_task("xor", settings)


def row_task(inputs, outputs, rows=5, settle_steps=0):
    rng = np.random.default_rng(0)
    table = Rows(rng.normal(size=(inputs, rows)), rng.random((outputs, rows)), 0.25, settle_steps)
    return RowTask(("in",) * inputs, ("out",) * outputs, table)


class Rescored(Task):
    """XOR with its fitness passed through a function. Nothing solves it."""

    inputs, outputs = ("x1", "x2"), ("out",)

    def __init__(self, function):
        self.function = function

    def evaluate(self, networks, halt, share):
        fitness = self.function(xor(Settings()).evaluate(networks, halt).fitness)
        return Scores(fitness, np.zeros(networks.size, bool))


def evolve(generations, task=None, **changes):
    """That many generations, solved or not, or fewer if the run ends."""
    settings = settings_with(**changes)
    task, records = task or xor(settings), []
    method = Neat(len(task.inputs), len(task.outputs))
    with suppress(RunEnded):
        while len(records) < generations:
            records.append(advance(records[-1] if records else None, settings, method, task))
    return records


@cache
def varied_run(feed_forward=True):
    """Three inputs and two outputs, every function and mutation, and species that come and go."""
    changes = GROWING | VARIED | {"compatibility_threshold": 3.0, "max_stagnation": 4}
    return evolve(30, row_task(3, 2), pop_size=60, feed_forward=feed_forward, **changes)


@cache
def solved_run(task):
    """With the default settings, on one thread."""
    run = Run(Setup.of(task), threads=1)
    run.evolve(1000)
    assert run.history.champion.solved
    return run


def history_of(generations):
    history = History()
    for generation in generations:
        history.append(generation)
    return history


def genomes(generation):
    return [Genome(generation, row) for row in range(len(generation.ids))]


def species_members(generation):
    """Species id to its genomes, in id order."""
    members = {int(number): [] for number in generation.species["id"]}
    for genome in genomes(generation):
        members[int(genome.species["id"])].append(genome)
    return members


def network_of(biases, weights, inputs=2, outputs=1, recurrent=False, **node_fields):
    """From {node: bias} and {(source, target): weight}; links are numbered as listed."""
    nodes = [NodeGene(bias, 1.0, node, **node_fields) for node, bias in biases.items()]
    links = [LinkGene(w, number, *pair) for number, (pair, w) in enumerate(weights.items(), 1)]
    return Network.of(inputs, outputs, nodes, links, recurrent)


def check_network(network, settings=None):
    """The one genome validator. With settings, values must also lie within their bounds."""
    nodes, links = network.node_genes(), network.link_genes()
    ids, innovations = [node.id for node in nodes], [link.innovation for link in links]
    pairs = [(link.source, link.target) for link in links]
    letters = [node.letter for node in nodes[network.outputs :]]
    assert ids == sorted(set(ids))
    assert ids[: network.outputs] == list(range(network.outputs))
    assert innovations == sorted(set(innovations))
    assert min(innovations, default=1) >= 1
    assert len(set(pairs)) == len(pairs)
    assert len(set(letters)) == len(letters)
    assert {source for source, _ in pairs} <= {*ids, *range(-network.inputs, 0)}
    assert {target for _, target in pairs} <= set(ids)
    assert network.recurrent or nx.is_directed_acyclic_graph(nx.DiGraph(pairs))
    assert all(n.activation < len(ACTIVATIONS) and n.aggregation < len(AGGREGATIONS) for n in nodes)
    for name, genes in (("weight", links), ("bias", nodes), ("response", nodes)):
        for gene in genes:
            value = getattr(gene, name)
            assert np.isfinite(value)
            if settings and value not in (0, 1):  # a split sets these, whatever the bounds
                assert settings[f"{name}_min_value"] <= value <= settings[f"{name}_max_value"]


def check_generation(generation):
    """A whole generation: its size, its genomes, and its tables agreeing with each other."""
    size, ids, species = generation.settings.pop_size, generation.ids, generation.species
    assert len(ids) == generation.networks.size == len(generation.births) == size
    assert (np.diff(ids) > 0).all()
    assert (np.diff(species["id"]) > 0).all()
    assert ids[-1] < generation.counters.next_genome
    assert sorted(generation.ranking) == list(range(size))
    assert np.bincount(generation.membership).tolist() == species["size"].tolist()
    assert generation.allotments["offspring"].sum() in (0, size)
    assert generation.champion.id == generation.summary.champion
    for row in species:
        assert generation.genome(row["representative"]).species["id"] == row["id"]
    for genome in genomes(generation):
        check_network(genome.network, generation.settings)


def contents(value):
    """A record as plain values, a copy that compares with == and takes NaN as equal to itself."""
    if isinstance(value, Generation):
        return {field.name: contents(getattr(value, field.name)) for field in fields(value)}
    if hasattr(value, "_asdict"):
        return {name: contents(part) for name, part in value._asdict().items()}
    if isinstance(value, np.ndarray) and value.dtype.names:  # by field, as padding is arbitrary
        return {name: contents(value[name]) for name in value.dtype.names}
    if isinstance(value, np.ndarray) and value.ndim > 1:
        return list(map(contents, value))
    if isinstance(value, np.ndarray):
        return [item if item == item else "NaN" for item in value.tolist()]
    return value if value == value else "NaN"


def assert_same(ours, theirs):
    """Two lists of records hold the same."""
    for one, other in zip(ours, theirs, strict=True):
        one, other = contents(one), contents(other)
        assert [name for name in one if one[name] != other[name]] == []
