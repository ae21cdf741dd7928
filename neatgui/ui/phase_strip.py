"""The phases of a generation in a row, with the present one lit. A click goes to another."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from neatgui.explain.phases import Beat, Phase, Stride, phases_of
from neatgui.figures.canvas import Canvas
from neatgui.figures.theme import Style, mix
from neatgui.ui.playback import Playback
from neatgui.ui.shield import shielded


@shielded
class PhaseStrip(QWidget):
    def __init__(self, playback: Playback, style: Style) -> None:
        super().__init__()
        self.setAccessibleName("Phases")
        self._playback = playback
        self.restyle(style)
        playback.changed.connect(self._refresh)
        self.hide()

    def restyle(self, style: Style) -> None:
        self._style = style
        self.setFixedHeight(round((1.5 if style.presenting else 2) * style.em))
        self.update()

    def _phases(self) -> tuple[Phase, ...]:
        history = self._playback.experiment.history
        return phases_of(history[self._playback.index]) if history else ()

    def _refresh(self) -> None:
        beat = self._playback.beat
        self.setAccessibleDescription(beat.phase.value if beat else "")
        self.setVisible(self._playback.stride == Stride.PHASE)
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if phases := self._phases():
            place = min(len(phases) - 1, int(event.position().x() / self.width() * len(phases)))
            self._playback.go_to(self._playback.index, Beat(phases[place]))

    def paintEvent(self, _: QPaintEvent) -> None:
        phases, beat, theme = self._phases(), self._playback.beat, self._style.theme
        now = phases.index(beat.phase) if beat and beat.phase in phases else -1
        height = self.height() - 3
        point, width = 0.35 * height, (self.width() - 0.35 * height) / max(1, len(phases))
        with QPainter(self) as painter:
            canvas = Canvas(painter, self._style, QRectF(self.rect()))
            for place, phase in enumerate(phases):
                left, right = place * width, (place + 1) * width - 3
                corners = [(left, 0), (right, 0), (right + point, height / 2), (right, height)]
                corners += [(left, height), (left + point * bool(place), height / 2)]
                fill = (
                    theme.accent
                    if place == now
                    else mix(theme.panel, theme.accent, 0.2 * (place < now))
                )
                canvas.polygon([QPointF(*corner) for corner in corners], fill)
                ink, is_now = theme.panel if place == now else theme.ink, place == now
                canvas.text(
                    (left + right + point) / 2, height / 2, phase.value, ink, "centre", bold=is_now
                )
