"""A generation: the immutable record of a run's whole state."""

from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from neatgui.model.chromosome import Chromosome
from neatgui.model.heredity import Descent, Heredity, Training, Trainings
from neatgui.model.network import Array, Network, Networks, Record, network_at, record_type
from neatgui.model.settings import Settings

TINTS = 12  # the colours that species take turns with


class Fate(IntEnum):
    BREEDS = 0
    STAGNANT = 1
    CROWDED_OUT = 2


# Genome ids and innovation numbers count from 1, and hidden nodes follow the outputs, so 0 means
# "none" in all of these fields. An elite is its own parent.
BIRTH = record_type(
    parent="i8",  # the fitter one
    mate="i8",
    split_link="i4",
    added_node="i4",
    deleted_node="i4",
    added_link="i4",
    deleted_link="i4",
)
SPECIES = record_type(
    representative="i8",  # a member; the next generation is sorted into species from it
    id="i8",
    fitness="f8",  # by species_fitness_func
    record="f8",  # the highest `fitness` so far
    best="f8",
    mean="f8",
    founding_distance="f8",  # from its founder to the nearest representative; inf if none
    created="i4",
    last_improved="i4",
    size="i4",
    tint="i4",
)
# What one species of the previous generation was given.
ALLOTMENT = record_type(species="i8", adjusted="f8", offspring="i4", parents="i4", fate="u1")


class Scores(NamedTuple):
    fitness: Array  # NaN where it is not finite
    solved: Array


class Counters(NamedTuple):
    """What is needed to number new genomes and genes."""

    next_genome: int
    first_split_node: int
    links: Array  # (source, target) keys; a key's position + 1 is its innovation number
    splits: Array  # (innovation, repeat) keys; first_split_node + position is the node made


class Brood(NamedTuple):
    """A scored population, as a method delivers it. Rows are in id order."""

    ids: Array
    networks: Networks
    scores: Scores
    births: Array
    allotments: Array
    counters: Counters
    heredity: Heredity | None = None
    trainings: Trainings | None = None
    departed: "Brood | None" = None


class Summary(NamedTuple):
    """Statistics leave out genomes without a finite fitness, and are NaN if all are so."""

    best: float
    worst: float
    mean: float
    stdev: float
    mean_links: float  # enabled ones
    mean_hidden: float
    champion: int
    champion_fitness: float
    champion_shape: int  # a hash of its nodes and enabled links
    solved: bool
    evaluations: int  # since the start of the run
    threshold: float
    last_species: int  # the highest id used so far


@dataclass(frozen=True, slots=True, eq=False)
class Generation:
    index: int
    settings: Settings
    summary: Summary
    ids: Array  # ascending; the next four have a row for each
    networks: Networks
    scores: Scores
    membership: Array  # rows of `species`
    births: Array
    species: Array  # by id
    allotments: Array
    ranking: Array  # rows by species, fittest first
    counters: Counters | None  # None once thinned
    heredity: Heredity | None = None  # under a direct method
    trainings: Trainings | None = None  # where weights are trained
    # In a steady state, those who were born and replaced within this generation. They were never
    # sorted, so they share one blank species, with id 0.
    departed: "Generation | None" = None

    @property
    def speciated(self) -> bool:
        """Whether species take part in selection. Otherwise they are only observed."""
        return self.heredity is None

    @property
    def whole(self) -> bool:
        return self.counters is not None

    @property
    def nbytes(self) -> int:
        """Memory held, with what Python's own objects cost. The counters are shared."""
        per_genome = BIRTH.itemsize + 8 + 8 + 1 + 4 + 8
        tables = self.species.nbytes + self.allotments.nbytes
        extras = sum(part.nbytes for part in (self.heredity, self.trainings, self.departed) if part)
        return 2_800 + self.networks.nbytes + tables + extras + per_genome * len(self.ids)

    def row_of(self, genome: int) -> int | None:
        row = int(self.ids.searchsorted(genome))
        return row if row < len(self.ids) and self.ids[row] == genome else None

    def genome(self, genome: int) -> "Genome | None":
        row = self.row_of(genome)
        return None if row is None else Genome(self, row)

    @property
    def champion(self) -> "Genome":
        return Genome(self, int(self.ids.searchsorted(self.summary.champion)))

    def contemporary(self, genome: int) -> "Genome | None":
        """A member, or one who was born and replaced within this generation."""
        return self.genome(genome) or (self.departed.genome(genome) if self.departed else None)

    def forebears(self, rows: Array) -> set[int]:
        """The ids in the previous generation that these rows' fitter-parent lines go through."""
        if self.departed is None:
            return set(self.births["parent"][rows].tolist()) - {0}
        return self._lines(rows)[1]

    def _lines(self, rows: Array) -> tuple[set[int], set[int]]:
        """The ids on these rows' lines within a steady-state generation, and those before it."""
        assert self.departed
        parents: dict[int, int] = {}
        for part in (self, self.departed):
            parents |= dict(zip(part.ids.tolist(), part.births["parent"].tolist(), strict=True))
        within, before = set(), set()
        for genome in self.ids[rows].tolist():
            while genome in parents and genome not in within and parents[genome] != genome:
                within.add(genome)
                genome = parents[genome]
            if genome not in within:
                before.add(genome)
        return within | (before & parents.keys()), before

    def thinned(self, rows: Array) -> "Generation":
        """Only the statistics, the species and some rows (ascending), with their parents here."""
        if self.departed is None:
            return self._only(rows)
        kept = list(self._lines(rows)[0])
        living, departed = (
            part._only(np.flatnonzero(np.isin(part.ids, kept))) for part in (self, self.departed)
        )
        return replace(living, departed=departed)

    def _only(self, rows: Array) -> "Generation":
        return replace(
            self,
            ids=self.ids[rows],
            networks=self.networks.take(rows),
            scores=Scores(self.scores.fitness[rows], self.scores.solved[rows]),
            membership=self.membership[rows],
            births=self.births[rows],
            ranking=rank(self.scores.fitness[rows], self.membership[rows]),
            counters=None,
            heredity=self.heredity and self.heredity.take(rows),
            trainings=self.trainings and self.trainings.take(rows),
        )


class Genome(NamedTuple):
    """One member of a generation."""

    generation: Generation
    row: int

    @property
    def id(self) -> int:
        return int(self.generation.ids[self.row])

    @property
    def network(self) -> Network:
        return network_at(self.generation.networks, self.row)

    @property
    def fitness(self) -> float:
        return float(self.generation.scores.fitness[self.row])

    @property
    def solved(self) -> bool:
        return bool(self.generation.scores.solved[self.row])

    @property
    def species(self) -> Record:
        return self.generation.species[self.generation.membership[self.row]]

    @property
    def birth(self) -> Record:
        return self.generation.births[self.row]

    @property
    def chromosome(self) -> Chromosome | None:
        heredity = self.generation.heredity
        return heredity.chromosome(self.row) if heredity else None

    @property
    def descent(self) -> Descent | None:
        heredity = self.generation.heredity
        return heredity.descent(self.row) if heredity else None

    @property
    def penalty(self) -> float:
        """What its size took off its score."""
        heredity = self.generation.heredity
        return float(heredity.penalties[self.row]) if heredity else 0.0

    @property
    def training(self) -> Training | None:
        trainings = self.generation.trainings
        return trainings.training(self.row, self.network, self.penalty) if trainings else None


def rank(fitness: Array, membership: Array) -> Array:
    """Rows by species, fittest first. NaN sorts last, and ties go to the older genome."""
    return np.lexsort((-fitness, membership))
