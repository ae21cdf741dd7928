"""From one generation's record to the next."""

import math

import numpy as np

from neatgui.kernels.rules import rulebook_of
from neatgui.kernels.speciation import Sorting, place_genomes, tally_species
from neatgui.kernels.statistics import summarise
from neatgui.model.errors import RunEnded
from neatgui.model.generation import SPECIES, Brood, Generation, Summary, rank
from neatgui.model.limits import MAX_GENERATIONS
from neatgui.model.network import Array
from neatgui.model.protocols import Halt, Method, Purpose, Share, Task, stream, unshared
from neatgui.model.settings import Settings
from neatgui.run.examiner import Examiner

_NO_DRAWS = np.zeros(1, np.uint64)
_NO_SPECIES = np.zeros(1, SPECIES)
_LOWEST_THRESHOLD = 1e-3  # a moving threshold that reached 0 could never rise again


def advance(
    previous: Generation | None,
    settings: Settings,
    method: Method,
    task: Task,
    halt: Halt | None = None,
    share: Share = unshared,
) -> Generation:
    """The generation after `previous`, or generation 0. Nothing else changes."""
    halt = halt or Halt()
    score = Examiner(task, halt, share, previous.summary.evaluations if previous else 0)
    if previous is None:
        index, brood = 0, method.start(settings, score, halt)
    elif not previous.whole:
        raise RunEnded(f"Generation {previous.index:,} was thinned, so it cannot be continued.")
    elif previous.networks[:2] != (len(task.inputs), len(task.outputs)):
        raise RunEnded("The task now has other inputs or outputs, so the run must start again.")
    elif (index := previous.index + 1) >= MAX_GENERATIONS:
        raise RunEnded(f"The run has reached the limit of {MAX_GENERATIONS:,} generations.")
    else:
        brood = method.breed(previous, settings, score, halt)
    if (scores := task.conclude(brood.networks, brood.scores, halt, share)) is not brood.scores:
        brood = brood._replace(scores=scores)
    halt.check()

    threshold = _threshold(previous, settings)
    membership, species, ranking = _speciate(previous, brood, index, threshold, settings, halt)
    last_species = max(int(species["id"][-1]), previous.summary.last_species if previous else 0)
    statistics = summarise(brood.networks, brood.ids, brood.scores)
    summary = Summary(*statistics, score.evaluations, threshold, last_species)
    return _record(index, settings, summary, brood, membership, species, ranking)


def _record(
    index: int,
    settings: Settings,
    summary: Summary,
    brood: Brood,
    membership: Array,
    species: Array,
    ranking: Array,
) -> Generation:
    departed = None
    if gone := brood.departed:
        unsorted = np.zeros(len(gone.ids), np.int32)
        order = rank(gone.scores.fitness, unsorted)
        departed = _record(index, settings, summary, gone, unsorted, _NO_SPECIES, order)
    return Generation(
        index=index,
        settings=settings,
        summary=summary,
        ids=brood.ids,
        networks=brood.networks,
        scores=brood.scores,
        membership=membership,
        births=brood.births,
        species=species,
        allotments=brood.allotments,
        ranking=ranking,
        counters=brood.counters,
        heredity=brood.heredity,
        trainings=brood.trainings,
        departed=departed,
    )


def _threshold(previous: Generation | None, settings: Settings) -> float:
    if not settings.speciation:
        return math.inf
    if previous is None or not settings.target_species:
        return settings.compatibility_threshold
    count, threshold = len(previous.species), previous.summary.threshold
    if count < settings.target_species:
        if math.isinf(threshold):  # no fraction of it is any lower
            return Settings.compatibility_threshold
        return max(_LOWEST_THRESHOLD, threshold * (1 - settings.threshold_step))
    # A higher threshold merges nothing, so it stops rising once no new species appear.
    if count > settings.target_species and previous.species["created"][-1] == previous.index:
        return max(_LOWEST_THRESHOLD, threshold * (1 + settings.threshold_step))
    return threshold


def _speciate(
    previous: Generation | None,
    brood: Brood,
    index: int,
    threshold: float,
    settings: Settings,
    halt: Halt,
) -> tuple[Array, Array, Array]:
    """Each genome's species row, the species, and the ranking."""
    rulebook, room = (
        rulebook_of(settings),
        len(brood.ids) + (len(previous.species) if previous else 0),
    )
    membership, species = np.empty(len(brood.ids), np.int32), np.empty(room, SPECIES)
    anchors = np.empty(room, np.int64)
    observed = brood.heredity is not None
    sorting = Sorting(
        brood.networks, brood.ids, membership, species, anchors, index, threshold, observed
    )
    old = previous or brood
    old_species = previous.species if previous else species[:0]
    last = previous.summary.last_species if previous else 0
    place_genomes(
        sorting, old.networks, old.ids, old_species, brood.allotments, last, rulebook, halt.flag
    )
    halt.check()
    ranking = rank(brood.scores.fitness, membership)
    draws = settings.speciation_rule == "paper"
    rng = stream(settings.seed, index, Purpose.SPECIATION) if draws else _NO_DRAWS
    count = tally_species(sorting, ranking, brood.scores.fitness, rulebook, rng)
    species.resize(count, refcheck=False)
    return membership, species, ranking
