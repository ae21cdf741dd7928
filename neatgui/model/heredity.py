"""What the direct methods add to a generation's record: chromosomes, births and training."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from neatgui.model.chromosome import Chromosome, Frame
from neatgui.model.network import Array, Network, Ragged, record_type

NO_NODE = -(2**31)
UNCUT = -1
_CURVE_POINTS = 21


class Operation(IntEnum):
    """The mutations, and then the repairs."""

    FLIP_BIT = 0
    FLIP_CELL = 1
    ADD_LINK = 2
    DELETE_LINK = 3
    ADD_NODE = 4
    DELETE_NODE = 5
    INSERT_PATH = 6
    DELETE_STRETCH = 7
    INSERT_NEURON = 8
    DELETE_NEURON = 9

    DROP_REPEATED_GENE = 10
    RESTORE_OUTPUT = 11
    DROP_LOOSE_LINK = 12
    GIVE_INPUT = 13
    GIVE_OUTPUT = 14
    DROP_STRANDED = 15
    DROP_REPEATED_PATH = 16
    DROP_EXTRA_PATH = 17


FIRST_REPAIR = Operation.DROP_REPEATED_GENE
OPERATIONS = {
    "bitstring": {"Flip a bit": Operation.FLIP_BIT},
    "matrix": {"Flip a cell": Operation.FLIP_CELL},
    "nodes": {
        "Add a link": Operation.ADD_LINK,
        "Delete a link": Operation.DELETE_LINK,
        "Add a node": Operation.ADD_NODE,
        "Delete a node": Operation.DELETE_NODE,
    },
    "paths": {
        "Insert a path": Operation.INSERT_PATH,
        "Delete a stretch": Operation.DELETE_STRETCH,
        "Insert a neuron": Operation.INSERT_NEURON,
        "Delete a neuron": Operation.DELETE_NEURON,
    },
}
MUTATIONS = {encoding: tuple(named) for encoding, named in OPERATIONS.items()}


def cut_count(encoding: str) -> int:
    return 1 if encoding == "nodes" else 2


def same_cuts(encoding: str) -> bool:
    """Whether crossover must cut both parents at the same places."""
    return encoding != "paths"


# Cuts count units. The child has the parent's units up to `cut`, the mate's from `mate_cut` to
# `mate_end`, and the parent's from `end` on. Without a mate, all four are UNCUT.
MATING = record_type(
    replaced="i8",  # the genome whose place it took in a steady state, or 0
    cut="i4",
    end="i4",
    mate_cut="i4",
    mate_end="i4",
)
EDIT = record_type(unit="i4", at="i4", genes="i4", source="i4", target="i4", node="i4", kind="u1")


class Edit(NamedTuple):
    """An EDIT as plain values: a mutation or a repair, placed in the chromosome as it then was."""

    unit: int
    at: int  # the first gene concerned
    genes: int
    source: int  # of the link concerned, or the ends of a path or a stretch; else NO_NODE
    target: int
    node: int
    kind: int


class Descent(NamedTuple):
    """How a chromosome came from its parents'."""

    cuts: tuple[int, ...]  # in the parent; none without a mate
    mate_cuts: tuple[int, ...]
    edits: list[Edit]  # in the order that they were made
    replaced: int


class Heredity(NamedTuple):
    """The last four have a row for each genome."""

    encoding: str
    frame: Frame
    chromosomes: Ragged
    matings: Array
    edits: Ragged
    penalties: Array

    @property
    def nbytes(self) -> int:
        rows = self.matings.nbytes + self.penalties.nbytes
        return 1_100 + self.chromosomes.nbytes + self.edits.nbytes + rows

    def take(self, rows: Array) -> "Heredity":
        return self._replace(
            chromosomes=self.chromosomes.take(rows),
            matings=self.matings[rows],
            edits=self.edits.take(rows),
            penalties=self.penalties[rows],
        )

    def chromosome(self, row: int) -> Chromosome:
        return Chromosome(self.encoding, self.frame, self.chromosomes.row(row))

    def descent(self, row: int) -> Descent:
        replaced, *cuts = self.matings[row].tolist()
        count = 0 if cuts[0] == UNCUT else cut_count(self.encoding)
        edits = [Edit(*edit) for edit in self.edits.row(row).tolist()]
        return Descent(tuple(cuts[:count]), tuple(cuts[2 : 2 + count]), edits, replaced)


class Training(NamedTuple):
    """How one genome's weights were found in this generation."""

    start: Network
    measure: str  # "error", the sum of squared errors; or "score", the best so far
    steps: Array  # the epochs done, or the trials made, at each point of the curve
    curve: Array
    score: float
    penalty: float


class Trainings(NamedTuple):
    """The last four have a row for each genome."""

    measure: str
    steps: Array
    curves: Array
    scores: Array
    biases: Ragged  # before training, in the order of the network's genes
    weights: Ragged

    @property
    def nbytes(self) -> int:
        rows = self.curves.nbytes + self.scores.nbytes
        return 1_100 + self.steps.nbytes + rows + self.biases.nbytes + self.weights.nbytes

    def take(self, rows: Array) -> "Trainings":
        return self._replace(
            curves=self.curves[rows],
            scores=self.scores[rows],
            biases=self.biases.take(rows),
            weights=self.weights.take(rows),
        )

    def training(self, row: int, trained: Network, penalty: float) -> Training:
        start = trained._replace(nodes=trained.nodes.copy(), links=trained.links.copy())
        start.nodes["bias"], start.links["weight"] = self.biases.row(row), self.weights.row(row)
        score = float(self.scores[row])
        return Training(start, self.measure, self.steps, self.curves[row], score, penalty)


def curve_steps(last: int) -> Array:
    """A few evenly spread steps, from 0 to `last`."""
    return np.linspace(0, last, min(last + 1, _CURVE_POINTS)).round().astype(np.int64)
