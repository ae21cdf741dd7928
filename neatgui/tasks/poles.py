"""Balancing one pole or two on a cart, with or without seeing the velocities."""

import math
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np

from neatgui.kernels.activations import clamp
from neatgui.kernels.arrays import network_at
from neatgui.kernels.forward import Circuit, check_fit, reset
from neatgui.kernels.jit import frequent, halted, helper
from neatgui.kernels.recording import UNRECORDED, blank_signals, connect, fire, first_lanes
from neatgui.kernels.tickets import NONE_LEFT, Tickets, take
from neatgui.model.generation import Scores
from neatgui.model.network import Array, Network, Networks, Record
from neatgui.model.protocols import Halt, Share, Task, unshared
from neatgui.model.tasks import Names
from neatgui.model.traces import PoleTrace, Signals
from neatgui.model.worlds import BALANCED_STEPS, MAX_FORCE
from neatgui.tasks.cart import State, is_safe, pushed
from neatgui.tasks.episodes import TYPICAL_STEPS, Ending, lasted, play, scores_of, survived

_INPUT_SCALES = tuple(1 / unit for unit in (4.8, 2.0, 0.52, 2.0, 0.52, 2.0))
_SHORT_STEPS = 1_000
_WOBBLE_STEPS = 100
_GENERAL_ENOUGH = 200


class Trial(NamedTuple):
    poles: int
    stride: int  # through the state, for the inputs: 2 skips the velocities
    starts: Array  # (episodes, 6)
    steps: int  # at most
    pushes: Array = np.empty(0)  # extra newtons, by step


class _Tape(NamedTuple):
    signals: Signals
    states: Array
    forces: Array


def _starts(*rows: tuple[float, ...]) -> Array:
    """From x, x', a1 and a1'. A second pole starts upright and still."""
    return np.array([(*row, 0, 0) for row in rows], float)


# Each heads for an end of the track or leans far over, so that a random network seldom copes.
SINGLE = Trial(
    1,
    1,
    _starts((1.8, 1.1, 0, 0), (-1.8, -1.1, 0, 0), (-1, 0, 0.5, 0), (1, 0, -0.5, 0)),
    BALANCED_STEPS,
)
DOUBLE = Trial(2, 1, _starts((0, 0, 0.07, 0)), BALANCED_STEPS)
NO_VELOCITY = DOUBLE._replace(stride=2, steps=_SHORT_STEPS)

_SPANS = (2.16, 1.35, math.radians(3.6), math.radians(8.6))
_SPREAD = np.outer(_SPANS, (-0.9, -0.5, 0, 0.5, 0.9))
_GENERALISATION = NO_VELOCITY._replace(starts=_starts(*product(*_SPREAD)))
_NO_TAPE = _Tape(UNRECORDED, np.empty((0, 6)), np.empty(0))


@dataclass(frozen=True, eq=False)
class PoleTask(Task):
    """Fitness is the steps survived from the start where the network does worst."""

    inputs: Names
    outputs: Names
    trial: Trial

    @property
    def episodes(self) -> int:
        return len(self.trial.starts)

    def evaluate(self, networks: Networks, halt: Halt, share: Share = unshared) -> Scores:
        # One early fall settles the fitness, so only networks without one go the whole way.
        outcomes = _attempt(networks, self.trial._replace(steps=_SHORT_STEPS), halt, share)
        if len(steady := np.flatnonzero(lasted(outcomes).all(axis=1))):
            outcomes[steady] = _attempt(
                networks.take(steady), self.trial, halt, share, expected=self.trial.steps
            )
        return scores_of(outcomes, survived(outcomes).min(axis=1))

    def trace(
        self, network: Network, episode: int = 0, steps: int = 3000, pushes: Array | None = None
    ) -> PoleTrace:
        trial = self.trial._replace(starts=self.trial.starts[[episode]], steps=int(steps))
        if pushes is not None:
            trial = trial._replace(pushes=np.array(pushes, float))
        tape = _Tape(blank_signals(network, steps), np.empty((steps + 1, 6)), np.zeros(steps))
        outcome = _attempt(network.alone(), trial, Halt(), unshared, tape)[0, 0]
        lanes, failed = outcome["steps"], not lasted(outcome)
        signals = first_lanes(tape.signals, lanes)
        return PoleTrace(
            signals, tape.states[: lanes + 1], tape.forces[:lanes], trial.poles, failed
        )


