"""What an export is of: the selection, and the other genomes of its run."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

import numpy as np

from neatgui.explain.census import champions
from neatgui.explain.ruler import Ruler
from neatgui.figures.activity import NO_CUE, Cue
from neatgui.figures.figure import Figure
from neatgui.figures.marks import NO_MARK, Mark
from neatgui.figures.selection import Selection, parts_of, select
from neatgui.figures.views import Options
from neatgui.model.generation import Generation, Genome
from neatgui.model.history import Event, History
from neatgui.model.own import Script
from neatgui.model.protocols import Halt
from neatgui.model.setup import Setup
from neatgui.workbench.storing import network_metadata, sketch_metadata


@dataclass(frozen=True, eq=False)
class Subject:
    """It does not change while the run goes on, so another thread may work on it."""

    selection: Selection
    setup: Setup | None = None
    options: Options = field(default_factory=Options)
    mark: Mark = NO_MARK
    cue: Cue = NO_CUE
    figures: Mapping[str, Figure] = field(default_factory=dict)  # ready made, by view
    found: Mapping[str, Any] | None = None  # the metadata of the file that it came from
    load_ruler: Callable[[Halt], Ruler] | None = None  # for the views that measure distances

    def detached(self) -> "Subject":
        """With its own copies of what remembers earlier figures."""
        options, inquiry = self.options, self.options.inquiry
        inquiry = replace(inquiry, lines=inquiry.lines.copy(), layouts=inquiry.layouts.copy())
        return replace(
            self, options=replace(options, layouts=options.layouts.copy(), inquiry=inquiry)
        )

    def asking(self, **parts: Any) -> "Subject":
        inquiry = replace(self.options.inquiry, **parts)
        return replace(self, options=replace(self.options, inquiry=inquiry))

    @property
    def history(self) -> History:
        assert self.selection.moment
        return self.selection.moment.history

    @property
    def generation(self) -> Generation:
        assert self.selection.moment
        return self.selection.moment.generation

    @property
    def metadata(self) -> Mapping[str, Any]:
        selection = self.selection
        if self.found is not None:
            return self.found
        if selection.sketch:
            return sketch_metadata(selection.sketch)
        genome = None if selection.untrained else selection.genome
        return network_metadata(selection.named.network, self.setup, genome)

    @property
    def has_own_code(self) -> bool:
        """Scoring would run the user's code, which exporting never does."""
        return bool(self.setup and isinstance(self.setup.own, Script))

    def has_scene(self, each: str) -> bool:
        if self.has_own_code and self.selection.spec and self.selection.spec.is_replayed:
            return self.selection.take is not None and not each
        return self.selection.task is not None

    def completed(self) -> Selection:
        return self.selection if self.has_own_code else self.selection.completed()

    def of(self, genome: Genome) -> "Subject":
        """Another genome of the run. Only a generation's champion shows what is new in it."""
        history, task, spec = self.history, self.selection.task, self.selection.spec
        assert spec
        picked = None if genome.id == genome.generation.summary.champion else genome
        selection = select(history, genome.generation, task, spec, picked)
        cue = Cue(self.cue.step)
        return replace(self, selection=selection, mark=NO_MARK, cue=cue).asking(pairing=None)

    def series(self, each: str, every: int = 1) -> list[Genome]:
        """Of this generation's species, or of the generations up to this one."""
        generation, history = self.generation, self.history
        if each == "species":
            return champions(generation)
        last = generation.index
        if each == "change":
            events = history.chronicle().statistics["events"][: last + 1]
            indices = [0, *np.flatnonzero(events & Event.NEW_SHAPE).tolist()]
        else:
            indices = sorted({*range(0, last, every), last})
        return [history[index].champion for index in indices]

    def stages(self, most: int) -> list[Selection]:
        """The champions with a new structure, evenly thinned, and then this generation's."""
        genomes, last = self.series("change"), self.generation.champion
        genomes += [last] * (genomes[-1].generation is not last.generation)
        stages = [self.of(genome).selection for genome in spread(genomes, most)]
        parts = [parts_of(stage.named.network) for stage in stages]
        news = [frozenset[Mark](), *(now - before for before, now in pairwise(parts))]
        return [replace(stage, new=new) for stage, new in zip(stages, news, strict=True)]


def spread(genomes: list[Genome], most: int) -> list[Genome]:
    places = np.linspace(0, len(genomes) - 1, min(most, len(genomes))).round().astype(int)
    return [genomes[place] for place in places]
