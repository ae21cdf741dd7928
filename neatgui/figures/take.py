"""One episode of a control task, recorded for replay."""

from dataclasses import dataclass
from typing import cast

import numpy as np

from neatgui.model.generation import Generation, Genome
from neatgui.model.network import Array
from neatgui.model.protocols import BalancingTask, FlyingTask, Task
from neatgui.model.traces import FlappyTrace, Flock, PoleTrace
from neatgui.model.worlds import FLAPPY_STEPS_PER_SECOND, POLE_STEPS_PER_SECOND

POLE_STEPS = 60 * POLE_STEPS_PER_SECOND
MOST_BIRDS = 300


@dataclass(frozen=True, eq=False)
class Take:
    genome: Genome
    generation: Generation
    episode: int
    scored_episodes: int  # any later one is new to the genome
    trace: PoleTrace | FlappyTrace
    pushes: Array | None = None
    flock: Flock | None = None
    rows: Array | None = None  # of the generation, for each bird of the flock

    @property
    def lanes(self) -> int:
        """The steps that the genome itself lasted."""
        return int(self.trace.signals.values.shape[1])

    @property
    def steps(self) -> int:
        return max(self.lanes, int(self.flock.steps.max())) if self.flock else self.lanes

    @property
    def rate(self) -> int:
        return FLAPPY_STEPS_PER_SECOND if self.flock else POLE_STEPS_PER_SECOND


def film(
    task: Task,
    scene: str,
    genome: Genome,
    generation: Generation,
    episode: int = 0,
    pushes: Array | None = None,
) -> Take:
    if scene == "poles":
        cart = cast(BalancingTask, task)
        trace = cart.trace(genome.network, episode, POLE_STEPS, pushes)
        return Take(genome, generation, episode, cart.episodes, trace, pushes)
    sky, ranking = cast(FlyingTask, task), generation.ranking
    # A crowd is thinned evenly, so that each species keeps its share.
    rows = ranking[np.linspace(0, len(ranking) - 1, min(len(ranking), MOST_BIRDS)).astype(int)]
    flock = sky.flock(generation.networks.take(rows), episode)
    flight = sky.trace(genome.network, episode)
    return Take(genome, generation, episode, sky.episodes, flight, None, flock, rows)
