"""The control tasks again, in plain Python, with neat-python's networks at the controls.

The cart follows from its Lagrangian, as a linear system, not from the formulas of the kernel.
"""

import math
from itertools import product

from neatgui.model import worlds
from tests import oracle
from tests.support import settings_with

POLES = ((0.1, 0.5), (0.01, 0.05))  # mass and half-length
DOUBLE_START = (0, 0, 0.07, 0, 0, 0)
SPREAD_STARTS = [
    (
        *(
            span * (2 * share - 1)
            for span, share in zip(
                (2.16, 1.35, math.radians(3.6), math.radians(8.6)), shares, strict=True
            )
        ),
        0,
        0,
    )
    for shares in product((0.05, 0.25, 0.5, 0.75, 0.95), repeat=4)
]


def controller(network):
    settings = settings_with(feed_forward=not network.recurrent)
    return oracle.network_for(network, oracle.config_for(settings, network.inputs))


def _reset(net):
    getattr(net, "reset", lambda: None)()


def _slope(state, force):
    """Each pole has coupling * x'' + inertia * a'' = torque, and a'' is eliminated."""
    mass, equations = 1.0, []
    for (m, half), angle, spin in zip(POLES, state[2::2], state[3::2], strict=False):
        coupling, inertia = m * half * math.cos(angle), 4 / 3 * m * half**2
        torque = m * 9.8 * half * math.sin(angle) - 2e-6 * spin
        mass += m - coupling**2 / inertia
        force += m * half * spin**2 * math.sin(angle) - coupling * torque / inertia
        equations.append((spin, coupling, inertia, torque))
    slope = [state[1], force / mass]
    for spin, coupling, inertia, torque in equations:
        slope += [spin, (torque - coupling * force / mass) / inertia]
    return slope


def cart_step(state, force):
    for _ in range(2):
        slopes = [_slope(state, force)]
        for ahead in (0.005, 0.005, 0.01):
            trial = [s + ahead * k for s, k in zip(state, slopes[-1], strict=True)]
            slopes.append(_slope(trial, force))
        state = [
            s + 0.01 * (a + 2 * b + 2 * c + d) / 6
            for s, a, b, c, d in zip(state, *slopes, strict=True)
        ]
    return state


def balance(net, start, steps, poles=2, velocities=True):
    """The state after each step survived."""
    _reset(net)
    state, states = list(start[: 2 + 2 * poles]), []
    while len(states) < steps:
        inputs = [s / scale for s, scale in zip(state, (4.8, 2, 0.52, 2, 0.52, 2), strict=False)]
        [output] = net.activate(inputs if velocities else inputs[::2])
        state = cart_step(state, max(-10, min(10, 20 * (output - 0.5))))
        if abs(state[0]) > 2.4 or any(abs(math.degrees(angle)) > 36 for angle in state[2::2]):
            break
        states.append(state)
    return states


def stillness_fitness(net):
    states = balance(net, DOUBLE_START, 1000, velocities=False)
    wobble = sum(abs(part) for state in states[-100:] for part in state[:4])
    return 0.1 * len(states) / 1000 + (0.9 * 0.75 / wobble if len(states) >= 100 else 0)


def _touches(x, y, left, bottom, top):
    nearest = min(max(x, left), left + worlds.PIPE_WIDTH), min(max(y, bottom), top)
    return math.dist((x, y), nearest) < worlds.BIRD_RADIUS


def fly(net, gaps):
    """The heights from the start on, and by how much the bird missed its gap, if it crashed."""
    _reset(net)
    pipes = [(worlds.FIRST_PIPE + i * worlds.PIPE_SPACING, gap) for i, gap in enumerate(gaps)]
    heights, climb, radius, half = [0.5], 0.0, worlds.BIRD_RADIUS, worlds.GAP_SIZE / 2
    for step in range(worlds.COURSE_STEPS):
        x, y = step * worlds.BIRD_SPEED, heights[-1]
        if len(pipes) > 1 and pipes[0][0] + worlds.PIPE_WIDTH < x - radius:
            del pipes[0]
        left, gap = pipes[0]
        inputs = [2 * y - 1, climb / 0.05, (left - x) / 0.6, 2 * gap - 1]
        climb = 0.025 if net.activate(inputs)[0] > 0.5 else climb - 0.0025
        x, y = x + worlds.BIRD_SPEED, y + climb
        heights.append(y)
        walls = [
            (edge, *span) for edge, at in pipes[:2] for span in ((0, at - half), (at + half, 1))
        ]
        if not radius <= y <= 1 - radius or any(_touches(x, y, *wall) for wall in walls):
            return heights, abs(y - gap)
    return heights, None
