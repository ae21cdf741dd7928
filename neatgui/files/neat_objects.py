"""neat-python's live objects as this program's records. It need not be installed to import this."""

import math
import statistics
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import Any

import numpy as np

from neatgui.files.config import SECTIONS
from neatgui.files.gene_checks import has_cycle
from neatgui.files.run_tables import NO_KEYS, offsets
from neatgui.model.errors import InputError
from neatgui.model.generation import (
    ALLOTMENT,
    BIRTH,
    SPECIES,
    TINTS,
    Counters,
    Fate,
    Generation,
    Scores,
    Summary,
    rank,
)
from neatgui.model.network import LINK, NODE, Array, LinkGene, Networks, NodeGene, Pair
from neatgui.model.recording import Recording
from neatgui.model.settings import ACTIVATIONS, AGGREGATIONS
from neatgui.model.setup import Setup

_PARTS = ("genome_config", "species_set_config", "stagnation_config", "reproduction_config")
_STATISTICS: dict[str, Callable[[Sequence[float]], float]] = {
    "max": max,
    "min": min,
    "mean": lambda values: sum(value / len(values) for value in values),
    "median": statistics.median_high,
    "median2": statistics.median,
}


def setup_of(config: Any, name: str, first_generation: int) -> Setup:
    genome = config.genome_config
    if not hasattr(genome, "activation_options"):
        raise InputError("Only genomes whose nodes have an activation function can be recorded.")
    holders = [config, *(getattr(config, part) for part in _PARTS)]
    given = {
        key: getattr(holder, key)
        for holder, keys in zip(holders, SECTIONS.values(), strict=True)
        for key in keys
        if getattr(holder, key, None) is not None
    }
    if genome.connection_fraction is not None:
        given["initial_connection"] += f" {genome.connection_fraction}"
    recording = Recording(name, genome.num_inputs, genome.num_outputs, first_generation)
    return Setup.of(recording, "neat", "neat-python", **given)


