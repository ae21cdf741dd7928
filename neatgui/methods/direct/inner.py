"""The inner genetic algorithm: a small population of weights for each network, all run at once."""

import math
from typing import NamedTuple

import numpy as np

from neatgui.kernels.arrays import network_at
from neatgui.kernels.draws import below, chance
from neatgui.kernels.jit import halted, helper, kernel
from neatgui.kernels.rules import rulebook_of
from neatgui.methods.attributes import mutate_value, new_value
from neatgui.model.generation import Scores
from neatgui.model.heredity import curve_steps
from neatgui.model.network import Array, Network, Networks
from neatgui.model.protocols import Scorer
from neatgui.model.settings import Settings

_ENTRANTS = 3


class _Scored(NamedTuple):
    networks: Networks
    scores: Scores


def evolve_weights(
    networks: Networks, settings: Settings, rng: Array, score: Scorer, halt: Array
) -> tuple[Scores, Array, Array]:
    """Leaves each network with its best weights. Gives their scores, and the steps and curves.

    A network's own weights are its first trial, and the first point of its curve.
    """
    size, rulebook, rounds = (
        settings.inner_pop_size,
        rulebook_of(settings),
        curve_steps(settings.inner_generations),
    )
    rows = np.repeat(np.arange(networks.size), size)
    trials, spare = networks.take(rows), networks.take(rows)
    best = _Scored(networks, Scores(np.full(networks.size, np.nan), np.zeros(networks.size, bool)))
    _scatter(trials, size, rulebook, rng)
    points = []
    for done in range(1, settings.inner_generations + 1):
        tried = _Scored(trials, score(trials))
        if done == 1:
            points.append(tried.scores.fitness[::size].copy())
        _keep_best(tried, best, size)
        if done in rounds:
            points.append(best.scores.fitness.copy())
        if done < settings.inner_generations:
            _breed(tried, spare, size, rulebook, rng, halt)
            trials, spare = spare, trials
    return best.scores, np.maximum(1, rounds * size), np.stack(points, axis=1)


@kernel
def _scatter(trials: Networks, size: int, rulebook: Array, rng: Array) -> None:
    rules = rulebook[0]
    for row in range(len(trials.node_start) - 1):
        if row % size:
            trial = network_at(trials, row)
            for at in range(len(trial.nodes)):
                trial.nodes[at].bias = new_value(rules.bias, rng)
            for at in range(len(trial.links)):
                trial.links[at].weight = new_value(rules.weight, rng)


@helper
def _standing(scores: Scores, row: int) -> tuple[bool, float]:
    fitness = scores.fitness[row]
    return scores.solved[row], -math.inf if math.isnan(fitness) else fitness


@kernel
def _keep_best(tried: _Scored, best: _Scored, size: int) -> None:
    """Note a new best. Without one, the old best replaces the worst trial, as an elite."""
    for genome in range(len(best.scores.fitness)):
        top = bottom = genome * size
        for row in range(genome * size, (genome + 1) * size):
            if _standing(tried.scores, row) > _standing(tried.scores, top):
                top = row
            if _standing(tried.scores, row) < _standing(tried.scores, bottom):
                bottom = row
        if _standing(tried.scores, top) >= _standing(best.scores, genome):
            _copy(tried, top, best, genome)
        else:
            _copy(best, genome, tried, bottom)


@helper
def _copy(source: _Scored, row: int, target: _Scored, place: int) -> None:
    target.scores.fitness[place] = source.scores.fitness[row]
    target.scores.solved[place] = source.scores.solved[row]
    original, copy = network_at(source.networks, row), network_at(target.networks, place)
    for at in range(len(copy.nodes)):
        copy.nodes[at].bias = original.nodes[at].bias
    for at in range(len(copy.links)):
        copy.links[at].weight = original.links[at].weight


@kernel
def _breed(
    tried: _Scored, children: Networks, size: int, rulebook: Array, rng: Array, halt: Array
) -> None:
    """Each value comes from one of two parents, and then mutates."""
    rules = rulebook[0]
    for row in range(len(tried.scores.fitness)):
        if halted(halt):
            return
        child, first = network_at(children, row), row - row % size
        one, other = _winner(tried, first, size, rng), _winner(tried, first, size, rng)
        for at in range(len(child.nodes)):
            bias = one.nodes[at].bias if chance(rng, 0.5) else other.nodes[at].bias
            child.nodes[at].bias = mutate_value(bias, rules.bias, rng)[0]
        for at in range(len(child.links)):
            weight = one.links[at].weight if chance(rng, 0.5) else other.links[at].weight
            child.links[at].weight = mutate_value(weight, rules.weight, rng)[0]


@helper
def _winner(tried: _Scored, first: int, size: int, rng: Array) -> Network:
    winner = first + below(rng, size)
    for _ in range(_ENTRANTS - 1):
        row = first + below(rng, size)
        if _standing(tried.scores, row) > _standing(tried.scores, winner):
            winner = row
    return network_at(tried.networks, winner)
