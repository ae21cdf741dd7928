"""What the loop needs from a task and from a method."""

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple, Protocol, runtime_checkable

import numpy as np

from neatgui.model.errors import Cancelled
from neatgui.model.generation import Brood, Generation, Scores
from neatgui.model.network import Array, Network, Networks
from neatgui.model.settings import Settings
from neatgui.model.traces import FlappyTrace, Flock, PoleTrace, RowTrace, Trace


class Purpose(IntEnum):
    BREEDING = 0
    SPECIATION = 1
    TASK = 2


def stream(seed: int, generation: int, purpose: Purpose) -> Array:
    """The state of a random stream. None outlives its generation, so records hold none."""
    words = np.array((seed & 0xFFFFFFFF, seed >> 32, 0, 0, generation, purpose), np.uint32)
    return np.random.SeedSequence(words).generate_state(1, np.uint64)


class Halt:
    """A request to stop, which long kernels watch from another thread."""

    def __init__(self) -> None:
        self.flag = np.zeros(1, np.uint8)

    def request(self) -> None:
        self.flag[0] = 1

    @property
    def requested(self) -> bool:
        return bool(self.flag[0])

    def check(self) -> None:
        if self.requested:
            raise Cancelled


# Calls some work on one thread or on several at once, and waits. The calls divide it among
# themselves. It is about so many forward passes of each of the networks.
Share = Callable[[Callable[[], None], Networks, int], None]


def unshared(work: Callable[[], None], networks: Networks, passes: int) -> None:
    work()


class Task(Protocol):
    """A task never changes, so any number of threads may use it at once."""

    inputs: tuple[str, ...]
    outputs: tuple[str, ...]

    def evaluate(self, networks: Networks, halt: Halt, share: Share = unshared) -> Scores: ...

    def conclude(
        self, networks: Networks, scores: Scores, halt: Halt, share: Share = unshared
    ) -> Scores:
        """The final scores of a finished generation, after any test too long to give to all."""
        return scores

    def trace(self, network: Network) -> Trace: ...


class Regimen(NamedTuple):
    """How to train some networks by backpropagation."""

    rates: Array  # a learning rate for each of their nodes
    momentum: float
    steps: Array  # the epochs after which to note the error: 0 first, and the last ends training
    weight_range: tuple[float, float]
    bias_range: tuple[float, float]


@runtime_checkable
class TargetedTask(Protocol):
    """A task that knows the right outputs."""

    def train(
        self, networks: Networks, regimen: Regimen, halt: Halt, share: Share = unshared
    ) -> tuple[Scores, Array]:
        """Change the weights and biases in place. Gives the scores then, and the error curves."""


class ExampleTask(Task, Protocol):
    def trace(self, network: Network, inputs: Array | None = None) -> RowTrace: ...


class BalancingTask(Task, Protocol):
    @property
    def episodes(self) -> int: ...

    def trace(
        self, network: Network, episode: int = 0, steps: int = ..., pushes: Array | None = None
    ) -> PoleTrace: ...


class FlyingTask(Task, Protocol):
    episodes: int

    def trace(self, network: Network, episode: int = 0) -> FlappyTrace: ...

    def flock(self, networks: Networks, episode: int = 0) -> Flock: ...


class Scorer(Protocol):
    """The task as a method sees it: counted, threaded and cancelled by the loop."""

    @property
    def has_targets(self) -> bool: ...

    def __call__(self, networks: Networks) -> Scores: ...

    def train(self, networks: Networks, regimen: Regimen) -> tuple[Scores, Array]: ...


class Method(Protocol):
    def start(self, settings: Settings, score: Scorer, halt: Halt) -> Brood: ...

    def breed(
        self, previous: Generation, settings: Settings, score: Scorer, halt: Halt
    ) -> Brood: ...
