"""NEAT from a given network: generation 0 is that network and mutated copies of it."""

from dataclasses import replace

import networkx as nx
import numpy as np

from neatgui.model.founder import Founder
from neatgui.model.generation import (
    ALLOTMENT,
    BIRTH,
    SPECIES,
    Brood,
    Counters,
    Generation,
    Scores,
    Summary,
)
from neatgui.model.network import Network
from neatgui.model.protocols import Halt, Method, Scorer
from neatgui.model.schemes import starting_hidden
from neatgui.model.settings import Settings

_NO_ALLOTMENTS = np.empty(0, ALLOTMENT)


class Seeded:
    def __init__(self, neat: Method, founder: Founder) -> None:
        self._neat, self._founder = neat, founder

    def start(self, settings: Settings, score: Scorer, halt: Halt) -> Brood:
        """It is bred from a generation that holds only the founder, which lives on as genome 1."""
        keeping = replace(settings, elitism=1, elitism_min_size=1, species_elitism=1)
        brood = self._neat.breed(_alone(self._founder, settings), keeping, score, halt)
        return brood._replace(allotments=_NO_ALLOTMENTS)

    def breed(self, previous: Generation, settings: Settings, score: Scorer, halt: Halt) -> Brood:
        return self._neat.breed(previous, settings, score, halt)


def _alone(founder: Founder, settings: Settings) -> Generation:
    network = founder.network._replace(recurrent=not settings.feed_forward)
    pairs = [(link.source, link.target) for link in founder.links]
    if settings.bias_links:  # a bias mutates only where it has a link
        biased = np.flatnonzero(network.nodes["bias"])
        network.nodes["bias_link"][biased] = len(pairs) + 1 + np.arange(len(biased))
        pairs += [(-network.inputs - 1, node) for node in network.nodes["id"][biased].tolist()]
    keys = np.array([source * 2**32 + target for source, target in pairs], np.int64)
    # Above the founder's ids, and those of a random population that follows an extinction.
    first_node = max(founder.nodes[-1].id + 1, founder.outputs + starting_hidden(settings))
    species = np.zeros(1, SPECIES)
    species["id"] = species["representative"] = species["size"] = 1
    return Generation(
        index=-1,
        settings=settings,
        summary=Summary._make([0] * len(Summary._fields))._replace(champion=1),
        ids=np.ones(1, np.int64),
        networks=(network if network.recurrent else _acyclic(network)).alone(),
        scores=Scores(np.zeros(1), np.zeros(1, bool)),
        membership=np.zeros(1, np.int32),
        births=np.zeros(1, BIRTH),
        species=species,
        allotments=_NO_ALLOTMENTS,
        ranking=np.zeros(1, np.int64),
        counters=Counters(2, first_node, keys, np.empty(0, np.int64)),
    )


def _acyclic(network: Network) -> Network:
    """Without its disabled links on cycles, which a mutation could enable."""
    links = network.link_genes()
    loops = nx.strongly_connected_components(nx.DiGraph([(k.source, k.target) for k in links]))
    loop_of = {node: number for number, loop in enumerate(loops) for node in loop}
    kept = [link.enabled or loop_of[link.source] != loop_of[link.target] for link in links]
    return network._replace(links=network.links[np.array(kept, bool)])
