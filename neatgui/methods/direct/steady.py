"""Steady-state search: one birth at a time, each scored at once and replacing the worst member."""

import math

import numpy as np

from neatgui.kernels.jit import frequent
from neatgui.methods.direct.generational import Generational
from neatgui.methods.direct.nursery import trim
from neatgui.methods.direct.selection import choose_parents, rank_lottery, ranked
from neatgui.methods.direct.weights import penalties_of
from neatgui.model.generation import Brood, Generation, Scores
from neatgui.model.network import Array, Networks, network_at
from neatgui.model.protocols import Halt, Scorer
from neatgui.model.settings import DECLARED, TASK, Settings

# Members are scored only at birth, unless one of these changes. The seed lays out some tasks.
_SCORING = ("seed", "link_penalty", *(key for key in DECLARED if DECLARED[key].group == TASK))


class SteadyState(Generational):
    """A generation is pop_size births. The nursery's rows are the old members, then the births."""

    def breed(self, previous: Generation, settings: Settings, score: Scorer, halt: Halt) -> Brood:
        operators, size = self._operators, settings.pop_size
        kept = np.sort(ranked(previous.scores.fitness)[:size])
        nursery, parents, ids = self._open(previous, kept, size, settings, halt)
        networks, orders, living = nursery.networks, nursery.orders, len(kept)
        fitness, solved = np.empty(len(ids)), np.empty(len(ids), bool)

        def judge(some: Networks, rows: slice) -> None:
            merit, solved[rows] = score(some)
            fitness[rows] = merit - penalties_of(some, operators, settings)

        operators.make(nursery, parents, 0, living)
        halt.check()
        orders["parent"][:living] = np.arange(living)  # from here on, rows are the nursery's own
        if all(settings[key] == previous.settings[key] for key in _SCORING):
            fitness[:living], solved[:living] = (part[kept] for part in previous.scores)
        else:
            judge(networks.take(np.arange(living)), slice(living))

        ranking, replaced = np.empty(size, np.int64), nursery.matings["replaced"]
        ranking[:living] = ranked(fitness[:living])
        lottery = rank_lottery(settings.rank_bias, living)
        for row in range(living, len(ids)):
            choose_parents(
                orders[row : row + 1], ranking, lottery, settings.crossover_prob, nursery.rng
            )
            operators.make(nursery, nursery.chromosomes, row, row + 1)
            halt.check()
            judge(network_at(networks, row).alone(), slice(row, row + 1))
            if living == size:
                replaced[row] = ids[ranking[-1]]
            else:  # pop_size was raised
                living += 1
                lottery = rank_lottery(settings.rank_bias, living)
            _replace_last(ranking, living, fitness, row)

        trim(nursery)
        scores = Scores(fitness, solved)
        everyone = self._deliver(nursery, ids, ids, settings, scores, None)._replace(scores=scores)
        departed = np.setdiff1d(np.arange(len(kept), len(ids)), ranking)
        return _part(everyone, np.sort(ranking))._replace(departed=_part(everyone, departed))


@frequent
def _replace_last(ranking: Array, living: int, fitness: Array, row: int) -> None:
    """The newcomer goes ahead of its equals."""
    place = living - 1
    while place and (
        fitness[row] >= fitness[ranking[place - 1]] or math.isnan(fitness[ranking[place - 1]])
    ):
        ranking[place] = ranking[place - 1]
        place -= 1
    ranking[place] = row


def _part(brood: Brood, rows: Array) -> Brood:
    assert brood.heredity
    return brood._replace(
        ids=brood.ids[rows],
        networks=brood.networks.take(rows),
        scores=Scores(brood.scores.fitness[rows], brood.scores.solved[rows]),
        births=brood.births[rows],
        heredity=brood.heredity.take(rows),
    )
