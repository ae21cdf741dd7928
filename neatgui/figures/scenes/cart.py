"""The cart and its poles, to scale, above a strip chart of the last few seconds."""

import math
from collections.abc import Sequence
from typing import cast

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from neatgui.figures.canvas import Align, Canvas, centred, pen
from neatgui.figures.chart import stroke_curve
from neatgui.figures.figure import Figure, Key, line_key
from neatgui.figures.marks import Spot
from neatgui.figures.take import Take
from neatgui.figures.theme import Style, Theme, mix, translucent
from neatgui.model.traces import PoleTrace
from neatgui.model.wording import number
from neatgui.model.worlds import FAILURE_ANGLE, MAX_FORCE, POLE_HALF_LENGTHS, TRACK_HALF_LENGTH

_CART = (0.56, 0.2)  # metres
_HALF_WIDTH = TRACK_HALF_LENGTH + _CART[0] / 2 + 0.06
_ABOVE, _BELOW = 1.3, 0.22  # the world's reach from the track
_STRIP_SECONDS = 6


def _pole_colours(theme: Theme) -> tuple[QColor, QColor]:
    return theme.positive, theme.negative


class CartFigure(Figure):
    page_shape = (48, 28)

    def __init__(self, take: Take) -> None:
        self._take, self._trace = take, cast(PoleTrace, take.trace)
        self.title, self.caption = take.actor.spec.title, take.actor.caption
        self.details = [take.actor.title]
        if take.scored_episodes > 1:
            self.details.append(f"start {take.episode + 1} of {take.scored_episodes}")

    def page_details(self) -> Sequence[str]:
        return self.details[1:]  # the caption names the genome

    def keys(self, style: Style) -> list[Key]:
        theme = style.theme
        keys = [line_key("the network's force", theme.good, 3), line_key("a push", theme.accent, 3)]
        if style.on_page:
            return keys[: 1 + (self._take.pushes is not None)]
        return [keys[0], Key("Click beside the cart to push it.", None)]

    def paint(self, canvas: Canvas) -> None:
        rect, em, step = canvas.rect, canvas.em, min(canvas.cue.step, self._take.steps)
        scale = min(rect.width() / (2 * _HALF_WIDTH), rect.height() / (_ABOVE + _BELOW))
        height = scale * (_ABOVE + _BELOW)
        spare = rect.height() - height - 2.5 * em
        has_strip = spare > 2.6 * em * (self._trace.poles + 2)
        top = rect.top() + 1.5 * em if has_strip else rect.center().y() - height / 2
        origin = QPointF(rect.center().x(), top + _ABOVE * scale)
        self._paint_track(canvas, origin, scale)
        cart = origin + QPointF(scale * self._trace.states[step, 0], 0)
        self._paint_cart(canvas, cart, scale, step)
        self._paint_clock(canvas, step)
        if has_strip:
            strip = QRectF(rect.left(), top + height + em, rect.width(), spare)
            self._paint_strips(canvas, strip, step)
        world = QRectF(rect.topLeft(), QPointF(rect.right(), top + height))
        canvas.probes.append(
            lambda at: Spot(push=1 if at.x() < cart.x() else -1) if world.contains(at) else None
        )

    def _paint_clock(self, canvas: Canvas, step: int) -> None:
        rect, take, y = canvas.rect, self._take, canvas.rect.top() + 0.65 * canvas.em
        canvas.text(
            rect.left(),
            y,
            f"{number(step / take.rate, 1)} s{canvas.pause_note}",
            canvas.theme.muted,
            small=True,
        )
        if step == take.steps and self._trace.failed:
            off = abs(self._trace.states[-1, 0]) > TRACK_HALF_LENGTH
            verdict = "Off the track" if off else "Fallen"
            canvas.text(rect.right(), y, verdict, canvas.theme.negative_ink, "right", bold=True)

    def _paint_track(self, canvas: Canvas, origin: QPointF, scale: float) -> None:
        theme, y, reach = canvas.theme, origin.y(), (_HALF_WIDTH - 0.04) * scale
        canvas.line((origin.x() - reach, y), (origin.x() + reach, y), theme.muted, 2)
        for side in (-1, 1):
            stop = centred(origin.x() + side * reach, y - 0.12 * scale, 0.05 * scale, 0.26 * scale)
            canvas.box(stop, theme.muted, None, 0.015 * scale)
        for metre in range(-2, 3):
            x = origin.x() + metre * scale
            canvas.line((x, y), (x, y + 0.05 * scale), theme.muted)
            if _BELOW * scale > 1.5 * canvas.style.small:
                label = f"{number(metre, 0)} m"
                canvas.text(x, y + 0.14 * scale, label, theme.muted, "centre", small=True)

    def _paint_cart(self, canvas: Canvas, foot: QPointF, scale: float, step: int) -> None:
        theme, trace, (width, height) = canvas.theme, self._trace, _CART
        body = centred(foot.x(), foot.y() - 0.16 * scale, width * scale, height * scale)
        lengths = [2 * half * scale for half in POLE_HALF_LENGTHS]
        apart = 0.14 * scale * (trace.poles - 1)

        def tip(hinge: QPointF, angle: float, length: float) -> QPointF:
            return hinge + QPointF(math.sin(angle), -math.cos(angle)) * length

        for pole, colour in enumerate(_pole_colours(theme)[: trace.poles]):
            hinge = QPointF(body.center().x() + (2 * pole - 1) * apart, body.top())
            if pole == 0:  # the angles that it may take
                fan = [tip(hinge, FAILURE_ANGLE * n / 6, lengths[0]) for n in range(-6, 7)]
                canvas.polygon([hinge, *fan], translucent(theme.faint, 0.25))
            canvas.painter.setPen(pen(colour, max(2.5, 0.045 * scale)))
            canvas.painter.drawLine(
                hinge, tip(hinge, trace.states[step, 2 + 2 * pole], lengths[pole])
            )
        canvas.box(body, theme.ink, None, 0.04 * scale)
        for side in (-1, 1):
            wheel = centred(
                foot.x() + side * 0.17 * scale, foot.y() - 0.06 * scale, *[0.12 * scale] * 2
            )
            canvas.box(wheel, theme.muted, theme.panel, wheel.width())
        lane, pushes = min(step, self._take.lanes - 1), self._take.pushes
        _paint_force(canvas, body, float(trace.forces[lane]), theme.good, scale, pulls=True)
        if pushes is not None and (recent := pushes[max(0, step - 12) : step + 1]).any():
            _paint_force(
                canvas, body, float(recent[recent != 0][-1]), theme.accent, scale, pulls=False
            )

    def _paint_strips(self, canvas: Canvas, area: QRectF, step: int) -> None:
        theme, trace, small = canvas.theme, self._trace, canvas.style.small
        names = ["pole"] if trace.poles == 1 else ["long pole", "short pole"]
        limit = math.degrees(FAILURE_ANGLE)
        strips = [
            (
                name,
                np.degrees(trace.states[:, 2 + 2 * pole]),
                limit,
                "°",
                _pole_colours(theme)[pole],
            )
            for pole, name in enumerate(names)
        ]
        strips.append(("cart", trace.states[:, 0], TRACK_HALF_LENGTH, " m", theme.ink))
        strips.append(("force", trace.forces, MAX_FORCE, " N", theme.good))
        window, height = (
            _STRIP_SECONDS * self._take.rate,
            (area.height() - 1.2 * small) / len(strips),
        )
        first, left = max(0, step - window), area.left() + 5 * small
        for share, align in ((0, "left"), (1, "right")):
            x, seconds = (
                left + share * (area.right() - left - 3.6 * small),
                (first + share * window) / self._take.rate,
            )
            canvas.text(
                x,
                area.bottom() - 0.7 * small,
                f"{number(seconds, 1)} s",
                theme.muted,
                cast(Align, align),
                small=True,
            )
        for row, (name, values, reach, unit, colour) in enumerate(strips):
            box = QRectF(
                left,
                area.top() + row * height,
                area.right() - left - 3.6 * small,
                height - 0.4 * small,
            )
            shown, y = values[first : step + 1], box.center().y()
            canvas.box(box, theme.well, None, 0.3 * small)
            canvas.line((box.left(), y), (box.right(), y), mix(theme.well, theme.faint, 0.8))
            canvas.text(area.left(), y - 0.6 * small, name, theme.muted, small=True)
            canvas.text(
                area.left(), y + 0.6 * small, number(shown[-1], 1) + unit, small=True, bold=True
            )
            canvas.text(area.right(), y, f"±{reach:g}{unit}", theme.muted, "right", small=True)
            xs = box.left() + np.arange(len(shown)) * box.width() / window
            ys = y - np.clip(shown / reach, -1, 1) * (box.height() / 2 - 1)
            stroke_curve(canvas, xs, ys, colour, 1.5 if name != "force" else 0.7)


def _paint_force(
    canvas: Canvas, body: QRectF, newtons: float, colour: QColor, scale: float, pulls: bool
) -> None:
    """An arrow that leaves the cart, or one that arrives at its other side."""
    # By the root, or the gentle forces of a good balancer would not show.
    length = math.copysign(0.55 * scale * math.sqrt(abs(newtons) / MAX_FORCE), newtons)
    y = body.center().y()
    if not abs(length) > 1:
        return
    edge = body.center().x() + math.copysign(body.width() / 2 + 2, length if pulls else -length)
    start, stop = (edge, edge + length) if pulls else (edge - length, edge)
    head = math.copysign(min(abs(length), 0.13 * scale), length)
    canvas.box(
        QRectF(QPointF(start, y - 0.025 * scale), QPointF(stop - head, y + 0.025 * scale)), colour
    )
    wings = [QPointF(stop - head, y + side * 0.075 * scale) for side in (-1, 1)]
    canvas.polygon([QPointF(stop, y), *wings], colour)
