"""Flappy: a whole generation flies one course at once."""

import math
from collections.abc import Callable
from typing import cast

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from neatgui.figures.canvas import Canvas, centred
from neatgui.figures.chart import stroke_curve
from neatgui.figures.figure import Figure, Key, box_key
from neatgui.figures.marks import Spot
from neatgui.figures.take import Take
from neatgui.figures.theme import LIGHT, TINT_COLOURS, Style, mix
from neatgui.model import worlds
from neatgui.model.generation import Genome
from neatgui.model.traces import FlappyTrace

_BIRDS_AT = 0.3  # of the width
_MOST_DETAILED = 40  # birds; more hide each other's faces anyway
_TRAIL_STEPS = 40


class FlockFigure(Figure):
    title = "Flappy"
    page_shape = (48, 24)

    def __init__(self, take: Take) -> None:
        assert take.flock is not None
        self._take, self._flock, self._trace = take, take.flock, cast(FlappyTrace, take.trace)
        self.caption, crowd, scored = take.actor.caption, take.actor.crowd, take.scored_episodes
        seen = take.episode < scored
        self.details = [f"course {take.episode + 1} of {scored}" if seen else "an unseen course"]
        self._birds: list[Genome] = []
        if crowd and take.rows is not None:
            self._birds = [Genome(crowd, row) for row in take.rows.tolist()]
            self._tints = crowd.species["tint"][crowd.membership[take.rows]]
            self.details = [f"generation {crowd.index:,}", *self.details]
            if len(take.rows) < crowd.settings.pop_size:
                self.note = (
                    f"{len(take.rows):,} of the {crowd.settings.pop_size:,} birds are shown."
                )

    def keys(self, style: Style) -> list[Key]:
        selected = box_key(self._take.actor.title, None, style.theme.accent)
        return [selected, Key("Birds have their species' colours.", None)]

    def paint(self, canvas: Canvas) -> None:
        step, theme, small = (
            min(canvas.cue.step, self._take.steps),
            canvas.theme,
            canvas.style.small,
        )
        sky = canvas.rect.adjusted(0, 1.4 * small, 0, -2)
        scale = max(1.0, sky.height())
        now = step + canvas.cue.fraction
        left = now * worlds.BIRD_SPEED - _BIRDS_AT * sky.width() / scale

        def at(x: float, height: float) -> QPointF:
            return QPointF(sky.left() + (x - left) * scale, sky.bottom() - height * scale)

        canvas.painter.fillRect(sky, mix(theme.panel, theme.positive, 0.07))
        for pipe, gap in enumerate(self._trace.gaps.tolist()):
            x = worlds.FIRST_PIPE + pipe * worlds.PIPE_SPACING
            for low, high in ((0, gap - worlds.GAP_SIZE / 2), (gap + worlds.GAP_SIZE / 2, 1)):
                box = QRectF(at(x, high), at(x + worlds.PIPE_WIDTH, low)).intersected(sky)
                if not box.isEmpty():
                    canvas.box(box, mix(theme.faint, theme.muted, 0.25), None, 0.008 * scale)

        radius, steps = max(2.0, worlds.BIRD_RADIUS * scale), self._flock.steps
        ended = np.minimum(steps, now)  # a crashed bird stays where it fell
        before, after = self._flock.heights.take([step, step + 1], axis=1, mode="clip").T
        heights = np.clip(before + (after - before) * canvas.cue.fraction, 0, 1)
        flying = (steps > step) | (steps == worlds.COURSE_STEPS)
        crowded = flying.sum() > _MOST_DETAILED and not canvas.style.on_page
        for bird in np.argsort(flying, kind="stable").tolist() if self._birds else ():
            place = at(ended[bird] * worlds.BIRD_SPEED, heights[bird])
            if place.x() > sky.left() + radius:
                self._paint_bird(canvas, bird, place, radius, bool(flying[bird]), crowded)
        self._paint_selected(canvas, sky, now, radius, at)

        passed = (
            step * worlds.BIRD_SPEED - worlds.FIRST_PIPE - worlds.PIPE_WIDTH
        ) / worlds.PIPE_SPACING
        y = canvas.rect.top() + 0.6 * small
        canvas.text(
            sky.left(),
            y,
            f"{flying.sum()} of {len(steps)} flying{canvas.pause_note}",
            small=True,
            bold=True,
        )
        pipes = f"{max(0, math.floor(passed) + 1)} of {worlds.PIPES} pipes"
        canvas.text(sky.right(), y, pipes, theme.muted, "right", small=True)

    def _paint_bird(
        self, canvas: Canvas, bird: int, place: QPointF, radius: float, flying: bool, crowded: bool
    ) -> None:
        colour = TINT_COLOURS[self._tints[bird]]
        body = centred(place.x(), place.y(), 2 * radius, 2 * radius)
        if flying and crowded:
            canvas.box(body, colour, None, radius)
        elif flying:
            _bird(canvas, body, colour)
        else:
            canvas.cross(place.x(), place.y(), 0.4 * radius, mix(canvas.theme.panel, colour, 0.6))
        genome = self._birds[bird]
        canvas.spots.append((body, Spot(f"Genome {genome.id}", genome=genome)))

    def _paint_selected(
        self,
        canvas: Canvas,
        sky: QRectF,
        now: float,
        radius: float,
        at: Callable[[float, float], QPointF],
    ) -> None:
        last, accent = min(now, self._take.lanes), canvas.theme.accent
        moments = np.append(np.arange(max(0, int(last) - _TRAIL_STEPS), last), last)
        heights = np.interp(moments, np.arange(len(self._trace.heights)), self._trace.heights)
        trail = list(map(at, moments * worlds.BIRD_SPEED, np.clip(heights, 0, 1)))
        if trail := [point for point in trail if point.x() > sky.left() + radius]:
            xs, ys = np.array([(point.x(), point.y()) for point in trail]).T
            stroke_curve(canvas, xs, ys, mix(canvas.theme.panel, accent, 0.6), 1.3)
            body = centred(xs[-1], ys[-1], 2 * radius, 2 * radius)
            _bird(canvas, body, TINT_COLOURS[self._take.actor.tint or 0])
            canvas.box(body.adjusted(-2, -2, 2, 2), None, accent, 2 * radius, 2)


def _bird(canvas: Canvas, body: QRectF, colour: QColor) -> None:
    radius, centre = body.width() / 2, body.center()
    if radius > 5:
        beak = [QPointF(x, y) * radius + centre for x, y in ((0.8, -0.3), (1.5, 0.05), (0.8, 0.4))]
        canvas.polygon(beak, LIGHT.negative)
    canvas.box(body, colour, canvas.theme.panel, radius, 0.7)
    if radius > 5:
        eye = centred(centre.x() + 0.4 * radius, centre.y() - 0.3 * radius, *[0.45 * radius] * 2)
        canvas.box(eye, LIGHT.ink, LIGHT.panel, radius, 0.8)
