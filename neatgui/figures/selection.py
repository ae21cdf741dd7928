"""The one selection that every figure is drawn from."""

from dataclasses import dataclass, replace

from neatgui.encoding.bitstring import Bitstring
from neatgui.encoding.named import NamedNetwork, node_names
from neatgui.figures.marks import Mark
from neatgui.figures.take import Take, film
from neatgui.model.generation import Generation, Genome, Scores
from neatgui.model.history import Chronicle, History
from neatgui.model.protocols import Halt, Task
from neatgui.model.tasks import TaskSpec
from neatgui.model.wording import score

_SMALL_CHANGE = 4  # a split link and one more


@dataclass(frozen=True, eq=False)
class Moment:
    """Where in a run the selection is."""

    chronicle: Chronicle
    generation: Generation
    genome: Genome  # a picked one stays selected while the generation moves on
    picked: bool
    task: Task
    spec: TaskSpec


@dataclass(frozen=True, eq=False)
class Selection:
    named: NamedNetwork
    title: str
    moment: Moment | None = None  # None for a network on its own
    new: frozenset[Mark] = frozenset()  # the nodes and links that have just appeared
    # These two take time, so in the window they arrive a little later.
    take: Take | None = None
    rounded: Scores | None = None  # of the network that its bitstring holds

    def score_rounded(self, halt: Halt) -> Scores:
        assert self.moment
        task, rounded = self.moment.task, Bitstring(self.named).rounded().alone()
        return task.conclude(rounded, task.evaluate(rounded, halt), halt)

    def completed(self) -> "Selection":
        """With what is still on its way worked out now, as a page needs it."""
        if (moment := self.moment) is None:
            return self
        take = self.take
        if take is None and moment.spec.is_replayed:
            take = film(moment.task, moment.spec.scene, moment.genome, moment.generation)
        return replace(self, take=take, rounded=self.rounded or self.score_rounded(Halt()))

    @property
    def caption(self) -> str:
        return caption_of(self.moment.genome) if self.moment else self.title


def caption_of(genome: Genome) -> str:
    role = "champion of " if genome.id == genome.generation.summary.champion else ""
    return (
        f"Genome {genome.id} · {role}generation {genome.generation.index} · "
        f"species {genome.species['id']} · fitness {score(genome.fitness)}"
    )


def select(
    history: History,
    generation: Generation,
    task: Task,
    spec: TaskSpec,
    picked: Genome | None = None,
    last: Selection | None = None,
) -> Selection:
    """The picked genome, or else the champion. `last` saves naming the same genome again."""
    genome = generation.champion if picked is None else picked
    if last and last.moment and last.moment.task is task and last.moment.genome.id == genome.id:
        named, rounded = last.named, last.rounded
    else:
        named = NamedNetwork(genome.network, node_names(genome.network, task.inputs, task.outputs))
        rounded = None
    moment = Moment(history.chronicle(), generation, genome, picked is not None, task, spec)
    new, take = _new_parts(history, genome, picked), last.take if last else None
    return Selection(named, f"Genome {genome.id}", moment, new, take, rounded)


def _new_parts(history: History, genome: Genome, picked: Genome | None) -> frozenset[Mark]:
    """What the last champion lacked; or its own parent, if it is picked or quite unlike that."""
    if genome.generation.index == 0:
        return frozenset()
    previous, parts = history[genome.generation.index - 1], _parts(genome)
    if picked is None and len(new := parts - _parts(previous.champion)) <= _SMALL_CHANGE:
        return new
    parent = previous.genome(genome.birth["parent"])
    return parts - _parts(parent) if parent else frozenset()


def _parts(genome: Genome) -> frozenset[Mark]:
    nodes = [(node.id,) for node in genome.network.node_genes()]
    links = [(link.source, link.target) for link in genome.network.link_genes() if link.enabled]
    return frozenset(map(Mark, [*nodes, *links]))
