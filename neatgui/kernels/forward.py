"""The forward pass. It runs several independent lanes at once, such as the rows of a table."""

import math
from typing import NamedTuple

import numpy as np

from neatgui.kernels.activations import activate, sigmoid
from neatgui.kernels.arrays import node_row, sort_by
from neatgui.kernels.jit import frequent, helper
from neatgui.model.functions import Activation, Aggregation
from neatgui.model.network import Array, Network, Networks, record_type

END = -1
_SPARE = 16  # unused rows, so that the circuits of two threads never share a cache line
_NEURON = record_type(first="i4", next="i4", caller="i4", seen="?")
_SYNAPSE = record_type(weight="f8", slot="i4", next="i4")


class Circuit(NamedTuple):
    """Working space, wired for one network at a time. Slots are the inputs, then the nodes."""

    neurons: Array  # by node row; `first` starts its list of incoming synapses
    synapses: Array  # by link row
    order: Array  # node rows, in firing order
    values: Array  # (slots, lanes)
    sums: Array  # (node rows, lanes): each node's aggregated input
    terms: Array
    term_order: Array


def check_fit(networks: Networks, inputs: int, outputs: int) -> None:
    """Kernels check no bounds, so a network made for another task must not reach one."""
    if networks[:2] != (inputs, outputs):
        raise ValueError(f"Inputs and outputs must number {inputs, outputs}, not {networks[:2]}.")


def circuit_for(networks: Networks, lanes: int) -> Circuit:
    nodes, links = _largest(networks)
    nodes, links = nodes + _SPARE, links + _SPARE
    return Circuit(
        np.empty(nodes, _NEURON),
        np.empty(links, _SYNAPSE),
        np.empty(nodes, np.int64),
        np.empty((networks.inputs + nodes, lanes)),
        np.zeros((nodes, lanes)),  # a record shows the sums of nodes that never fire
        np.empty(links),
        np.empty(links, np.int64),
    )


@frequent
def _largest(networks: Networks) -> tuple[int, int]:
    nodes = links = 0
    for row in range(len(networks.node_start) - 1):
        nodes = max(nodes, networks.node_start[row + 1] - networks.node_start[row])
        links = max(links, networks.link_start[row + 1] - networks.link_start[row])
    return nodes, links


@helper
def wire(circuit: Circuit, network: Network, roots: int) -> int:
    """Order the first `roots` nodes and all that feed them, sources first. Gives the count."""
    neurons, synapses = circuit.neurons, circuit.synapses
    _list_synapses(circuit, network)
    count = 0
    for root in range(roots):
        if neurons[root].seen:
            continue
        neurons[root].seen, neurons[root].caller = True, END
        row = root
        while row != END:  # depth first, against the links
            neuron = neurons[row]
            if neuron.next == END:
                if neuron.first != END or not network.recurrent:  # else it stays 0
                    circuit.order[count] = row
                    count += 1
                row = neuron.caller
                continue
            source = synapses[neuron.next].slot - network.inputs
            neuron.next = synapses[neuron.next].next
            if source >= 0 and not neurons[source].seen:
                neurons[source].seen, neurons[source].caller = True, row
                row = source
    return count


@helper
def _list_synapses(circuit: Circuit, network: Network) -> None:
    nodes, links, neurons = network.nodes, network.links, circuit.neurons
    for row in range(len(nodes)):
        neurons[row].first = neurons[row].next = END
        neurons[row].seen = False
    for row in range(len(links) - 1, -1, -1):
        link = links[row]
        if link.enabled:
            neuron, synapse = (
                neurons[node_row(nodes, len(nodes), link.target)],
                circuit.synapses[row],
            )
            synapse.weight, synapse.next = link.weight, neuron.first
            if link.source < 0:
                synapse.slot = -1 - link.source
            else:
                synapse.slot = network.inputs + node_row(nodes, len(nodes), link.source)
            neuron.first = neuron.next = row


@helper
def reset(circuit: Circuit, network: Network, lanes: int) -> None:
    for row in range(len(network.nodes)):
        for lane in range(lanes):
            circuit.values[network.inputs + row, lane] = 0.0


@helper
def step(circuit: Circuit, network: Network, count: int, lanes: int) -> None:
    """Fire each wired node once. In a recurrent network all read the values from before."""
    together = count if network.recurrent else 1
    for first in range(0, count, max(together, 1)):
        for position in range(first, first + together):
            _gather(circuit, network, circuit.order[position], lanes)
        for position in range(first, first + together):
            row = circuit.order[position]
            node = network.nodes[row]
            kind, bias, response = node.activation, node.bias, node.response
            sums, values = circuit.sums[row], circuit.values[network.inputs + row]
            if kind == Activation.sigmoid:  # in a loop of its own, which can be vectorised
                for lane in range(lanes):
                    values[lane] = sigmoid(bias + response * sums[lane])
            else:
                for lane in range(lanes):
                    values[lane] = activate(kind, bias + response * sums[lane])


@helper
def _gather(circuit: Circuit, network: Network, row: int, lanes: int) -> None:
    kind, sums, at = network.nodes[row].aggregation, circuit.sums, circuit.neurons[row].first
    if kind != Aggregation.sum:
        for lane in range(lanes):
            sums[row, lane] = _aggregate(circuit, kind, at, lane)
        return
    if lanes == 1:  # a control task waits for this sum, so it is kept out of memory
        total = 0.0
        while at != END:
            synapse = circuit.synapses[at]
            total, at = total + synapse.weight * circuit.values[synapse.slot, 0], synapse.next
        sums[row, 0] = total
        return
    for lane in range(lanes):
        sums[row, lane] = 0.0
    while at != END:
        synapse = circuit.synapses[at]
        weight, slot, at = synapse.weight, synapse.slot, synapse.next
        for lane in range(lanes):
            sums[row, lane] += weight * circuit.values[slot, lane]


@helper
def _aggregate(circuit: Circuit, kind: int, at: int, lane: int) -> float:
    count, result = 0, 1.0 if kind == Aggregation.product else 0.0
    while at != END:
        synapse = circuit.synapses[at]
        term: float = synapse.weight * circuit.values[synapse.slot, lane]
        if math.isnan(term):
            return term
        if kind == Aggregation.product:
            result *= term
        elif kind == Aggregation.mean:
            result += term
        elif (
            count == 0
            or (kind == Aggregation.max and term > result)
            or (kind == Aggregation.min and term < result)
            or (kind == Aggregation.maxabs and abs(term) > abs(result))
        ):
            result = term
        circuit.terms[count] = term
        count, at = count + 1, synapse.next
    if count and kind == Aggregation.median:
        terms, order = circuit.terms, circuit.term_order
        sort_by(order, terms, count)
        result = (terms[order[(count - 1) // 2]] + terms[order[count // 2]]) / 2
    return result / count if count and kind == Aggregation.mean else result
