"""How a generation was sorted into species, one move at a time, replayed from its record."""

from itertools import chain
from typing import NamedTuple

import numpy as np

from neatgui.explain.ruler import Ruler
from neatgui.model.generation import Generation, Genome
from neatgui.model.history import History
from neatgui.model.network import Array, Record
from neatgui.model.wording import brief, tidy


class Move(NamedTuple):
    """One subject, measured against some candidates."""

    subject: Genome  # an old representative, or a genome to place
    is_succession: bool
    candidates: list[Genome]  # the nearest genomes; or representatives, by species
    distances: Array
    chosen: int | None  # a place in the candidates
    tried: int  # under the paper's rule, the search ends at the first that is near enough
    others: int  # candidates that are left out: the untried first, then the farthest
    within: int = 0  # of all that were tried, those below the threshold

    @property
    def nearest(self) -> int | None:
        """The candidate that decided it."""
        if self.chosen is None and len(self.distances):
            return int(self.distances.argmin())
        return self.chosen


class Sorting:
    """First each old species picks a successor, under neat-python's rule. Then the rest join."""

    def __init__(self, history: History, generation: Generation) -> None:
        self.generation = now = generation
        self.threshold = now.summary.threshold
        self._previous = previous = history[now.index - 1] if now.index else None
        self._by_paper = now.settings.speciation_rule == "paper"
        self._old = now.species[:0] if previous is None else previous.species
        if previous and len(now.allotments):
            self._old = self._old[now.allotments["offspring"] > 0]
        if not now.settings.speciation:  # the oldest takes everyone in
            self._old = self._old[:1]
        self.is_known = now.whole and (previous is None or previous.whole)
        survivors = now.species[now.species["created"] < now.index]
        heirs = dict(survivors[["id", "representative"]].tolist())
        picking = [] if self._by_paper else self._old["id"].tolist()
        heir_rows = [now.row_of(heirs.get(species, 0)) for species in picking]
        self._heirs = np.array([-1 if row is None else row for row in heir_rows], np.int64)
        rest = np.setdiff1d(np.arange(len(now.ids)), self._heirs)
        self.rows = np.concatenate((self._heirs, rest))  # by move; -1 where a species found none
        first_rows = np.unique(now.membership, return_index=True)[1]
        self._founders = first_rows[len(survivors) :]

    def move_of(self, row: int) -> int:
        return int(np.flatnonzero(self.rows == row)[0])

    def genome_at(self, move: int) -> Genome | None:
        return Genome(self.generation, int(self.rows[move])) if self.rows[move] >= 0 else None

    def move(self, move: int, ruler: Ruler, most: int) -> Move:
        """With at most that many candidates."""
        if move < len(self._heirs):
            return self._succession(move, ruler, most)
        now, row = self.generation, int(self.rows[move])
        founders = self._founders[self._founders < row]
        groups = [(now, np.concatenate((self._heirs[self._heirs >= 0], founders)))]
        if self._by_paper and self._previous:
            groups.insert(0, (self._previous, self._previous.ids.searchsorted(self._old_ids)))
        here = np.array([row])
        distances = np.concatenate(
            [
                ruler.between(g.networks, rows, now.networks, here, now.settings)
                for g, rows in groups
            ]
        )[:, 0]
        species = np.concatenate([g.species["id"][g.membership[rows]] for g, rows in groups])
        subject = Genome(now, row)
        homes = np.flatnonzero(species == subject.species["id"])
        last = homes[0] if self._by_paper and len(homes) else len(distances)
        is_tried = np.arange(len(distances)) <= last
        by_interest = np.lexsort((distances, ~is_tried, species != subject.species["id"]))
        kept = np.sort(by_interest[:most])
        everyone = [(g, each) for g, rows in groups for each in rows.tolist()]
        chosen = int(kept.searchsorted(homes[0])) if len(homes) else None
        tried, within = int(is_tried[kept].sum()), int((distances[is_tried] < self.threshold).sum())
        candidates = [Genome(*everyone[place]) for place in kept]
        others = len(everyone) - len(kept)
        return Move(subject, False, candidates, distances[kept], chosen, tried, others, within)

    @property
    def _old_ids(self) -> Array:
        return self._old["representative"]

    def _succession(self, move: int, ruler: Ruler, most: int) -> Move:
        now, previous = self.generation, self._previous
        assert previous
        old = previous.ids.searchsorted(self._old_ids[move : move + 1])
        free = np.setdiff1d(np.arange(len(now.ids)), self._heirs[:move])
        distances = ruler.between(previous.networks, old, now.networks, free, now.settings)[0]
        kept = np.lexsort((distances, free != self._heirs[move]))[:most]
        candidates = [Genome(now, row) for row in free[kept].tolist()]
        chosen = 0 if self._heirs[move] >= 0 else None
        subject, others = Genome(previous, int(old[0])), len(free) - len(kept)
        return Move(subject, True, candidates, distances[kept], chosen, len(kept), others)

    def shown(self, distance: float) -> str:
        """With more decimals where rounding would hide that it is below the threshold."""
        limit, finer = brief(self.threshold), (brief(distance, n) for n in range(3, 17))
        texts = chain([tidy(distance)], finer if distance < self.threshold else [])
        return next((text for text in texts if text != limit), limit)

    def words(self, move: Move) -> str:
        subject, limit, place = move.subject, brief(self.threshold), move.nearest
        species: Record = subject.species["id"]
        if place is None:
            if move.is_succession:
                return f"No genome is left for species {species}, so it ends."
            return f"There is no species yet, so genome {subject.id} founds species {species}."
        other, apart = move.candidates[place], self.shown(move.distances[place])
        if move.is_succession:
            if move.chosen is None:
                return (
                    f"Species {species} ends: the nearest genome, at {apart}, is not below {limit}."
                )
            if other.id == subject.id:
                return f"Genome {other.id} lives on, so it still represents species {species}."
            return (
                f"Genome {other.id} is nearest to the old representative, at {apart}, "
                f"so it represents species {species}."
            )
        if move.chosen is None:
            return (
                f"Genome {subject.id} founds species {species}: even the nearest, "
                f"at {apart}, is not below {limit}."
            )
        if not self.generation.settings.speciation:
            return f"Genome {subject.id} joins species {species}, as there is no speciation."
        choice = f", the nearest of {move.within:,} in reach" * (move.within > 1)
        if self._by_paper and move.tried > 1:
            choice = ", the first in reach"
        return f"Genome {subject.id} joins species {species}{choice}: {apart} is below {limit}."
