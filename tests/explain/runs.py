"""Random runs with many species, ends and mutations, under every rule and method."""

from functools import cache

from neatgui.encoding.named import NamedNetwork
from neatgui.model.setup import Setup
from neatgui.run.ruler import KernelRuler
from neatgui.run.run import Run

RULER = KernelRuler()
_BUSY = {
    "pop_size": 40,
    "compatibility_threshold": 1.4,
    "max_stagnation": 4,
    "node_add_prob": 0.3,
    "node_delete_prob": 0.2,
    "conn_delete_prob": 0.2,
    "enabled_mutate_rate": 0.2,
    "min_species_size": 2,
}
SETUPS = {
    "nearest": {**_BUSY},
    "recurrent": {**_BUSY, "feed_forward": False, "seed": 5, "crossover_prob": 0.6},
    "paper-rule": {**_BUSY, "speciation_rule": "paper", "compatibility_threshold": 3, "seed": 2},
    "paper": {"preset": "paper", "pop_size": 40, "compatibility_threshold": 1.5, "seed": 3},
    "blackboard": {"preset": "blackboard"},
    "one-species": {**_BUSY, "speciation": False},
    **{
        method: {"method": method, "pop_size": 16, "compatibility_threshold": 1.2}
        for method in ("genitor", "matrix", "node", "path")
    },
}
NEAT = [name for name, setup in SETUPS.items() if "method" not in setup]
DIRECT = [name for name in SETUPS if name not in NEAT]


@cache
def history_for(name):
    run = Run(Setup.of(no_fitness_termination=True, **SETUPS[name]))
    run.evolve(14 if name in NEAT else 6)
    return run.history


def named(genome):
    return NamedNetwork(genome.network)


def distance(a, b, settings):
    """ALGORITHMS' two rules, on dictionaries."""
    if settings.speciation_rule == "paper":
        a, b = a.with_bias_links(), b.with_bias_links()
    mine, theirs = ({k.innovation: k for k in each.link_genes()} for each in (a, b))
    shared, c = mine.keys() & theirs.keys(), settings.compatibility_weight_coefficient
    if settings.speciation_rule == "paper":
        unshared = mine.keys() ^ theirs.keys()
        excess = sum(n > min(max(mine, default=0), max(theirs, default=0)) for n in unshared)
        apart = sum(abs(mine[n].weight - theirs[n].weight) for n in shared) / max(1, len(shared))
        return (
            settings.compatibility_excess_coefficient * excess
            + settings.compatibility_disjoint_coefficient * (len(unshared) - excess)
            + c * apart
        )

    def part(mine, theirs, apart):
        total = c * sum(apart(mine[n], theirs[n]) for n in mine.keys() & theirs.keys())
        total += settings.compatibility_disjoint_coefficient * len(mine.keys() ^ theirs.keys())
        return total / max(1, len(mine), len(theirs))

    def nodes_apart(x, y):
        functions = (x.activation != y.activation) + (x.aggregation != y.aggregation)
        return abs(x.bias - y.bias) + abs(x.response - y.response) + functions

    nodes = ({node.id: node for node in each.node_genes()} for each in (a, b))
    links = part(mine, theirs, lambda x, y: abs(x.weight - y.weight) + (x.enabled != y.enabled))
    return part(*nodes, nodes_apart) + links
