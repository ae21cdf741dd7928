"""What the studies share."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import (
    QComboBox,
    QProgressBar,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from neatgui.figures.catalogue import STUDIES
from neatgui.figures.figure import Figure
from neatgui.figures.message import MessageFigure
from neatgui.figures.theme import Style
from neatgui.model.protocols import Halt
from neatgui.ui.errand import Errand
from neatgui.ui.panes.source import Source
from neatgui.ui.session import Session
from neatgui.ui.widgets import GAP, Chooser, W, as_card, label, named, side_by_side, stack

T = TypeVar("T")
_PATIENCE_MS = 700
_WORKING = "Working… The first time, this compiles the methods. Leaving the view cancels it."


class Controlled(Source):
    """A source with a bar of controls above its figure."""

    def __init__(self, name: str, session: Session) -> None:
        super().__init__(name, session)
        self._answers = 0
        self._is_presenting = False
        self._labels: dict[QWidget, QWidget] = {}
        self.bar = as_card(QWidget())
        self.rows = stack(self.bar)
        self.controls = side_by_side(None, GAP, spacing=6, margins=(8, 2, 8, 6))
        self.rows.addLayout(self.controls)
        self.bar.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.progress = named(QProgressBar(maximum=0, textVisible=False), "Working")
        self.progress.setFixedWidth(60)
        self.progress.hide()
        self.controls.addWidget(self.progress)

    def restyle(self, style: Style) -> None:
        self._is_presenting = style.presenting
        for control in self._labels:
            self.show_control(control, not control.isHidden())

    def redraw(self) -> None:
        self._answers += 1
        self.changed.emit()

    def add_chooser(
        self, title: str, options: dict[str, str], chosen: Callable[[], object]
    ) -> QComboBox:
        chooser = Chooser()
        chooser.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        chooser.setMinimumWidth(60)
        chooser.setMaxVisibleItems(14)
        chooser.add_options(options)
        chooser.activated.connect(lambda _: chosen())
        return self.add_labelled(title, chooser)

    def add_labelled(self, title: str, control: W) -> W:
        self._labels[control] = label(f" {title}", "quiet")
        self._add(self._labels[control], named(control, title))
        return control

    def show_control(self, control: QWidget, shown: bool) -> None:
        control.setVisible(shown)
        self._labels[control].setVisible(shown and not self._is_presenting)

    def add_button(self, title: str, pressed: Callable[[], object]) -> QPushButton:
        button = QPushButton(title)
        button.clicked.connect(lambda: pressed())
        self._add(button)
        return button

    def _add(self, *widgets: QWidget) -> None:
        for widget in widgets:
            self.controls.insertWidget(self.controls.count() - 2, widget)


class Study(Controlled, Generic[T]):
    """It works only while shown, and off the window's thread."""

    accumulates = False  # whether each answer adds to those before

    def __init__(self, name: str, session: Session) -> None:
        super().__init__(name, session)
        self.found: T | None = None
        self._message = _WORKING
        self._asked: object = None
        self._errand: Errand[T] = Errand(self._receive, self)
        self._errand.refused.connect(self._refuse)
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(self._admit_delay)

    @property
    def is_busy(self) -> bool:
        return self._errand.busy

    def question(self) -> object:
        """While this stays equal, there is nothing new to work out. None if it must wait."""
        raise NotImplementedError

    def job(self) -> Callable[[Halt], T]:
        raise NotImplementedError

    def picture(self, found: T) -> Figure:
        raise NotImplementedError

    def state(self) -> object:
        # A job is left to finish, or a playing run would never let one do so.
        is_free = self._asked is None or not self._errand.busy
        if (question := self.question()) not in (None, self._asked) and is_free:
            self._asked, job = question, self.job()
            self._patience.start()
            self._errand.ask(job)
        return self._answers

    def figure(self, for_page: bool = False) -> Figure:
        figure = MessageFigure(self._message) if self.found is None else self.picture(self.found)
        figure.title = figure.title or STUDIES[self.name][0]
        return figure

    def close(self) -> None:
        self._errand.ask(None)
        self._stop_waiting()
        self._asked = None

    def _admit_delay(self) -> None:
        """The last answer is to another question, so it must not stay up for long."""
        self.progress.show()
        if not self.accumulates:
            self.found, self._message = None, _WORKING
            self.redraw()

    def accept(self, found: T) -> None:
        self.found = found

    def _receive(self, found: T) -> None:
        self._stop_waiting()
        self.accept(found)
        self.redraw()

    def _refuse(self, problem: str) -> None:
        self._stop_waiting()
        self.found, self._message = None, problem
        self.redraw()

    def _stop_waiting(self) -> None:
        self._patience.stop()
        self.progress.hide()
