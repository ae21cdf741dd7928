"""The About box."""

from importlib.metadata import version

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget


def show_about(window: QWidget) -> None:
    text = (
        f"neatgui {version('neatgui')}\n\n"
        "NEAT is the method of Stanley and Miikkulainen (2002). The four direct encodings "
        "follow chapter 11 of Buckland's AI Techniques for Game Programming."
    )
    box = QMessageBox(QMessageBox.Icon.NoIcon, "About neatgui", text, parent=window)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setModal(False)
    box.show()
