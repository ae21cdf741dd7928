"""What a caption can say about the run, by writing {name}."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from neatgui.explain.tableau import tableau_of
from neatgui.figures.explanations import Inquiry, explanation_of, pairing_of
from neatgui.figures.marks import Mark
from neatgui.figures.selection import Moment, Selection
from neatgui.figures.views import Options, figure_of
from neatgui.model.events import describe
from neatgui.model.experiment import Experiment
from neatgui.model.generation import Generation
from neatgui.model.wording import brief, counted, number, score

BLANK = re.compile(r"\{([^{}]*)\}")


@dataclass(frozen=True)
class Shown:
    selection: Selection
    moment: Moment
    inquiry: Inquiry
    mark: Mark
    experiment: Experiment

    @property
    def now(self) -> Generation:
        return self.moment.generation

    def note(self, view: str) -> str:
        return explanation_of(
            view, self.selection, replace(self.inquiry, gene=self.mark.nodes)
        ).note

    def size(self, view: str, triangle: bool = False) -> str:
        return figure_of(view, self.selection, Options(triangle)).details[0]


def _distance(shown: Shown) -> str:
    pairing, ruler = pairing_of(shown.selection, shown.inquiry), shown.inquiry.ruler
    assert pairing
    assert ruler
    a, b = (named.network for named in pairing.networks)
    return brief(ruler.explain(a, b, pairing.settings).distance, 3)


def _some(count: int, noun: str) -> str:
    return counted(count, noun) if count else f"no {noun}s"


def _fitness(value: float) -> str:
    return number(value, 0) if value.is_integer() else score(value)


def _outcome(experiment: Experiment) -> str:
    history = experiment.history
    if history.solved_at is None:
        return f"has not solved it by generation {len(history) - 1:,}"
    return f"solved it in generation {history.solved_at:,}"


def _highlight(shown: Shown) -> str:
    return " to ".join(shown.selection.named.names[node] for node in shown.mark.nodes)


def _weight(shown: Shown) -> str:
    link = shown.selection.named.links.get(shown.mark.pair) if shown.mark else None
    return number(link.weight, 1) if link else ""


FACTS: dict[str, Callable[[Shown], str]] = {
    "seed": lambda s: str(s.now.settings.seed),
    "generation": lambda s: f"{s.now.index:,}",
    "genomes": lambda s: counted(len(s.now.ids), "genome"),
    "evaluations": lambda s: counted(s.now.summary.evaluations, "evaluation"),
    "best": lambda s: _fitness(s.now.summary.best),
    "mean": lambda s: score(s.now.summary.mean),
    "species": lambda s: counted(len(s.now.species), "species", "species"),
    "threshold": lambda s: brief(s.now.summary.threshold),
    "news": lambda s: " ".join(describe(s.moment.history, s.now.index)[:2]),
    "phase": lambda s: " ".join(tableau_of(s.moment.history, s.now, s.moment.beat).caption),
    "outcome": lambda s: _outcome(s.experiment),
    "original_outcome": lambda s: _outcome(s.experiment.family[0]),
    "genome": lambda s: str(s.moment.genome.id),
    "its_species": lambda s: str(s.moment.genome.species["id"]),
    "fitness": lambda s: _fitness(s.moment.genome.fitness),
    "hidden": lambda s: _some(len(s.selection.named.hidden), "hidden node"),
    "links": lambda s: counted(len(s.selection.named.enabled), "link"),
    "highlight": _highlight,
    "weight": _weight,
    "distance": _distance,
    "move": lambda s: s.note("placement"),
    "mutations": lambda s: s.note("birth"),
    "gene": lambda s: s.note("gene"),
    "bitstring": lambda s: s.size("bitstring"),
    "matrix": lambda s: s.size("matrix"),
    "triangle": lambda s: s.size("matrix", triangle=True),
    "nodes": lambda s: s.size("nodes"),
    "paths": lambda s: s.size("paths"),
}


def filled(caption: str, shown: Shown) -> str:
    return " ".join(BLANK.sub(lambda blank: FACTS[blank[1]](shown), caption).split())
