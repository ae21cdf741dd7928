"""Networks in and out of the workbench: as text, and on the clipboard."""

from functools import cached_property

from PySide6.QtWidgets import QApplication, QWidget

from neatgui.figures.views import text_of
from neatgui.model.errors import InputError
from neatgui.ui.editing.text_dialog import TextDialog
from neatgui.ui.footer import Footer
from neatgui.ui.session import Session
from neatgui.workbench.findings import ENCODINGS


class Transfer:
    def __init__(self, session: Session, footer: Footer, window: QWidget) -> None:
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

    def _text(self, encoding: str) -> str:
        session = self._session
        try:
            selection = session.selection
            return text_of(selection, encoding, session.options.triangle) if selection else ""
        except InputError as error:
            self._footer.complain(str(error))
            return ""
