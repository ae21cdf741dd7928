"""The player's caption, with its buttons."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from neatgui.figures.theme import Style, font, mix
from neatgui.ui.shield import shielded
from neatgui.ui.teaching.player import Player
from neatgui.ui.widgets import button, label, named


@shielded
class CaptionBar(QWidget):
    def __init__(self, player: Player, actions: Mapping[str, QAction], style: Style) -> None:
        super().__init__()
        self.setObjectName("caption")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._player, self._style = player, style
        self.place, self.words = label(), named(label(wrap=True), "Caption")
        self.words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.buttons = {
            name: button(actions[name]) for name in ("retreat", "advance", "leave", "end_tour")
        }
        self.buttons["advance"].setProperty("primary", True)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(10, 1, 6, 1)
        layout.setSpacing(4)
        layout.addWidget(self.words, 1)
        for widget in (self.place, *self.buttons.values()):
            layout.addWidget(widget)
        player.changed.connect(self._refresh)
        self.hide()

    def restyle(self, style: Style) -> None:
        self._style = style
        self._refresh()

    def _refresh(self) -> None:
        player, style, theme = self._player, self._style, self._style.theme
        tour, (text, is_question) = player.tour, player.caption
        self.setVisible(
            tour is not None and (not style.presenting or bool(player.is_active and text))
        )
        if tour is None:
            return
        if player.is_away or not text:
            text, is_question = tour.title, False
        pixels = style.em if style.presenting or player.is_away else style.em + 3
        fill = mix(theme.panel, theme.negative, 0.3) if is_question else theme.wash
        self.setStyleSheet(f"#caption {{ background: {fill.name()}; border-radius: 5px; }}")
        self.words.setStyleSheet(f"font-size: {pixels}px;")
        self.words.setFont(font(pixels))
        self.words.setText(f"Predict: {text}" if is_question else text)
        self.words.setAccessibleDescription(self.words.text())
        self.place.setText(f" {max(0, player.stop) + 1} / {len(tour)} ")
        self.place.setToolTip(tour.title)
        for name, each in self.buttons.items():
            each.setVisible(
                not style.presenting and (not player.is_away or name in ("leave", "end_tour"))
            )
        self._fit()

    def _fit(self) -> None:
        """Two lines even for a short caption, so that the panes hold still from stop to stop."""
        lines = 1 if self._player.is_away else 2
        least = lines * self.words.fontMetrics().lineSpacing() + 4
        self.words.setFixedHeight(least)
        self.words.setMaximumHeight(10**4)
        self.words.setFixedHeight(
            min(3 * least, max(least, self.words.heightForWidth(self.words.width())))
        )

    def resizeEvent(self, _: object) -> None:
        self._fit()
