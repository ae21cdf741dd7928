"""The layouts' tabs, at the end of the menu bar."""

from collections.abc import Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QWidget

from neatgui.ui.widgets import button

_TABS = ("overview", "speciation", "breeding", "encodings", "task", "compare")


class LayoutBar(QWidget):
    def __init__(self, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self.buttons = {name: button(actions[name]) for name in _TABS if name in actions}
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 1, 5, 0)
        layout.setSpacing(2)
        for each in self.buttons.values():
            each.setProperty("tab", True)
            layout.addWidget(each)
