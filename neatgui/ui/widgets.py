"""Small widgets that several parts of the window use."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction, QFocusEvent, QKeyEvent, QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QFileDialog,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from neatgui.ui.shield import shielded

W = TypeVar("W", bound=QWidget)

GAP = None  # in a row of widgets, room that stretches


def named(widget: W, name: str) -> W:
    """For screen readers."""
    widget.setAccessibleName(name)
    return widget


def stack(parent: QWidget, *widgets: QWidget, spacing: int = 0, margin: int = 0) -> QVBoxLayout:
    layout = QVBoxLayout(parent)
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for widget in widgets:
        layout.addWidget(widget)
    return layout


def side_by_side(
    parent: QWidget | None,
    *widgets: QWidget | None,
    spacing: int = -1,
    margins: tuple[int, int, int, int] = (0, 0, 0, 0),
) -> QHBoxLayout:
    """Without a parent, it is for adding to another layout."""
    layout = QHBoxLayout(parent) if parent else QHBoxLayout()
    layout.setSpacing(spacing)
    layout.setContentsMargins(*margins)
    for widget in widgets:
        if widget is None:
            layout.addStretch()
        else:
            layout.addWidget(widget)
    return layout


def as_card(widget: W) -> W:
    """With a pane's background."""
    widget.setProperty("card", True)
    widget.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
    return widget


def label(text: str = "", tone: str = "", wrap: bool = False) -> QLabel:
    """Plain text, whatever it contains."""
    result = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    result.setProperty("tone", tone)
    return result


def button(action: QAction, with_text: bool = False) -> QToolButton:
    result = named(QToolButton(), action.text())
    result.setDefaultAction(action)
    if with_text:
        result.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return result


def file_chooser(
    window: QWidget, title: str, kinds: str, use: Callable[[Path], object], ending: str = ""
) -> QFileDialog:
    """With an ending, it chooses where to save."""
    chooser = QFileDialog(window, title, filter=kinds)
    if ending:
        chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        chooser.setDefaultSuffix(ending)
    else:
        chooser.setFileMode(QFileDialog.FileMode.ExistingFile)
    chooser.fileSelected.connect(lambda name: use(Path(name)))
    return chooser


def show_problem(notice: QLabel, problem: str) -> None:
    """Without one, the label takes no room."""
    notice.setText(problem)
    notice.setVisible(bool(problem))


@shielded
class Chooser(QComboBox):
    def add_options(self, titles: Mapping[str, str]) -> None:
        for key, title in titles.items():
            self.addItem(title, key)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # a stray scroll must not change a setting, or replace the run

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.isEditable() or not event.text().isalnum():  # nor must a stray letter
            super().keyPressEvent(event)


@shielded
class InPlaceEdit(QLineEdit):
    """Esc or a click elsewhere drops what was typed."""

    def event(self, event: QEvent) -> bool:
        is_key = event.type() in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress)
        if is_key and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            event.accept()
            self.setVisible(event.type() == QEvent.Type.ShortcutOverride)
            return True
        return super().event(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (
            Qt.FocusReason.ActiveWindowFocusReason,
            Qt.FocusReason.PopupFocusReason,
        ):
            self.hide()


@shielded
class NumberEdit(QLineEdit):
    """A number has no spaces, so Space still plays. Enter hands the other keys back too."""

    def event(self, event: QEvent) -> bool:
        overrides = event.type() == QEvent.Type.ShortcutOverride
        if overrides and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Space:
            self.clearFocus()
            return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.clearFocus()
