"""The layouts' tabs, at the end of the menu bar."""

from collections.abc import Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from neatgui.ui.widgets import button, side_by_side

_TABS = ("overview", "speciation", "breeding", "encodings", "task", "compare")


class LayoutBar(QWidget):
    def __init__(self, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self.buttons = {name: button(actions[name]) for name in _TABS}
        for each in self.buttons.values():
            each.setProperty("tab", True)
        side_by_side(self, *self.buttons.values(), spacing=2, margins=(0, 1, 5, 0))
