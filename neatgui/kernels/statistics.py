"""A generation's summary statistics."""

import math

import numpy as np

from neatgui.kernels.arrays import network_at
from neatgui.kernels.draws import scramble
from neatgui.kernels.jit import frequent, helper
from neatgui.model.generation import Scores
from neatgui.model.network import Array, Network, Networks


@frequent
def summarise(
    networks: Networks, ids: Array, scores: Scores
) -> tuple[float, float, float, float, float, float, int, float, int, bool]:
    """The fields of a Summary, up to `solved`."""
    best, worst, mean, stdev = _spread(scores.fitness)
    enabled = 0
    for row in range(len(networks.links)):
        enabled += networks.links[row].enabled
    hidden = len(networks.nodes) / len(ids) - networks.outputs
    row = _champion(scores)
    shape = _shape(network_at(networks, row))
    fitness, solved = scores.fitness[row], scores.solved[row]
    return best, worst, mean, stdev, enabled / len(ids), hidden, ids[row], fitness, shape, solved


@helper
def _spread(fitness: Array) -> tuple[float, float, float, float]:
    count, best, worst = 0, -math.inf, math.inf
    for value in fitness:
        if not math.isnan(value):
            count, best, worst = count + 1, max(best, value), min(worst, value)
    if not count:
        return math.nan, math.nan, math.nan, math.nan
    unit = max(1.0, abs(best), abs(worst))  # so that huge fitnesses overflow neither sum
    total = squares = 0.0
    for value in fitness:
        if not math.isnan(value):
            total += value / unit
    mean = total / count
    for value in fitness:
        if not math.isnan(value):
            squares += (value / unit - mean) ** 2
    return best, worst, unit * mean, unit * math.sqrt(squares / count)


@helper
def _champion(scores: Scores) -> int:
    """The fittest solver, else the fittest."""
    champion, solved, best = 0, False, -math.inf
    for row in range(len(scores.fitness)):
        if scores.solved[row] > solved or (
            scores.solved[row] == solved and scores.fitness[row] > best
        ):
            champion, solved, best = row, scores.solved[row], scores.fitness[row]
    return champion


@helper
def _shape(network: Network) -> int:
    digest = np.uint64(0)
    for row in range(len(network.nodes)):
        digest = scramble(digest + np.uint64(network.nodes[row].id + 1))
    for row in range(len(network.links)):
        if network.links[row].enabled:
            digest = scramble(digest + np.uint64(network.links[row].innovation))
    return int(np.int64(digest))
