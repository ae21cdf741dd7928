"""What an explanation asks of the run's own kernels, where the records do not hold the answer."""

from typing import NamedTuple, Protocol

from neatgui.model.alignment import Alignment
from neatgui.model.generation import Generation
from neatgui.model.network import Array, Network, Networks
from neatgui.model.protocols import Halt
from neatgui.model.settings import Settings


class Part(NamedTuple):
    """What the node genes, or the link genes, add to a distance."""

    distance: float
    genes: Alignment


class Working(NamedTuple):
    distance: float
    nodes: Part
    links: Part


class Ruler(Protocol):
    def explain(self, a: Network, b: Network, settings: Settings) -> Working: ...

    def between(
        self, a: Networks, rows: Array, b: Networks, columns: Array, settings: Settings
    ) -> Array:
        """The distance from each of some rows of `a` to each of some rows of `b`."""

    def regroup(self, generation: Generation, threshold: float, halt: Halt) -> Array:
        """Each genome's group, from 0, if the generation were sorted with no species to start."""

    def allot(self, generation: Generation, settings: Settings) -> Array:
        """What its species would be given, if the run went on."""
