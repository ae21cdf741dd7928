"""The steps inside a generation. Those after speciation read the next generation's births."""

from enum import Enum
from typing import NamedTuple

from neatgui.explain.sorting import Sorting
from neatgui.model.generation import Generation
from neatgui.model.history import History


class Stride(Enum):
    """How far one step goes."""

    GENERATION = "generation"
    PHASE = "phase"
    GENOME = "genome"


class Phase(Enum):
    EVALUATE = "Evaluate"
    TRAIN = "Train and score"
    RANK = "Rank"
    SPECIATE = "Speciate"
    SHARE = "Share fitness"
    SELECT = "Select parents"
    CROSS = "Cross"
    MUTATE = "Mutate"
    REPLACE = "Replace the worst"

    @property
    def looks_ahead(self) -> bool:
        return self not in (Phase.EVALUATE, Phase.TRAIN, Phase.RANK, Phase.SPECIATE)


class Beat(NamedTuple):
    """A place inside a generation."""

    phase: Phase
    move: int | None = None  # of sorting into species


_BREEDING = (Phase.SELECT, Phase.CROSS, Phase.MUTATE)


def phases_of(generation: Generation) -> tuple[Phase, ...]:
    if (heredity := generation.heredity) is None:
        return Phase.EVALUATE, Phase.SPECIATE, Phase.SHARE, *_BREEDING
    if heredity.encoding == "bitstring":
        return Phase.RANK, *_BREEDING, Phase.REPLACE
    return Phase.TRAIN if generation.trainings else Phase.EVALUATE, *_BREEDING


def beats_of(history: History, index: int, stride: Stride) -> list[Beat]:
    """None, if the records that they need were thinned."""
    generation = history[index]
    if stride == Stride.GENERATION or not generation.whole:
        return []
    if stride == Stride.GENOME:
        sorting = Sorting(history, generation)
        return [Beat(Phase.SPECIATE, move) for move in range(len(sorting.rows) * sorting.is_known)]
    goes_on = index + 1 == len(history) or history[index + 1].whole
    return [Beat(phase) for phase in phases_of(generation) if goes_on or not phase.looks_ahead]
