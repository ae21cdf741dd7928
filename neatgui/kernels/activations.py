"""Activation functions, scaled and bounded as neat-python defines them."""

import math

import numpy as np

from neatgui.kernels.jit import helper
from neatgui.model.functions import Activation

_SELU_SCALE = 1.0507009873554805
_SELU_ALPHA = 1.6732632423543772
_ROUNDER = 1.5 * 2**52  # adding it rounds a number, and leaves that in the lowest bits
_LN2_HEAD = 726817 / 2**20  # so short that its small multiples are exact
_LN2_TAIL = 4.7493250390316726e-07


@helper
def clamp(value: float, low: float, high: float) -> float:
    return max(low, min(high, value))


@helper
def _exp(x: float) -> float:
    """For |x| < 700. Unlike a call to the library's, it can work on several lanes at once."""
    shifted = x * (1 / math.log(2)) + _ROUNDER
    doublings = shifted - _ROUNDER
    rest = x - doublings * _LN2_HEAD - doublings * _LN2_TAIL
    square = rest * rest  # Padé's approximant of order 6, (even + odd) / (even - odd)
    even = 1 + square * (5 / 44) + square * square * (1 / 792 + square * (1 / 665280))
    odd = rest * (1 / 2 + square * (1 / 66) + square * square * (1 / 15840))
    power = np.int64((np.float64(shifted).view(np.int64) + 1023) << 52).view(np.float64)
    return float(power * (1 + 2 * odd / (even - odd)))


@helper
def sigmoid(z: float) -> float:
    return 1.0 / (1.0 + _exp(-clamp(5.0 * z, -60.0, 60.0))) + (z - z)  # NaN unless z is finite


@helper
def activate(kind: int, z: float) -> float:
    """NaN once anything has overflowed, so that it reaches the fitness and ranks last."""
    if not math.isfinite(z):
        return math.nan
    if kind == Activation.sigmoid:
        return sigmoid(z)
    if kind == Activation.tanh:
        return math.tanh(2.5 * z)
    if kind == Activation.sin:
        return math.sin(clamp(5.0 * z, -60.0, 60.0))
    if kind == Activation.gauss:
        return math.exp(-5.0 * min(z * z, 3.4 * 3.4))
    if kind == Activation.relu:
        return max(z, 0.0)
    if kind == Activation.elu:
        return z if z > 0 else math.expm1(z)
    if kind == Activation.lelu:
        return z if z > 0 else 0.005 * z
    if kind == Activation.selu:
        return _SELU_SCALE * (z if z > 0 else _SELU_ALPHA * math.expm1(z))
    if kind == Activation.softplus:
        return 0.2 * math.log1p(math.exp(clamp(5.0 * z, -60.0, 60.0)))
    if kind == Activation.clamped:
        return clamp(z, -1.0, 1.0)
    if kind == Activation.inv:
        return 1.0 / z if z else 0.0
    if kind == Activation.log:
        return math.log(max(z, 1e-7))
    if kind == Activation.exp:
        return math.exp(clamp(z, -60.0, 60.0))
    if kind == Activation.abs:
        return abs(z)
    if kind == Activation.hat:
        return max(0.0, 1.0 - abs(z))
    if kind == Activation.square:
        return z * z
    if kind == Activation.cube:
        return z * z * z
    return z


@helper
def slope(kind: int, z: float, y: float) -> float:
    """The derivative at `z`, where the function gives `y`."""
    if kind == Activation.sigmoid:
        return 5.0 * y * (1.0 - y)
    if kind == Activation.tanh:
        return 2.5 * (1.0 - y * y)
    if kind == Activation.sin:
        return 5.0 * math.cos(5.0 * z) if abs(z) < 12.0 else 0.0
    if kind == Activation.gauss:
        return -10.0 * z * y
    if kind == Activation.relu:
        return 1.0 if z > 0 else 0.0
    if kind == Activation.elu:
        return 1.0 if z > 0 else y + 1.0
    if kind == Activation.lelu:
        return 1.0 if z > 0 else 0.005
    if kind == Activation.selu:
        return _SELU_SCALE if z > 0 else y + _SELU_SCALE * _SELU_ALPHA
    if kind == Activation.softplus:
        return -math.expm1(-5.0 * y) if z < 12.0 else 0.0
    if kind == Activation.clamped:
        return 1.0 if abs(z) < 1.0 else 0.0
    if kind == Activation.inv:
        return -y * y
    if kind == Activation.log:
        return 1.0 / z if z > 1e-7 else 0.0
    if kind == Activation.exp:
        return y if z < 60.0 else 0.0
    if kind == Activation.abs:
        return math.copysign(1.0, z)
    if kind == Activation.hat:
        return -math.copysign(1.0, z) if abs(z) < 1.0 else 0.0
    if kind == Activation.square:
        return 2.0 * z
    if kind == Activation.cube:
        return 3.0 * z * z
    return 1.0
