"""Scoring a population, after a search for its weights where the method makes one."""

import numpy as np

from neatgui.methods.direct.draft import Nursery
from neatgui.methods.direct.inner import evolve_weights
from neatgui.methods.direct.operators import Operators
from neatgui.model.generation import Scores
from neatgui.model.heredity import Trainings, curve_steps
from neatgui.model.methods import Weights
from neatgui.model.network import Array, Networks, Ragged
from neatgui.model.protocols import Regimen, Scorer
from neatgui.model.settings import Settings


def examine(
    nursery: Nursery, operators: Operators, weights: Weights, settings: Settings, score: Scorer
) -> tuple[Scores, Trainings | None]:
    """The scores, before any penalty. The networks are left with the weights that earned them."""
    networks = nursery.networks
    if weights == Weights.INHERITED:
        return score(networks), None
    start = (
        Ragged(networks.nodes["bias"].copy(), networks.node_start),
        Ragged(networks.links["weight"].copy(), networks.link_start),
    )
    if weights == Weights.INNER_SEARCH:
        scores, steps, curves = evolve_weights(networks, settings, nursery.rng, score, nursery.halt)
        return scores, Trainings("score", steps, curves, scores.fitness, *start)
    regimen = Regimen(
        np.full(len(networks.nodes), settings.learning_rate),
        settings.learning_momentum,
        curve_steps(settings.training_epochs),
        (settings.weight_min_value, settings.weight_max_value),
        (settings.bias_min_value, settings.bias_max_value),
    )
    if operators.read_rates:
        operators.read_rates(nursery.chromosomes, networks, regimen.rates)
    scores, curves = score.train(networks, regimen)
    if operators.keep_weights:
        operators.keep_weights(nursery.chromosomes, networks)
    return scores, Trainings("error", regimen.steps, curves, scores.fitness, *start)


def penalties_of(networks: Networks, operators: Operators, settings: Settings) -> Array:
    links, nodes = networks.link_start, networks.node_start
    penalties: Array = settings.link_penalty * (links[1:] - links[:-1])
    if "node_penalty" in operators.spec.settings:
        penalties += settings.node_penalty * (nodes[1:] - nodes[:-1] - networks.outputs)
    return penalties
