"""Saving a figure. The run goes on behind the dialog; the figure stays as it was."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QFileDialog,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QSpinBox,
    QWidget,
)

from neatgui.figures.catalogue import FORMATS, PNG_WIDTH, PNG_WIDTHS, format_of
from neatgui.figures.page import Page
from neatgui.files.disk import write_bytes
from neatgui.model.errors import InputError
from neatgui.ui.widgets import label, named, stack

_PREVIEW = QSize(600, 380)


class ExportDialog(QDialog):
    """One for the window, so that it remembers the format, the size and the folder."""

    saved = Signal(str)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._page: Page | None = None
        self._name = ""
        self._preview = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self._preview.setMinimumSize(_PREVIEW)
        self.format = named(QComboBox(), "Format")
        for suffix in FORMATS:
            self.format.addItem(suffix[1:].upper(), suffix)
        self.pixels = named(QSpinBox(singleStep=400, suffix=" px wide"), "Width in pixels")
        self.pixels.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.pixels.setRange(*PNG_WIDTHS)
        self.pixels.setValue(PNG_WIDTH)
        self.transparent = QCheckBox("Transparent")
        self.problem = label(tone="problem", wrap=True)
        cancel, self.save = QPushButton("Cancel"), QPushButton("Save…", default=True)
        self.save.setProperty("primary", True)
        self.chooser = QFileDialog(self, acceptMode=QFileDialog.AcceptMode.AcceptSave)

        self.format.currentIndexChanged.connect(
            lambda: self.pixels.setEnabled(self._suffix == ".png")
        )
        cancel.clicked.connect(self.reject)
        self.save.clicked.connect(self._choose_file)
        self.chooser.fileSelected.connect(self._write)

        controls = QHBoxLayout()
        for widget in (self.format, self.pixels, self.transparent, None, cancel, self.save):
            controls.addWidget(widget) if widget else controls.addStretch()
        stack(self, self._preview, self.problem, spacing=10, margin=12).addLayout(controls)

    @property
    def _suffix(self) -> str:
        return str(self.format.currentData())

    def offer(self, page: Page, name: str) -> None:
        ratio = self.devicePixelRatioF()
        fitted = page.size.scaled(_PREVIEW, Qt.AspectRatioMode.KeepAspectRatio)
        preview = QPixmap.fromImage(page.image(max(1, round(fitted.width() * ratio))))
        preview.setDevicePixelRatio(ratio)
        self._page, self._name = page, name
        self._preview.setPixmap(preview)
        self.problem.hide()
        self.setWindowTitle(f"Export {page.title}")
        self.show()
        self.raise_()

    def _choose_file(self) -> None:
        self.chooser.setNameFilter(f"{self.format.currentText()} (*{self._suffix})")
        self.chooser.setDefaultSuffix(self._suffix[1:])
        self.chooser.selectFile(self._name + self._suffix)
        self.chooser.show()

    def _write(self, name: str) -> None:
        assert self._page
        path = Path(name)
        try:
            if path.suffix.lower() not in FORMATS:  # such as the .5 of figure-1.5
                path = path.with_name(path.name + self._suffix)
                if path.exists():
                    raise InputError(f"{path} exists. To replace it, choose it by its whole name.")
            options = self.pixels.value(), self.transparent.isChecked()
            write_bytes(path, self._page.data(format_of(path), *options))
        except InputError as error:
            self.problem.setText(str(error))
            self.problem.show()
        else:
            self.accept()
            self.saved.emit(f"Saved {path}.")
