"""A dock that keeps one view's figure up to date, while it can be seen."""

import time
from collections.abc import Sequence

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAction, QContextMenuEvent, QHideEvent, QShowEvent
from PySide6.QtWidgets import QDockWidget, QMenu, QWidget

from neatgui.figures.catalogue import STUDIES, VIEWS
from neatgui.figures.theme import Style
from neatgui.ui.look import icon
from neatgui.ui.panes.figure_view import FigureView
from neatgui.ui.panes.source import Source
from neatgui.ui.panes.title_bar import TitleBar
from neatgui.ui.shield import shielded
from neatgui.ui.widgets import label, stack
from neatgui.workbench.findings import ENCODINGS

_CHARTS = ("species", "fitness")  # they move in every frame, unless a replay does
_GRACE_MS = 500
_CUED = ("genome", "task")  # the two that show the scene's signals


@shielded
class Pane(QDockWidget):
    def __init__(
        self,
        source: Source,
        view: FigureView,
        options: Sequence[QAction],
        extras: Sequence[QAction],
    ) -> None:
        """`options` get buttons in the title bar. `extras` are only in the pane's menus."""
        name, session, style = source.name, source.session, view.look
        title, explanation = (VIEWS | STUDIES)[name]
        super().__init__(title)
        self.setObjectName(name)
        feature = QDockWidget.DockWidgetFeature
        self.setFeatures(feature.DockWidgetMovable | feature.DockWidgetClosable)
        self._session, self._style = session, style
        self._shown: object = None
        self._experiment = session.playback.experiment
        self._cost = 0.0  # seconds to make its figure
        self.source, self.view = source, view
        self.view.setAccessibleName(title)
        self.view.setAccessibleDescription(explanation)
        self.explanation = label(explanation, "help", wrap=True)
        self.explanation.hide()

        self.help_action = QAction("What Am I Looking At?", self, checkable=True)
        self.help_action.toggled.connect(self._explain)
        self.export_action, self.copy_action = QAction("Export…", self), QAction("Copy Image", self)
        self.fill_action = QAction("Fill the Window", self, checkable=True)
        outputs, self._menu = QMenu("Export or Copy", self), QMenu(self)
        outputs.addActions([self.export_action, self.copy_action, *extras])
        self._icons = {
            "help": self.help_action,
            "export": outputs.menuAction(),
            "fill": self.fill_action,
        }
        self._menu.addActions([*options, *outputs.actions(), self.fill_action, self.help_action])
        for action in self._icons.values():
            action.setIconVisibleInMenu(False)

        self.title_bar = TitleBar(title, [*options, *self._icons.values()], style)
        self.setTitleBarWidget(self.title_bar)
        body = QWidget()
        self.parts = stack(body, self.view, self.explanation)
        self.parts.setStretch(0, 1)
        self.setWidget(body)
        self._grace = QTimer(self, singleShot=True, interval=_GRACE_MS)
        self._grace.timeout.connect(self._refresh)
        source.changed.connect(self._refresh)
        if name in _CUED:
            session.cued.connect(self._cue)
        if name in ("genome", "task", "distance", "birth", *ENCODINGS):
            session.highlighted.connect(self._highlight)

    def restyle(self, style: Style) -> None:
        self._style = style
        for name, action in self._icons.items():
            action.setIcon(icon(name, style.theme.muted))
        self.title_bar.restyle(style)
        self.source.restyle(style)
        self.view.show_figure(self.view.figure, style)
        self._explain()
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()
        self._cue()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.source.close()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._menu.popup(event.globalPos())

    def _explain(self) -> None:
        self.explanation.setVisible(self.help_action.isChecked() and not self._style.presenting)

    def _highlight(self) -> None:
        if self.isVisible() and self._is_current() and not self.view.underMouse():
            self.view.reveal_mark()
        self.view.viewport().update()

    def _cue(self, fresh: bool = False) -> None:
        if self.objectName() in _CUED and self.isVisible() and self._is_current():
            cue = self._session.cue()
            # A graph has nothing to repaint between steps, or while the replay is another genome's.
            shown = self.view.cue
            is_new = cue[:2] != shown[:2] or bool(cue.activity) != bool(shown.activity) or fresh
            if (is_new and (cue.activity or shown.activity)) or self.objectName() == "task":
                self.view.show_cue(cue)

    def _refresh(self) -> None:
        if (experiment := self._session.playback.experiment) is not self._experiment:
            self._experiment = experiment
            self._grace.start()
            if not self.isVisible():  # or it would keep the old run in memory
                self._shown = None
                self.view.show_figure(None, self._style)
                self.title_bar.show_figure(None)
        leads = self.objectName() in _CHARTS and self._session.replay.take is None
        if self._session.turns.is_active and not leads and self.isVisible():
            if not self._is_current():
                self._session.turns.request(self._show_figure, self._cost + self.view.paint_seconds)
        else:
            self._show_figure()

    def _is_current(self) -> bool:
        return (self.source.state(), self._style) == self._shown

    def _show_figure(self) -> None:
        # The old run's figure stays for the instant that the new one takes, so nothing flashes.
        waiting = self._session.selection is None and self._grace.isActive()
        if self.isVisible() and not waiting and not self._is_current():
            started, self._shown = time.thread_time(), (self.source.state(), self._style)
            figure = self.source.figure()
            self.view.show_figure(figure, self._style)
            self._cue(fresh=True)
            self.title_bar.show_figure(figure)
            self._cost = time.thread_time() - started
