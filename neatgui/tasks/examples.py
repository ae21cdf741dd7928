"""The built-in truth tables and point sets. Each is a row of inputs and then a target."""

import math
from itertools import product

Examples = list[tuple[float, ...]]

_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))  # turning by it spreads points evenly


def parity(bits: int) -> Examples:
    return [(*row, sum(row) % 2) for row in product((0, 1), repeat=bits)]


def multiplexer() -> Examples:
    """Two address bits choose one of four data bits."""
    return [(*row, row[2 + 2 * row[0] + row[1]]) for row in product((0, 1), repeat=6)]


def circle() -> Examples:
    """A disc of class 1 within a ring of class 0."""
    return _ring(0.0, 0.45, 40, 1) + _ring(0.7, 0.95, 60, 0)


def spiral() -> Examples:
    """Two arms, each of one and a quarter turns."""
    return [
        _point(0.15 + 0.8 * along, math.pi * (2.5 * along + arm), arm)
        for arm in (0, 1)
        for along in (index / 49 for index in range(50))
    ]


def _ring(inner: float, outer: float, count: int, target: int) -> Examples:
    squares = (inner**2 + (outer**2 - inner**2) * (index + 0.5) / count for index in range(count))
    return [
        _point(math.sqrt(square), index * _GOLDEN_ANGLE, target)
        for index, square in enumerate(squares)
    ]


def _point(radius: float, angle: float, target: int) -> tuple[float, ...]:
    # Rounded, so that the last bit of a platform's sine cannot change a run.
    return round(radius * math.cos(angle), 3), round(radius * math.sin(angle), 3), target
