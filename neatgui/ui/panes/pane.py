"""A dock that keeps one view's figure up to date, while it can be seen."""

from collections.abc import Sequence

from PySide6.QtGui import QAction, QContextMenuEvent, QShowEvent
from PySide6.QtWidgets import QDockWidget, QMenu, QWidget

from neatgui.figures.catalogue import VIEWS
from neatgui.figures.theme import Style
from neatgui.figures.views import depends_on, figure_of
from neatgui.ui.look import icon
from neatgui.ui.panes.figure_view import FigureView
from neatgui.ui.panes.graph_view import GraphView
from neatgui.ui.panes.scene_view import SceneView
from neatgui.ui.panes.title_bar import TitleBar
from neatgui.ui.session import Session
from neatgui.ui.widgets import label, stack

_VIEWS = {"genome": GraphView, "task": SceneView}  # the two that show the scene's signals


class Pane(QDockWidget):
    def __init__(
        self, name: str, session: Session, options: Sequence[QAction], style: Style
    ) -> None:
        title, explanation = VIEWS[name]
        super().__init__(title)
        self.setObjectName(name)
        feature = QDockWidget.DockWidgetFeature
        self.setFeatures(feature.DockWidgetMovable | feature.DockWidgetClosable)
        self._session, self._style = session, style
        self._shown: object = None
        self.view = _VIEWS.get(name, FigureView)(session, style)
        self.view.setAccessibleName(title)
        self.view.setAccessibleDescription(explanation)
        self.explanation = label(explanation, "help", wrap=True)
        self.explanation.hide()

        self.help_action = QAction("What Am I Looking At?", self, checkable=True)
        self.help_action.toggled.connect(self._explain)
        self.export_action, self.copy_action = QAction("Export…", self), QAction("Copy Image", self)
        self.fill_action = QAction("Fill the Window", self, checkable=True)
        outputs, self._menu = QMenu("Export or Copy", self), QMenu(self)
        outputs.addActions([self.export_action, self.copy_action])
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
        session.changed.connect(self._refresh)
        if name in _VIEWS:
            session.cued.connect(self._cue)
        if name not in ("species", "fitness", "population"):
            session.highlighted.connect(self._highlight)

    def restyle(self, style: Style) -> None:
        self._style = style
        for name, action in self._icons.items():
            action.setIcon(icon(name, style.theme.muted))
        self.title_bar.restyle(style)
        self.view.show_figure(self.view.figure, style)
        self._explain()
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()
        self._cue()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._menu.popup(event.globalPos())

    def _explain(self) -> None:
        self.explanation.setVisible(self.help_action.isChecked() and not self._style.presenting)

    def _highlight(self) -> None:
        if self.isVisible() and not self.view.underMouse():  # a hidden figure is out of date
            self.view.reveal_mark()
        self.view.viewport().update()

    def _cue(self) -> None:
        if self.objectName() in _VIEWS and self.isVisible() and self._session.selection:
            cue = self._session.cue()
            # A graph has nothing to repaint while the replay is another genome's.
            if cue.activity or self.view.cue.activity or self.objectName() == "task":
                self.view.show_cue(cue)

    def _refresh(self) -> None:
        name, selection, options = self.objectName(), self._session.selection, self._session.options
        state = selection and depends_on(name, selection), options, self._style
        # The old run's figure stays for the instant that the new one takes, so nothing flashes.
        waiting = selection is None and self._session.playback.worker.compiled is None
        if state == self._shown or not self.isVisible() or waiting:
            return
        self._shown, bar = state, self.title_bar
        figure = figure_of(name, selection, options) if selection else None
        self.view.show_figure(figure, self._style)
        self._cue()
        heading = (
            (figure.title, figure.details, figure.tint) if figure else (VIEWS[name][0], (), None)
        )
        bar.title, bar.details, bar.tint = heading
        bar.update()
