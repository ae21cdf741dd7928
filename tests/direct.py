"""What the direct methods' tests share: small runs, and slow, obvious readings of chromosomes."""

from functools import cache
from itertools import pairwise

import networkx as nx

from neatgui.methods.catalogue import make_method
from neatgui.model.chromosome import HEAD
from neatgui.model.methods import METHODS
from neatgui.run.loop import advance
from tests.support import check_generation, check_network, genomes, row_task, settings_with

DIRECT = [name for name, spec in METHODS.items() if spec.encoding]
BRIEF = {"pop_size": 16, "training_epochs": 3, "inner_pop_size": 3, "inner_generations": 2}
# Every operator is busy, and selection is weak enough to keep what they make.
RESTLESS = BRIEF | {
    "tournament_size": 1,
    "num_hidden": 3,
    "max_hidden": 5,
    "initial_density": 0.3,
    "crossover_prob": 0.7,
    "node_add_prob": 0.6,
    "node_delete_prob": 0.3,
    "conn_add_prob": 0.7,
    "path_add_prob": 0.6,
    "path_delete_prob": 0.3,
    "max_paths": 6,
    "link_penalty": 0.01,
    "node_penalty": 0.03,
    "activation_options": "sigmoid tanh relu",
    "activation_mutate_rate": 0.1,
    "learning_rate_mutate_rate": 0.2,
}


def go_on(method, previous, generations, task, settings=None):
    """That many more generations, by a new method object."""
    settings, records = settings or previous.settings, [previous]
    breeder = make_method(method, len(task.inputs), len(task.outputs))
    for _ in range(generations):
        records.append(advance(records[-1], settings, breeder, task))
    return records[1:]


def evolve_by(method, generations, task=None, **changes):
    return go_on(
        method, None, generations, task or row_task(3, 2), settings_with(**BRIEF | changes)
    )


@cache
def restless_run(method, feed_forward=True):
    """On row_task(3, 2). Without loops, matrices and node lists are trained."""
    return evolve_by(method, 25, feed_forward=feed_forward, **RESTLESS)


def everyone(generation):
    return genomes(generation) + (genomes(generation.departed) if generation.departed else [])


def bit_text(chromosome):
    return "".join(str(int(on)) for on in chromosome.genes["on"])


def entry_lists(chromosome):
    lists = []
    for entry in chromosome.genes:
        lists += [[]] * bool(entry["flags"] & HEAD)
        lists[-1].append(entry)
    return lists


def read_slowly(chromosome):
    """{node: bias} and {link: weight}, with None for a value that the chromosome does not hold."""
    inputs, outputs, hidden, loops, scale = chromosome.frame
    biases, weights = dict.fromkeys(range(outputs)), {}
    slots = chromosome.slots or range(outputs, outputs + hidden)
    order = [*range(-1, -inputs - 1, -1), *slots, *range(outputs)]
    if chromosome.encoding == "bitstring":
        text = bit_text(chromosome)
        for place, node in list(enumerate(order))[inputs:]:
            for source in ["bias", *(order if loops else order[:place])]:
                gene, text = text[:9], text[9:]
                value = int(gene[2:], 2) * (-scale if gene[1] == "1" else scale)
                if source == "bias":
                    biases[node] = value if gene[0] == "1" else 0
                elif gene[0] == "1":
                    weights[source, node] = value
        assert not text
    elif chromosome.encoding == "matrix":
        cells = [(a, b) for i, a in enumerate(order) for j, b in enumerate(order) if loops or j > i]
        biases = dict.fromkeys(order[inputs:])
        bits = zip(cells, bit_text(chromosome), strict=True)
        weights = {cell: None for cell, bit in bits if bit == "1"}
    elif chromosome.encoding == "nodes":
        for head, *sources in entry_lists(chromosome):
            biases[head["node"]] = head["bias"]
            weights |= {(each["node"], head["node"]): each["weight"] for each in sources}
    else:
        biases = {}
        for path in entry_lists(chromosome):
            for before, step in pairwise(path):
                pair = before["node"], step["node"]
                assert weights.setdefault(pair, step["weight"]) == step["weight"]
                assert biases.setdefault(step["node"], step["bias"]) == step["bias"]
        biases = dict.fromkeys(range(outputs)) | biases
    return biases, weights


def stranded(network):
    """The hidden nodes that lie on no walk from an input to an output."""
    graph = nx.DiGraph((link.source, link.target) for link in network.link_genes())
    graph.add_edges_from(("in", -1 - slot) for slot in range(network.inputs))
    graph.add_edges_from((output, "out") for output in range(network.outputs))
    hidden = set(network.nodes["id"][network.outputs :].tolist())
    return hidden - (nx.descendants(graph, "in") & nx.ancestors(graph, "out"))


def check_chromosome(chromosome, network):
    """It is well formed, and stands for just this network."""
    check_network(network)
    biases, weights = read_slowly(chromosome)
    nodes = {node.id: node for node in network.node_genes()}
    links = {(link.source, link.target): link for link in network.link_genes() if link.enabled}
    assert (set(nodes), set(links), len(links)) == (set(biases), set(weights), len(network.links))
    assert all(bias in (None, nodes[node].bias) for node, bias in biases.items())
    assert all(weight in (None, links[pair].weight) for pair, weight in weights.items())
    assert sorted(chromosome.order) == sorted(nodes)[network.outputs :]
    if chromosome.encoding == "nodes":
        genes = entry_lists(chromosome)
        heads = [gene[0]["node"] for gene in genes]
        assert heads == [*chromosome.order, *range(network.outputs)]
        assert sum(map(len, genes)) == len(nodes) + len(links)
        assert all(gene[0]["activation"] == nodes[gene[0]["node"]].activation for gene in genes)
        forward = (source < 0 or heads.index(source) < heads.index(node) for source, node in links)
        assert chromosome.frame.loops or all(forward)
    if chromosome.encoding == "paths":
        paths = [tuple(step["node"] for step in path) for path in entry_lists(chromosome)]
        assert len(set(paths)) == len(paths) > 0
        for first, *rest in paths:
            assert -network.inputs <= first < 0 <= min(rest)
            assert rest[-1] < network.outputs


def check_direct_generation(generation):
    check_generation(generation)
    assert not generation.speciated
    for genome in everyone(generation):
        chromosome, settings = genome.chromosome, generation.settings
        check_chromosome(chromosome, genome.network)
        assert len(chromosome.order) <= chromosome.frame.hidden
        assert chromosome.is_grid or not stranded(genome.network)
        if chromosome.encoding == "paths":
            assert len(chromosome.routes()) <= settings.max_paths
            assert max(map(len, chromosome.routes())) <= settings.max_path_length
