"""What the control tasks share: a network steers a world, step by step, until it fails."""

from collections.abc import Callable
from enum import IntEnum
from typing import Any

import numpy as np

from neatgui.kernels.forward import circuit_for
from neatgui.kernels.tickets import tickets_for
from neatgui.model.generation import Scores
from neatgui.model.network import Array, Networks, record_type
from neatgui.model.protocols import Halt, Share

TYPICAL_STEPS = 1_000


class Ending(IntEnum):
    LASTED = 0
    FAILED = 1
    OVERFLOWED = 2  # the network's output was not finite


# `steps` includes a failing one. What `error` measures is up to the task.
OUTCOME = record_type(error="f8", steps="i8", ending="u1")


def play(
    kernel: Callable[..., None],
    networks: Networks,
    episodes: int,
    expected: int,  # steps in each, only to judge whether threads are worth waking
    world: Callable[[], tuple[Any, ...]],
    halt: Halt,
    share: Share,
) -> Array:
    """An OUTCOME for each network and episode. `world` gives a thread its other arguments."""
    outcomes = np.zeros((networks.size, episodes), OUTCOME)
    tickets = tickets_for(outcomes.size, halt)
    share(
        lambda: kernel(networks, circuit_for(networks, 1), tickets, outcomes, *world()),
        networks,
        episodes * expected,
    )
    return outcomes


def survived(outcomes: Array) -> Array:
    steps: Array = outcomes["steps"] - (outcomes["ending"] != Ending.LASTED)
    return steps


def lasted(outcomes: Array) -> Array:
    flags: Array = outcomes["ending"] == Ending.LASTED
    return flags


def scores_of(outcomes: Array, fitness: Array) -> Scores:
    """A solver lasts through every episode, and an overflow in any leaves no fitness."""
    overflowed = (outcomes["ending"] == Ending.OVERFLOWED).any(axis=1)
    return Scores(np.where(overflowed, np.nan, fitness), np.all(lasted(outcomes), axis=1))
