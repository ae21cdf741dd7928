"""Networks in and out of the workbench: as text, on the clipboard, and between sittings."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path

from PySide6.QtWidgets import QApplication, QWidget

from neatgui.figures.views import text_of
from neatgui.model.errors import InputError
from neatgui.ui.editing.text_dialog import TextDialog
from neatgui.ui.footer import Footer
from neatgui.ui.session import Session
from neatgui.workbench.findings import ENCODINGS
from neatgui.workbench.storing import read_sketch, write_sketch


class Transfer:
    def __init__(self, session: Session, footer: Footer, window: QWidget, kept: Path) -> None:
        """`kept` is where the last edited network waits between sittings."""
        self._kept = kept
        self._session, self._footer, self._window = session, footer, window

    @cached_property
    def dialog(self) -> TextDialog:
        return TextDialog(self._session, self._window)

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

    def keep_work(self) -> None:
        if sketch := self._session.bench.last_edited:
            with suppress(InputError, OSError):  # the window is closing, so there is no one to tell
                self._kept.parent.mkdir(parents=True, exist_ok=True)
                write_sketch(self._kept, sketch)

    def reopen_work(self) -> None:
        if not self._kept.exists():
            self._footer.notify("No network was edited before this sitting.")
            return
        try:
            self._session.bench.open(read_sketch(self._kept))
        except InputError as error:
            self._footer.complain(str(error))

    def _text(self, encoding: str) -> str:
        session = self._session
        try:
            selection = session.selection
            return text_of(selection, encoding, session.options.triangle) if selection else ""
        except InputError as error:
            self._footer.complain(str(error))
            return ""
