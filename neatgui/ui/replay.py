"""The replay of a control task, in real time, with its own pause and scrub."""

import time

import numpy as np
from PySide6.QtCore import QObject, Qt, QTimer, Signal

from neatgui.figures.take import POLE_STEPS, Actor, Take, film
from neatgui.model.network import Array
from neatgui.model.traces import PoleTrace
from neatgui.ui.errand import Errand

_FRAME_MS = 25
_HOLD_SECONDS = 0.9  # on the last frame, so that a class sees how it ended
_LONGEST_STALE_SECONDS = 5.0
_PUSH_STEPS = 5
_PUSH_NEWTONS = {1: 10.0, 2: 5.0}  # by the number of poles


class Replay(QObject):
    filmed = Signal()  # there is another take
    moved = Signal()
    refused = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.take: Take | None = None
        self.paused = False
        self._actor: Actor | None = None
        self._position = 0.0  # in steps; past the end while the last frame is held
        self._shown_at = self._ticked = 0.0
        self._episode = 0
        self._asked: object = None  # whose take was last asked for
        self._errand: Errand[Take] = Errand(self._show, self)
        self._errand.refused.connect(self.refused)
        self._timer = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    @property
    def step(self) -> int:
        return min(int(self._position), self.take.steps) if self.take else 0

    @property
    def fraction(self) -> float:
        return self._position % 1 if self.take and self.step < self.take.steps else 0.0

    def follow(self, actor: Actor | None, evolving: bool) -> None:
        """While evolution runs, a take plays for a while before a newer genome replaces it."""
        if actor is None or (self._actor and actor.task is not self._actor.task):
            self.take = self._asked = None
            self._episode, self.paused = 0, False
            self._errand.ask(None)
            self._timer.stop()
        self._actor = actor
        if actor is None:
            return
        if self.take is None and self._errand.busy and evolving:
            return
        if self._is_stale() and not (evolving and self.take and not self.paused):
            self._film()

    def set_paused(self, paused: bool) -> None:
        self.paused = paused
        self._run_clock()

    def seek(self, step: int) -> None:
        if self.take:
            self._position = max(0, min(step, self.take.steps))
            self.set_paused(True)

    def next_episode(self) -> None:
        """Flappy alternates between a course that it was scored on and an unseen one."""
        if take := self.take:
            count = take.scored_episodes
            if take.flock:
                self._episode = (
                    take.episode + count if take.episode < count else (take.episode + 1) % count
                )
            else:
                self._episode = (take.episode + 1) % count
            self._film()

    def push(self, direction: int) -> None:
        """From now on, the take is what follows from the push."""
        take = self.take
        if take and isinstance(take.trace, PoleTrace) and self.step < take.steps:
            pushes = np.zeros(POLE_STEPS) if take.pushes is None else take.pushes.copy()
            pushes[self.step :] = 0
            newtons = direction * _PUSH_NEWTONS[take.trace.poles]
            pushes[self.step : self.step + _PUSH_STEPS] = newtons
            self._film(pushes)
            self.set_paused(False)

    def _subject(self) -> object:
        assert self._actor
        return self._actor.named, self._actor.spec.scene == "flappy" and self._actor.crowd

    def _is_stale(self) -> bool:
        return self._subject() != self._asked

    def _film(self, pushes: Array | None = None) -> None:
        assert self._actor
        if self.take and pushes is not None:
            actor, episode = self.take.actor, self.take.episode
        else:
            actor, episode, self._asked = self._actor, self._episode, self._subject()
        self._errand.ask(lambda halt: film(actor, episode, pushes, halt))

    def _show(self, take: Take) -> None:
        self.take, goes_on = take, take.pushes is not None
        self._shown_at, self._position = time.monotonic(), self._position * goes_on
        self.filmed.emit()
        self._run_clock()

    def _run_clock(self) -> None:
        self._ticked = time.monotonic()
        if self.take and not self.paused:
            self._timer.start()
        else:
            self._timer.stop()
        self.moved.emit()

    def _tick(self) -> None:
        assert self.take
        now, before = time.monotonic(), self.step
        self._position += (now - self._ticked) * self.take.rate
        self._ticked = now
        ended = self._position >= self.take.steps + _HOLD_SECONDS * self.take.rate
        if before < self.take.steps:
            self.moved.emit()
        if self._errand.busy:
            return
        if self._is_stale() and (ended or now > self._shown_at + _LONGEST_STALE_SECONDS):
            self._episode %= self.take.scored_episodes
            self._film()
        elif ended:
            self._episode = (self.take.episode + 1) % self.take.scored_episodes
            self._film()
