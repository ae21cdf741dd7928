"""Training networks on rows of examples, by gradient descent with momentum."""

import numpy as np

from neatgui.kernels.arrays import network_at
from neatgui.kernels.backprop import Gradient, blame_outputs, descend, gradient_for, pass_back
from neatgui.kernels.forward import Circuit, circuit_for, step, wire
from neatgui.kernels.jit import halted, helper, kernel
from neatgui.kernels.tickets import NONE_LEFT, Tickets, take, tickets_for
from neatgui.model.network import Array, Network, Networks
from neatgui.model.protocols import Halt, Regimen, Share


def backpropagate(
    networks: Networks,
    inputs: Array,
    targets: Array,
    lanes: int,
    regimen: Regimen,
    halt: Halt,
    share: Share,
) -> Array:
    """Gives the error curves, all but their last points: those need one more forward pass."""
    curves = np.empty((networks.size, len(regimen.steps)))
    tickets = tickets_for(networks.size, halt)

    def work() -> None:
        circuit = circuit_for(networks, lanes)
        gradient = gradient_for(circuit)
        _train_all(networks, circuit, gradient, tickets, inputs, targets, regimen, curves)

    share(work, networks, 2 * inputs.shape[1] * int(regimen.steps[-1]))
    return curves


@kernel
def _train_all(
    networks: Networks,
    circuit: Circuit,
    gradient: Gradient,
    tickets: Tickets,
    inputs: Array,
    targets: Array,
    regimen: Regimen,
    curves: Array,
) -> None:
    while True:
        genome = take(tickets)
        if genome == NONE_LEFT:
            return
        network, rates = network_at(networks, genome), regimen.rates[networks.node_start[genome] :]
        count, point = wire(circuit, network, network.outputs), 0
        gradient.velocity[:] = 0.0
        for epoch in range(regimen.steps[-1]):
            if halted(tickets.halt):
                return
            error = _epoch(circuit, gradient, network, count, inputs, targets)
            if epoch == regimen.steps[point]:
                curves[genome, point] = error
                point += 1
            descend(gradient, circuit, network, count, rates, max(1, inputs.shape[1]), regimen)


@helper
def _epoch(
    circuit: Circuit,
    gradient: Gradient,
    network: Network,
    count: int,
    inputs: Array,
    targets: Array,
) -> float:
    """Gives the sum of squared errors over all the rows, and leaves its gradient."""
    gradient.total[:] = 0.0
    error, rows, width = 0.0, inputs.shape[1], circuit.values.shape[1]
    for first in range(0, rows, width):
        lanes = min(width, rows - first)
        for slot in range(network.inputs):
            for lane in range(lanes):
                circuit.values[slot, lane] = inputs[slot, first + lane]
        step(circuit, network, count, lanes)
        error += blame_outputs(gradient, circuit, network, targets, first, lanes)
        pass_back(gradient, circuit, network, count, lanes)
    return error
