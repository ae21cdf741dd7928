"""The main window: it puts the parts together, and connects the actions to them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSettings, QSize, Qt
from PySide6.QtGui import QAction, QActionGroup, QCloseEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QGridLayout, QMainWindow, QToolTip, QWidget

from neatgui.explain.phases import Stride
from neatgui.figures.catalogue import STUDIES
from neatgui.figures.marks import NO_MARK
from neatgui.figures.theme import DARK, LIGHT, Style, Theme
from neatgui.model.setup import Setup
from neatgui.ui.actions import build_menus
from neatgui.ui.arrangements import LAYOUTS
from neatgui.ui.commands import commands
from neatgui.ui.compare.comparer import Comparer
from neatgui.ui.docking import make_panes
from neatgui.ui.editing.bench_bar import BenchBar
from neatgui.ui.editing.transfer import Transfer
from neatgui.ui.exporter import Exporter
from neatgui.ui.footer import Footer
from neatgui.ui.layout_bar import LayoutBar
from neatgui.ui.look import icon, palette, style_sheet
from neatgui.ui.manual.window import Manual
from neatgui.ui.own.opener import Opener
from neatgui.ui.panes.scene_bar import SceneBar
from neatgui.ui.session import Session
from neatgui.ui.settings_panel import SettingsPanel
from neatgui.ui.shield import shielded
from neatgui.ui.storage.filing import Filing
from neatgui.ui.submenus import fill_menus, text_actions
from neatgui.ui.teaching.teacher import Teacher
from neatgui.ui.toolbar import Toolbar
from neatgui.ui.workspace import Workspace

_PRESENTER_PIXELS = 22


@shielded
class Window(QMainWindow):
    def __init__(self, setup: Setup, preferences: QSettings) -> None:
        super().__init__()
        self.setWindowIcon(icon("neatgui"))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self._preferences = preferences
        self._trains = False
        self.manual: Manual | None = None
        self._ordinary_state = Qt.WindowState.WindowNoState
        self.look = look = Style(LIGHT, 0).sized(0)  # replaced once the size is known
        self.session = Session(setup, self)
        self.playback = self.session.playback
        self.action, menus = build_menus(self)
        self.toolbar = Toolbar(self.playback, self.action)
        self.footer = Footer(self.session, look)
        self.settings_panel = SettingsPanel(self.playback)
        self.own_tasks = Opener(self.playback, self.footer, self)
        self.exporter = Exporter(self.session, self.footer, self)
        self.transfer = Transfer(self.session, self.footer, self)
        self.filing = Filing(self, preferences)
        self.panes = make_panes(self.session, self.action, text_actions(self, menus), look)
        self.scene_bar = SceneBar(self.session, self.action, look)
        self.panes["task"].parts.insertWidget(1, self.scene_bar)
        self.bench_bar = BenchBar(self.action, menus["examples"])
        self.workspace = Workspace(self.panes, preferences)
        self.comparer = Comparer(self, menus["comparisons"])
        self.teacher = Teacher(self)
        fill_menus(self, menus)
        self._lay_out()
        self._connect()
        self.action["dark"].setChecked(preferences.value("theme") == DARK.name)
        layout = preferences.value("layout")
        self.action[
            layout if layout in tuple(LAYOUTS) and layout not in STUDIES else "overview"
        ].trigger()
        self._restyle()
        self._refresh_actions()

    def _lay_out(self) -> None:
        self.addToolBar(self.toolbar)
        self.layout_bar = LayoutBar(self.action)
        self.menuBar().setCornerWidget(self.layout_bar)
        centre = QWidget()
        grid = QGridLayout(centre)
        grid.setSpacing(5)
        grid.setContentsMargins(5, 0, 5, 3)
        grid.addWidget(self.bench_bar, 0, 0, 1, 2)
        grid.addWidget(self.workspace, 1, 0)
        grid.addWidget(self.settings_panel, 1, 1)
        grid.addWidget(self.filing.banner, 2, 0, 1, 2)
        grid.addWidget(self.teacher.bar, 3, 0, 1, 2)
        grid.addWidget(self.footer, 4, 0, 1, 2)
        grid.setRowStretch(1, 1)
        self.setCentralWidget(centre)
        self.settings_panel.hide()

    def _connect(self) -> None:
        for name, command in commands(self).items():
            self.bind(self.action[name], command)
        for names in (LAYOUTS, [f"by_{stride.value}" for stride in Stride]):
            group = QActionGroup(self)
            for name in names:
                group.addAction(self.action[name])
        self.session.refused.connect(self.footer.complain)
        self.session.inquirer.changed.connect(self._refresh_actions)
        self.toolbar.refused.connect(self.footer.complain)
        self.session.bench.refused.connect(self.footer.complain)
        self.session.changed.connect(self._refresh_actions)
        self.action["signals"].setChecked(True)
        self.panes["task"].visibilityChanged.connect(self.light_graph)

    def bind(self, action: QAction, command: Callable[[], object]) -> None:
        action.triggered.connect(partial(self._perform, command))

    def _perform(self, command: Callable[[], object], _checked: bool = False) -> None:
        QToolTip.hideText()
        self.toolbar.commit_seed()
        command()

    @property
    def _presenting(self) -> bool:
        return self.action["presenter"].isChecked()

    def _refresh_actions(self) -> None:
        session, bench, playback = self.session, self.session.bench, self.playback
        editing, genome = bench.sketch is not None, session.selection and session.selection.genome
        self.action["follow"].setChecked(session.picked is None and not editing)
        self.action["edit"].setChecked(editing)
        self.action[f"by_{playback.stride.value}"].setChecked(True)
        self.action["other_rule"].setChecked(session.inquirer.inquiry.other_rule)
        for name, enabled in {
            "undo": bench.can_move(-1) if editing else bool(playback.shelf.earlier),
            "redo": bench.can_move(1) if editing else bool(playback.shelf.later),
            "add_node": editing,
            "delete": editing,
            "next_branch": len(playback.experiment.family) > 1,
        }.items():
            self.action[name].setEnabled(enabled)
        if genome:
            self._trains = genome.training is not None
            self.action["untrained"].setEnabled(self._trains)
        has_outputs = bool(bench.sketch and (bench.sketch.setup or not self._presenting))
        by_phase = playback.stride == Stride.PHASE
        if self.workspace.offer(self._trains and not editing, has_outputs, by_phase):
            self._focus_panes()
        self.show_chrome()

    def light_graph(self) -> None:
        """Signals take the place of the biases, so they show only with their scene."""
        has_scene = self.panes["task"].isVisible() or self.workspace.filled is self.panes["genome"]
        self.session.light_graph(has_scene and self.action["signals"].isChecked())

    def arrange(self, name: str) -> None:
        self._preferences.setValue("layout", name)
        self.workspace.arrange(name, self._presenting)
        self.footer.layout_name = name
        self.footer.refresh()
        self.show_chrome()
        self._focus_panes()

    def _focus_panes(self) -> None:
        shown = (
            pane for pane in (self.panes["genome"], *self.panes.values()) if not pane.isHidden()
        )
        next(shown, self.panes["genome"]).view.setFocus()

    def set_theme(self) -> None:
        self._restyle()
        self._preferences.setValue("theme", self.look.theme.name)

    def show_chrome(self) -> None:
        self.menuBar().setVisible(not self._presenting)
        self.toolbar.setVisible(not self._presenting)
        layout = self.workspace.layout_name
        at_bench = layout in ("encodings", *STUDIES) or self.session.bench.sketch
        self.bench_bar.setVisible(bool(at_bench) and layout != "compare" and not self._presenting)
        self.settings_panel.setVisible(self.action["settings"].isChecked() and not self._presenting)

    def present(self) -> None:
        self.show_chrome()
        if self._presenting:
            self._ordinary_state = self.windowState()
        self.setWindowState(
            Qt.WindowState.WindowFullScreen if self._presenting else self._ordinary_state
        )
        self._restyle()
        filled = self.workspace.filled
        self.arrange(self.workspace.layout_name)
        if filled:
            self.workspace.toggle_fill(filled)
        self._refresh_actions()
        self.teacher.present(self._presenting)

    def fill(self) -> None:
        pointed = (p for p in self.panes.values() if p.underMouse() and p.isVisible())
        focused = (p for p in self.panes.values() if p.view.hasFocus())
        self.workspace.toggle_fill(next(pointed, None) or next(focused, self.panes["genome"]))

    def escape(self) -> None:
        if self.session.fitting(self.session.pinned.mark) or self.session.pinned.example:
            self.session.pin(NO_MARK, None)
        elif self.workspace.filled and not self.teacher.player.is_active:
            self.fill()
        elif self._presenting:
            self.action["presenter"].trigger()
        else:
            self._focus_panes()  # out of a text field

    def open_manual(self, page: str = "") -> None:
        self.manual = self.manual or Manual(self, self.look)
        self.manual.open(page)

    def _restyle(self) -> None:
        theme = DARK if self.action["dark"].isChecked() else LIGHT
        look = _style_for(self.size(), theme, self._presenting)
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
        self.teacher.bar.restyle(look)
        if self.manual:
            self.manual.restyle(look)
        for pane in self.panes.values():
            pane.restyle(look)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._focus_panes()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._restyle()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.hide()
        self.exporter.close()
        self.own_tasks.close()
        self.filing.close()
        self.comparer.study.shut_down()
        self.teacher.player.start(None)
        self.session.close()
        super().closeEvent(event)


def _style_for(window: QSize, theme: Theme, presenting: bool) -> Style:
    """Type grows with the window."""
    scale = min(window.width() / 1280, window.height() / 720)
    if not presenting:
        return Style(theme, 15 if scale > 1.3 else 13)
    em = max(_PRESENTER_PIXELS, int(0.92 * _PRESENTER_PIXELS * scale))
    return Style(theme, em, max(_PRESENTER_PIXELS, round(0.8 * em)), presenting=True)
