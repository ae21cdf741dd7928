"""Networks in and out of the workbench: as text, on the clipboard, and as files."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from neatgui.figures.views import text_of
from neatgui.model.errors import InputError
from neatgui.ui.editing.text_dialog import TextDialog
from neatgui.ui.footer import Footer
from neatgui.ui.session import Session
from neatgui.workbench.findings import ENCODINGS
from neatgui.workbench.storing import read_sketch, write_sketch


class Transfer:
    def __init__(self, session: Session, footer: Footer, window: QWidget) -> None:
        self._session, self._footer, self._window = session, footer, window

    @cached_property
    def dialog(self) -> TextDialog:
        return TextDialog(self._session, self._window)

    @cached_property
    def opener(self) -> QFileDialog:
        return self._chooser("Open Network", QFileDialog.AcceptMode.AcceptOpen, self._open)

    @cached_property
    def saver(self) -> QFileDialog:
        return self._chooser("Save Network", QFileDialog.AcceptMode.AcceptSave, self._save)

    def copy(self, encoding: str) -> None:
        if text := self._text(encoding):
            QApplication.clipboard().setText(text)
            self._footer.notify(f"Copied as text: {ENCODINGS[encoding]}.")

    def paste(self, encoding: str) -> None:
        self.dialog.load(encoding, QApplication.clipboard().text())
        self.dialog.commit()

    def edit(self, encoding: str) -> None:
        if text := self._text(encoding):
            self.dialog.load(encoding, text)
            self.dialog.show()

    def _text(self, encoding: str) -> str:
        session = self._session
        try:
            selection = session.selection
            return text_of(selection, encoding, session.options.triangle) if selection else ""
        except InputError as error:
            self._footer.complain(str(error))
            return ""

    def _chooser(
        self, title: str, mode: QFileDialog.AcceptMode, use: Callable[[Path], None]
    ) -> QFileDialog:
        def chosen(name: str) -> None:
            try:
                use(Path(name))
            except InputError as error:
                self._footer.complain(str(error))

        chooser = QFileDialog(self._window, title, filter="Networks (*.json)")
        chooser.setAcceptMode(mode)
        chooser.setDefaultSuffix("json")
        chooser.fileSelected.connect(chosen)
        return chooser

    def _open(self, path: Path) -> None:
        self._session.bench.open(read_sketch(path))

    def _save(self, path: Path) -> None:
        if sketch := self._session.as_sketch():
            write_sketch(path, sketch)
            self._footer.notify(f"Saved {path}.")
