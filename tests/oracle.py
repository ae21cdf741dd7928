"""neat-python as an independent answer: our settings and genomes in its terms."""

import tempfile
from pathlib import Path

import neat

from neatgui.model.fields import as_text
from neatgui.model.settings import ACTIVATIONS, AGGREGATIONS, DECLARED

XOR = [((0.0, 0.0), 0.0), ((0.0, 1.0), 1.0), ((1.0, 0.0), 1.0), ((1.0, 1.0), 0.0)]
SECTIONS = {
    "NEAT": ["pop_size", "reset_on_extinction", "no_fitness_termination"],
    "DefaultSpeciesSet": ["compatibility_threshold"],
    "DefaultStagnation": ["species_fitness_func", "max_stagnation", "species_elitism"],
    "DefaultReproduction": ["elitism", "survival_threshold", "min_species_size"],
    "DefaultGenome": [
        "feed_forward",
        "num_hidden",
        "initial_connection",
        "compatibility_disjoint_coefficient",
        "compatibility_weight_coefficient",
        "single_structural_mutation",
        "structural_mutation_surer",
        *(
            key
            for key in DECLARED
            if key.split("_")[0]
            in (
                "node",
                "conn",
                "enabled",
                "weight",
                "bias",
                "response",
                "activation",
                "aggregation",
            )
        ),
    ],
}


def config_for(settings, inputs=2, outputs=1):
    values = {key: as_text(value) for key, value in vars(settings).items()}
    for name in ("activation", "aggregation"):
        values[f"{name}_options"] = values[f"{name}_options"] or values[f"{name}_default"]
    extra = {
        "NEAT": "fitness_criterion = max\nfitness_threshold = 1e300\n",
        "DefaultGenome": f"num_inputs = {inputs}\nnum_outputs = {outputs}\n",
    }
    text = "".join(
        f"[{section}]\n{extra.get(section, '')}" + "".join(f"{k} = {values[k]}\n" for k in keys)
        for section, keys in SECTIONS.items()
    )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "config"
        path.write_text(text)
        return neat.Config(
            neat.DefaultGenome,
            neat.DefaultReproduction,
            neat.DefaultSpeciesSet,
            neat.DefaultStagnation,
            str(path),
        )


def genome_for(network, key=1):
    genome = neat.DefaultGenome(key)
    for node in network.node_genes():
        gene = genome.nodes[node.id] = neat.genes.DefaultNodeGene(node.id)
        gene.bias, gene.response, gene.time_constant = node.bias, node.response, 1.0
        gene.activation = ACTIVATIONS[node.activation]
        gene.aggregation = AGGREGATIONS[node.aggregation]
    for link in network.link_genes():
        pair = link.source, link.target
        gene = genome.connections[pair] = neat.genes.DefaultConnectionGene(pair, link.innovation)
        gene.weight, gene.enabled = link.weight, link.enabled
    return genome


def network_for(network, config):
    kind = neat.nn.RecurrentNetwork if network.recurrent else neat.nn.FeedForwardNetwork
    return kind.create(genome_for(network), config)


def settled(net, inputs, steps=1):
    if isinstance(net, neat.nn.RecurrentNetwork):
        net.reset()
    for _ in range(steps):
        outputs = net.activate(inputs)
    return outputs


def xor_fitness(net, steps=1):
    return 4 - sum((settled(net, inputs, steps)[0] - target) ** 2 for inputs, target in XOR)
