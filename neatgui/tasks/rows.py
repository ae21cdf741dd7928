"""Tasks made of rows of examples, each with its inputs and its targets."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from neatgui.kernels.arrays import network_at
from neatgui.kernels.forward import Circuit, circuit_for, reset, step, wire
from neatgui.kernels.jit import halted, helper, kernel
from neatgui.model.generation import Scores
from neatgui.model.limits import MAX_SETTLE_STEPS
from neatgui.model.network import Array, Network, Networks
from neatgui.model.protocols import Halt
from neatgui.model.settings import Settings
from neatgui.model.tasks import TASKS
from neatgui.model.traces import RowTrace

_LANES = 64


class Rows(NamedTuple):
    inputs: Array  # (inputs, rows)
    targets: Array  # (outputs, rows)
    max_error: float
    settle_steps: int


@dataclass(frozen=True, eq=False)
class RowTask:
    """Fitness is the number of targets less the sum of squared errors."""

    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    rows: Rows

    def evaluate(self, networks: Networks, halt: Halt) -> Scores:
        scores = Scores(np.empty(networks.size), np.empty(networks.size, bool))
        circuit = circuit_for(networks, min(_LANES, self.rows.inputs.shape[1]))
        _score_rows(networks, self.rows, circuit, scores, halt.flag)
        return scores

    def trace(self, network: Network) -> RowTrace:
        circuit = circuit_for(network.alone(), self.rows.inputs.shape[1])
        steps = _trace_rows(network, self.rows, circuit)
        return RowTrace(circuit.values, self.rows.targets, self.rows.max_error, steps)


def xor(settings: Settings) -> RowTask:
    inputs = np.array([[0.0, 0, 1, 1], [0, 1, 0, 1]])
    targets = inputs.sum(axis=0, keepdims=True) % 2
    rows = Rows(inputs, targets, settings.max_error, settings.settle_steps)
    return RowTask(TASKS["xor"].inputs(settings), TASKS["xor"].outputs, rows)


@kernel
def _score_rows(
    networks: Networks, rows: Rows, circuit: Circuit, scores: Scores, halt: Array
) -> None:
    total, width = rows.inputs.shape[1], circuit.values.shape[1]
    for genome in range(len(scores.fitness)):
        if halted(halt):
            return
        network = network_at(networks, genome)
        count = wire(circuit, network, network.outputs)
        fitness, worst = float(rows.targets.size), 0.0
        for first in range(0, total, width):
            lanes = min(width, total - first)
            _settle(circuit, network, count, rows, first, lanes)
            for output in range(network.outputs):
                for lane in range(lanes):
                    value = circuit.values[network.inputs + output, lane]
                    error = abs(value - rows.targets[output, first + lane])
                    fitness, worst = fitness - error * error, max(worst, error)
        finite = math.isfinite(fitness)
        scores.fitness[genome] = fitness if finite else math.nan
        scores.solved[genome] = finite and worst < rows.max_error


@kernel
def _trace_rows(network: Network, rows: Rows, circuit: Circuit) -> int:
    count = wire(circuit, network, len(network.nodes))
    return _settle(circuit, network, count, rows, 0, rows.inputs.shape[1])


@helper
def _settle(
    circuit: Circuit, network: Network, count: int, rows: Rows, first: int, lanes: int
) -> int:
    """Show the network some rows, each from a fresh start. Gives the steps taken."""
    for slot in range(network.inputs):
        for lane in range(lanes):
            circuit.values[slot, lane] = rows.inputs[slot, first + lane]
    steps = 1
    if network.recurrent:
        reset(circuit, network, lanes)
        hidden = len(network.nodes) - network.outputs
        steps = rows.settle_steps or min(hidden + 1, MAX_SETTLE_STEPS)
    for _ in range(steps):
        step(circuit, network, count, lanes)
    return steps
