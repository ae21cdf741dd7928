"""The questions that the Speciation and Breeding layouts put to the run."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from neatgui.explain.ruler import Ruler
from neatgui.figures.explanations import Inquiry
from neatgui.model.protocols import Halt
from neatgui.run.compiling import prepare
from neatgui.ui.errand import Errand


class Inquirer(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.inquiry = Inquiry()
        self._loading: Errand[Ruler] = Errand(lambda ruler: self.ask(ruler=ruler), self)

    def ask(self, **parts: Any) -> None:
        if (inquiry := replace(self.inquiry, **parts)) != self.inquiry:
            self.inquiry = inquiry
            self.changed.emit()

    def forget_pair(self) -> None:
        """Quietly, since the selection is about to change."""
        self.inquiry = replace(self.inquiry, partner=None, pairing=None)

    def load_ruler(self) -> None:
        if self.inquiry.ruler is None and not self._loading.busy:
            self._loading.ask(kernel_ruler)

    def close(self) -> None:
        self._loading.ask(None)


def kernel_ruler(halt: Halt) -> Ruler:
    prepare("xor", "neat", halt)
    from neatgui.run.ruler import KernelRuler

    return KernelRuler()
