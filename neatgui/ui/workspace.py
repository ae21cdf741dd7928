"""The panes, docked in a layout that the user can rearrange and that is remembered."""

from itertools import pairwise

from PySide6.QtCore import QByteArray, QEvent, QPointF, QSettings, Qt
from PySide6.QtGui import QHoverEvent, QResizeEvent
from PySide6.QtWidgets import QMainWindow

from neatgui.ui.arrangements import LAYOUTS, Arrangement, resolved, shares
from neatgui.ui.panes.pane import Pane
from neatgui.ui.shield import shielded

_AREA = Qt.DockWidgetArea.LeftDockWidgetArea
_USUAL = {"training": None, "outputs": None, "middle": "genome", "side": "population"}


@shielded
class Workspace(QMainWindow):
    def __init__(self, panes: dict[str, Pane], preferences: QSettings) -> None:
        super().__init__(
            dockOptions=QMainWindow.DockOption.AllowNestedDocks
            | QMainWindow.DockOption.AllowTabbedDocks
        )
        self.setWindowFlags(Qt.WindowType.Widget)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.panes, self._preferences = panes, preferences
        self.layout_name, self._presenting = "overview", False
        self._optional: dict[str, str | None] = dict(_USUAL)
        self.filled: Pane | None = None
        self._arranging = False
        for pane in panes.values():
            self.addDockWidget(_AREA, pane)
            pane.dockLocationChanged.connect(self._remember)
            pane.toggleViewAction().triggered.connect(self._remember)
            pane.fill_action.triggered.connect(lambda _=False, pane=pane: self.toggle_fill(pane))

    @property
    def _key(self) -> str:
        used = dict(shares(LAYOUTS[self.layout_name][self._presenting], Qt.Orientation.Vertical))
        extras = [p for p, pane in self._optional.items() if pane != _USUAL[p] and p in used]
        return "arrangements/" + "-".join(
            [self.layout_name, *["presenting"] * self._presenting, *extras]
        )

    def arrange(self, layout_name: str, presenting: bool) -> None:
        self.layout_name, self._presenting = layout_name, presenting
        self._fill(None)

    def offer(self, training: bool, outputs: bool, phases: bool) -> bool:
        """Whether that moved the panes. Phases put the population in the middle of Overview."""
        before = self._key
        self._optional = {
            "training": "training" if training else None,
            "outputs": "task" if outputs else None,
            "middle": "population" if phases else "genome",
            "side": "genome" if phases else "population",
        }
        if self._key != before:
            self._fill(self.filled)
        return self._key != before

    def toggle_fill(self, pane: Pane) -> None:
        self._fill(None if self.filled else pane)

    def restore_default(self) -> None:
        self._preferences.remove(self._key)
        self._fill(None)

    def _default(self) -> Arrangement:
        if self.filled:
            return self.filled.objectName()
        return resolved(LAYOUTS[self.layout_name][self._presenting], self._optional) or "genome"

    def _remembered(self) -> QByteArray | None:
        state = self._preferences.value(self._key)
        return state if isinstance(state, QByteArray) and not self.filled else None

    def _fill(self, filled: Pane | None) -> None:
        # Qt remembers the separator under the pointer, and crashes if that is then taken away.
        super().event(QHoverEvent(QEvent.Type.HoverLeave, QPointF(), QPointF(), QPointF()))
        self.filled, self._arranging = filled, True
        arrangement = self._default()
        for pane in self.panes.values():
            pane.fill_action.setChecked(pane is filled)
            self.removeDockWidget(pane)
        self.addDockWidget(_AREA, self._first(arrangement))
        self._split(arrangement)
        used = dict(shares(arrangement, Qt.Orientation.Horizontal))
        for name, pane in self.panes.items():
            if name not in used:  # so that it has somewhere to appear, if the user shows it
                self.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, pane)
            pane.setVisible(name in used)
        if not ((state := self._remembered()) and self.restoreState(state)):
            self._apportion()
        self._arranging = False

    def _first(self, arrangement: Arrangement) -> Pane:
        return self.panes[next(shares(arrangement, Qt.Orientation.Horizontal))[0]]

    def _split(self, arrangement: Arrangement) -> None:
        if not isinstance(arrangement, str):
            firsts = [self._first(part) for _, part in arrangement.parts]
            for before, after in pairwise(firsts):
                self.splitDockWidget(before, after, arrangement.orientation)
            for _, part in arrangement.parts:
                self._split(part)

    def _apportion(self) -> None:
        for along, length in (
            (Qt.Orientation.Horizontal, self.width()),
            (Qt.Orientation.Vertical, self.height()),
        ):
            parts = dict(shares(self._default(), along))
            sizes = [max(1, round(share * length)) for share in parts.values()]
            self.resizeDocks([self.panes[name] for name in parts], sizes, along)

    def _remember(self) -> None:
        if not (self._arranging or self.filled):
            self._preferences.setValue(self._key, self.saveState())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if not self._remembered():
            self._apportion()

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() == QEvent.Type.MouseButtonRelease and handled and event.isAccepted():
            self._remember()  # a separator was dragged
        return handled
