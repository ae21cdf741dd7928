"""The backward pass, over a feed-forward circuit whose nodes sum their inputs."""

import math
from typing import NamedTuple

import numpy as np

from neatgui.kernels.activations import clamp, slope
from neatgui.kernels.forward import END, Circuit
from neatgui.kernels.jit import helper
from neatgui.model.network import Array, Network
from neatgui.model.protocols import Regimen


class Gradient(NamedTuple):
    """Working space beside a circuit. Parameters are the biases by row, then the weights."""

    blame: Array  # (slots, lanes): the derivative of the error by each value
    total: Array  # by parameter, summed over the rows so far
    velocity: Array  # by parameter: its last step


def gradient_for(circuit: Circuit) -> Gradient:
    parameters = len(circuit.neurons) + len(circuit.synapses)
    return Gradient(np.empty_like(circuit.values), np.empty(parameters), np.empty(parameters))


@helper
def blame_outputs(
    gradient: Gradient, circuit: Circuit, network: Network, targets: Array, first: int, lanes: int
) -> float:
    """Gives the sum of squared errors on the rows that the circuit has just seen."""
    for slot in range(network.inputs + len(network.nodes)):
        for lane in range(lanes):
            gradient.blame[slot, lane] = 0.0
    total = 0.0
    for output in range(network.outputs):
        for lane in range(lanes):
            error = circuit.values[network.inputs + output, lane] - targets[output, first + lane]
            gradient.blame[network.inputs + output, lane] = 2 * error
            total += error * error
    return total


@helper
def pass_back(
    gradient: Gradient, circuit: Circuit, network: Network, count: int, lanes: int
) -> None:
    """Add those rows' part to the gradient."""
    blame, values = gradient.blame, circuit.values
    for position in range(count - 1, -1, -1):
        row = circuit.order[position]
        node, own = network.nodes[row], network.inputs + row
        for lane in range(lanes):
            z = node.bias + node.response * circuit.sums[row, lane]
            by_z = blame[own, lane] * slope(node.activation, z, values[own, lane])
            gradient.total[row] += by_z
            blame[own, lane] = by_z * node.response  # from here on, by its sum
        at = circuit.neurons[row].first
        while at != END:
            synapse, total = circuit.synapses[at], 0.0
            weight, slot = synapse.weight, synapse.slot
            for lane in range(lanes):
                total += blame[own, lane] * values[slot, lane]
                blame[slot, lane] += blame[own, lane] * weight
            gradient.total[len(network.nodes) + at] += total
            at = synapse.next


@helper
def descend(
    gradient: Gradient,
    circuit: Circuit,
    network: Network,
    count: int,
    rates: Array,
    rows: int,
    regimen: Regimen,
) -> None:
    """One step down the mean gradient. A node's rate serves its bias and its incoming links."""
    for position in range(count):
        row = circuit.order[position]
        node, rate, momentum = network.nodes[row], rates[row] / rows, regimen.momentum
        node.bias = _moved(gradient, row, node.bias, rate, momentum, regimen.bias_range)
        at = circuit.neurons[row].first
        while at != END:
            synapse, parameter = circuit.synapses[at], len(network.nodes) + at
            weight = _moved(
                gradient, parameter, synapse.weight, rate, momentum, regimen.weight_range
            )
            network.links[at].weight = synapse.weight = weight
            at = synapse.next


@helper
def _moved(
    gradient: Gradient,
    parameter: int,
    value: float,
    rate: float,
    momentum: float,
    bounds: tuple[float, float],
) -> float:
    step = momentum * gradient.velocity[parameter] - rate * gradient.total[parameter]
    if not math.isfinite(value + step):  # the network has overflowed, but genes stay finite
        step = 0.0
    gradient.velocity[parameter] = step
    return clamp(value + step, bounds[0], bounds[1])
