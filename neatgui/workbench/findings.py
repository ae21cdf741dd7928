"""What the workbench's experiments find, as plain data."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from neatgui.encoding.named import NamedNetwork
from neatgui.model.chromosome import Chromosome
from neatgui.model.network import Array
from neatgui.model.specimens import Place

ENCODINGS = {"bitstring": "Bitstring", "matrix": "Matrix", "nodes": "Node list", "paths": "Paths"}
CROSSOVER = "Crossover"


class Parent(NamedTuple):
    named: NamedNetwork
    title: str
    chromosome: Chromosome | None = None  # its own, if it has one in the encoding at hand


class Strand(NamedTuple):
    """A chromosome, as the units between which a cut can fall, and its network."""

    named: NamedNetwork
    units: Sequence[str]
    sources: Sequence[int]  # the parent that each unit comes from
    changed: Collection[int] = ()
    cuts: Sequence[int] = ()
    fitness: float | None = None
    labels: Mapping[int, str] = {}  # for the units that start a gene or a row of bits


class Operation(NamedTuple):
    encoding: str
    parents: Sequence[Strand]
    child: Strand
    words: str
    repairs: Sequence[str]
    marked: Collection[tuple[int, ...]]  # the child's nodes and links that are new or repaired
    places: Sequence[Place]  # where this mutation could have been made
    same_cuts: bool


class Litter(NamedTuple):
    fitness: Array
    solved: Array


class Conventions(NamedTuple):
    title: str
    original: NamedNetwork
    shuffled: NamedNetwork
    fitness: tuple[float, float]
    outputs: tuple[Array, Array]  # for each row of the task, or each step
    strands: Mapping[str, Sequence[Strand]]  # of the original and the shuffled one
    litters: dict[str, tuple[Litter, Litter]]  # of aligned parents, then of shuffled ones


class SearchCost(NamedTuple):
    nodes: int
    seed: int
    evaluations: int
    seconds: float
    solved: bool
