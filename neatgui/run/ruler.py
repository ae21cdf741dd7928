"""The run's own kernels, lent to the explanations."""

import numpy as np

from neatgui.explain.ruler import Part, Working
from neatgui.kernels.distance import explain_distance
from neatgui.kernels.measuring import measure_all
from neatgui.kernels.rules import rulebook_of
from neatgui.kernels.speciation import Sorting, place_genomes
from neatgui.methods.neat.allotment import allot
from neatgui.model.generation import SPECIES, Generation
from neatgui.model.network import Array, Network, Networks
from neatgui.model.protocols import Halt
from neatgui.model.settings import Settings


class KernelRuler:
    def explain(self, a: Network, b: Network, settings: Settings) -> Working:
        distance, nodes, links = explain_distance(a, b, rulebook_of(settings))
        return Working(distance.total, Part(distance.nodes, nodes), Part(distance.links, links))

    def between(
        self, a: Networks, rows: Array, b: Networks, columns: Array, settings: Settings
    ) -> Array:
        distances = np.empty((len(rows), len(columns)))
        rows, columns = rows.astype(np.int64), columns.astype(np.int64)
        measure_all(a, rows, b, columns, rulebook_of(settings), distances)
        return distances

    def regroup(self, generation: Generation, threshold: float, halt: Halt) -> Array:
        networks, ids, count = generation.networks, generation.ids, len(generation.ids)
        groups, species = np.empty(count, np.int32), np.empty(count, SPECIES)
        sorting = Sorting(networks, ids, groups, species, np.empty(count, np.int64), 0, threshold)
        rulebook = rulebook_of(generation.settings)
        place_genomes(
            sorting, networks, ids, species[:0], generation.allotments, 0, rulebook, halt.flag
        )
        halt.check()
        return groups

    def allot(self, generation: Generation, settings: Settings) -> Array:
        return allot(generation, rulebook_of(settings))


def exercise_ruler(generation: Generation) -> None:
    """Call the kernels that a run itself does not, so that they are compiled."""
    ruler, network, rows = KernelRuler(), generation.champion.network, np.zeros(1)
    ruler.explain(network, network, generation.settings)
    ruler.between(generation.networks, rows, generation.networks, rows, generation.settings)
