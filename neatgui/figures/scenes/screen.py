"""An episode of a Gymnasium environment, as the environment itself draws it."""

import zlib
from collections.abc import Sequence
from typing import cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter

from neatgui.figures.canvas import Canvas, centred
from neatgui.figures.figure import Figure
from neatgui.figures.take import Take
from neatgui.model.traces import GymTrace
from neatgui.model.wording import score


class ScreenFigure(Figure):
    page_shape = (40, 28)

    def __init__(self, take: Take) -> None:
        self._take, self._trace = take, cast(GymTrace, take.trace)
        self.title, self.caption = take.actor.spec.title, take.actor.caption
        self.details = [take.actor.title, f"episode {take.episode + 1} of {take.scored_episodes}"]

    def page_details(self) -> Sequence[str]:
        return self.details[1:]  # the caption names the genome

    def paint(self, canvas: Canvas) -> None:
        rect, theme, trace, em = canvas.rect, canvas.theme, self._trace, canvas.em
        step, y = min(canvas.cue.step, self._take.steps), rect.top() + 0.65 * em
        clock = f"Step {step:,} · return {score(trace.rewards[:step].sum())}{canvas.pause_note}"
        canvas.text(rect.left(), y, clock, theme.muted, small=True)
        room = rect.adjusted(0, 1.5 * em, 0, 0)
        x, y = room.center().x(), room.center().y()
        if trace.frames:
            height, width = trace.shape
            pixels = zlib.decompress(trace.frames[step])
            image = QImage(pixels, width, height, 3 * width, QImage.Format.Format_RGB888)
            scale = max(0, min(room.width() / width, room.height() / height))
            room = centred(x, y, scale * width, scale * height)
            shown = round(room.width() * canvas.painter.device().devicePixelRatioF())
            if 0 < shown < width and not canvas.style.on_page:  # a painter would skip thin lines
                image = image.scaledToWidth(shown, Qt.TransformationMode.SmoothTransformation)
            canvas.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            canvas.painter.drawImage(room, image.convertToFormat(QImage.Format.Format_RGB32))
            canvas.box(room, None, theme.faint)
        else:
            canvas.text(x, y, "It draws no picture.", theme.muted, "centre")
        if step == self._take.steps:
            length = canvas.style.width(trace.ending, bold=True) + em
            banner = centred(x, room.top() + 1.2 * em, length, 1.6 * em)
            canvas.box(banner, theme.panel, theme.faint, 0.3 * em)
            canvas.text(x, banner.center().y(), trace.ending, None, "centre", bold=True)
