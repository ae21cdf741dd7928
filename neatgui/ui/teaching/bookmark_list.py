"""The list in which bookmarks are captioned, reordered and removed."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QAbstractItemView,
    QDialog,
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QPushButton,
    QWidget,
)

from neatgui.model.bookmarks import Bookmark
from neatgui.ui.playback import Playback
from neatgui.ui.teaching.bookmarks import describe
from neatgui.ui.widgets import named, stack


class BookmarkList(QDialog):
    edited = Signal()
    chosen = Signal(int)

    def __init__(self, playback: Playback, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Bookmarks")
        self.resize(560, 340)
        self._playback, self._shown = playback, playback.experiment.bookmarks
        self._removed: list[tuple[int, Bookmark]] = []
        self.rows = named(QListWidget(), "Bookmarks")
        self.rows.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.rows.model().rowsMoved.connect(self._dragged)
        self.rows.currentRowChanged.connect(self._show_caption)
        self.rows.itemActivated.connect(self._go)
        self.caption = named(QLineEdit(placeholderText="Caption, if you want one"), "Caption")
        self.caption.textEdited.connect(self._set_caption)
        self.caption.returnPressed.connect(self.close)
        self.buttons: dict[str, QPushButton] = {}
        row = QHBoxLayout()
        for words, work in {
            "Go there": self._go,
            "Earlier": partial(self._move, -1),
            "Later": partial(self._move, 1),
            "Remove": self._remove,
            "Undo removal": self._restore,
            "Close": self.close,
        }.items():
            self.buttons[words] = QPushButton(words, autoDefault=False)
            self.buttons[words].clicked.connect(lambda _=False, work=work: work())
            row.addWidget(self.buttons[words])
        stack(self, self.rows, self.caption, spacing=8, margin=10).addLayout(row)
        playback.changed.connect(self._follow_run)
        self.refresh(0)

    def refresh(self, row: int) -> None:
        self.rows.clear()
        self.rows.addItems([self._words(each) for each in self._shown])
        self.rows.setCurrentRow(min(row, len(self._shown) - 1))
        self._show_caption()

    def _follow_run(self) -> None:
        if self._shown is not self._playback.experiment.bookmarks:
            self._shown, self._removed = self._playback.experiment.bookmarks, []
            self.refresh(0)

    def _show_caption(self) -> None:
        row = self.rows.currentRow()
        is_chosen = 0 <= row < len(self._shown)
        self.caption.setText(self._shown[row].caption if is_chosen else "")
        for control in (self.caption, *list(self.buttons.values())[:4]):
            control.setEnabled(is_chosen)
        self.buttons["Undo removal"].setEnabled(bool(self._removed))

    def _set_caption(self, text: str) -> None:
        row = self.rows.currentRow()
        self._shown[row] = replace(self._shown[row], caption=text)
        self.rows.item(row).setText(self._words(self._shown[row]))
        self.edited.emit()

    def _go(self) -> None:
        self.chosen.emit(self.rows.currentRow())

    def _dragged(self, _parent: object, start: int, _end: int, _other: object, before: int) -> None:
        self._shown.insert(before - (before > start), self._shown.pop(start))
        self.edited.emit()

    def _move(self, direction: int) -> None:
        row = self.rows.currentRow()
        self._put(max(0, row + direction), self._shown.pop(row))

    def _remove(self) -> None:
        self._removed.append((row := self.rows.currentRow(), self._shown.pop(row)))
        self.refresh(row)
        self.edited.emit()

    def _restore(self) -> None:
        self._put(*self._removed.pop())

    def _put(self, row: int, bookmark: Bookmark) -> None:
        self._shown.insert(row, bookmark)
        self.refresh(row)
        self.edited.emit()

    def _words(self, bookmark: Bookmark) -> str:
        place = describe(bookmark, self._playback.experiment)
        return f"{place} – {bookmark.caption}" if bookmark.caption else place
