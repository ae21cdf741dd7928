"""A network that other code steps one input at a time, by the engine's own forward pass."""

from collections.abc import Callable, Sequence
from typing import Any, cast

from neatgui.kernels.forward import Circuit, circuit_for
from neatgui.kernels.jit import kernel
from neatgui.kernels.recording import UNRECORDED, connect, fire
from neatgui.model.network import Array, Network
from neatgui.model.traces import Signals

_UNWIRED = -1


class LiveNetwork:
    """What `fitness(network)` is given. A recurrent one takes one step for each `activate`."""

    def __init__(self, network: Network, seed: int, signals: Signals = UNRECORDED) -> None:
        self.seed = seed
        circuit = circuit_for(network.alone(), 1)
        slots, inputs = circuit.values[:, 0], network.inputs
        self._inputs, self._nodes = slots[:inputs], slots[inputs:]
        self._outputs = self._nodes[: network.outputs]
        self._parts = circuit, network, signals
        self._count: int = _step(*self._parts, _UNWIRED, 0)
        # Calling the compiled code directly spares numba working out the types at every step.
        compiled = cast(Any, _step)
        self._step: Callable[..., int] = compiled.get_overload(compiled.signatures[0])
        self._lane = 0
        self.reset()

    def activate(self, values: Sequence[float] | Array) -> list[float]:
        if len(values) != len(self._inputs):
            raise ValueError(
                f"activate was given {len(values)} values, but INPUTS has {len(self._inputs)}"
            )
        self._inputs[:] = values
        self._step(*self._parts, self._count, self._lane)
        self._lane += 1
        outputs: list[float] = self._outputs.tolist()
        return outputs

    def reset(self) -> None:
        """Forget what a recurrent network remembers."""
        self._nodes[:] = 0.0


@kernel
def _step(circuit: Circuit, network: Network, signals: Signals, count: int, lane: int) -> int:
    """Or, for _UNWIRED, wire the circuit and give the count."""
    if count == _UNWIRED:
        return connect(circuit, network, signals)
    fire(circuit, network, count, 1, signals, lane)
    return count
