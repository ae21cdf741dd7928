"""The workbench's controls, above its layouts."""

from collections.abc import Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from neatgui.figures.catalogue import STUDIES
from neatgui.ui.widgets import button, side_by_side

_TOOLS = ("edit", "examples", "blank", "add_node", "undo", "redo")
_LAYOUTS = ("encodings", *(study for study in STUDIES if study != "compare"))


class BenchBar(QWidget):
    def __init__(self, actions: Mapping[str, QAction], examples: QMenu) -> None:
        super().__init__()
        offered = {**actions, "examples": examples.menuAction()}
        self.buttons = {name: button(offered[name]) for name in (*_TOOLS, *_LAYOUTS)}
        self.buttons["examples"].setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        side_by_side(self, *self.buttons.values(), spacing=2).insertStretch(len(_TOOLS))
