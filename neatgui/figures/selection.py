"""The one selection that every figure is drawn from."""

from dataclasses import dataclass, replace

import numpy as np

from neatgui.encoding.bitstring import Bitstring
from neatgui.encoding.named import NamedNetwork, node_names
from neatgui.explain.phases import Beat
from neatgui.figures.marks import Mark
from neatgui.figures.take import Actor, Take, film
from neatgui.model.chromosome import Chromosome
from neatgui.model.generation import Generation, Genome, Scores
from neatgui.model.history import Chronicle, History
from neatgui.model.network import Network
from neatgui.model.own import is_held
from neatgui.model.protocols import Halt, Task
from neatgui.model.tasks import TaskSpec
from neatgui.model.wording import score
from neatgui.workbench.sketch import Sketch

_SMALL_CHANGE = 4  # a split link and one more


@dataclass(frozen=True, eq=False)
class Moment:
    """Where in a run the selection is."""

    history: History
    chronicle: Chronicle
    generation: Generation
    genome: Genome  # a picked one stays selected while the generation moves on
    picked: bool
    beat: Beat | None = None  # None for the generation as a whole
    others: tuple[tuple[str, Chronicle], ...] = ()  # the run's other branches, by name


@dataclass(frozen=True, eq=False)
class Selection:
    named: NamedNetwork
    title: str
    moment: Moment | None = None  # None for a network on its own
    task: Task | None = None
    spec: TaskSpec | None = None  # None where the task only gives outputs, and no fitness
    new: frozenset[Mark] = frozenset()  # the nodes and links that have just appeared
    sketch: Sketch | None = None  # on the workbench, in place of the moment's genome
    untrained: bool = False  # the genome as it was before training
    # These take time, so in the window they arrive a little later.
    take: Take | None = None
    scores: Scores | None = None  # of this network, then of the one that its bitstring holds

    @property
    def genome(self) -> Genome | None:
        return self.moment.genome if self.moment and not self.sketch else None

    @property
    def chromosome(self) -> Chromosome | None:
        return self.genome.chromosome if self.genome else None

    @property
    def tint(self) -> int | None:
        return int(self.genome.species["tint"]) if self.genome else None

    @property
    def fitness(self) -> float | None:
        if self.genome and not self.untrained:
            return self.genome.fitness
        return float(self.scores.fitness[0]) if self.scores else None

    @property
    def bitstring(self) -> Bitstring:
        if self.sketch:
            return self.sketch.bitstring
        return Bitstring(self.named, self.chromosome_in("bitstring"))

    def chromosome_in(self, encoding: str) -> Chromosome | None:
        """None where that encoding is only a translation."""
        chromosome = self.chromosome
        return chromosome if chromosome and chromosome.encoding == encoding else None

    @property
    def caption(self) -> str:
        parts = [self.title]
        if genome := self.genome:
            role = "champion of " if genome.id == genome.generation.summary.champion else ""
            parts += [f"{role}generation {genome.generation.index}"]
            parts += [f"species {genome.species['id']}"] + ["before training"] * self.untrained
        if self.fitness is not None:
            parts.append(f"fitness {score(self.fitness)}")
        return " · ".join(parts)

    @property
    def actor(self) -> Actor | None:
        """None unless its task is replayed."""
        if not (self.task and self.spec and self.spec.is_replayed) or is_held(self.task):
            return None
        crowd = self.moment.generation if self.moment and self.genome else None
        return Actor(self.named, self.title, self.caption, self.tint, self.task, self.spec, crowd)

    def score(self, halt: Halt) -> Scores | None:
        if not (self.task and self.spec) or is_held(self.task):
            return None
        network, rounded = self.named.network, self.bitstring.rounded()
        both = (self._score(each, self.task, halt) for each in (network, rounded))
        return Scores(*map(np.concatenate, zip(*both, strict=True)))

    @staticmethod
    def _score(network: Network, task: Task, halt: Halt) -> Scores:
        return task.conclude(network.alone(), task.evaluate(network.alone(), halt), halt)

    def completed(self) -> "Selection":
        """With what is still on its way worked out now, as a page needs it."""
        scored = replace(self, scores=self.scores or self.score(Halt()))
        actor = scored.actor
        return replace(scored, take=self.take or (film(actor) if actor else None))


def select(
    history: History,
    generation: Generation,
    task: Task | None,
    spec: TaskSpec,
    picked: Genome | None = None,
    last: Selection | None = None,
    untrained: bool = False,
) -> Selection:
    """The picked genome, or else the champion. `last` saves working out the same genome again.

    A recording has no task, and an opened run has none until the engine is ready.
    """
    genome = generation.champion if picked is None else picked
    moment = Moment(history, history.chronicle(), generation, genome, picked is not None)
    training, new = genome.training, _new_parts(history, genome, picked)
    untrained = untrained and training is not None
    network = training.start if training and untrained else genome.network
    # Trained methods give a surviving genome new weights, so its id is not enough.
    if last and last.genome and last.genome.id == genome.id and _same(last.named.network, network):
        return replace(last, moment=moment, task=task, new=new, untrained=untrained)
    order = genome.chromosome.order if genome.chromosome else None
    names = node_names(network, spec.inputs(generation.settings), spec.outputs)
    named = NamedNetwork(network, names, order)
    take = last.take if last else None
    return Selection(named, f"Genome {genome.id}", moment, task, spec, new, None, untrained, take)


def named_genome(selection: Selection) -> NamedNetwork:
    """The selected genome of the run, even while the workbench shows another network."""
    assert selection.moment
    if selection.genome:
        return selection.named
    genome = selection.moment.genome
    return NamedNetwork(
        genome.network, None, genome.chromosome.order if genome.chromosome else None
    )


def _same(a: Network, b: Network) -> bool:
    return np.array_equal(a.links["weight"], b.links["weight"]) and np.array_equal(
        a.nodes["bias"], b.nodes["bias"]
    )


def _new_parts(history: History, genome: Genome, picked: Genome | None) -> frozenset[Mark]:
    """What the last champion lacked; or its own parent, if it is picked or quite unlike that."""
    if genome.generation.index == 0:
        return frozenset()
    previous, parts = history[genome.generation.index - 1], parts_of(genome.network)
    if picked is None and len(new := parts - parts_of(previous.champion.network)) <= _SMALL_CHANGE:
        return new
    parent = previous.genome(genome.birth["parent"])
    return parts - parts_of(parent.network) if parent else frozenset()


def parts_of(network: Network) -> frozenset[Mark]:
    nodes = [(node.id,) for node in network.node_genes()]
    links = [(link.source, link.target) for link in network.link_genes() if link.enabled]
    return frozenset(map(Mark, [*nodes, *links]))
