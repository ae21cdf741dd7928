"""The task's view adds drawing points with the mouse."""

import math

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent

from neatgui.figures.canvas import Canvas
from neatgui.figures.scenes.plane import PlaneFigure
from neatgui.figures.scenes.surface import Surface, paint_example
from neatgui.figures.theme import Style
from neatgui.model.fields import Point
from neatgui.model.limits import MAX_DRAWN_POINTS
from neatgui.ui.panes.figure_view import FigureView
from neatgui.ui.session import Session
from neatgui.ui.shield import shielded

ERASER = -1
_SPACING = 0.09  # between the points of a stroke, and the eraser's reach


@shielded
class SceneView(FigureView):
    def __init__(self, session: Session, style: Style) -> None:
        super().__init__(session, style)
        self.brush: int | None = 1  # a class or the eraser; None to pin spots instead
        self._draft: list[Point] | None = None  # the points, during a stroke
        self._surface: Surface | None = None

    def set_points(self, points: list[Point]) -> None:
        """Other points are another problem, so a new run begins. It plays if this one did."""
        playback, playing = self.session.playback, self.session.playback.playing
        setup = self.session.setup.changed({"drawn_points": points})
        if setup != self.session.setup:
            playback.restart(setup)
            if playing:
                playback.toggle()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.spot_at(event.position())  # so that the figure has been painted
        surface = self.figure.surface if isinstance(self.figure, PlaneFigure) else None
        draws = self.session.can_draw and event.button() == Qt.MouseButton.LeftButton
        if (
            draws
            and self.brush is not None
            and surface
            and surface.square.contains(event.position())
        ):
            self._surface, self._draft = surface, list(self.session.setup.settings.drawn_points)
            self._stroke(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._draft is None:
            super().mouseMoveEvent(event)
        else:
            self._stroke(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        draft, self._draft = self._draft, None
        if draft is None:
            super().mouseReleaseEvent(event)
        else:
            self.set_points(draft)

    def _stroke(self, event: QMouseEvent) -> None:
        assert self._surface
        assert self._draft is not None
        if self.brush is None or not self._surface.square.contains(event.position()):
            return
        x, y = self._surface.example(event.position())
        near = [point for point in self._draft if math.dist(point[:2], (x, y)) < _SPACING]
        shifted = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        kind = self.brush if self.brush == ERASER else self.brush ^ shifted
        # Painting over the other class replaces it.
        self._draft = [point for point in self._draft if point not in near or point[2] == kind]
        crowded = any(point[2] == kind for point in near) or len(self._draft) >= MAX_DRAWN_POINTS
        if kind != ERASER and not crowded:
            self._draft.append((x, y, kind))
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._draft is not None and (surface := self._surface):
            with QPainter(self.viewport()) as painter:
                canvas = Canvas(painter, self.look, surface.square)
                canvas.box(surface.square, canvas.theme.panel, canvas.theme.accent)
                for x, y, kind in self._draft:
                    place: QPointF = surface.point(x, y)
                    paint_example(canvas, place.x(), place.y(), 0.35 * canvas.em, kind, True)
