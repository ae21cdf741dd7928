"""The shapes of the genome graph's links."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath

from neatgui.model.network import Pair


@dataclass(frozen=True)
class Arrow:
    shaft: QPainterPath
    head: list[QPointF]

    @cached_property
    def samples(self) -> list[QPointF]:
        """Points along it, for telling what it passes."""
        count = min(40, 2 + int(self.shaft.length() / 12))
        return [self.shaft.pointAtPercent(step / count) for step in range(count + 1)] + self.head


def _unit(vector: QPointF) -> QPointF:
    return vector / (math.hypot(vector.x(), vector.y()) or 1)


def _across(direction: QPointF) -> QPointF:
    return QPointF(-direction.y(), direction.x())


def _rim(pill: QRectF, direction: QPointF) -> QPointF:
    """Where a ray from the centre leaves a node, which is a circle or a pill."""
    radius, straight = pill.height() / 2, (pill.width() - pill.height()) / 2
    dx, dy = abs(direction.x()), abs(direction.y())
    if dy and dx * radius <= straight * dy:
        return pill.center() + direction * (radius / dy)
    reach = straight * dx + math.sqrt(max(0.0, radius**2 - (straight * dy) ** 2))
    return pill.center() + direction * reach


def _head(tip: QPointF, back: QPointF, length: float) -> list[QPointF]:
    base, wing = tip + back * length, _across(back) * (0.42 * length)
    return [tip, base + wing, base - wing]


def _heading(route: list[QPointF]) -> QPointF:
    """Setting out a little wider than straight for the first bend, as an arc does."""
    return _unit(_unit(route[1] - route[0]) * 1.4 - _unit(route[:3][-1] - route[0]) * 0.4)


def _arrow(
    source: QRectF, target: QRectF, bends: list[QPointF], head: float, bounds: QRectF
) -> Arrow:
    """A smooth curve from rim to rim through the bends."""
    route = [source.center(), *bends, target.center()]
    leaving, back = _heading(route), _heading(route[::-1])
    tip = _rim(target, back) + back
    points = [_rim(source, leaving), *bends, tip + back * (0.9 * head)]
    inner = (_unit(b - a) for a, b in zip(route, route[2:], strict=False))
    tangents = [leaving, *inner, -back]
    shaft = QPainterPath(points[0])
    for (a, b), (out_of, into) in zip(pairwise(points), pairwise(tangents), strict=True):
        reach = math.hypot(b.x() - a.x(), b.y() - a.y()) / 3
        pulls = a + out_of * reach, b - into * reach
        for pull in pulls:
            pull.setY(min(max(pull.y(), bounds.top() + 2), bounds.bottom() - 2))
        shaft.cubicTo(*pulls, b)
    shaft.setCachingEnabled(True)  # labels ask for many points along it
    return Arrow(shaft, _head(tip, back, head))


def _detour(source: QRectF, target: QRectF) -> QPointF:
    """A bend that turns a short backward link into an arc, clear of the link the other way."""
    chord = target.center() - source.center()
    bulge = max(1.1 * source.height(), 0.22 * math.hypot(chord.x(), chord.y()))
    return source.center() + chord / 2 + _across(_unit(chord)) * bulge


def _loop(node: QRectF, head: float) -> Arrow:
    leaving, back, reach = _unit(QPointF(0.6, -1)), _unit(QPointF(-0.6, -1)), 1.05 * node.height()
    start, tip = _rim(node, leaving), _rim(node, back)
    stop = tip + back * (0.9 * head)
    shaft = QPainterPath(start)
    shaft.cubicTo(start + leaving * reach, tip + back * (reach + 0.4 * head), stop)
    return Arrow(shaft, _head(tip, back, head))


def clear_arrow(
    pair: Pair,
    pills: dict[int, QRectF],
    routes: list[list[QPointF]],
    arched: bool,
    head: float,
    bounds: QRectF,
) -> Arrow:
    """By the first route that runs through no other node, else by the last."""
    source, target = pills[pair[0]], pills[pair[1]]
    if pair[0] == pair[1]:
        return _loop(source, head)
    others = [pill.adjusted(-2, -2, 2, 2) for node, pill in pills.items() if node not in pair]
    for bends in routes:
        shape = _arrow(source, target, bends or [_detour(source, target)] * arched, head, bounds)
        near = [pill for pill in others if pill.intersects(shape.shaft.controlPointRect())]
        if bends is routes[-1] or not any(p.contains(at) for p in near for at in shape.samples):
            break
    return shape
