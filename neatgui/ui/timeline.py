"""The slider along a run's generations, marked with its events and with what was thinned."""

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractSlider

from neatgui.figures.canvas import Canvas, centred, pen
from neatgui.figures.theme import Style, mix
from neatgui.model.history import Event
from neatgui.ui.playback import Playback
from neatgui.ui.shield import shielded


@shielded
class Timeline(QAbstractSlider):
    def __init__(self, playback: Playback, style: Style) -> None:
        super().__init__(orientation=Qt.Orientation.Horizontal)
        self.setAccessibleName("Timeline")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._playback = playback
        self.restyle(style)
        self.actionTriggered.connect(lambda _: playback.go_to(self.sliderPosition()))
        playback.changed.connect(self._refresh)

    def restyle(self, style: Style) -> None:
        self._style = style
        self.setFixedHeight(round((0.8 if style.presenting else 1.5) * style.em))
        self.update()

    def _refresh(self) -> None:
        self.setMaximum(max(0, self._playback.last))
        self.setValue(self._playback.index)
        thinned = self._playback.experiment.history.thinned_before - 1
        self.setToolTip(
            "Drag to go to any generation. Ticks mark species appearing and ending."
            + "\nA triangle marks a bookmark." * bool(self._playback.experiment.bookmarks)
            + "\nA fork marks a branch." * (len(self._playback.experiment.family) > 1)
            + f"\nHatched: generations 1 to {thinned:,} were thinned to save memory."
            * bool(thinned)
        )
        self.update()

    def _track(self) -> QRectF:
        height = self.height()
        return centred(self.width() / 2, height / 2, self.width() - height, max(6, 0.32 * height))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        track = self._track()
        share = (event.position().x() - track.left()) / max(track.width(), 1)
        self._playback.go_to(round(share * self.maximum()))

    def paintEvent(self, _: QPaintEvent) -> None:
        history, theme, track = self._playback.experiment.history, self._style.theme, self._track()
        scale, y, size = track.width() / max(1, self.maximum()), track.center().y(), self.height()
        with QPainter(self) as painter:
            canvas = Canvas(painter, self._style, QRectF(self.rect()))
            x = track.left() + scale * self.value()
            canvas.box(track, theme.faint, None, track.height() / 2)
            passed = track.adjusted(0, 0, x - track.right(), 0)
            canvas.box(passed, mix(theme.faint, theme.accent, 0.55), None, track.height() / 2)
            events = history.chronicle().statistics["events"][: self.maximum() + 1]
            xs = np.unique((np.flatnonzero(events & (Event.BIRTH | Event.END)) * scale).round())
            if len(xs) < track.width() / 14:  # more would only be a smear
                painter.setPen(pen(theme.muted, 1.2))
                painter.drawLines(
                    [QLineF(at, y - 0.3 * size, at, y + 0.3 * size) for at in xs + track.left()]
                )
            if history.thinned_before > 1:
                self._paint_thinned(
                    canvas, track, min(history.thinned_before, self.maximum()) * scale
                )
            experiment = self._playback.experiment
            for index in {
                b.generation for b in experiment.bookmarks if b.branch == experiment.number
            }:
                canvas.triangle(track.left() + scale * index, 0.72 * size, 0.28 * size, theme.ink)
            for each in experiment.family:
                if history in (each.history, each.history.parent) and each.parent:
                    colour = theme.negative_ink if each.history is history else theme.muted
                    _paint_fork(
                        canvas, track.left() + scale * max(0, each.history.start - 1), colour
                    )
            canvas.box(
                centred(x, y, 0.75 * size, 0.75 * size),
                theme.accent,
                theme.ink if self.hasFocus() else theme.window,
                size,
                1.5,
            )
            if history.solved_at is not None and history.solved_at <= self.maximum():
                at = track.left() + scale * history.solved_at
                canvas.star(at, y, 0.5 * size, theme.good, theme.window)

    def _paint_thinned(self, canvas: Canvas, track: QRectF, width: float) -> None:
        theme, area = canvas.theme, QRectF(track.left(), 1, width, self.height() - 2)
        canvas.box(area, theme.window, theme.muted, 2, 0.6)
        canvas.painter.fillRect(area, QBrush(theme.muted, Qt.BrushStyle.BDiagPattern))
        needed = canvas.style.width(" thinned ", small=True)
        if width > 1.5 * needed and not canvas.style.presenting:
            centre = area.center()
            canvas.box(centred(centre.x(), centre.y(), needed, area.height() - 2), theme.window)
            canvas.text(centre.x(), centre.y(), "thinned", theme.muted, "centre", small=True)


def _paint_fork(canvas: Canvas, x: float, colour: QColor) -> None:
    y, reach = canvas.rect.center().y(), 0.42 * canvas.rect.height()
    canvas.line((x, y - reach), (x, y + reach), colour, 2)
    for side in (-reach, reach):
        canvas.line((x, y), (x + 1.6 * reach, y + side), colour, 2)
