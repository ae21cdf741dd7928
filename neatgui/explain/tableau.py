"""The population as it stands in one phase: its cells, and a caption."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from neatgui.explain.phases import Beat, Phase
from neatgui.explain.sorting import Sorting
from neatgui.model.chromosome import NUDGED
from neatgui.model.events import endings
from neatgui.model.generation import Generation
from neatgui.model.heredity import FIRST_REPAIR
from neatgui.model.history import History
from neatgui.model.network import Array, record_type
from neatgui.model.recording import is_recorded
from neatgui.model.wording import counted, listed, score

GREY = -1
_MOST_NAMED = 5


class Sign(IntEnum):
    NONE = 0
    OUT = 1  # it leaves no children
    ELITE = 2
    CROSSED = 3
    RESHAPED = 4
    NUDGED = 5


# A group of 0 has no number. A shade of 1 is the full colour.
CELL = record_type(id="i8", parent="i8", group="i8", shade="f8", tint="i4", sign="u1")


class Tableau(NamedTuple):
    home: Generation  # where the cells' genomes are found
    cells: Array
    caption: list[str]
    is_sorted: bool = False  # into species, so that representatives and the champion can be marked


def tableau_of(history: History, generation: Generation, beat: Beat | None) -> Tableau:
    if beat is None or beat == Beat(Phase.SPECIATE):
        caption = _speciated(generation) if beat else []
        return Tableau(generation, _by_species(generation), caption, is_sorted=True)
    if beat.move is not None:
        return _part_sorted(Sorting(history, generation), beat.move)
    if not beat.phase.looks_ahead:
        return _scored(generation, beat.phase)
    following = history[generation.index + 1]
    if beat.phase == Phase.SHARE:
        return _shared(generation, following)
    if beat.phase == Phase.SELECT:
        return _selected(generation, following)
    return _refilled(generation, following, beat.phase)


def _cells(generation: Generation, rows: Array, coloured: bool) -> Array:
    cells, fitness = np.zeros(len(rows), CELL), generation.scores.fitness
    cells["id"], cells["parent"] = generation.ids[rows], generation.births["parent"][rows]
    # By rank, or one outstanding genome would leave all the others equally pale.
    ranks = np.sort(fitness).searchsorted(fitness[rows], "right") / len(fitness)
    cells["shade"] = np.where(np.isnan(fitness[rows]), 0.08, 0.2 + 0.8 * ranks**2)
    cells["tint"] = GREY
    if coloured:
        member = generation.membership[rows]
        cells["group"], cells["tint"] = (generation.species[key][member] for key in ("id", "tint"))
    return cells


def _by_species(generation: Generation) -> Array:
    return _cells(generation, generation.ranking, coloured=True)


def _by_fitness(generation: Generation) -> Array:
    return _cells(generation, np.argsort(-generation.scores.fitness, kind="stable"), coloured=False)


def _scored(generation: Generation, phase: Phase) -> Tableau:
    summary, count = generation.summary, counted(len(generation.ids), "genome")
    spread = f"best {score(summary.best)}, mean {score(summary.mean)}, worst {score(summary.worst)}"
    if phase == Phase.RANK:
        return Tableau(generation, _by_fitness(generation), [f"{count} stand in rank: {spread}."])
    cells = _cells(generation, np.arange(len(generation.ids)), coloured=False)
    done = "trained, then scored" if phase == Phase.TRAIN else "scored on the task"
    return Tableau(generation, cells, [f"{count} are {done}: {spread}."])


def _speciated(generation: Generation) -> list[str]:
    species = generation.species
    new = int((species["created"] == generation.index).sum())
    sizes = f", of {listed([f'{size:,}' for size in species['size'][:_MOST_NAMED].tolist()])}"
    return [
        f"Distance sorts them into {counted(len(species), 'species', 'species')}"
        + sizes * (1 < len(species) <= _MOST_NAMED)
        + ".",
        *[f"Of those, {counted(new, 'is', 'are')} new."] * bool(new and generation.index),
    ]


def _part_sorted(sorting: Sorting, move: int) -> Tableau:
    generation = sorting.generation
    is_placed = np.isin(np.arange(len(generation.ids)), sorting.rows[: move + 1])
    placed = sorting.rows[: move + 1][sorting.rows[: move + 1] >= 0]
    placed = placed[np.argsort(generation.membership[placed], kind="stable")]
    cells = [
        _cells(generation, placed, True),
        _cells(generation, np.flatnonzero(~is_placed), False),
    ]
    cells[0]["shade"], cells[1]["shade"] = 0.9, 0.25
    caption = f"Sorting into species: {len(placed):,} of {len(generation.ids):,} genomes placed."
    return Tableau(generation, np.concatenate(cells), [caption])


def _shared(generation: Generation, following: Generation) -> Tableau:
    cells, allotments = _by_species(generation), following.allotments
    if not len(allotments):
        return Tableau(generation, cells, ["The recording does not hold the species' shares."])
    given = allotments[generation.membership[generation.ranking]]
    cells["shade"] = 0.25 + 0.75 * given["adjusted"] / max(given["adjusted"].max(), 1e-300)
    cells["sign"] = Sign.OUT * (given["offspring"] == 0)
    breeding = allotments[allotments["offspring"] > 0]
    places = breeding[["species", "offspring"]][:_MOST_NAMED].tolist()
    shares = listed([f"{count:,} to {species}" for species, count in places])
    shares = shares.replace(" to ", " to species ", 1)
    if len(breeding) > _MOST_NAMED:
        least, most = breeding["offspring"].min(), breeding["offspring"].max()
        shares = f"from {least:,} to " * int(least < most)
        shares += f"{most:,} for each of {len(breeding):,} species"
    ended = endings(following, allotments["species"][allotments["offspring"] == 0].tolist())
    caption = [f"Offspring go by shared fitness: {shares}."] * bool(len(breeding))
    return Tableau(generation, cells, ended + caption)


def _elites(following: Generation) -> Array:
    return np.asarray(following.ids[following.ids == following.births["parent"]])


def _children(following: Generation) -> list[Generation]:
    return [following, *filter(None, [following.departed])]


def _selected(generation: Generation, following: Generation) -> Tableau:
    cells = _by_species(generation) if generation.speciated else _by_fitness(generation)
    if len(following.allotments):
        member = generation.membership[generation.ranking]
        place = np.arange(len(member)) - member.searchsorted(member)
        breeds = place < following.allotments["parents"][member]
        words = "The fittest of each species may breed: {}, leaving {:,} culled."
    else:
        births = np.concatenate(
            [part.births[part.ids > cells["id"].max()] for part in _children(following)]
        )
        breeds = np.isin(cells["id"], np.concatenate((births["parent"], births["mate"])))
        how = "rank" if following.departed else generation.settings.selection
        how = {"proportional": " in proportion to fitness"}.get(how, f" by {how}")
        drawn = f"Drawn{how * (not generation.speciated)} to be parents"
        words = drawn + ": {}, leaving {:,} with no child."
    elites = np.isin(cells["id"], _elites(following)) & (following.departed is None)
    cells["sign"] = np.where(elites, Sign.ELITE, Sign.OUT * ~breeds)
    caption = words.format(counted(int(breeds.sum()), "genome"), int((~breeds).sum()))
    kept = [f"{counted(int(elites.sum()), 'elite')} will live on."] * bool(elites.any())
    return Tableau(generation, cells, [caption, *kept])


def _refilled(generation: Generation, following: Generation, phase: Phase) -> Tableau:
    parts = [_brood(part, phase) for part in _children(following)]
    cells = np.sort(np.concatenate(parts), order="id")
    if following.departed:  # its old members stay until they are replaced
        cells = cells[cells["sign"] != Sign.ELITE]
    rows = generation.ids.searchsorted(cells["parent"]).clip(max=len(generation.ids) - 1)
    if generation.speciated and cells["parent"].all():
        member = generation.membership[rows]
        cells["group"], cells["tint"] = (generation.species[key][member] for key in ("id", "tint"))
        cells = cells[np.argsort(member, kind="stable")]
    tally = np.bincount(cells["sign"], minlength=len(Sign)).tolist()
    children = counted(len(cells) - tally[Sign.ELITE], "child", "children")
    if not cells["parent"].any():
        caption = [f"No species is left to breed, so {len(cells):,} random genomes start afresh."]
    elif phase == Phase.CROSS:
        caption = [
            f"{children}: {tally[Sign.CROSSED]:,} of two parents, {tally[Sign.NONE]:,} of one."
        ]
        caption += [
            f"With {counted(tally[Sign.ELITE], 'elite')}, that makes {len(cells):,}."
        ] * bool(tally[Sign.ELITE])
        caption += ["They are born one at a time, so some are parents too."] * bool(
            following.departed
        )
    elif is_recorded(following):
        caption = [f"The recording does not hold how the {children} mutated."]
    elif phase == Phase.MUTATE:
        changed = (
            "bits flipped"
            if following.heredity and following.heredity.chromosome(0).is_grid
            else "a new structure"
        )
        caption = [
            f"Of {children}, {counted(tally[Sign.RESHAPED], 'has', 'have')} {changed}"
            + f", and {tally[Sign.NUDGED]:,} only new values" * bool(tally[Sign.NUDGED])
            + "."
        ]
    else:
        caption = [
            f"Each child replaces the worst member: {counted(tally[Sign.NONE], 'lasts', 'last')} "
            f"to the end, and {counted(tally[Sign.OUT], 'is', 'are')} replaced in turn."
        ]
    return Tableau(following, cells, caption)


def _brood(part: Generation, phase: Phase) -> Array:
    """Not scored yet, except in a steady state."""
    cells, births = _cells(part, np.arange(len(part.ids)), coloured=False), part.births
    if phase == Phase.CROSS:
        cells["sign"] = Sign.CROSSED * (births["mate"] != 0)
    elif phase == Phase.MUTATE:
        cells["sign"] = np.where(_reshaped(part), Sign.RESHAPED, Sign.NUDGED * _nudged(part))
    else:
        cells["sign"] = Sign.OUT * (part.species["id"][0] == 0)
    cells["shade"] = 0.6
    cells["sign"][part.ids == births["parent"]] = Sign.ELITE
    return cells


def _any_in_rows(flags: Array, start: Array) -> Array:
    return np.diff(np.concatenate(([0], np.cumsum(flags)))[start]) > 0


def _reshaped(part: Generation) -> Array:
    if part.heredity:
        edits = part.heredity.edits
        return _any_in_rows(edits.items["kind"] < FIRST_REPAIR, edits.start)
    names = ("added_node", "deleted_node", "added_link", "deleted_link")
    return np.asarray(np.any([part.births[name] for name in names], axis=0))


def _nudged(part: Generation) -> Array:
    if part.heredity:
        genes = part.heredity.chromosomes
        return _any_in_rows(genes.items["flags"] & NUDGED > 0, genes.start)
    networks = part.networks
    links = _any_in_rows(networks.links["changes"] > 0, networks.link_start)
    return np.asarray(links | _any_in_rows(networks.nodes["changes"] > 0, networks.node_start))
