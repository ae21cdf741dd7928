"""What the panes share: one selection, and one highlight."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QObject, Signal

from neatgui.figures.marks import NO_MARK, Mark, Spot
from neatgui.figures.selection import Selection, select
from neatgui.figures.views import Options
from neatgui.model.generation import Genome
from neatgui.model.setup import Setup
from neatgui.ui.playback import Playback


class Session(QObject):
    changed = Signal()
    highlighted = Signal()

    def __init__(self, setup: Setup, parent: QObject) -> None:
        super().__init__(parent)
        self.playback = Playback(setup, self)
        self.selection: Selection | None = None
        self.options = Options()
        self.picked: Genome | None = None
        self.pinned = NO_MARK
        self._hovered = NO_MARK
        self._experiment = self.playback.experiment
        self.playback.changed.connect(self._select)
        self.playback.solved.connect(self._show_solver)

    @property
    def setup(self) -> Setup:
        return self.playback.experiment.setup

    @property
    def mark(self) -> Mark:
        return self.fitting(self._hovered) or self.fitting(self.pinned)

    def fitting(self, mark: Mark) -> Mark:
        return mark if self.selection and mark.fits(self.selection.named) else NO_MARK

    def hover(self, mark: Mark) -> None:
        if mark != self._hovered:
            self._hovered = mark
            self.highlighted.emit()

    def pin(self, mark: Mark) -> None:
        self.pinned, self._hovered = mark, NO_MARK
        self.highlighted.emit()

    def click(self, spot: Spot) -> None:
        if spot.generation is not None:
            self.playback.go_to(spot.generation)
        elif spot.genome is not None and self.selection and self.selection.moment:
            self.pick(self.selection.moment.generation.genome(spot.genome))
        else:
            self.pin(NO_MARK if spot.mark == self.pinned else spot.mark)

    def walk_links(self, direction: int) -> None:
        if self.selection and (named := self.selection.named).links:
            marks = [Mark(pair) for pair in {**named.enabled, **named.links}]
            place = (
                marks.index(self.pinned) + direction if self.pinned in marks else min(direction, 0)
            )
            self.pin(marks[place % len(marks)])

    def walk_genomes(self, direction: int) -> None:
        """In the population pane's order."""
        if self.selection and (moment := self.selection.moment):
            generation, ranking = moment.generation, moment.generation.ranking
            row = generation.row_of(moment.genome.id)
            place = 0 if row is None else int(np.argmax(ranking == row)) + direction
            self.pick(Genome(generation, int(ranking[place % len(ranking)])))

    def pick(self, genome: Genome | None) -> None:
        """None follows the champion."""
        self.picked = genome
        self._select()

    def follow_champion(self, follow: bool) -> None:
        moment = self.selection.moment if self.selection else None
        self.pick(None if follow or moment is None else moment.genome)

    def set_option(self, name: str, value: bool) -> None:
        self.options = replace(self.options, **{name: value})  # type: ignore[arg-type]
        self.changed.emit()

    def _show_solver(self) -> None:
        self.picked = None

    def _select(self) -> None:
        experiment = self.playback.experiment
        if experiment is not self._experiment:
            self._experiment, self.selection = experiment, None
            self.picked, self.pinned, self._hovered = None, NO_MARK, NO_MARK
        if (history := experiment.history) and experiment.task:
            generation = history[self.playback.index]
            self.selection = select(
                history, generation, experiment.task, self.picked, self.selection
            )
        self.changed.emit()
