"""A run's generations, kept within a memory budget. One thread appends while another reads."""

import math
from collections import deque
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np

from neatgui.model.generation import SPECIES, Generation, Genome, Summary
from neatgui.model.network import Array, record_type

_CODES = {float: "f8", int: "i8", bool: "?"}
STATISTICS = record_type(
    **{name: _CODES[kind] for name, kind in Summary.__annotations__.items()},
    events="u1",
    species_stop="i8",
)


class Event(IntEnum):
    """Bits of a generation's `events`."""

    BIRTH = 1
    END = 2
    NEW_SHAPE = 4  # of the champion
    SOLVED = 8  # for the first time


class Chronicle(NamedTuple):
    """The statistics of a run so far, as columns. Later generations do not change it."""

    statistics: Array  # STATISTICS, a row a generation
    species: Array  # SPECIES, generation after generation

    @property
    def species_start(self) -> Array:
        return np.concatenate(([0], self.statistics["species_stop"]))


class _Column:
    """An array that only grows, so views of it stay right."""

    def __init__(self, dtype: np.dtype[Any]) -> None:
        self.array = np.empty(64, dtype)

    def reserve(self, length: int) -> Array:
        if length > len(self.array):
            grown = np.empty(length + length // 2, self.array.dtype)
            grown[: len(self.array)] = self.array
            self.array = grown
        return self.array


class History:
    def __init__(self) -> None:
        self._generations: list[Generation] = []
        self._statistics = _Column(STATISTICS)
        self._species = _Column(SPECIES)
        self._species_stop = 0
        self._record_bytes = 0
        self._to_thin: deque[tuple[int, set[int]]] = deque()
        self._champion_at = 0
        self.solved_at: int | None = None
        self.thinned_before = 1  # every generation from here on is whole

    def __len__(self) -> int:
        return len(self._generations)

    def __getitem__(self, index: int) -> Generation:
        return self._generations[index]

    @property
    def champion(self) -> Genome:
        """The fittest solver of the whole run, else its fittest genome."""
        return self[self._champion_at].champion

    @property
    def nbytes(self) -> int:
        counters = self[-1].counters if self else None
        # The tables of innovations come with spare room, outgrown copies and an index.
        tables = 6 * (counters.links.nbytes + counters.splits.nbytes) if counters else 0
        columns = self._statistics.array.nbytes + self._species.array.nbytes
        return self._record_bytes + tables + columns

    def chronicle(self) -> Chronicle:
        count = len(self)
        statistics = self._statistics.array[:count]
        stop = statistics["species_stop"][-1] if count else 0
        return Chronicle(statistics, self._species.array[:stop])

    def parents_of(self, genome: Genome) -> tuple[Genome | None, Genome | None]:
        """The fitter parent and the mate. None where there was none, or it has been thinned."""
        index = genome.generation.index

        def find(parent: int) -> Genome | None:
            return self[index - 1].genome(parent) or self[index].contemporary(parent)

        return (find(genome.birth["parent"]), find(genome.birth["mate"])) if index else (None, None)

    def nearest_whole(self, index: int) -> int:
        kept = (0, self.solved_at or 0, max(index, self.thinned_before))
        return min(kept, key=lambda other: abs(other - index))

    def append(self, generation: Generation) -> None:
        index, summary = len(self), generation.summary
        start, stop = self._species_stop, self._species_stop + len(generation.species)
        self._species.reserve(stop)[start:stop] = generation.species
        self._species_stop = stop
        events = self._events_of(generation)
        self._statistics.reserve(index + 1)[index] = (*summary, events, stop)
        self._record_bytes += generation.nbytes
        self._generations.append(generation)  # only now do readers see it
        if events & Event.SOLVED:
            self.solved_at = index
        if _standing(summary) > _standing(self[self._champion_at].summary):
            self._champion_at = index

    def events_at(self, index: int) -> int:
        return int(self._statistics.array[index]["events"])

    def _events_of(self, generation: Generation) -> int:
        now = generation.summary
        events = Event.SOLVED if now.solved and self.solved_at is None else 0
        if not self:
            return events
        previous = self[-1]
        born = now.last_species - previous.summary.last_species
        ended = len(previous.species) + born - len(generation.species)
        reshaped = now.champion_shape != previous.summary.champion_shape
        return (
            events | Event.BIRTH * (born > 0) | Event.END * (ended > 0) | Event.NEW_SHAPE * reshaped
        )

    def make_room(self, budget: int) -> bool:
        """Thin the oldest generations until the history fits. False if it cannot be made to."""
        swept = False
        while self.nbytes > budget:
            if self._to_thin:
                self._thin(*self._to_thin.popleft())
            elif self.thinned_before < len(self) - 1:
                self._trace_lines(self.thinned_before)
            elif swept:
                return False
            else:  # lines that were living when their ancestors were thinned may have ended since
                self._trace_lines(1)
                swept = True
        return True

    def _trace_lines(self, oldest: int) -> None:
        """Queue generations for thinning, each with the ancestors of living genomes in it."""
        # Only the older half: there the lines have mostly merged, and few genomes need keeping.
        newest = (self.thinned_before + len(self) - 2) // 2
        lines = self[-1].forebears(np.arange(len(self[-1].ids)))
        for index in range(len(self) - 2, oldest - 1, -1):
            generation = self[index]
            rows = generation.ids.searchsorted(list(lines))
            if index <= newest:
                self._to_thin.appendleft((index, set(rows.tolist())))
            lines = generation.forebears(rows)

    def _thin(self, index: int, rows: set[int]) -> None:
        generation = self[index]
        rows.add(generation.champion.row)
        if index != self.solved_at and (generation.whole or len(rows) < len(generation.ids)):
            thinned = generation.thinned(np.array(sorted(rows)))
            self._record_bytes += thinned.nbytes - generation.nbytes
            self._generations[index] = thinned
        self.thinned_before = max(self.thinned_before, index + 1)


def _standing(summary: Summary) -> tuple[bool, float]:
    fitness = summary.champion_fitness
    return summary.solved, -math.inf if math.isnan(fitness) else fitness
