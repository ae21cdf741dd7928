"""Every species so far: how the living stand, and why the others ended."""

from typing import NamedTuple

import numpy as np

from neatgui.explain.ruler import Ruler
from neatgui.model.events import end_of
from neatgui.model.generation import Fate, Generation, Genome
from neatgui.model.history import Chronicle, History
from neatgui.model.network import Array, Record

_SPARK_POINTS = 40


class Entry(NamedTuple):
    species: Record  # as it last was
    last_seen: int
    ended: str  # why; empty while it lives
    allotment: Record | None  # None where species play no part in selection
    patience: int  # generations left before it stagnates


class Census:
    """The living by id, then the others, latest to end first. Entries are made on demand."""

    def __init__(
        self, history: History, chronicle: Chronicle, generation: Generation, ruler: Ruler
    ) -> None:
        self._history, self._generation = history, generation
        self._start = chronicle.species_start[: generation.index + 2]
        self._species = chronicle.species[: self._start[-1]]
        last = np.full(self._species["id"].max() + 1, -1)
        last[self._species["id"]] = np.arange(len(self._species))
        ended = np.sort(last[(last >= 0) & (last < self._start[-2])])[::-1]
        self._rows = np.concatenate((np.arange(*self._start[-2:]), ended))
        self.living, self._settings = len(generation.species), generation.settings
        self._allotments = generation.allotments[:0]
        if generation.index + 1 < len(chronicle.statistics):
            following = history[generation.index + 1]
            self._allotments, self._settings = following.allotments, following.settings
        elif generation.speciated and generation.whole:
            self._allotments = ruler.allot(generation, generation.settings)

    def __len__(self) -> int:
        return len(self._rows)

    @property
    def breeds(self) -> bool:
        return bool(len(self._allotments))

    def entry(self, place: int) -> Entry:
        row = self._rows[place]
        species, seen = self._species[row], int(self._start.searchsorted(row, "right")) - 1
        if place >= self.living:
            return Entry(species, seen, end_of(self._history[seen + 1], species["id"]), None, 0)
        patience = self._settings.max_stagnation - (seen - int(species["last_improved"]))
        return Entry(species, seen, "", self._allotments[place] if self.breeds else None, patience)

    def spark(self, entry: Entry) -> tuple[Array, Array]:
        """Some generations of its life, and its fitness in them."""
        first, count = entry.species["created"], entry.last_seen - entry.species["created"] + 1
        at = np.linspace(first, entry.last_seen, min(count, _SPARK_POINTS)).round().astype(int)
        ids, start = self._species["id"], self._start
        rows = [
            start[g] + ids[start[g] : start[g + 1]].searchsorted(entry.species["id"]) for g in at
        ]
        return at, self._species["fitness"][rows]


def patience_words(entry: Entry) -> str:
    assert entry.allotment is not None
    if entry.allotment["fate"] != Fate.BREEDS:
        return "stagnant" if entry.allotment["fate"] == Fate.STAGNANT else "crowded"
    return f"{entry.patience:,}" if entry.patience > 0 else "spared"


def champions(generation: Generation) -> list[Genome]:
    """The fittest genome of each species that has any kept."""
    firsts = np.flatnonzero(np.diff(generation.membership[generation.ranking], prepend=-1))
    return [Genome(generation, row) for row in generation.ranking[firsts].tolist()]
