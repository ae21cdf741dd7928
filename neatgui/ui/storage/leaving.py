"""Asking about unsaved work, before the user closes the window."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QMessageBox

from neatgui.ui.shield import shielded
from neatgui.ui.storage.documents import Document, Documents

if TYPE_CHECKING:
    from neatgui.ui.window import Window

_Button = QMessageBox.StandardButton


@shielded
class Leaving(QObject):
    def __init__(
        self, window: "Window", documents: Documents, save: Callable[[Callable[[], None]], None]
    ) -> None:
        """`save` saves the run that is shown, and if that works, calls what it is given."""
        super().__init__(window)
        self._window, self._playback = window, window.playback
        self._documents, self._save = documents, save
        self._waived: set[Document] = set()
        self.is_settled = False
        window.installEventFilter(self)

    def quit(self) -> None:
        self._waived.clear()
        self._ask_next()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Close and event.spontaneous() and self._documents.at_risk():
            event.ignore()
            self.quit()
            return True
        return False

    def _ask_next(self) -> None:
        documents, playback = self._documents, self._playback
        playback.pause()
        runs = [run for run in documents.at_risk() if documents.of(run[0]) not in self._waived]
        if not runs:
            self.is_settled = True
            self._window.close()
            return
        if (experiment := runs[0][0]) is not playback.experiment:
            playback.adopt(*runs[0])
        text = f"Save this run ({documents.describe(experiment)}) before closing?"
        buttons = _Button.Save | _Button.Discard | _Button.Cancel
        box = QMessageBox(QMessageBox.Icon.NoIcon, "Unsaved work", text, buttons, self._window)
        box.setTextFormat(Qt.TextFormat.PlainText)
        if documents.unsaved_sketches:
            box.setInformativeText("The networks that you edited are saved with it.")
        box.setDefaultButton(_Button.Save)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.finished.connect(self._answered)
        box.open()

    def _answered(self, answer: int) -> None:
        if answer == _Button.Save:
            self._save(self._ask_next)
        elif answer == _Button.Discard:
            self._waived.add(self._documents.of(self._playback.experiment))
            self._ask_next()