class Translator:
    """Takes a script's generations in order."""

    def __init__(self, setup: Setup, ancestors: Mapping[int, Sequence[int]]) -> None:
        assert setup.recording
        self.stagnant: set[int] = set()  # the species that have ended so
        self._recording, self._settings = setup.recording, setup.settings
        self._ancestors = ancestors
        self._previous: Generation | None = None
        self._fitness: dict[int, float] = {}  # these two are of the previous generation
        self._letters: dict[int, dict[int, int]] = {}
        # By its two ends, as neat-python's distance matches links. Its own numbers for one link
        # differ from one lineage to another.
        self._innovations: dict[Pair, int] = {}

    def generation(self, config: Any, genomes: Mapping[int, Any], species_set: Any) -> Generation:
        previous, ids = self._previous, np.array(sorted(genomes), np.int64)
        index, members = previous.index + 1 if previous else 0, [genomes[i] for i in ids.tolist()]
        fitness = np.array([float(genome.fitness) for genome in members])
        solved = np.zeros(len(ids), bool)
        solves = _solves(config, fitness.tolist())
        fitness[~np.isfinite(fitness)] = math.nan
        row = int(np.nan_to_num(fitness, nan=-math.inf).argmax())
        solved[row] = solves
        births = self._births(ids.tolist())
        networks = self._networks(members, births["parent"].tolist())
        membership, species = self._species(species_set.species, ids, fitness, index)
        champion = networks.take(np.array([row]))
        shape = champion.nodes["id"], champion.links["innovation"][champion.links["enabled"]]
        summary = Summary(
            *_spread(fitness),
            mean_links=int(networks.links["enabled"].sum()) / len(ids),
            mean_hidden=len(networks.nodes) / len(ids) - networks.outputs,
            champion=int(ids[row]),
            champion_fitness=float(fitness[row]),
            champion_shape=hash(tuple(tuple(part.tolist()) for part in shape)),
            solved=solves,
            evaluations=len(ids) + (previous.summary.evaluations if previous else 0),
            threshold=float(config.species_set_config.compatibility_threshold),
            last_species=max(
                *species_set.species, previous.summary.last_species if previous else 0
            ),
        )
        self._previous = Generation(
            index,
            self._settings,
            summary,
            ids,
            networks,
            Scores(fitness, solved),
            membership,
            births,
            species,
            self._allotments(births, species_set.species),
            rank(fitness, membership),
            Counters(int(ids[-1]) + 1, 0, NO_KEYS, NO_KEYS),
        )
        self._fitness = dict(zip(ids.tolist(), fitness.tolist(), strict=True))
        return self._previous

    def _births(self, ids: list[int]) -> Array:
        births, fitness = np.zeros(len(ids), BIRTH), self._fitness
        resumed = self._previous is None and self._recording.first_generation > 0
        for row, genome in enumerate(ids):
            parents = [each for each in self._ancestors.get(genome, ()) if each in fitness]
            if genome in fitness or resumed:
                births[row]["parent"] = genome
            elif parents:
                one, other = parents[0], parents[-1]
                parent, mate = (one, other) if fitness[one] > fitness[other] else (other, one)
                births[row]["parent"], births[row]["mate"] = parent, 0 if mate == parent else mate
        return births

    def _networks(self, members: list[Any], parents: list[int]) -> Networks:
        inputs, outputs = self._recording.inputs, self._recording.outputs
        numbers, letters = self._innovations, {}
        nodes: list[list[NodeGene]] = []
        links: list[list[LinkGene]] = []
        for genome, parent in zip(members, parents, strict=True):
            hidden = sorted(genome.nodes)[outputs:]
            letters[genome.key] = own = _lettered(hidden, self._letters.get(parent, {}))
            nodes.append([_node(genome.nodes[n], own.get(n, 0)) for n in sorted(genome.nodes)])
            genes = []
            for (source, target), gene in genome.connections.items():
                if target in genome.nodes and (source < 0 or source in genome.nodes):
                    number = numbers.setdefault((source, target), len(numbers) + 1)
                    genes.append(LinkGene(gene.weight, number, source, target, gene.enabled))
            links.append(sorted(genes, key=lambda link: link.innovation))
        self._letters = letters
        networks = Networks(
            inputs,
            outputs,
            not self._settings.feed_forward,
            np.array([gene for genes in nodes for gene in genes], NODE),
            np.array([gene for genes in links for gene in genes], LINK),
            *(offsets(np.array(list(map(len, genes)))) for genes in (nodes, links)),
        )
        # A script's own mutations may close a cycle, whatever its config says.
        return networks._replace(recurrent=networks.recurrent or has_cycle(networks))

    def _species(
        self, theirs: Mapping[int, Any], ids: Array, fitness: Array, index: int
    ) -> tuple[Array, Array]:
        membership, table = np.full(len(ids), -1, np.int32), np.zeros(len(theirs), SPECIES)
        before = {int(row["id"]): row for row in self._previous.species} if self._previous else {}
        for place, number in enumerate(sorted(theirs)):
            species, rows = theirs[number], ids.searchsorted(list(theirs[number].members))
            membership[rows] = place
            if number in before:
                table[place] = before[number]
            row = table[place]
            if number not in before:
                taken = table["tint"][:place].tolist()
                turns = ((number - 1 + shift) % TINTS for shift in range(TINTS))
                row["tint"] = next((t for t in turns if t not in taken), (number - 1) % TINTS)
                row["id"], row["created"], row["founding_distance"] = number, index, math.inf
                row["record"] = max(species.fitness_history, default=math.nan)
                row["last_improved"] = species.last_improved - self._recording.first_generation
            values = [value for value in fitness[rows].tolist() if not math.isnan(value)]
            for name, statistic in (
                ("best", "max"),
                ("mean", "mean"),
                ("fitness", self._settings.species_fitness_func),
            ):
                row[name] = _STATISTICS[statistic](values or [math.nan])
            if values and not row["fitness"] <= row["record"]:
                row["record"], row["last_improved"] = row["fitness"], index
            row["representative"], row["size"] = species.representative.key, len(rows)
        return membership, table

    def _allotments(self, births: Array, theirs: Mapping[int, Any]) -> Array:
        """Counted from the children that each species of the previous generation had."""
        if (previous := self._previous) is None:
            return np.empty(0, ALLOTMENT)
        homes = previous.membership[
            previous.ids.searchsorted(births["parent"][births["parent"] > 0])
        ]
        offspring, allotments = Counter(homes.tolist()), np.zeros(len(previous.species), ALLOTMENT)
        for place, (number, size) in enumerate(previous.species[["id", "size"]].tolist()):
            row = allotments[place]
            row["species"], row["offspring"] = number, offspring[place]
            if number in self.stagnant:
                row["fate"] = Fate.STAGNANT
            elif number in theirs:
                row["adjusted"] = theirs[number].adjusted_fitness or 0.0
                share = math.ceil(self._settings.survival_threshold * size)
                row["parents"] = min(size, max(2, share))
        return allotments


def _node(gene: Any, letter: int) -> NodeGene:
    functions = ACTIVATIONS.index(gene.activation), AGGREGATIONS.index(gene.aggregation)
    return NodeGene(gene.bias, gene.response, gene.key, letter, *functions)


def _lettered(hidden: list[int], inherited: dict[int, int]) -> dict[int, int]:
    letters = {node: inherited[node] for node in hidden if node in inherited}
    taken = set(letters.values())
    free = (letter for letter in count() if letter not in taken)
    return letters | {node: next(free) for node in hidden if node not in letters}


def _solves(config: Any, fitness: list[float]) -> bool:
    """Whether the script stops here."""
    criterion = _STATISTICS.get(config.fitness_criterion)
    if criterion is None or config.no_fitness_termination:
        return False
    return bool(criterion(fitness) >= config.fitness_threshold)


def _spread(fitness: Array) -> tuple[float, float, float, float]:
    """The best, the worst, the mean and the standard deviation."""
    finite = fitness[~np.isnan(fitness)]
    if not len(finite):
        return math.nan, math.nan, math.nan, math.nan
    unit = max(1.0, float(np.abs(finite).max()))  # so that huge fitnesses overflow neither sum
    scaled = finite / unit
    return float(finite.max()), float(finite.min()), unit * scaled.mean(), unit * scaled.std()
