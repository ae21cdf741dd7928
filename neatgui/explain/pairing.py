"""Two networks whose distance is worked out: genomes of a run, an example, or an edit of either."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from neatgui.encoding.named import NamedNetwork
from neatgui.explain.genes import Column, named_alike, value_of
from neatgui.model.errors import InputError
from neatgui.model.fields import Number
from neatgui.model.generation import Genome
from neatgui.model.network import LinkGene, Network, NodeGene
from neatgui.model.settings import Settings

_VALUE = Number(-(10**9), 10**9)


class GenePlace(NamedTuple):
    side: int
    is_link: bool
    marking: int


Field = GenePlace | str  # a number that can be typed over: a gene's, or a setting's


@dataclass(frozen=True, eq=False)
class Pairing:
    networks: tuple[NamedNetwork, NamedNetwork]  # with one set of names
    titles: tuple[str, str]
    settings: Settings  # with the threshold in force
    about: str = ""
    genomes: tuple[Genome, ...] = ()  # while the networks are a run's own

    @staticmethod
    def of(first: Genome, second: Genome, named: NamedNetwork, about: str) -> "Pairing":
        """`named` gives the names, and the first genome's generation gives the rules."""
        a, b = named_alike([first, second], named)
        generation = first.generation
        threshold = generation.summary.threshold
        settings = replace(generation.settings, compatibility_threshold=threshold)
        titles = f"Genome {first.id}", f"Genome {second.id}"
        return Pairing((a, b), titles, settings, about, (first, second))

    def under(self, rule: str) -> "Pairing":
        return replace(self, settings=replace(self.settings, speciation_rule=rule))

    def value_at(self, field: Field) -> float:
        if isinstance(field, str):
            return float(self.settings[field])
        network = self.networks[field.side].network
        unfolded = network.with_bias_links() if field.is_link else network
        genes, marking, value = _gene_array(unfolded, field)
        return float(genes[value][genes[marking] == field.marking][0])

    def edited(self, field: Field, text: str) -> "Pairing":
        text = text.replace("−", "-").replace(",", ".")
        about = "Edited copies: the run does not change." if self.genomes else self.about
        if isinstance(field, str):
            return replace(self, settings=self.settings.changed({field: text}), about=about)
        try:
            number = _VALUE.read(text)
        except ValueError:
            raise InputError(f"A weight or a bias must be {_VALUE.allowed}.") from None
        named = self.networks[field.side]
        network = named.network._replace(
            nodes=named.network.nodes.copy(), links=named.network.links.copy()
        )
        genes, marking, value = _gene_array(network, field)
        genes[value][genes[marking] == field.marking] = number
        if field.is_link:  # a bias link is kept folded into its node
            nodes, linked = network.nodes, network.nodes["bias_link"] == field.marking
            nodes["bias"][linked] = number * nodes["response"][linked]
        new, (a, b) = NamedNetwork(network, named.names), self.networks
        return Pairing((a, new) if field.side else (new, b), self.titles, self.settings, about)


def _gene_array(network: Network, place: GenePlace) -> tuple[np.ndarray, str, str]:
    if place.is_link:
        return network.links, "innovation", "weight"
    return network.nodes, "id", "bias"


def difference(column: Column, settings: Settings) -> float:
    """What a matching gene adds to the sum of differences."""
    a, b = column.genes[:2]
    assert a
    assert b
    apart = abs(value_of(a) - value_of(b))
    if isinstance(a, NodeGene) and isinstance(b, NodeGene):
        functions = (a.activation != b.activation) + (a.aggregation != b.aggregation)
        return apart + abs(a.response - b.response) + functions
    assert isinstance(a, LinkGene)
    assert isinstance(b, LinkGene)
    return apart + (a.enabled != b.enabled and settings.speciation_rule != "paper")


def usual_partner(genome: Genome) -> tuple[Genome, str]:
    """Whom to compare it with until the user chooses, and who that is."""
    generation, own = genome.generation, int(genome.species["representative"])
    for species, representative in [
        (genome.species["id"], own),
        *generation.species[["id", "representative"]][:2].tolist(),
    ]:
        if representative != genome.id and (partner := generation.genome(representative)):
            return partner, f"Genome {partner.id} represents species {species}."
    others = [row for row in generation.ranking[:2].tolist() if row != genome.row]
    return Genome(generation, others[0] if others else genome.row), ""


def worked_example() -> Pairing:
    def genome(bias: float, *weights: float) -> NamedNetwork:
        links = [LinkGene(weight, n, -n, 0) for n, weight in enumerate(weights, 1)]
        return NamedNetwork(Network.of(2, 1, [NodeGene(bias, 1.0, 0)], links))

    about = "A worked example, with neat-python's usual settings."
    return Pairing((genome(2, 2, 1), genome(1, 1)), ("A", "B"), Settings(), about)


def paper_example() -> Pairing:
    """The parents in figure 4 of Stanley and Miikkulainen (2002), which gives no weights."""
    names = {-1: "1", -2: "2", -3: "3", 0: "4", 1: "5", 2: "6"}
    ends = [(-1, 0), (-2, 0), (-3, 0), (-2, 1), (1, 0), (1, 2), (2, 0), (-1, 1), (-3, 1), (-1, 2)]

    def genome(nodes: int, weights: dict[int, float], disabled: set[int]) -> NamedNetwork:
        links = [LinkGene(w, n, *ends[n - 1], n not in disabled) for n, w in weights.items()]
        genes = [NodeGene(0.0, 1.0, node) for node in range(nodes)]
        return NamedNetwork(Network.of(3, 1, genes, links), names)

    first = genome(2, {1: 0.7, 2: -0.5, 3: 0.5, 4: 0.2, 5: 0.4, 8: 0.6}, {2})
    second = genome(
        3, {1: 0.2, 2: -0.5, 3: 1.5, 4: 0.7, 5: 0.9, 6: 1.0, 7: 0.4, 9: -0.3, 10: 0.8}, {2, 5}
    )
    settings = Settings(speciation_rule="paper", compatibility_weight_coefficient=0.4)
    about = "The genes of figure 4 in Stanley and Miikkulainen (2002). The weights are our own."
    return Pairing((first, second), ("Parent 1", "Parent 2"), settings, about)
