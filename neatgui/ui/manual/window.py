"""The manual's window. The run goes on beside it."""

from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt, QUrl
from PySide6.QtGui import QAction, QKeySequence, QTextCursor, QTextDocument, QTextDocumentFragment
from PySide6.QtWidgets import QGridLayout, QLineEdit, QListWidget, QWidget

from neatgui.figures.theme import Style
from neatgui.ui.manual.pages import manual_pages
from neatgui.ui.manual.reader import Reader
from neatgui.ui.widgets import GAP, button, label, named, side_by_side

_Key = QKeySequence.StandardKey


class Manual(QWidget):
    def __init__(self, parent: QWidget, style: Style) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("neatgui manual")
        self.pages = manual_pages()
        self.contents = named(QListWidget(), "Pages")
        self.contents.addItems([page.title for page in self.pages])
        self.contents.setFrameShape(QListWidget.Shape.NoFrame)
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.reader = named(Reader(self.pages), "Page")
        self.words = named(QLineEdit(placeholderText="Find in the manual"), "Find in the manual")
        self.verdict = label(tone="quiet")
        self.action = {
            "back": self._action("Back", _Key.Back),
            "forward": self._action("Forward", _Key.Forward),
            "previous": self._action("Previous", _Key.FindPrevious),
            "next": self._action("Next", _Key.FindNext),
        }
        self._connect()
        self._lay_out()
        self.restyle(style)
        self.resize(self.screen().availableSize().boundedTo(parent.size()) * 0.88)
        self.contents.setCurrentRow(0)
        self.reader.setFocus()

    def open(self, page: str = "") -> None:
        """`page` is as a link in the README would have it, such as docs/tasks.md#poles."""
        self.show()
        self.raise_()
        self.activateWindow()
        if page:
            self.reader.follow(_url(self.pages[0].path).resolved(QUrl(page)))

    def restyle(self, style: Style) -> None:
        theme = style.theme
        self.contents.setFixedWidth(15 * style.em)
        self.words.setFixedWidth(17 * style.em)
        self.contents.setStyleSheet(f"""
            QListWidget {{ background: transparent; outline: none; }}
            QListWidget::item {{ padding: 6px 8px; border-radius: 5px; }}
            QListWidget::item:selected {{ background: {theme.wash.name()};
                color: {theme.ink.name()}; }}
            QListWidget::item:focus {{ border: 1px solid {theme.accent.name()}; }}
        """)
        self.reader.restyle(style)

    def search(self, step: int) -> None:
        """The next match (1) or the previous (-1), going on through the other pages."""
        words, row = self.words.text(), self.contents.currentRow()
        flags = QTextDocument.FindFlag.FindBackward if step < 0 else QTextDocument.FindFlag(0)
        self.verdict.clear()
        if not words or self.reader.find(words, flags):
            return
        for turn in range(1, len(self.pages) + 1):
            other = (row + step * turn) % len(self.pages)
            text = QTextDocumentFragment.fromHtml(self.pages[other].html).toPlainText()
            if words.lower() in text.lower():
                self.contents.setCurrentRow(other)
                move = QTextCursor.MoveOperation
                self.reader.moveCursor(move.End if step < 0 else move.Start)
                self.reader.find(words, flags)
                return
        self.verdict.setText("Not in the manual")

    def _action(self, title: str, *keys: _Key) -> QAction:
        action = QAction(title, self)
        action.setShortcuts([each for key in keys for each in QKeySequence.keyBindings(key)])
        self.addAction(action)
        return action

    def _connect(self) -> None:
        reader, action = self.reader, self.action
        self.contents.currentRowChanged.connect(
            lambda row: reader.follow(_url(self.pages[row].path))
        )
        reader.sourceChanged.connect(self._mark_page)
        action["back"].triggered.connect(reader.backward)
        action["forward"].triggered.connect(reader.forward)
        reader.backwardAvailable.connect(action["back"].setEnabled)
        reader.forwardAvailable.connect(action["forward"].setEnabled)
        action["next"].triggered.connect(lambda: self.search(1))
        action["previous"].triggered.connect(lambda: self.search(-1))
        self.words.returnPressed.connect(action["next"].trigger)
        self.words.textEdited.connect(self._search_as_typed)
        self._action("Find", _Key.Find).triggered.connect(self._begin_search)
        self._action("Close", _Key.Close, _Key.Cancel).triggered.connect(self.close)

    def _lay_out(self) -> None:
        back, forward, previous, following = (button(each) for each in self.action.values())
        bar = side_by_side(None, back, forward, GAP, self.verdict, self.words, previous, following)
        grid = QGridLayout(self)
        grid.setContentsMargins(6, 6, 6, 6)
        grid.addWidget(self.contents, 0, 0, 2, 1)
        grid.addLayout(bar, 0, 1)
        grid.addWidget(self.reader, 1, 1)

    def _mark_page(self) -> None:
        with QSignalBlocker(self.contents):
            self.contents.setCurrentRow([page.path for page in self.pages].index(self.reader.path))

    def _begin_search(self) -> None:
        self.words.setFocus()
        self.words.selectAll()

    def _search_as_typed(self) -> None:
        cursor = self.reader.textCursor()
        cursor.setPosition(cursor.selectionStart())
        self.reader.setTextCursor(cursor)
        self.search(1)


def _url(path: Path) -> QUrl:
    return QUrl.fromLocalFile(path)
