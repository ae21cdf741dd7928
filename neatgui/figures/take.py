"""One episode of a control task, recorded for replay."""

from dataclasses import dataclass
from typing import NamedTuple, cast

import numpy as np

from neatgui.encoding.named import NamedNetwork
from neatgui.model.generation import Generation
from neatgui.model.network import Array
from neatgui.model.own import FilmedTask
from neatgui.model.protocols import BalancingTask, FlyingTask, Halt, Task
from neatgui.model.tasks import TaskSpec
from neatgui.model.traces import FlappyTrace, Flock, GymTrace, PoleTrace
from neatgui.model.worlds import FLAPPY_STEPS_PER_SECOND, POLE_STEPS_PER_SECOND

POLE_STEPS = 60 * POLE_STEPS_PER_SECOND
MOST_BIRDS = 300


class Actor(NamedTuple):
    """A take outlives the selection that it was made from, so it keeps this much of it."""

    named: NamedNetwork
    title: str
    caption: str
    tint: int | None
    task: Task
    spec: TaskSpec
    crowd: Generation | None  # that flies with it


@dataclass(frozen=True, eq=False)
class Take:
    actor: Actor
    episode: int
    scored_episodes: int  # any later one is new to the genome
    trace: PoleTrace | FlappyTrace | GymTrace
    pushes: Array | None = None
    flock: Flock | None = None
    rows: Array | None = None  # of the crowd, for each bird of the flock

    @property
    def lanes(self) -> int:
        """The steps that the actor itself lasted."""
        return int(self.trace.signals.values.shape[1])

    @property
    def steps(self) -> int:
        return max(self.lanes, int(self.flock.steps.max())) if self.flock else self.lanes

    @property
    def rate(self) -> int:
        if isinstance(self.trace, GymTrace):
            return self.trace.rate
        return FLAPPY_STEPS_PER_SECOND if self.flock else POLE_STEPS_PER_SECOND


def film(
    actor: Actor, episode: int = 0, pushes: Array | None = None, halt: Halt | None = None
) -> Take:
    network = actor.named.network
    if actor.spec.scene == "gym":
        gym = cast(FilmedTask, actor.task)
        return Take(actor, episode, gym.episodes, gym.film(network, episode, halt or Halt()))
    if actor.spec.scene == "poles":
        cart = cast(BalancingTask, actor.task)
        trace = cart.trace(network, episode, POLE_STEPS, pushes)
        return Take(actor, episode, cart.episodes, trace, pushes)
    sky, birds, rows = cast(FlyingTask, actor.task), network.alone(), None
    if actor.crowd:  # a large one is thinned evenly, so that each species keeps its share
        count = len(actor.crowd.ids)
        rows = actor.crowd.ranking[np.linspace(0, count - 1, min(count, MOST_BIRDS)).astype(int)]
        birds = actor.crowd.networks.take(rows)
    flight = sky.trace(network, episode)
    return Take(actor, episode, sky.episodes, flight, None, sky.flock(birds, episode), rows)
