"""Tasks made of rows of examples, each with its inputs and its targets."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from neatgui.kernels.arrays import network_at
from neatgui.kernels.forward import Circuit, check_fit, circuit_for, reset
from neatgui.kernels.jit import frequent, halted, helper
from neatgui.kernels.recording import UNRECORDED, blank_signals, connect, fire
from neatgui.kernels.tickets import NONE_LEFT, Tickets, take, tickets_for
from neatgui.model.generation import Scores
from neatgui.model.network import Array, Network, Networks, settle_steps
from neatgui.model.protocols import Halt, Regimen, Share, Task, unshared
from neatgui.model.tasks import Names
from neatgui.model.traces import RowTrace, Signals
from neatgui.tasks.training import backpropagate

_LANES = 64


class Rows(NamedTuple):
    inputs: Array  # (inputs, rows)
    targets: Array  # (outputs, rows)
    max_error: float
    settle_steps: int
    absolute: bool = False  # fitness is (targets - the sum of absolute errors) squared


@dataclass(frozen=True, eq=False)
class RowTask(Task):
    """Fitness is the number of targets less the sum of squared errors, unless the rows say not."""

    inputs: Names
    outputs: Names
    rows: Rows
    solvable: bool = True

    def evaluate(self, networks: Networks, halt: Halt, share: Share = unshared) -> Scores:
        scores = _score(networks, self.rows, UNRECORDED, halt, share)
        if not self.solvable:
            scores.solved[:] = False
        return scores

    def train(
        self, networks: Networks, regimen: Regimen, halt: Halt, share: Share = unshared
    ) -> tuple[Scores, Array]:
        """For feed-forward networks whose nodes sum their inputs."""
        inputs, targets = self.rows[:2]
        check_fit(networks, len(inputs), len(targets))
        curves = backpropagate(networks, inputs, targets, _lanes(self.rows), regimen, halt, share)
        scores = self.evaluate(networks, halt, share)
        squares = scores
        if self.rows.absolute:
            squares = _score(networks, self.rows._replace(absolute=False), UNRECORDED, halt, share)
        curves[:, -1] = targets.size - squares.fitness
        return scores, curves

    def trace(self, network: Network, inputs: Array | None = None) -> RowTrace:
        """On the task's rows, or on other `inputs` of shape (inputs, n)."""
        rows, targets = self.rows, self.rows.targets
        if inputs is not None:
            inputs = np.array(inputs, float, order="C")
            rows = rows._replace(inputs=inputs, targets=np.zeros((len(targets), inputs.shape[1])))
            targets = targets[:, :0]
        signals = blank_signals(network, rows.inputs.shape[1])
        _score(network.alone(), rows, signals, Halt(), unshared)
        return RowTrace(signals, targets, rows.max_error, settle_steps(network, rows.settle_steps))


def _lanes(rows: Rows) -> int:
    return max(1, min(_LANES, int(rows.inputs.shape[1])))


def _score(networks: Networks, rows: Rows, signals: Signals, halt: Halt, share: Share) -> Scores:
    check_fit(networks, len(rows.inputs), len(rows.targets))
    scores = Scores(np.empty(networks.size), np.empty(networks.size, bool))
    count, lanes = rows.inputs.shape[1], _lanes(rows)
    batch = _LANES // lanes  # on a few rows, one genome is too little work for a ticket
    tickets = tickets_for(math.ceil(networks.size / batch), halt)

    def work() -> None:
        _score_all(networks, circuit_for(networks, lanes), tickets, scores, rows, signals, batch)

    share(work, networks, count)
    return scores


_settle_steps = helper(settle_steps)


@frequent
def _score_all(
    networks: Networks,
    circuit: Circuit,
    tickets: Tickets,
    scores: Scores,
    rows: Rows,
    signals: Signals,
    batch: int,
) -> None:
    while True:
        job = take(tickets)
        if job == NONE_LEFT:
            return
        for genome in range(job * batch, min((job + 1) * batch, len(scores.fitness))):
            network = network_at(networks, genome)
            fitness, worst = _measure(circuit, network, rows, signals, tickets.halt)
            finite = math.isfinite(fitness)
            scores.fitness[genome] = fitness if finite else math.nan
            scores.solved[genome] = finite and worst < rows.max_error


@helper
def _measure(
    circuit: Circuit, network: Network, rows: Rows, signals: Signals, halt: Array
) -> tuple[float, float]:
    """The fitness, and the largest error."""
    total, width = rows.inputs.shape[1], circuit.values.shape[1]
    count = connect(circuit, network, signals)
    fitness, worst = float(rows.targets.size), 0.0
    for first in range(0, total, width):
        if halted(halt):
            break
        lanes = min(width, total - first)
        _settle(circuit, network, count, rows, first, lanes, signals)
        for output in range(network.outputs):
            for lane in range(lanes):
                value = circuit.values[network.inputs + output, lane]
                error = abs(value - rows.targets[output, first + lane])
                fitness -= error if rows.absolute else error * error
                worst = max(worst, error)
    if rows.absolute:
        fitness *= abs(fitness)  # with its sign, or huge errors would score well
    return fitness, worst


@helper
def _settle(
    circuit: Circuit,
    network: Network,
    count: int,
    rows: Rows,
    first: int,
    lanes: int,
    signals: Signals,
) -> None:
    """Show the network some rows, each from a fresh start."""
    for slot in range(network.inputs):
        for lane in range(lanes):
            circuit.values[slot, lane] = rows.inputs[slot, first + lane]
    if network.recurrent:
        reset(circuit, network, lanes)
    for _ in range(_settle_steps(network, rows.settle_steps)):
        fire(circuit, network, count, lanes, signals, first)
