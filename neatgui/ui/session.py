"""What the panes share: one selection, one highlight, and one instant of the scene."""

from dataclasses import replace
from functools import partial
from typing import TypeVar, cast

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal

from neatgui.explain.phases import Beat, Phase
from neatgui.explain.sorting import Sorting
from neatgui.figures.activity import NO_CUE, Activity, Cue, Example
from neatgui.figures.marks import NO_MARK, Mark, Spot
from neatgui.figures.selection import Moment, Selection, select
from neatgui.figures.views import Options
from neatgui.model.branches import others_of
from neatgui.model.generation import Genome, Scores
from neatgui.model.protocols import ExampleTask, Halt, Task
from neatgui.model.setup import Setup
from neatgui.ui.bench import Bench
from neatgui.ui.errand import Errand
from neatgui.ui.inquiry import Inquirer
from neatgui.ui.panes.turns import Turns
from neatgui.ui.playback import Playback
from neatgui.ui.replay import Replay
from neatgui.workbench.sketch import Sketch
from neatgui.workbench.typed import with_text

T = TypeVar("T")


class Session(QObject):
    changed = Signal()
    highlighted = Signal()
    cued = Signal()
    refused = Signal(str)

    def __init__(self, setup: Setup, parent: QObject) -> None:
        super().__init__(parent)
        self.playback = Playback(setup, self)
        self.replay = Replay(self)
        self.bench = Bench(self)
        self.turns = Turns(self)
        self.inquirer = Inquirer(self)
        self._place: object = None
        self.selection: Selection | None = None
        self.options = Options()
        self.picked: Genome | None = None
        self._is_lit = True
        self.pinned = self._hovered = Spot()  # of these, the mark and the example count
        self._experiment = self.playback.experiment
        self._untrained = self._unscored = False
        self._scoring: Errand[Scores | None] = Errand(lambda scores: self._add(scores=scores), self)
        self._staging: Errand[tuple[object, Task]] = Errand(self._stage, self)
        self._stages: dict[object, Task] = {}
        self._wanted_stage: object = None
        for each in (self._scoring, self._staging, self.replay):
            each.refused.connect(self.bench.refused)
        self.playback.refused.connect(self.refused)
        self.bench.changed.connect(self._select)
        self.playback.changed.connect(self._select)
        self.playback.solved.connect(self._show_solver)
        self.replay.filmed.connect(lambda: self._add(take=self.replay.take))
        self.replay.moved.connect(self.cued)

    @property
    def setup(self) -> Setup:
        return self.playback.experiment.setup

    @property
    def scoring(self) -> Setup | None:
        """For a network made from this run. A recording has no task to score it."""
        return None if self.setup.recording else self.setup

    @property
    def can_draw(self) -> bool:
        return self.setup.task == "drawn" and self.bench.sketch is None

    @property
    def mark(self) -> Mark:
        return self.fitting(self._hovered.mark) or self.fitting(self.pinned.mark)

    def fitting(self, mark: Mark) -> Mark:
        return mark if self.selection and mark.fits(self.selection.named) else NO_MARK

    def cue(self, only_pinned: bool = False) -> Cue:
        if not (self.selection and self.selection.task):
            return NO_CUE
        named, take, step = self.selection.named, self.selection.take, self.replay.step
        if take:
            own = self._is_lit and take.actor.named is named and step <= take.lanes
            lane = min(step, take.lanes - 1)
            activity = Activity(named, take.trace.signals, lane) if own else None
            return Cue(step, None, activity, self.replay.paused, self.replay.fraction)
        example = (None if only_pinned else self._hovered.example) or self.pinned.example
        if example is None or len(example) != len(named.inputs) or self.selection.actor:
            return NO_CUE
        trace = cast(ExampleTask, self.selection.task).trace(named.network, np.array([example]).T)
        return Cue(0, example, Activity(named, trace.signals, 0) if self._is_lit else None)

    def light_graph(self, is_lit: bool) -> None:
        if is_lit != self._is_lit:
            self._is_lit = is_lit
            self.cued.emit()

    def hover(self, spot: Spot) -> None:
        self._point(spot, self.pinned)

    def pin(self, mark: Mark, example: Example | None) -> None:
        self._point(Spot(), Spot(mark=mark, example=example))

    def click(self, spot: Spot) -> None:
        """A second click lets go, and so does a click on nothing."""
        pinned, history = self.pinned, self.playback.experiment.history
        if not all(map(history.has, filter(None, (spot.genome, spot.partner)))):
            return  # the pane still shows the run before
        if spot.generation is not None:
            self.playback.go_to(spot.generation)
        elif spot.genome or spot.partner:
            self.inquirer.forget_pair()
            if spot.genome:
                self.pick(spot.genome)
            self.inquirer.ask(partner=spot.partner)
        elif spot.push:
            self.replay.push(spot.push)
        elif spot.example:
            self.pin(pinned.mark, None if spot.example == pinned.example else spot.example)
        elif spot.mark:
            self.pin(NO_MARK if spot.mark == pinned.mark else spot.mark, pinned.example)
        else:
            self.pin(NO_MARK, None)

    def walk_links(self, direction: int) -> None:
        if self.selection and (named := self.selection.named).links:
            marks = [Mark(pair) for pair in {**named.enabled, **named.links}]
            self.pin(_neighbour(marks, self.pinned.mark, direction), self.pinned.example)

    def walk_scene(self, direction: int) -> None:
        """To the next example, or by one step of the replay."""
        if self.replay.take:
            self.replay.seek(self.replay.step + direction)
        elif (selection := self.selection) and selection.task and not selection.actor:
            values = selection.task.trace(selection.named.network).signals.values
            if examples := list(map(tuple, values[: len(selection.task.inputs)].T.tolist())):
                self.pin(self.pinned.mark, _neighbour(examples, self.pinned.example, direction))

    def walk_genomes(self, direction: int) -> None:
        """In the population pane's order."""
        if self.selection and (moment := self.selection.moment):
            generation = moment.generation
            row = _neighbour(
                generation.ranking.tolist(), generation.row_of(moment.genome.id), direction
            )
            self.pick(Genome(generation, row))

    def pick(self, genome: Genome | None) -> None:
        """None follows the champion. While stepping by genome, it goes to that one's move."""
        playback, history = self.playback, self.playback.experiment.history
        self.inquirer.ask(pairing=None)
        self.bench.close()
        if genome and playback.beat and playback.beat.move is not None:
            if genome.generation is history[playback.index]:
                move = Sorting(history, genome.generation).move_of(genome.row)
                playback.go_to(playback.index, Beat(Phase.SPECIATE, move))
                return
            playback.go_to(playback.index)
        self.picked = genome
        self._select()

    def walk_line(self, direction: int) -> None:
        """To the fitter parent, or back towards the descendant that the walk began at."""
        if self.selection and (moment := self.selection.moment):
            history, lines = moment.history, self.inquirer.inquiry.lines
            line, place = lines.through(history, moment.genome, keep=True)
            onward = line[place::direction]
            if other := next((each for each in onward if each.id != moment.genome.id), None):
                self.pick(other.find(history) or moment.genome)

    def hold_partner(self) -> None:
        if self.selection and (moment := self.selection.moment):
            self.inquirer.ask(partner=moment.genome, pairing=None)

    def follow_champion(self, follow: bool) -> None:
        moment = self.selection.moment if self.selection else None
        self.pick(None if follow or moment is None else moment.genome)

    def show_untrained(self, untrained: bool) -> None:
        self._untrained = untrained
        self._select()

    def as_sketch(self) -> Sketch | None:
        """The network on the workbench, or a copy of the selected genome."""
        if self.bench.sketch or not (selection := self.selection):
            return self.bench.sketch
        sketch = Sketch.of(selection.named, f"Copy of {selection.title.lower()}", self.scoring)
        if selection.chromosome_in("bitstring"):  # which holds more than its network does
            return with_text(sketch, "bitstring", selection.bitstring.text())
        return sketch

    def edit(self) -> None:
        """Coming back to the same genome finds the edits as they were left."""
        if self.selection and (genome := self.selection.genome):
            origin = self._experiment.setup, genome.generation.index, genome.id
            self.bench.open(None if origin == self.bench.origin else self.as_sketch(), origin)

    def set_option(self, name: str, value: bool) -> None:
        self.options = replace(self.options, **{name: value})  # type: ignore[arg-type]
        self.changed.emit()

    def close(self) -> None:
        self.playback.close()
        self.replay.follow(None, False)
        self._scoring.ask(None)
        self._staging.ask(None)
        self.inquirer.close()

    def _point(self, hovered: Spot, pinned: Spot) -> None:
        before = self._hovered, self.pinned
        self._hovered, self.pinned = hovered, pinned
        if [spot.mark for spot in before] != [hovered.mark, pinned.mark]:
            self.highlighted.emit()
        if [spot.example for spot in before] != [hovered.example, pinned.example]:
            self.cued.emit()

    def _show_solver(self) -> None:
        self.picked = None
        self.replay.set_paused(False)

    def _add(self, **parts: object) -> None:
        if self.selection:
            self.selection = replace(self.selection, **parts)  # type: ignore[arg-type]
            self.changed.emit()

    def _select(self) -> None:
        experiment, last = self.playback.experiment, self.selection
        self.turns.is_racing = self.playback.is_racing
        if experiment is not self._experiment:
            self._experiment, self.selection, last = experiment, None, None
            self.picked, self.pinned, self._hovered = None, Spot(), Spot()
            self.bench.close()
        now, beat, picked = None, self.playback.beat, self.picked
        if self._place != (place := (experiment, self.playback.index, beat)):
            self._place = place
            self.inquirer.forget_pair()
        if history := experiment.history:
            task = experiment.task
            generation, spec = history[self.playback.index], experiment.setup.spec
            if beat and beat.move is not None:
                picked = Sorting(history, generation).genome_at(beat.move)
            now = select(history, generation, task, spec, picked, last, self._untrained)
            assert now.moment
            now = replace(now, moment=replace(now.moment, beat=beat, others=others_of(experiment)))
        if sketch := self.bench.sketch:
            now = self._of_sketch(sketch, now.moment if now else None, last)
        self.selection = now
        self.replay.follow(now.actor if now else None, self.playback.running and not sketch)
        self.selection = now and replace(now, take=self.replay.take)
        if not (now and last and now.named is last.named and now.task is last.task):
            self._unscored = True
            self._scoring.ask(None)
        if self._unscored and now and (sketch or not self.playback.is_racing):
            self._unscored = False
            self._scoring.ask(now.score)
        self.changed.emit()

    def _of_sketch(
        self, sketch: Sketch, moment: Moment | None, last: Selection | None
    ) -> Selection:
        key = _stage_key(sketch)
        if key not in self._stages and key != self._wanted_stage:
            self._wanted_stage = key
            QTimer.singleShot(0, self, lambda: self._staging.ask(partial(_task_for, sketch)))
        task, spec = self._stages.get(key), sketch.setup.spec if sketch.setup else None
        scores = last.scores if last and last.sketch is sketch else None
        return Selection(
            sketch.named, sketch.title, moment, task, spec, sketch=sketch, scores=scores
        )

    def _stage(self, answer: tuple[object, Task]) -> None:
        self._stages[answer[0]], self._wanted_stage = answer[1], None
        self._select()


def _stage_key(sketch: Sketch) -> object:
    return sketch.setup or sketch.named.network[:2]


def _task_for(sketch: Sketch, halt: Halt) -> tuple[object, Task]:
    from neatgui.run.studies import task_for

    return _stage_key(sketch), task_for(sketch, halt)


def _neighbour(items: list[T], item: T | None, direction: int) -> T:
    """The next or the previous, in a circle. From outside the list, its first or its last."""
    place = items.index(item) + direction if item in items else min(direction, 0)
    return items[place % len(items)]
