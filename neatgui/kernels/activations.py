"""Activation functions, scaled and bounded as neat-python defines them."""

import math

from neatgui.kernels.jit import helper
from neatgui.model.functions import Activation

_SELU_SCALE = 1.0507009873554805
_SELU_ALPHA = 1.6732632423543772


@helper
def clamp(value: float, low: float, high: float) -> float:
    return max(low, min(high, value))


@helper
def activate(kind: int, z: float) -> float:
    """NaN once anything has overflowed, so that it reaches the fitness and ranks last."""
    if not math.isfinite(z):
        return math.nan
    if kind == Activation.sigmoid:
        return 1.0 / (1.0 + math.exp(-clamp(5.0 * z, -60.0, 60.0)))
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
