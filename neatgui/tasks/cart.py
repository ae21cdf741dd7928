"""The motion of a cart with one or two poles hinged on it."""

import math

from neatgui.kernels.jit import fused
from neatgui.model.worlds import (
    CART_MASS,
    FAILURE_ANGLE,
    GRAVITY,
    HINGE_FRICTION,
    POLE_HALF_LENGTHS,
    POLE_MASSES,
    POLE_STEPS_PER_SECOND,
    TRACK_HALF_LENGTH,
)

State = tuple[float, float, float, float, float, float]  # x, x', a1, a1', a2, a2'

_SUBSTEPS = 2
_TICK = 1 / (POLE_STEPS_PER_SECOND * _SUBSTEPS)
# Taylor series, after their first terms. Up to the limit they are right to the last bit.
_SINE = tuple((-1) ** n / math.factorial(2 * n + 1) for n in range(1, 9))
_COSINE = tuple((-1) ** n / math.factorial(2 * n) for n in range(1, 9))
_SERIES_LIMIT = 0.9


@fused
def pushed(state: State, force: float, poles: int) -> State:
    """The state one control step later, by fourth-order Runge-Kutta."""
    for _ in range(_SUBSTEPS):
        first = _rates(state, force, poles)
        second = _rates(_plus(state, first, _TICK / 2), force, poles)
        third = _rates(_plus(state, second, _TICK / 2), force, poles)
        fourth = _rates(_plus(state, third, _TICK), force, poles)
        total = _plus(_plus(first, fourth, 1.0), _plus(second, third, 1.0), 2.0)
        state = _plus(state, total, _TICK / 6)
    return state


@fused
def is_safe(state: State) -> bool:
    x, _, long, _, short, _ = state
    return abs(x) <= TRACK_HALF_LENGTH and max(abs(long), abs(short)) <= FAILURE_ANGLE


@fused
def _rates(state: State, force: float, poles: int) -> State:
    _, speed, angle1, spin1, angle2, spin2 = state
    pull1, mass1, cos1, k1 = _pole_terms(0, angle1, spin1)
    pull2, mass2, cos2, k2 = _pole_terms(1, angle2, spin2) if poles == 2 else (0.0, 0.0, 0.0, 0.0)
    acceleration = (force + pull1 + pull2) * (1 / (CART_MASS + mass1 + mass2))  # divides sooner
    turn1 = -0.75 / POLE_HALF_LENGTHS[0] * (acceleration * cos1 + k1)
    turn2 = -0.75 / POLE_HALF_LENGTHS[1] * (acceleration * cos2 + k2)
    return speed, acceleration, spin1, turn1, spin2, turn2


@fused
def _pole_terms(pole: int, angle: float, spin: float) -> tuple[float, float, float, float]:
    """The force and the mass that a pole adds to the cart's, and two terms of its own motion."""
    mass, length = POLE_MASSES[pole], POLE_HALF_LENGTHS[pole]
    sin, cos = _sin_cos(angle)
    k = HINGE_FRICTION / (mass * length) * spin - GRAVITY * sin
    pull = mass * length * spin * spin * sin + 0.75 * mass * cos * k
    return pull, mass * (1 - 0.75 * cos * cos), cos, k


@fused
def _sin_cos(angle: float) -> tuple[float, float]:
    """Calls to the library would take half of the time of a step."""
    if abs(angle) > _SERIES_LIMIT:
        return math.sin(angle), math.cos(angle)
    square = angle * angle
    return angle + angle * square * _series(_SINE, square), 1 + square * _series(_COSINE, square)


@fused
def _series(terms: tuple[float, ...], x: float) -> float:
    """A polynomial of eight terms, in pairs that need not wait for each other."""
    a, b, c, d, e, f, g, h = terms
    xx = x * x
    return (a + b * x) + xx * (c + d * x) + xx * xx * ((e + f * x) + xx * (g + h * x))


@fused
def _plus(a: State, b: State, times: float) -> State:
    return (
        a[0] + times * b[0],
        a[1] + times * b[1],
        a[2] + times * b[2],
        a[3] + times * b[3],
        a[4] + times * b[4],
        a[5] + times * b[5],
    )
