"""A direct method's generation: keep the elites, choose parents, make children, train and score."""

import numpy as np

from neatgui.methods.direct.draft import UNMUTATED, Nursery
from neatgui.methods.direct.nursery import empty_rows, open_nursery, trim
from neatgui.methods.direct.operators import Operators
from neatgui.methods.direct.selection import choose_parents, lottery_for, ranked
from neatgui.methods.direct.weights import examine, penalties_of
from neatgui.model.errors import RunEnded
from neatgui.model.generation import ALLOTMENT, BIRTH, Brood, Counters, Generation, Scores
from neatgui.model.heredity import Heredity, Trainings
from neatgui.model.limits import MAX_GENES
from neatgui.model.methods import Weights
from neatgui.model.network import Array, Ragged
from neatgui.model.protocols import Halt, Purpose, Scorer, stream
from neatgui.model.settings import Settings

_NO_ALLOTMENTS = np.empty(0, ALLOTMENT)
_NOTHING = np.empty(0, np.int64)


class Generational:
    """Holds nothing of a run. A population keeps the frame that it started with."""

    def __init__(self, operators: Operators, inputs: int, outputs: int) -> None:
        self._operators, self._inputs, self._outputs = operators, inputs, outputs

    def start(self, settings: Settings, score: Scorer, halt: Halt) -> Brood:
        operators, count = self._operators, settings.pop_size
        frame = operators.spec.frame(settings, self._inputs, self._outputs)
        rng, nobody = stream(settings.seed, 0, Purpose.BREEDING), empty_rows(operators.gene, 0, 0)
        nursery = open_nursery(operators, frame, settings, nobody, count, rng, halt)
        scores, trainings = self._raise(nursery, nobody, settings, score, halt)
        return self._deliver(
            nursery, np.arange(1, count + 1), _NOTHING, settings, scores, trainings
        )

    def breed(self, previous: Generation, settings: Settings, score: Scorer, halt: Halt) -> Brood:
        ranking = ranked(previous.scores.fitness)
        elites = np.sort(ranking[: min(settings.elitism, settings.pop_size)])
        children = settings.pop_size - len(elites)
        nursery, parents, ids = self._open(previous, elites, children, settings, halt)
        lottery = lottery_for(settings, previous.scores.fitness[ranking])
        orders = nursery.orders[len(elites) :]
        choose_parents(orders, ranking, lottery, settings.crossover_prob, nursery.rng)
        scores, trainings = self._raise(nursery, parents, settings, score, halt)
        brood = self._deliver(nursery, ids, previous.ids, settings, scores, trainings)
        assert previous.counters
        # If all are elites, the highest id so far may not be among them.
        return brood if children else brood._replace(counters=previous.counters)

    def _open(
        self, previous: Generation, kept: Array, children: int, settings: Settings, halt: Halt
    ) -> tuple[Nursery, Ragged, Array]:
        """A nursery that starts with copies of some rows; the old chromosomes; and the new ids."""
        assert previous.heredity
        assert previous.counters
        frame, parents = previous.heredity.frame, previous.heredity.chromosomes
        rng = stream(settings.seed, previous.index + 1, Purpose.BREEDING)
        count, first = len(kept) + children, previous.counters.next_genome
        nursery = open_nursery(self._operators, frame, settings, parents, count, rng, halt)
        nursery.orders["parent"][: len(kept)] = kept
        nursery.orders["mutation"][: len(kept)] = UNMUTATED
        ids = np.concatenate((previous.ids[kept], np.arange(first, first + children)))
        return nursery, parents, ids

    def _raise(
        self, nursery: Nursery, parents: Ragged, settings: Settings, score: Scorer, halt: Halt
    ) -> tuple[Scores, Trainings | None]:
        """Make and score all that were ordered."""
        operators, networks = self._operators, nursery.networks
        weights = operators.spec.weights(settings, score.has_targets, nursery.frame.loops)
        nursery.state["nudges"] = weights == Weights.INHERITED
        operators.make(nursery, parents, 0, networks.size)
        halt.check()
        trim(nursery)
        if len(networks.nodes) + len(networks.links) > MAX_GENES:
            raise RunEnded(
                f"The next generation would pass the limit of {MAX_GENES:,} genes. "
                "Lower pop_size or max_hidden."
            )
        return examine(nursery, operators, weights, settings, score)

    def _deliver(
        self,
        nursery: Nursery,
        ids: Array,
        parent_ids: Array,
        settings: Settings,
        scores: Scores,
        trainings: Trainings | None,
    ) -> Brood:
        """The scores are before any penalty."""
        births, known = np.zeros(len(ids), BIRTH), np.append(parent_ids, 0)  # for NOBODY, at -1
        births["parent"], births["mate"] = (
            known[nursery.orders[who]] for who in ("parent", "mate")
        )
        penalties = penalties_of(nursery.networks, self._operators, settings)
        encoding = self._operators.spec.encoding
        assert encoding
        return Brood(
            ids,
            nursery.networks,
            Scores(scores.fitness - penalties, scores.solved),
            births,
            _NO_ALLOTMENTS,
            Counters(int(ids[-1]) + 1, 0, _NOTHING, _NOTHING),
            Heredity(
                encoding,
                nursery.frame,
                nursery.chromosomes,
                nursery.matings,
                nursery.edits,
                penalties,
            ),
            trainings,
        )
