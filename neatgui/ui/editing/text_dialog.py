"""A whole encoding as text. A mistake is selected, and the network stays as it was."""

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QPushButton, QWidget

from neatgui.model.errors import InputError
from neatgui.ui.session import Session
from neatgui.ui.widgets import GAP, label, named, show_problem, side_by_side, stack
from neatgui.workbench import typed
from neatgui.workbench.findings import ENCODINGS
from neatgui.workbench.sketch import Sketch


class TextDialog(QDialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session, self._encoding = session, ""
        self._sketch: Sketch | None = None
        self.text = named(QPlainTextEdit(tabChangesFocus=True), "Encoding as text")
        self.problem = label(tone="problem", wrap=True)
        cancel, self.apply = QPushButton("Cancel"), QPushButton("Apply", default=True)
        self.apply.setProperty("primary", True)
        cancel.clicked.connect(self.reject)
        self.apply.clicked.connect(self.commit)
        buttons = side_by_side(None, GAP, cancel, self.apply)
        stack(self, self.text, self.problem, spacing=10, margin=12).addLayout(buttons)
        self.resize(680, 400)

    def load(self, encoding: str, text: str) -> None:
        """The text is for the network of this moment, though the selection may move on."""
        self._encoding, self._sketch = encoding, self._session.as_sketch()
        self.setWindowTitle(f"{ENCODINGS[encoding]} as text")
        self.text.setPlainText(text)
        show_problem(self.problem, "")

    def commit(self) -> None:
        session, text = self._session, self.text.toPlainText()
        if (sketch := self._sketch) is None:
            return
        try:
            edited = typed.with_text(sketch, self._encoding, text, session.options.triangle)
        except InputError as error:
            self._point_at(text, str(error))
        else:
            session.bench.revise(sketch, edited)
            self.accept()

    def _point_at(self, text: str, message: str) -> None:
        show_problem(self.problem, message)
        self.show()
        self.text.setFocus()
        if span := typed.mistake_in(text, message):
            cursor = self.text.textCursor()
            cursor.setPosition(span[0])
            cursor.setPosition(sum(span), QTextCursor.MoveMode.KeepAnchor)
            self.text.setTextCursor(cursor)