class NoVelocityTask(PoleTask):
    """Fitness rewards keeping still, which cannot be had by shaking the cart to and fro."""

    def evaluate(self, networks: Networks, halt: Halt, share: Share = unshared) -> Scores:
        outcomes = _attempt(networks, self.trial, halt, share)
        steps, stillness = survived(outcomes)[:, 0], np.zeros(networks.size)
        np.divide(0.75, outcomes["error"][:, 0], stillness, where=steps >= _WOBBLE_STEPS)
        scores = scores_of(outcomes, 0.1 * steps / _SHORT_STEPS + 0.9 * stillness)
        return scores._replace(solved=np.zeros(networks.size, bool))

    def conclude(
        self, networks: Networks, scores: Scores, halt: Halt, share: Share = unshared
    ) -> Scores:
        """Only the fittest is tested: it must balance for long, and from many other starts."""
        row = int(np.argmax(np.nan_to_num(scores.fitness, nan=-math.inf)))
        fittest, solved = networks.take(np.array([row])), np.zeros(networks.size, bool)
        if lasted(_attempt(fittest, self.trial._replace(steps=BALANCED_STEPS), halt, unshared)):
            solved[row] = _generalisation(fittest, halt, share) >= _GENERAL_ENOUGH
        return scores._replace(solved=solved)

    def generalisation(self, network: Network) -> int:
        """From how many of 625 starts it balances for 1,000 steps."""
        return _generalisation(network.alone(), Halt(), unshared)


def _generalisation(alone: Networks, halt: Halt, share: Share) -> int:
    return int(lasted(_attempt(alone, _GENERALISATION, halt, share)).sum())


def _attempt(
    networks: Networks,
    trial: Trial,
    halt: Halt,
    share: Share,
    tape: _Tape = _NO_TAPE,
    expected: int = TYPICAL_STEPS,
) -> Array:
    def world() -> tuple[Trial, _Tape, Array]:
        return trial, tape, np.empty(_WOBBLE_STEPS)

    check_fit(networks, (2 + 2 * trial.poles) // trial.stride, 1)
    return play(_balance_all, networks, len(trial.starts), expected, world, halt, share)


@frequent
def _balance_all(
    networks: Networks,
    circuit: Circuit,
    tickets: Tickets,
    outcomes: Array,
    trial: Trial,
    tape: _Tape,
    wobbles: Array,
) -> None:
    while True:
        job = take(tickets)
        if job == NONE_LEFT:
            return
        genome, episode = divmod(job, len(trial.starts))
        network, outcome = network_at(networks, genome), outcomes[genome, episode]
        _balance(circuit, network, trial, episode, tape, wobbles, outcome, tickets.halt)


@helper
def _balance(
    circuit: Circuit,
    network: Network,
    trial: Trial,
    episode: int,
    tape: _Tape,
    wobbles: Array,
    outcome: Record,
    halt: Array,
) -> None:
    """One episode. Its error is the wobble, summed over the last steps that it survived."""
    count, start = connect(circuit, network, tape.signals), trial.starts[episode]
    reset(circuit, network, 1)
    state = start[0], start[1], start[2], start[3], start[4], start[5]
    _note(tape, 0, state)
    wobbles[:] = 0.0
    steps, ending = 0, Ending.LASTED
    while steps < trial.steps and ending == Ending.LASTED and not halted(halt):
        for slot in range(network.inputs):
            part = slot * trial.stride
            circuit.values[slot, 0] = state[part] * _INPUT_SCALES[part]
        fire(circuit, network, count, 1, tape.signals, steps)
        output = circuit.values[network.inputs, 0]
        if math.isfinite(output):
            state = _steered(state, output, trial, steps, tape)
            if is_safe(state):
                wobble = abs(state[0]) + abs(state[1]) + abs(state[2]) + abs(state[3])
                wobbles[steps % _WOBBLE_STEPS] = wobble
            else:
                ending = Ending.FAILED
        else:
            ending = Ending.OVERFLOWED
        steps += 1
        _note(tape, steps, state)
    outcome.steps, outcome.ending, outcome.error = steps, ending.value, wobbles.sum()


@helper
def _steered(state: State, output: float, trial: Trial, step: int, tape: _Tape) -> State:
    force = clamp(2 * MAX_FORCE * (output - 0.5), -MAX_FORCE, MAX_FORCE)
    if step < len(tape.forces):
        tape.forces[step] = force
    if step < len(trial.pushes):
        force += trial.pushes[step]
    return pushed(state, force, trial.poles)


@helper
def _note(tape: _Tape, step: int, state: State) -> None:
    if step < len(tape.states):
        for part in range(len(state)):
            tape.states[step, part] = state[part]
