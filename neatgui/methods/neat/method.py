"""NEAT's generation: cull and share, choose parents, cross and mutate, score."""

import numpy as np

from neatgui.kernels.rules import rulebook_of
from neatgui.methods.neat.allotment import allot
from neatgui.methods.neat.breeding import (
    Matches,
    Parents,
    choose_elites,
    choose_parents,
    make_children,
)
from neatgui.methods.neat.draft import Nursery, draft_size
from neatgui.methods.neat.founding import blueprint_for, found_population
from neatgui.methods.neat.markings import Ledger, Markings
from neatgui.methods.neat.mutation import NEW_LINKS
from neatgui.model.errors import RunEnded
from neatgui.model.generation import ALLOTMENT, BIRTH, Brood, Counters, Generation
from neatgui.model.limits import MAX_GENES
from neatgui.model.network import Array, Networks, empty_networks
from neatgui.model.protocols import Halt, Purpose, Scorer, stream
from neatgui.model.schemes import starting_hidden
from neatgui.model.settings import Settings


class Neat:
    """Holds nothing of a run but an index of its markings. Use one on each thread."""

    def __init__(self, inputs: int, outputs: int) -> None:
        self._inputs, self._outputs = inputs, outputs
        self._links, self._splits = Ledger(), Ledger()

    def start(self, settings: Settings, score: Scorer, halt: Halt) -> Brood:
        unused = np.empty(0, np.int64)
        counters = Counters(1, self._outputs + starting_hidden(settings), unused, unused)
        rng = stream(settings.seed, 0, Purpose.BREEDING)
        return self._found(counters, np.empty(0, ALLOTMENT), settings, rng, score, halt)

    def breed(self, previous: Generation, settings: Settings, score: Scorer, halt: Halt) -> Brood:
        counters, count, rulebook = previous.counters, settings.pop_size, rulebook_of(settings)
        assert counters is not None
        rng = stream(settings.seed, previous.index + 1, Purpose.BREEDING)
        allotments = allot(previous, rulebook)
        if not np.count_nonzero(allotments["offspring"]):
            if settings.reset_on_extinction:
                return self._found(counters, allotments, settings, rng, score, halt)
            raise RunEnded(
                f"Every species stagnated, so the run ends at generation {previous.index:,}. "
                "To avoid that, raise species_elitism or turn on reset_on_extinction."
            )

        old = Parents(
            previous.networks,
            previous.ids,
            previous.scores.fitness,
            previous.species,
            previous.ranking,
            allotments,
        )
        matches = Matches(
            np.empty(count, np.int64), np.empty(count, np.int64), np.empty(count, np.int64)
        )
        elites = choose_elites(old, np.zeros(len(old.ids), bool), matches, rulebook)
        nodes, links = choose_parents(old, matches, elites, counters.next_genome, rulebook, rng)

        networks = empty_networks(previous.networks[:3], count, nodes, links)
        nursery = self._nursery(networks, counters, NEW_LINKS * count, settings, rng, halt)
        make_children(nursery, old, matches, elites)
        halt.check()
        return self._deliver(nursery, matches.ids, allotments, counters, score)

    def _found(
        self,
        counters: Counters,
        allotments: Array,
        settings: Settings,
        rng: Array,
        score: Scorer,
        halt: Halt,
    ) -> Brood:
        count, blueprint = settings.pop_size, blueprint_for(settings, self._inputs, self._outputs)
        like = self._inputs, self._outputs, not settings.feed_forward
        nodes, links = count * (self._outputs + blueprint.hidden), count * blueprint.links
        networks = empty_networks(like, count, nodes, links)
        nursery = self._nursery(networks, counters, len(blueprint.candidates), settings, rng, halt)
        found_population(nursery, blueprint)
        halt.check()
        ids = np.arange(counters.next_genome, counters.next_genome + count)
        return self._deliver(nursery, ids, allotments, counters, score)

    def _nursery(
        self,
        networks: Networks,
        counters: Counters,
        new_links: int,
        settings: Settings,
        rng: Array,
        halt: Halt,
    ) -> Nursery:
        links = self._links.open(counters.links, new_links)
        splits = self._splits.open(counters.splits, networks.size)
        return Nursery(
            networks,
            np.zeros(networks.size, BIRTH),
            Markings(links, splits, counters.first_split_node),
            rulebook_of(settings),
            rng,
            draft_size(),
            np.empty(2 * len(networks.nodes) + len(networks.links), np.int32),
            halt.flag,
        )

    def _deliver(
        self, nursery: Nursery, ids: Array, allotments: Array, before: Counters, score: Scorer
    ) -> Brood:
        networks = nursery.networks
        networks.nodes.resize(networks.node_start[-1], refcheck=False)
        networks.links.resize(networks.link_start[-1], refcheck=False)
        if len(networks.nodes) + len(networks.links) > MAX_GENES:
            raise RunEnded(
                f"The next generation would pass the limit of {MAX_GENES:,} genes. "
                "Lower pop_size, or the chances to add nodes and links."
            )
        counters = Counters(
            max(before.next_genome, int(ids[-1]) + 1),
            before.first_split_node,
            self._links.close(nursery.markings.links),
            self._splits.close(nursery.markings.splits),
        )
        return Brood(ids, networks, score(networks), nursery.births, allotments, counters)
