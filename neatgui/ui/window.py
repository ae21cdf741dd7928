"""The main window: it puts the parts together, and connects the actions to them."""

import random
from collections.abc import Callable
from functools import partial
from importlib.metadata import version

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QActionGroup, QCloseEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QGridLayout, QMainWindow, QMessageBox, QToolTip, QWidget

from neatgui.figures.catalogue import VIEWS
from neatgui.figures.marks import NO_MARK
from neatgui.figures.theme import DARK, LIGHT, Style
from neatgui.model.setup import Setup
from neatgui.ui.actions import build_menus
from neatgui.ui.arrangements import LAYOUTS
from neatgui.ui.exporter import Exporter
from neatgui.ui.footer import Footer
from neatgui.ui.look import icon, palette, style_sheet
from neatgui.ui.panes.graph_view import GraphView
from neatgui.ui.panes.pane import Pane
from neatgui.ui.panes.scene_bar import SceneBar
from neatgui.ui.panes.scene_view import ERASER, SceneView
from neatgui.ui.session import Session
from neatgui.ui.settings_panel import SettingsPanel
from neatgui.ui.toolbar import Toolbar
from neatgui.ui.workspace import Workspace

_PANE_OPTIONS = {
    "genome": ["follow"],
    "matrix": ["triangle"],
    "fitness": ["species_best", "network_size"],
}
_PRESENTER_PIXELS = 22


