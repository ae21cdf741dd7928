"""A question or a long job's progress, in a strip that interrupts nothing."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QPushButton, QWidget

from neatgui.ui.widgets import label, named

Answers = Mapping[str, Callable[[], object] | None]  # a button's words, and what it does


class _Notice(NamedTuple):
    text: str
    answers: Answers
    has_bar: bool


class Banner(QWidget):
    """It has one notice for each topic, and shows the latest. Any answer takes a notice away."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("tone", "help")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._notices: dict[str, _Notice] = {}
        self.words = named(label(wrap=True), "Notice")
        self.bar = named(QProgressBar(textVisible=False, maximum=100), "Progress")
        self.buttons: dict[str, QPushButton] = {}
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(9, 4, 5, 4)
        self._row.addWidget(self.words, 2)
        self._row.addWidget(self.bar, 1)
        self.hide()

    def post(self, topic: str, text: str, answers: Answers, has_bar: bool = False) -> None:
        self._notices.pop(topic, None)
        self._notices[topic] = _Notice(text, answers, has_bar)
        self._refresh()

    def withdraw(self, *topics: str) -> None:
        if [self._notices.pop(topic) for topic in topics if topic in self._notices]:
            self._refresh()

    def _refresh(self) -> None:
        while self.buttons:
            _, old = self.buttons.popitem()
            old.hide()
            old.deleteLater()
        self.setVisible(bool(self._notices))
        topic, notice = next(reversed(self._notices.items()), ("", _Notice("", {}, False)))
        self.words.setText(notice.text)
        self.words.setAccessibleDescription(notice.text)
        self.bar.setVisible(notice.has_bar)
        for words, work in notice.answers.items():
            self.buttons[words] = button = named(QPushButton(words.replace("&", "&&")), words)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.clicked.connect(partial(self._answer, topic, work))
            self._row.addWidget(button)

    def _answer(self, topic: str, work: Callable[[], object] | None, _: bool = False) -> None:
        self.withdraw(topic)
        if work:
            work()
