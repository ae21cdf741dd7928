"""A pane's title, as many of its details as fit, and its buttons."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QAction, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolButton, QWidget

from neatgui.figures.canvas import Canvas, centred
from neatgui.figures.figure import Figure
from neatgui.figures.theme import TINT_COLOURS, Style
from neatgui.ui.shield import shielded
from neatgui.ui.widgets import GAP, button, side_by_side


@shielded
class TitleBar(QWidget):
    def __init__(self, title: str, actions: Sequence[QAction], style: Style) -> None:
        super().__init__()
        self._style, self._blank = style, Figure()
        self._blank.title, self._figure = title, self._blank
        self.buttons = [button(action) for action in actions]
        side_by_side(self, GAP, *self.buttons, spacing=1, margins=(0, 0, 3, 0))
        for each in self.buttons:
            each.setProperty("small", True)
            each.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)

    def show_figure(self, figure: Figure | None) -> None:
        self._figure = figure or self._blank
        self.update()

    def restyle(self, style: Style) -> None:
        self._style = style
        for each in self.buttons:
            each.setVisible(not style.presenting)
            each.setIconSize(QSize(style.em + 1, style.em + 1))
            each.setFixedHeight(style.em + 7)
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(110, round((1.5 if self._style.presenting else 2) * self._style.em))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, _: QPaintEvent) -> None:
        figure, style, em = self._figure, self._style, self._style.em
        right = self.width() - 6 if style.presenting else self.buttons[0].x() - 2
        x, y = min(0.6 * em, 9), self.height() / 2
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), style.theme.panel)
            canvas = Canvas(painter, style, QRectF(self.rect()))
            if figure.tint is not None:
                dot = centred(x + 0.4 * em, y, 0.8 * em, 0.8 * em)
                canvas.box(dot, TINT_COLOURS[figure.tint], None, 0.2 * em)
                x += 1.15 * em
            x += (
                canvas.text(x, y, style.elide(figure.title, right - x, bold=True), bold=True)
                + 0.6 * em
            )
            if (
                room := style.width(figure.badge, small=True) + 0.8 * em
            ) < right - x and figure.badge:
                pill = centred(x + room / 2, y, room, 1.25 * style.small)
                canvas.box(pill, style.theme.good, None, pill.height() / 2)
                canvas.text(x + room / 2, y, figure.badge, style.theme.panel, "centre", small=True)
                x += room + 0.5 * em
            for count in range(len(figure.details), 0, -1):
                if style.width(text := " · ".join(figure.details[:count]), small=True) <= right - x:
                    canvas.text(
                        x, y + 0.355 * (em - style.small), text, style.theme.muted, small=True
                    )
                    break
