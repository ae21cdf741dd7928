"""The workbench's controls, above its layouts."""

from collections.abc import Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QMenu, QToolButton, QWidget

from neatgui.figures.catalogue import STUDIES
from neatgui.ui.widgets import button


class BenchBar(QWidget):
    def __init__(self, actions: Mapping[str, QAction], examples: QMenu) -> None:
        super().__init__()
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        offered = {**actions, "examples": examples.menuAction()}
        self.buttons: dict[str, QToolButton] = {}
        for name in (
            "edit",
            "examples",
            "blank",
            "add_node",
            "undo",
            "redo",
            "",
            "encodings",
            *(study for study in STUDIES if study != "compare"),  # which is not of the workbench
        ):
            if name:
                self.buttons[name] = button(offered[name])
                self.buttons[name].setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
                layout.addWidget(self.buttons[name])
            else:
                layout.addStretch()
