"""The forward pass with a record of its signals. Signals without lanes switch the record off."""

import numpy as np

from neatgui.kernels.forward import Circuit, step, wire
from neatgui.kernels.jit import helper
from neatgui.model.network import Array, Network
from neatgui.model.traces import Signals

UNRECORDED = Signals(np.empty((0, 0)), np.empty((0, 0)), np.empty((0, 0)))


def blank_signals(network: Network, lanes: int) -> Signals:
    values = np.empty((network.inputs + len(network.nodes), lanes))
    read = np.empty_like(values) if network.recurrent else values
    return Signals(values, read, np.empty((len(network.nodes), lanes)))


def first_lanes(signals: Signals, lanes: int) -> Signals:
    return Signals(*(part[:, :lanes] for part in signals))


@helper
def connect(circuit: Circuit, network: Network, signals: Signals) -> int:
    """Wire the network. Dead ends change no output, so only a record needs them."""
    return wire(circuit, network, len(network.nodes) if signals.values.size else network.outputs)


@helper
def fire(
    circuit: Circuit, network: Network, count: int, lanes: int, signals: Signals, at: int
) -> None:
    """One step, recorded from lane `at` on."""
    if signals.values.size and network.recurrent:
        _copy(circuit.values, signals.read, lanes, at)
    step(circuit, network, count, lanes)
    if signals.values.size:
        _copy(circuit.values, signals.values, lanes, at)
        _copy(circuit.sums, signals.sums, lanes, at)


@helper
def _copy(source: Array, record: Array, lanes: int, at: int) -> None:
    for row in range(len(record)):
        for lane in range(lanes):
            record[row, at + lane] = source[row, lane]
