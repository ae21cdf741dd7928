"""Moving through a run: which generation is shown, and how far the worker should go."""

import math
import time

import numpy as np
from PySide6.QtCore import QObject, Qt, QTimer, Signal

from neatgui.explain.phases import Beat, Stride, beats_of
from neatgui.model.branches import needs_restart
from neatgui.model.errors import InputError
from neatgui.model.experiment import Experiment
from neatgui.model.history import Event
from neatgui.model.limits import MAX_GENERATIONS
from neatgui.model.recording import CANNOT_GO_ON
from neatgui.model.setup import Setup
from neatgui.ui.shelf import Shelf, Shelved
from neatgui.ui.worker import Worker

SPEEDS = (0.5, 1, 2, 4, 8, 15, 30, 100, 300, math.inf)  # generations a second
_FASTEST_READABLE = 8
_FRAME_MS = 25
_ANY_EVENT = sum(Event)


class Playback(QObject):
    changed = Signal()
    solved = Signal()
    refused = Signal(str)

    def __init__(self, setup: Setup, parent: QObject) -> None:
        super().__init__(parent)
        self.worker = Worker()
        self.experiment = Experiment(setup)
        self.shelf = Shelf()
        self.index = 0
        self.stride = Stride.GENERATION
        self.beat: Beat | None = None  # within the generation
        self._goal_beat: Beat | Stride | None = None  # a stride stands for its first beat
        self.playing = False
        self.speed: float = 4
        self._goal = self._stop_on = 0
        self._owed = 0.0  # generations that the speed calls for
        self._ticked = 0.0
        self._shown: object = None
        self._timer = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    @property
    def last(self) -> int:
        """The newest generation, or -1 before the first is ready."""
        return len(self.experiment.history) - 1

    @property
    def original(self) -> Setup:
        """A new run starts from this, and not from what a branch has changed."""
        return self.experiment.family[0].setup

    @property
    def running(self) -> bool:
        """Playing, or searching for the next event."""
        return self.playing or self._goal == MAX_GENERATIONS

    @property
    def is_settled(self) -> bool:
        """With nothing more on its way."""
        return not self._timer.isActive()

    @property
    def is_racing(self) -> bool:
        """Too fast for anyone to read each generation."""
        return self.playing and self.speed > _FASTEST_READABLE

    def start(self) -> None:
        self.worker.start()
        self._seek(self._goal)

    def close(self) -> None:
        self._timer.stop()
        self.worker.close()

    def toggle(self) -> None:
        if self.running:
            self.pause()
        else:
            self.playing, self._owed, self._ticked = True, 1.0, time.monotonic()
            self._seek(self.index)

    def pause(self) -> None:
        self.worker.aim(self.experiment, 0)  # first, so that `last` holds still
        self.go_to(self._goal, self.beat if self._goal == self.index else None)

    def step(self) -> None:
        if self.running:
            self.pause()
        beats = self._beats(self.index)
        if (place := beats.index(self.beat) + 1 if self.beat in beats else 0) < len(beats):
            self._seek(self.index, beat=beats[place])
        elif self.stride == Stride.GENERATION:
            self._seek(self._goal + 1)
        else:
            self._seek(self.index + 1, beat=self.stride)

    def back(self) -> None:
        beats = self._beats(self.index)
        if self.beat in beats[1:]:
            self.go_to(self.index, beats[beats.index(self.beat) - 1])
        elif self.index:
            self.go_to(self.index - 1, next(reversed(self._beats(self.index - 1)), None))
        else:
            self.go_to(0, self.beat)

    def go_to(self, index: int, beat: Beat | None = None) -> None:
        self.playing = False
        self._seek(max(0, min(index, self.last)), beat=beat)

    def set_stride(self, stride: Stride) -> None:
        """Stepping within a generation starts at its beginning."""
        if stride != self.stride:
            self.pause()
            self.stride = stride
            self._seek(self.index, beat=stride)

    def _beats(self, index: int, stride: Stride | None = None) -> list[Beat]:
        if index > self.last:
            return []
        return beats_of(self.experiment.history, index, stride or self.stride)

    def branch(self, setup: Setup) -> None:
        """Go on from here with other settings, or from the start if they must hold throughout."""
        self.pause()
        parent = self.experiment
        if not parent.history:
            raise InputError("There is no generation to branch from yet.")
        at = -1 if needs_restart(parent.setup.settings, setup.settings) else self.index
        branch = parent.branch(at, setup)
        branch.task = parent.task if at >= 0 else None
        self.shelf.earlier.append((parent, self.index))
        self._show(branch, max(0, at))

    def visit(self, experiment: Experiment, index: int) -> None:
        """Show any run, shelved or new, at a generation that it has."""
        if experiment.family is self.experiment.family:
            self.pause()
            self._show(experiment, index)
        else:
            self.shelf.take(experiment)
            self.adopt(experiment, index)

    def switch(self, branch: Experiment) -> None:
        """To the same generation of another branch, or to its last."""
        self.visit(branch, max(0, min(self.index, len(branch.history) - 1)))

    def evolve_to(self, index: int, stop_on: int = 0) -> None:
        """Or to the first of those events on the way."""
        self.playing = False
        self._seek(index, stop_on)

    def next_event(self) -> None:
        self.evolve_to(MAX_GENERATIONS, _ANY_EVENT)

    def previous_event(self) -> None:
        events = self.experiment.history.chronicle().statistics["events"][: self.index]
        self.go_to(int(np.flatnonzero(events).max(initial=0)))

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        if self.playing:
            self.pause()
            if self.index != self.experiment.history.solved_at:
                self.toggle()
        self._tick()

    def restart(self, setup: Setup) -> None:
        """Begin a new run. The one that it replaces can be returned to."""
        if setup.recording:
            self.refused.emit(CANNOT_GO_ON)
        else:
            self.adopt(Experiment(setup), 0)

    def adopt(self, experiment: Experiment, index: int) -> None:
        """Show another run in place of this one."""
        self.pause()
        self.shelf.put((self.experiment, self.index), experiment)
        self._show(experiment, index)

    def undo_restart(self) -> None:
        self._trade(self.shelf.earlier, self.shelf.later)

    def redo_restart(self) -> None:
        self._trade(self.shelf.later, self.shelf.earlier)

    def _trade(self, source: list[Shelved], target: list[Shelved]) -> None:
        if source:
            self.pause()
            target.append((self.experiment, self.index))
            self._show(*source.pop())

    def _show(self, experiment: Experiment, index: int) -> None:
        self.experiment, self.index, self.beat = experiment, index, None
        self._seek(index, beat=self.stride)

    def _seek(self, goal: int, stop_on: int = 0, beat: Beat | Stride | None = None) -> None:
        self._goal_beat = beat
        self._aim(goal, stop_on)
        self._timer.start()
        self._tick()

    def _aim(self, goal: int, stop_on: int) -> None:
        self._goal, self._stop_on = goal, stop_on
        self._stop_at_event()
        self.worker.aim(self.experiment, self._needed, stop_on)

    @property
    def _needed(self) -> int:
        beat = self._goal_beat
        return self._goal + (isinstance(beat, Beat) and beat.phase.looks_ahead)

    def _arrive(self, last: int) -> None:
        """At the beat that was asked for, once its records are there."""
        wanted = self._goal_beat
        if wanted is None:
            self.beat = None
        elif self._needed <= last:
            if isinstance(wanted, Stride):
                wanted = next(iter(self._beats(self.index, wanted)), None)
            elif wanted not in self._beats(
                self.index, Stride.PHASE if wanted.move is None else Stride.GENOME
            ):
                wanted = None  # thinned
            self.beat = self._goal_beat = wanted

    def _stop_at_event(self) -> int:
        """Bring the goal back to the first event to stop on. Gives the last generation seen."""
        events = self.experiment.history.chronicle().statistics["events"]
        ahead = np.flatnonzero(events[self.index + 1 : self._goal + 1] & self._stop_on)
        if len(ahead):
            self._goal = self.index + 1 + int(ahead[0])
        return len(events) - 1

    def _pace(self) -> None:
        now, unlimited = time.monotonic(), math.isinf(self.speed)
        stop_on = 0 if self.experiment.setup.settings.no_fitness_termination else Event.SOLVED
        self._owed += 0 if unlimited else (now - self._ticked) * self.speed
        self._owed, self._ticked = min(self._owed, 1 + self.speed / 10), now
        if self.index == self._goal and self.last >= 0 and (unlimited or self._owed >= 1):
            self._aim(MAX_GENERATIONS if unlimited else self.index + int(self._owed), stop_on)
            self._owed %= 1

    def _tick(self) -> None:
        experiment, before = self.experiment, self.index
        if self.playing:
            self._pace()
        problem = experiment.problem  # read first: nothing is added after it is set
        last = self._stop_at_event()
        self.index = max(0, min(self._goal, last))
        if self.index != before:
            self.beat = None
        self._arrive(last)
        if problem:
            self.playing, self._goal, self._goal_beat = False, self.index, self.beat
        if self.index > before and self.index == experiment.history.solved_at:
            self.playing &= not self._stop_on
            self.solved.emit()
        if not self.playing and (problem or self._needed <= last):
            self._timer.stop()
        state = (
            experiment,
            self.index,
            self.beat,
            self.stride,
            last,
            self.running,
            self.speed,
            problem,
            self.worker.compiled,
        )
        if state != self._shown:
            self._shown = state
            self.changed.emit()