class Window(QMainWindow):
    def __init__(self, setup: Setup, preferences: QSettings) -> None:
        super().__init__()
        self.setWindowTitle("neatgui")
        self.setWindowIcon(icon("neatgui"))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self._preferences = preferences
        self._ordinary_state = Qt.WindowState.WindowNoState
        self.look = look = Style(LIGHT, 0).sized(0)  # replaced once the size is known
        self.session = Session(setup, self)
        self.playback = self.session.playback
        self.action, submenus = build_menus(self)
        self.toolbar = Toolbar(self.playback, self.action)
        self.footer = Footer(self.playback, look)
        self.settings_panel = SettingsPanel(self.playback)
        self.panes = {
            name: Pane(
                name, self.session, [self.action[a] for a in _PANE_OPTIONS.get(name, [])], look
            )
            for name in VIEWS
        }
        self.scene_bar = SceneBar(self.session, self.action, look)
        self.panes["task"].parts.insertWidget(1, self.scene_bar)
        self.workspace = Workspace(self.panes, preferences)
        self.exporter = Exporter(self.session, self.footer, self)
        for name, pane in self.panes.items():
            for kind, action, work in (
                ("export", pane.export_action, self.exporter.export),
                ("copy", pane.copy_action, self.exporter.copy),
            ):
                action.triggered.connect(lambda _=False, work=work, name=name: work(name))
                submenus[kind].addAction(pane.windowTitle(), action.trigger)
            submenus["show"].addAction(pane.toggleViewAction())
        self._lay_out()
        self._connect()
        self.action["dark"].setChecked(preferences.value("theme") == DARK.name)
        layout = preferences.value("layout")
        self.action[layout if layout in tuple(LAYOUTS) else "overview"].trigger()
        self._restyle()
        self._refresh_actions()

    def _lay_out(self) -> None:
        self.addToolBar(self.toolbar)
        centre = QWidget()
        grid = QGridLayout(centre)
        grid.setSpacing(5)
        grid.setContentsMargins(5, 0, 5, 3)
        grid.addWidget(self.workspace, 0, 0)
        grid.addWidget(self.settings_panel, 0, 1)
        grid.addWidget(self.footer, 1, 0, 1, 2)
        grid.setRowStretch(0, 1)
        self.setCentralWidget(centre)
        self.settings_panel.hide()

    def _connect(self) -> None:
        playback, session, graph = self.playback, self.session, self.panes["genome"].view
        assert isinstance(graph, GraphView)
        speed, replay, scene = self.toolbar.speed, session.replay, self.panes["task"].view
        assert isinstance(scene, SceneView)
        commands: dict[str, Callable[[], object]] = {
            "export_genome": partial(self.exporter.export, "genome"),
            "copy_genome": partial(self.exporter.copy, "genome"),
            "quit": self.close,
            "play": playback.toggle,
            "step": playback.step,
            "back": playback.back,
            "next_event": playback.next_event,
            "previous_event": playback.previous_event,
            "first": partial(playback.go_to, 0),
            "latest": lambda: playback.go_to(playback.last),
            "faster": lambda: speed.setValue(speed.value() + 1),
            "slower": lambda: speed.setValue(speed.value() - 1),
            "reset": lambda: playback.restart(session.setup),
            "new_seed": lambda: playback.restart(
                session.setup.changed({"seed": random.randrange(10_000)})
            ),
            "undo_reset": playback.undo_restart,
            "redo_reset": playback.redo_restart,
            "next_genome": partial(session.walk_genomes, 1),
            "previous_genome": partial(session.walk_genomes, -1),
            "next_link": partial(session.walk_links, 1),
            "previous_link": partial(session.walk_links, -1),
            "next_example": partial(session.walk_scene, 1),
            "previous_example": partial(session.walk_scene, -1),
            "pause_replay": lambda: replay.set_paused(not replay.paused),
            "next_episode": replay.next_episode,
            "push_left": partial(replay.push, -1),
            "push_right": partial(replay.push, 1),
            "draw_1": partial(setattr, scene, "brush", 1),
            "draw_0": partial(setattr, scene, "brush", 0),
            "inspect": partial(setattr, scene, "brush", None),
            "signals": self._light_graph,
            "erase": partial(setattr, scene, "brush", ERASER),
            "clear_points": partial(scene.set_points, []),
            "escape": self._escape,
            "fill": self._fill,
            "restore": self.workspace.restore_default,
            "zoom_in": partial(graph.zoom_by, 1.3),
            "zoom_out": partial(graph.zoom_by, 1 / 1.3),
            "zoom_fit": partial(graph.zoom_by, 0),
            "about": self._about,
            "dark": self._set_theme,
            "settings": self._show_chrome,
            "presenter": self._present,
            **{name: partial(self._arrange, name) for name in LAYOUTS},
        }
        for name, command in commands.items():
            self.action[name].triggered.connect(partial(self._perform, command))
        for name in ("triangle", "species_best", "network_size"):
            self.action[name].toggled.connect(partial(session.set_option, name))
        self.action["follow"].triggered.connect(session.follow_champion)
        for pane in self.panes.values():
            self.action["explain"].toggled.connect(pane.help_action.setChecked)
        layouts = QActionGroup(self)
        for name in LAYOUTS:
            layouts.addAction(self.action[name])
        self.toolbar.refused.connect(self.footer.complain)
        session.changed.connect(self._refresh_actions)
        self.action["signals"].setChecked(True)
        self.panes["task"].visibilityChanged.connect(self._light_graph)

    def _perform(self, command: Callable[[], object], _checked: bool = False) -> None:
        QToolTip.hideText()
        self.toolbar.commit_seed()
        command()

    @property
    def _presenting(self) -> bool:
        return self.action["presenter"].isChecked()

    def _refresh_actions(self) -> None:
        self.action["follow"].setChecked(self.session.picked is None)
        self.action["undo_reset"].setEnabled(bool(self.playback.earlier))
        self.action["redo_reset"].setEnabled(bool(self.playback.later))

    def _light_graph(self) -> None:
        """Signals take the place of the biases, so they show only with their scene."""
        has_scene = self.panes["task"].isVisible() or self.workspace.filled is self.panes["genome"]
        self.session.light_graph(has_scene and self.action["signals"].isChecked())

    def _arrange(self, name: str) -> None:
        self._preferences.setValue("layout", name)
        self.workspace.arrange(name, self._presenting)
        self.panes["genome"].view.setFocus()

    def _set_theme(self) -> None:
        self._restyle()
        self._preferences.setValue("theme", self.look.theme.name)

    def _show_chrome(self) -> None:
        self.menuBar().setVisible(not self._presenting)
        self.toolbar.setVisible(not self._presenting)
        self.settings_panel.setVisible(self.action["settings"].isChecked() and not self._presenting)

    def _present(self) -> None:
        self._show_chrome()
        if self._presenting:
            self._ordinary_state = self.windowState()
        self.setWindowState(
            Qt.WindowState.WindowFullScreen if self._presenting else self._ordinary_state
        )
        self._restyle()
        self._arrange(self.workspace.layout_name)

    def _fill(self) -> None:
        pointed = (p for p in self.panes.values() if p.underMouse() and p.isVisible())
        focused = (p for p in self.panes.values() if p.view.hasFocus())
        self.workspace.toggle_fill(next(pointed, None) or next(focused, self.panes["genome"]))

    def _escape(self) -> None:
        if self.session.fitting(self.session.pinned.mark) or self.session.pinned.example:
            self.session.pin(NO_MARK, None)
        elif self.workspace.filled:
            self._fill()
        elif self._presenting:
            self.action["presenter"].trigger()
        else:
            self.panes["genome"].view.setFocus()  # out of a text field

    def _about(self) -> None:
        text = (
            f"neatgui {version('neatgui')}\n\n"
            "NEAT is the method of Stanley and Miikkulainen (2002). The four direct encodings "
            "follow chapter 11 of Buckland's AI Techniques for Game Programming."
        )
        box = QMessageBox(QMessageBox.Icon.NoIcon, "About neatgui", text, parent=self)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.setModal(False)
        box.show()

    def _restyle(self) -> None:
        """Type grows with the window."""
        theme = DARK if self.action["dark"].isChecked() else LIGHT
        scale = min(self.width() / 1280, self.height() / 720)
        if self._presenting:
            em = max(_PRESENTER_PIXELS, int(0.92 * _PRESENTER_PIXELS * scale))
            look = Style(theme, em, max(_PRESENTER_PIXELS, round(0.8 * em)), presenting=True)
        else:
            look = Style(theme, 15 if scale > 1.3 else 13)
        if look == self.look:
            return
        self.look = look
        QApplication.setPalette(palette(theme))
        self.setStyleSheet(style_sheet(look))
        self.action["triangle"].setIcon(icon("triangle", theme.muted))
        self.settings_panel.setFixedWidth(25 * look.em)
        self.toolbar.restyle(look)
        self.footer.restyle(look)
        self.scene_bar.restyle(look)
        for pane in self.panes.values():
            pane.restyle(look)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._restyle()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.hide()
        self.session.close()
        super().closeEvent(event)
