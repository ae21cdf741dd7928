"""Flying a bird through the gaps in a row of pipes."""

import math
from typing import NamedTuple

import numpy as np

from neatgui.kernels.arrays import network_at
from neatgui.kernels.forward import Circuit, check_fit, reset
from neatgui.kernels.jit import frequent, halted, helper
from neatgui.kernels.recording import UNRECORDED, blank_signals, connect, fire, first_lanes
from neatgui.kernels.tickets import NONE_LEFT, Tickets, take
from neatgui.model.generation import Scores
from neatgui.model.network import Array, Network, Networks, Record
from neatgui.model.protocols import Halt, Purpose, Share, Task, stream, unshared
from neatgui.model.tasks import Names
from neatgui.model.traces import FlappyTrace, Flock, Signals
from neatgui.model.worlds import (
    BIRD_GRAVITY,
    BIRD_RADIUS,
    BIRD_SPEED,
    BIRD_START,
    COURSE_STEPS,
    FIRST_PIPE,
    FLAP_SPEED,
    GAP_CENTRES,
    GAP_SIZE,
    PIPE_SPACING,
    PIPE_WIDTH,
    PIPES,
)
from neatgui.tasks.episodes import TYPICAL_STEPS, Ending, lasted, play, scores_of, survived

_MISS_STEPS = 10  # what it costs to crash a whole world's height from the gap


class _Tape(NamedTuple):
    signals: Signals
    heights: Array  # (birds, steps + 1)
    flaps: Array


_NO_TAPE = _Tape(UNRECORDED, np.empty((0, 0)), np.empty(0, bool))


class FlappyTask(Task):
    """Fitness is the mean percentage of a course flown, less a little for missing a gap widely."""

    episodes = 20

    def __init__(self, inputs: Names, outputs: Names, seed: int) -> None:
        self.inputs, self.outputs, self._seed = inputs, outputs, seed
        self._courses = np.array([self.gaps(episode) for episode in range(self.episodes)])

    def gaps(self, episode: int) -> Array:
        """A course. Those from number `episodes` on play no part in the fitness."""
        rng = np.random.default_rng(stream(self._seed, episode, Purpose.TASK))
        return rng.uniform(*GAP_CENTRES, PIPES)

    def evaluate(self, networks: Networks, halt: Halt, share: Share = unshared) -> Scores:
        outcomes = _attempt(networks, self._courses, _NO_TAPE, halt, share)
        steps = survived(outcomes) - _MISS_STEPS * outcomes["error"]
        return scores_of(outcomes, 100 * steps.mean(axis=1) / COURSE_STEPS)

    def trace(self, network: Network, episode: int = 0) -> FlappyTrace:
        gaps, heights = self.gaps(episode), np.empty((1, COURSE_STEPS + 1))
        tape = _Tape(blank_signals(network, COURSE_STEPS), heights, np.zeros(COURSE_STEPS, bool))
        outcome = _attempt(network.alone(), gaps[None], tape, Halt(), unshared)[0, 0]
        lanes, crashed = outcome["steps"], not lasted(outcome)
        signals = first_lanes(tape.signals, lanes)
        return FlappyTrace(signals, heights[0, : lanes + 1], tape.flaps[:lanes], gaps, crashed)

    def flock(self, networks: Networks, episode: int = 0) -> Flock:
        tape = _NO_TAPE._replace(heights=np.empty((networks.size, COURSE_STEPS + 1)))
        steps = _attempt(networks, self.gaps(episode)[None], tape, Halt(), unshared)["steps"]
        moments = np.minimum(np.arange(steps.max(initial=0) + 1), steps)
        return Flock(np.take_along_axis(tape.heights, moments, axis=1), steps[:, 0])


def _attempt(networks: Networks, courses: Array, tape: _Tape, halt: Halt, share: Share) -> Array:
    check_fit(networks, 4, 1)
    return play(
        _fly_all, networks, len(courses), TYPICAL_STEPS, lambda: (courses, tape), halt, share
    )


@frequent
def _fly_all(
    networks: Networks,
    circuit: Circuit,
    tickets: Tickets,
    outcomes: Array,
    courses: Array,
    tape: _Tape,
) -> None:
    while True:
        job = take(tickets)
        if job == NONE_LEFT:
            return
        bird, episode = divmod(job, len(courses))
        network, outcome = network_at(networks, bird), outcomes[bird, episode]
        _fly(circuit, network, courses[episode], tape, bird, outcome, tickets.halt)


@helper
def _fly(
    circuit: Circuit,
    network: Network,
    gaps: Array,
    tape: _Tape,
    bird: int,
    outcome: Record,
    halt: Array,
) -> None:
    """One episode. Its error is how far above or below the gap's centre the bird crashed."""
    count = connect(circuit, network, tape.signals)
    reset(circuit, network, 1)
    height, climb, pipe, steps, ending = BIRD_START, 0.0, 0, 0, Ending.LASTED
    _note(tape, bird, 0, height, False)
    while steps < COURSE_STEPS and ending == Ending.LASTED and not halted(halt):
        if pipe < PIPES - 1 and _ahead(pipe, steps) < -PIPE_WIDTH - BIRD_RADIUS:
            pipe += 1
        _sense(circuit, height, climb, _ahead(pipe, steps), gaps[pipe])
        fire(circuit, network, count, 1, tape.signals, steps)
        output = circuit.values[network.inputs, 0]
        flaps = output > 0.5
        climb = FLAP_SPEED if flaps else climb - BIRD_GRAVITY
        height, steps = height + climb, steps + 1
        _note(tape, bird, steps, height, flaps)
        if not math.isfinite(output):
            ending = Ending.OVERFLOWED
        elif _collides(height, _ahead(pipe, steps), gaps[pipe]):
            ending = Ending.FAILED
    outcome.steps, outcome.ending = steps, ending.value
    outcome.error = abs(height - gaps[pipe]) if ending == Ending.FAILED else 0.0


@helper
def _ahead(pipe: int, steps: int) -> float:
    """From the bird's centre to the pipe's near edge."""
    return FIRST_PIPE + pipe * PIPE_SPACING - steps * BIRD_SPEED


@helper
def _sense(circuit: Circuit, height: float, climb: float, ahead: float, gap: float) -> None:
    """Each input lies roughly between -1 and 1."""
    circuit.values[0, 0] = 2 * height - 1
    circuit.values[1, 0] = climb / (2 * FLAP_SPEED)
    circuit.values[2, 0] = ahead / PIPE_SPACING
    circuit.values[3, 0] = 2 * gap - 1


@helper
def _collides(height: float, ahead: float, gap: float) -> bool:
    """Whether the round bird touches the ground, the ceiling or the pipe."""
    across = max(ahead, -ahead - PIPE_WIDTH, 0.0)
    clearance = max(GAP_SIZE / 2 - abs(height - gap), 0.0)
    inside = BIRD_RADIUS <= height <= 1 - BIRD_RADIUS
    return not inside or across * across + clearance * clearance < BIRD_RADIUS * BIRD_RADIUS


@helper
def _note(tape: _Tape, bird: int, steps: int, height: float, flapped: bool) -> None:
    if bird < len(tape.heights):
        tape.heights[bird, steps] = height
    if flapped and len(tape.flaps):
        tape.flaps[steps - 1] = True
