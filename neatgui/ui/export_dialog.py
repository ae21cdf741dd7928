"""The one dialog for every export. The run goes on behind it; its subject stays as it was."""

import os
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QImage
from PySide6.QtWidgets import (
    QDialog,
    QFileDialog,
    QGridLayout,
    QHBoxLayout,
    QProgressBar,
    QPushButton,
    QSizePolicy,
    QSlider,
    QWidget,
)

from neatgui.figures.sheets.order import FORMATS, OF_A_RUN, TITLES
from neatgui.figures.sheets.plan import Leaf, plan
from neatgui.figures.sheets.printing import files_of, write
from neatgui.figures.sheets.subject import Subject
from neatgui.model.protocols import Halt
from neatgui.model.wording import counted
from neatgui.ui.exporting.form import Form
from neatgui.ui.exporting.press import Press
from neatgui.ui.exporting.preview import Preview, Proof, proof_of
from neatgui.ui.shield import shielded
from neatgui.ui.widgets import label, named, show_problem

_PROGRESS_MS = 120  # quicker work shows none


@shielded
class ExportDialog(QDialog):
    """One for the window, so that it remembers the choices and the folder."""

    saved = Signal(str)
    copied = Signal(object, object, int)  # a subject, an order and a page are wanted as an image

    def __init__(self, press: Press, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export")
        self._subject: Subject | None = None
        self._name = ""
        self._leaves: list[Leaf] = []  # of the present order, once they are known
        self._replacing: Path | None = None
        self._done = 0, 0
        self._proofing, self._writing = press.errand(self._show_proof), press.errand(self._finish)
        self.form, self.preview = Form(), Preview()
        self.pager = named(QSlider(Qt.Orientation.Horizontal), "Page shown")
        self.pager.setPageStep(1)
        self.pager.hide()
        self.facts, self.problem = label(tone="quiet", wrap=True), label(tone="problem", wrap=True)
        self.progress = named(QProgressBar(textVisible=False), "Progress")
        self.copy, self.cancel = QPushButton("Copy Image"), QPushButton("Cancel")
        self.replace, self.save = QPushButton("Replace"), QPushButton("Save…", default=True)
        self.save.setProperty("primary", True)
        self.chooser = QFileDialog(self, acceptMode=QFileDialog.AcceptMode.AcceptSave)
        self._clock = QTimer(self, interval=_PROGRESS_MS)
        self._lay_out(parent)

        self._proofing.refused.connect(self._show_no_proof)
        self._writing.refused.connect(self._give_up)
        self._clock.timeout.connect(self._show_progress)
        self.form.changed.connect(self._replan)
        self.preview.resized.connect(self._ask_proof)
        self.pager.valueChanged.connect(self._ask_proof)
        self.copy.clicked.connect(
            lambda: self.copied.emit(self._subject, self.form.order, self.pager.value())
        )
        self.cancel.clicked.connect(self.reject)
        self.replace.clicked.connect(self._replace)
        self.save.clicked.connect(self._choose_file)
        self.chooser.fileSelected.connect(self._check)

    def _lay_out(self, parent: QWidget) -> None:
        below, buttons = QHBoxLayout(), QHBoxLayout()
        below.setSpacing(14)
        buttons.setSpacing(6)
        below.addWidget(self.facts, 5)
        below.addWidget(self.pager, 2)
        for button in (self.copy, self.replace, self.cancel, self.save):
            buttons.addWidget(button)
        grid = QGridLayout(self)
        grid.setContentsMargins(12, 12, 12, 12)
        grid.setHorizontalSpacing(14)
        grid.addWidget(self.form, 0, 1)
        grid.addWidget(self.preview, 0, 0, 2, 1)
        grid.addWidget(self.problem, 1, 1)
        grid.addWidget(self.progress, 2, 0, 1, 2)
        holding = self.progress.sizePolicy()  # or the preview would shrink, and be made again
        holding.setRetainSizeWhenHidden(True)
        self.progress.setSizePolicy(holding)
        self.progress.hide()
        grid.addLayout(below, 3, 0)
        grid.addLayout(buttons, 3, 1)
        grid.setColumnStretch(0, 1)
        grid.setRowStretch(0, 1)
        grid.setColumnMinimumWidth(1, 26 * parent.fontInfo().pixelSize())
        self.facts.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.resize(parent.size() * 0.84)

    @property
    def is_busy(self) -> bool:
        return self._proofing.busy or self._writing.busy

    def offer(self, subject: Subject, view: str, name: str) -> None:
        """While it is writing, it only comes to the front."""
        if not self._writing.busy:
            self._subject, self._name = subject, name
            has_run = subject.selection.genome is not None
            views = {each: figure.title for each, figure in subject.figures.items()}
            views |= {v: t for v, t in TITLES.items() if has_run or v == view or v not in OF_A_RUN}
            self.preview.show_content(QImage())
            self.form.offer(
                views,
                view,
                has_run,
                subject.selection.actor is not None,
            )
        self.show()
        self.raise_()
        self.activateWindow()

    def reject(self) -> None:
        """The first Cancel only stops the writing."""
        if self._writing.busy:
            self._writing.ask(None)
            self._give_up("Cancelled.")
        else:
            super().reject()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        if not event.spontaneous():  # so as not to hold an old run in memory
            self._proofing.ask(None)
            self._subject, self._leaves = None, []

    def _replan(self) -> None:
        self._leaves = []
        self.pager.setValue(0)
        self.copy.setEnabled(self.form.order.is_drawn)
        self._complain("")
        self._ask_proof()

    def _ask_proof(self) -> None:
        if (subject := self._subject) is None:
            return
        order, known, index = self.form.order, self._leaves, self.pager.value()
        room = self.preview.room
        self._clock.start()
        self._proofing.ask(
            lambda halt: proof_of(known or plan(subject, order, halt), index, order, room)
        )

    def _show_no_proof(self, problem: str) -> None:
        self._complain(problem)
        self._show_proof(Proof([], QImage(), ""))

    def _show_proof(self, proof: Proof) -> None:
        self._leaves, count = proof.leaves, len(proof.leaves)
        self.preview.show_content(proof.content, self.form.order.look.theme == "dark")
        self.facts.setText(proof.facts)
        self.pager.setMaximum(max(0, count - 1))
        self.pager.setVisible(count > 1)

    def _show_progress(self) -> None:
        done, total = self._done if self._writing.busy else (0, 0)
        self.progress.setRange(0, total if total > 1 else 0)
        self.progress.setValue(done)
        self.progress.setVisible(self.is_busy)
        if not self.is_busy:
            self._clock.stop()

    def _complain(self, problem: str, replacing: Path | None = None) -> None:
        self._replacing = replacing
        show_problem(self.problem, problem)
        self.replace.setVisible(replacing is not None)
        self.copy.setVisible(replacing is None)

    def _choose_file(self) -> None:
        order = self.form.order
        self.chooser.setNameFilter(f"{FORMATS[order.suffix]} (*{order.suffix})")
        self.chooser.setDefaultSuffix(order.suffix[1:])
        name = f"{self._name}-{order.view}"
        # A module can be imported only by a name without dashes.
        self.chooser.selectFile(
            name.replace("-", "_" if order.suffix == ".py" else "-") + order.suffix
        )
        self.chooser.show()

    def _check(self, name: str) -> None:
        """The chooser has asked about replacing the file that it was given, but no other."""
        path, box = Path(name), self.form.format
        if box.findData(path.suffix.lower()) >= 0:
            box.setCurrentIndex(box.findData(path.suffix.lower()))
        else:  # such as the .5 of figure-1.5
            path = path.with_name(path.name + self.form.order.suffix)
        self._write(path, Path(name))

    def _replace(self) -> None:
        if self._replacing:
            self._write(self._replacing, None)

    def _write(self, path: Path, only_replace: Path | None) -> None:
        if (subject := self._subject) is None:
            return
        order = self.form.order

        def job(halt: Halt) -> tuple[Path, list[Path], bool]:
            leaves = plan(subject, order, halt)
            others = (each for each in files_of(leaves, path) if each != only_replace)
            if only_replace and (there := [each for each in others if os.path.lexists(each)]):
                return path, there, False
            return path, write(leaves, path, halt, self._note_progress), True

        self._done = 0, 0
        self._complain("")
        self.cancel.setFocus()
        self._set_writing(True)
        self._clock.start()
        self._writing.ask(job)

    def _note_progress(self, done: int, total: int) -> None:
        self._done = done, total

    def _set_writing(self, is_writing: bool) -> None:
        for widget in (self.form, self.pager, self.save):
            widget.setEnabled(not is_writing)

    def _give_up(self, problem: str) -> None:
        self._set_writing(False)
        self._complain(problem)

    def _finish(self, result: tuple[Path, list[Path], bool]) -> None:
        self._set_writing(False)
        path, paths, is_written = result
        files = str(paths[0]) + f" and {counted(len(paths) - 1, 'more file')}" * (len(paths) > 1)
        if is_written:
            self.accept()
            self.saved.emit(f"Saved {files}.")
        else:
            self._complain(f"Saving would replace {files}.", path)
