"""A run's generations, kept within a memory budget. One thread appends while another reads."""

import math
import threading
from collections import deque
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np

from neatgui.model.compacting import bytes_of, compacted
from neatgui.model.errors import InputError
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
            grown = np.empty(length + length // 8 + 64, self.array.dtype)
            grown[: len(self.array)] = self.array
            self.array = grown
        return self.array


class History:
    """A branch reads its first generations from its parent, and they share one memory budget."""

    def __init__(self) -> None:
        self.parent: History | None = None
        self.start = 0  # its first generation of its own
        self._family, self._thinning = [self], threading.Lock()
        self._spared: set[int] = set()  # branch points and bookmarks
        self._generations: list[Generation] = []  # from `start` on
        self._statistics = _Column(STATISTICS)
        self._species = _Column(SPECIES)
        self._species_stop = 0
        self._record_bytes = 0
        self._to_thin: deque[tuple[int, set[int]]] = deque()
        self._champion_at = 0
        self.solved_at: int | None = None
        self._untouched = 1  # thinning has not come to its own generations from here on

    def __len__(self) -> int:
        return self.start + len(self._generations)

    def __getitem__(self, index: int) -> Generation:
        if self.parent is None:
            return self._generations[index]
        index = range(len(self))[index]
        return self.parent[index] if index < self.start else self._generations[index - self.start]

    def own_generations(self) -> list[Generation]:
        """Those from `start` on, as they are at this instant."""
        return self._generations.copy()

    @property
    def thinned_before(self) -> int:
        """Every generation from here on is whole."""
        if self.parent is not None and self._untouched == self.start:
            return min(self.parent.thinned_before, self.start)
        return self._untouched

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

    def has(self, genome: Genome) -> bool:
        """Whether it is of this history, though it may have been thinned away since."""
        index = genome.generation.index
        return index < len(self) and self[index].summary is genome.generation.summary

    def parents_of(self, genome: Genome) -> tuple[Genome | None, Genome | None]:
        """The fitter parent and the mate. None where there was none, or it has been thinned."""
        index = genome.generation.index

        def find(parent: int) -> Genome | None:
            return self[index - 1].genome(parent) or self[index].contemporary(parent)

        return (find(genome.birth["parent"]), find(genome.birth["mate"])) if index else (None, None)

    def nearest_whole(self, index: int) -> int:
        either_way = (index + way * step for step in range(len(self)) for way in (-1, 1))
        return next(each for each in either_way if 0 <= each < len(self) and self[each].whole)

    def branch(self, at: int) -> "History":
        """A history that shares this one's generations up to `at`. -1 shares none."""
        branch = History()
        with self._thinning:
            if at >= 0:
                self._share(at, branch)
            branch.parent, branch._family, branch._thinning = self, self._family, self._thinning
            self._family.append(branch)
        return branch

    def spare(self, *indices: int) -> None:
        """Never thin these generations any further."""
        with self._thinning:
            for index in indices:
                self._spare(index)

    def _spare(self, index: int) -> None:
        if self.parent is not None and index < self.start:
            self.parent._spare(index)
        else:
            self._spared.add(index)
            self._to_thin.clear()  # those plans knew nothing of its lines

    def _share(self, at: int, branch: "History") -> None:
        if not self[at].whole:
            raise InputError(
                f"Generation {at:,} was thinned, so it cannot be continued. "
                f"The nearest whole one is {self.nearest_whole(at):,}."
            )
        self._spare(at)
        branch.start = branch._untouched = at + 1
        statistics = self._statistics.array[: at + 1]
        branch._species_stop = stop = int(statistics["species_stop"][-1])
        branch._statistics.reserve(at + 1)[: at + 1] = statistics
        branch._species.reserve(stop)[:stop] = self._species.array[:stop]
        if self.solved_at is not None and self.solved_at <= at:
            branch.solved_at = self.solved_at
        fitness = np.nan_to_num(statistics["champion_fitness"], nan=-math.inf)
        branch._champion_at = int(np.lexsort((-fitness, ~statistics["solved"]))[0])

    def append(self, generation: Generation) -> None:
        index, summary = len(self), generation.summary
        start, stop = self._species_stop, self._species_stop + len(generation.species)
        self._species.reserve(stop)[start:stop] = generation.species
        self._species_stop = stop
        events = self._events_of(generation)
        self._statistics.reserve(index + 1)[index] = (*summary, events, stop)
        self._record_bytes += bytes_of(generation)
        self._generations.append(generation)  # only now do readers see it
        if events & Event.SOLVED:
            self.solved_at = index
        if not generation.whole:  # it comes from a file
            self._untouched = index + 1
        if standing(summary) > standing(self[self._champion_at].summary):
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
        """Thin the oldest generations until all branches fit. False if they cannot be made to."""
        with self._thinning:
            swept: set[History] = set()
            while sum(each.nbytes for each in self._family) > budget:
                largest_first = sorted(self._family, key=lambda each: -each._record_bytes)
                if not any(each._thin_a_little(swept) for each in largest_first):
                    return False
            return True

    def _thin_a_little(self, swept: set["History"]) -> bool:
        if self._to_thin:
            self._thin(*self._to_thin.popleft())
        elif self._untouched < len(self) - 1:
            self._trace_lines(self._untouched)
        elif self in swept or not self._generations:
            return False
        else:  # lines that were living when their ancestors were thinned may have ended since
            self._trace_lines(max(1, self.start))
            swept.add(self)
        return True

    def _trace_lines(self, oldest: int) -> None:
        """Queue generations for thinning, each with the ancestors of living genomes in it."""
        # Only the older half: there the lines have mostly merged, and few genomes need keeping.
        newest = (self._untouched + len(self) - 2) // 2
        lines = self[-1].forebears(np.arange(len(self[-1].ids)))
        for index in range(len(self) - 2, oldest - 1, -1):
            generation = self[index]
            rows = generation.ids.searchsorted(list(lines))
            if index in self._spared:  # any of its genomes may live on in a branch
                rows = np.arange(len(generation.ids))
            elif self._spared:  # whose lines may have been thinned away before it began
                rows = np.flatnonzero(np.isin(generation.ids, list(lines)))
            if index <= newest:
                self._to_thin.appendleft((index, set(rows.tolist())))
            lines = generation.forebears(rows)

    def _thin(self, index: int, rows: set[int]) -> None:
        generation = self[index]
        rows.add(generation.champion.row)
        is_spared = index == self.solved_at or index in self._spared
        if not is_spared and (generation.whole or len(rows) < len(generation.ids)):
            thinned = compacted(generation.thinned(np.array(sorted(rows))))
            self._record_bytes += bytes_of(thinned) - bytes_of(generation)
            self._generations[index - self.start] = thinned
        self._untouched = max(self._untouched, index + 1)


def standing(summary: Summary) -> tuple[bool, float]:
    """Higher for a better champion."""
    fitness = summary.champion_fitness
    return summary.solved, -math.inf if math.isnan(fitness) else fitness
