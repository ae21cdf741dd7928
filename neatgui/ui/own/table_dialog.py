"""The preview of a table: its target, its inputs, and what is left out."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QHBoxLayout,
    QLabel,
    QPlainTextEdit,
    QProgressBar,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from neatgui.files.columns import Field
from neatgui.files.tables import Survey, prepare, survey, usual_kind
from neatgui.model.own import DECIMALS, KINDS, WORKBOOKS, Table
from neatgui.model.wording import counted
from neatgui.ui.errand import Errand
from neatgui.ui.shield import shielded
from neatgui.ui.widgets import Chooser, label, named, stack

_HEADINGS = ("Column", "Holds", "First values", "Use")
_TICKS = {False: Qt.CheckState.Unchecked, True: Qt.CheckState.Checked}


@shielded
class TableDialog(QDialog):
    chosen = Signal(object)  # a Table

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.table: Table | None = None
        self._path = Path()
        self._found: Survey | None = None
        self._ticked: dict[str, bool] = {}  # by the user, against the usual choice
        self._reading: Errand[Survey] = Errand(self._list, self)
        self._preparing: Errand[Table] = Errand(self._summarise, self)
        for errand in (self._reading, self._preparing):
            errand.refused.connect(self.complain)

        self._choices, self._captions = QHBoxLayout(), dict[QComboBox, QLabel]()
        self.target = self._chooser("Predict", self._aim)
        self.kind = self._chooser("by", self._prepare, "Kind of task")
        self.kind.addItems(KINDS)
        self._choices.addStretch()
        self.sheet = self._chooser("Sheet", self._read)
        self.decimal = self._chooser("Decimal mark", self._read)
        self.decimal.addItems(["as found", *DECIMALS])
        self.columns = named(QTreeWidget(), "Columns to use as inputs")
        self.columns.setRootIsDecorated(False)
        self.columns.setHeaderLabels(_HEADINGS)
        self.columns.itemChanged.connect(self._tick)
        self.notes = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "What was left out")
        self.summary, self.problem = label(tone="strong"), label(tone="problem", wrap=True)
        self.progress = named(QProgressBar(maximum=0, textVisible=False), "Reading the table")
        cancel, self.start = QPushButton("Cancel"), QPushButton("Use This Table", default=True)
        self.start.setProperty("primary", True)
        cancel.clicked.connect(self.reject)
        self.start.clicked.connect(lambda: self.chosen.emit(self.table))
        buttons = QHBoxLayout()
        buttons.addWidget(self.summary, 1)
        buttons.addWidget(cancel)
        buttons.addWidget(self.start)
        parts = (self.columns, self.notes, self.problem, self.progress)
        layout = stack(self, *parts, spacing=10, margin=12)
        layout.setStretch(0, 5)
        layout.setStretch(1, 2)
        layout.insertLayout(0, self._choices)
        layout.addLayout(buttons)
        em = parent.fontInfo().pixelSize()
        self.resize(68 * em, 40 * em)

    def offer(self, path: Path) -> None:
        self._path = path
        self.setWindowTitle(path.name)
        self.sheet.clear()
        self.decimal.setCurrentIndex(0)
        self._offer_chooser(self.sheet, False)
        self._offer_chooser(self.decimal, path.suffix.lower() not in WORKBOOKS)
        self.show()
        self.activateWindow()
        self.target.setFocus()
        self._read()

    def complain(self, problem: str) -> None:
        self._show_state(None, problem.removeprefix(f"{self._path}: "))
        if "--decimal" in problem:
            self._offer_chooser(self.decimal, True)

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        if not event.spontaneous():  # closed, rather than minimised
            self._reading.ask(None)
            self._preparing.ask(None)

    def _chooser(self, caption: str, use: Callable[[], None], name: str = "") -> QComboBox:
        chooser = named(Chooser(), name or caption)
        chooser.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        chooser.setMaximumWidth(280)
        chooser.activated.connect(lambda _: use())
        self._captions[chooser] = label(caption)
        self._choices.addWidget(self._captions[chooser])
        self._choices.addWidget(chooser)
        return chooser

    def _offer_chooser(self, chooser: QComboBox, is_shown: bool) -> None:
        chooser.setVisible(is_shown)
        self._captions[chooser].setVisible(is_shown)

    def _read(self) -> None:
        path, sheet = self._path, self.sheet.currentText() or None
        decimal = self.decimal.currentText() if self.decimal.currentIndex() else None
        self._found = None
        self._preparing.ask(None)
        for each in (self.columns, self.target, self.notes):
            each.clear()
        self._show_state(None)
        self._reading.ask(lambda halt: survey(path, sheet, decimal, halt))

    def _list(self, found: Survey) -> None:
        self._found, self._ticked = found, {}
        self.sheet.clear()
        self.sheet.addItems(found.sheets)
        self.sheet.setCurrentText(found.sheet)
        self._offer_chooser(self.sheet, len(found.sheets) > 1)
        self.target.addItems(
            [f.name for f in found.fields if f.is_usable or f is found.usual_target]
        )
        self.target.setCurrentText(found.usual_target.name)
        self.columns.addTopLevelItems([QTreeWidgetItem(_described(f)) for f in found.fields])
        self._aim()
        for place in range(len(_HEADINGS) - 1):
            self.columns.resizeColumnToContents(place)
            self.columns.setColumnWidth(place, min(self.columns.columnWidth(place) + 16, 270))

    def _aim(self) -> None:
        if self._found:
            self.kind.setCurrentText(usual_kind(self._found.field(self.target.currentText())))
            self._prepare()

    def _tick(self, item: QTreeWidgetItem) -> None:
        self._ticked[item.text(0)] = item.checkState(0) == Qt.CheckState.Checked
        self._prepare()

    def _prepare(self) -> None:
        if not (found := self._found):
            return
        target, kind, inputs = found.field(self.target.currentText()), self.kind.currentText(), []
        usual = {field.name for field in found.usual_inputs(target)}
        self.columns.blockSignals(True)
        for row, field in enumerate(found.fields):
            item, is_free = self.columns.topLevelItem(row), field.is_usable and field is not target
            assert item
            if is_input := is_free and self._ticked.get(field.name, field.name in usual):
                inputs.append(field)
            left_out = f"left out: {field.flaw}" if field.flaw else "left out"
            item.setText(3, "target" if field is target else "input" if is_input else left_out)
            item.setCheckState(0, _TICKS[is_input])
            item.setDisabled(not is_free)
        self.columns.blockSignals(False)
        self._show_state(None)
        self._preparing.ask(lambda _: prepare(found, target, inputs, kind))

    def _summarise(self, table: Table) -> None:
        self._show_state(table)
        held_out, nodes = int(table.held_out.sum()), sum(len(c.nodes) for c in table.inputs)
        self.summary.setText(
            f"{counted(len(table.held_out) - held_out, 'training row')}, {held_out:,} held out · "
            f"{counted(nodes, 'input')}, {counted(len(table.target.nodes), 'output')}"
        )
        whole = (
            [] if any(n.startswith("Left out") for n in table.notes) else ["Nothing was left out."]
        )
        self.notes.setPlainText("\n".join([*table.notes, *whole]))

    def _show_state(self, table: Table | None, problem: str = "") -> None:
        """With neither, it is busy."""
        self.table = table
        self.start.setEnabled(table is not None)
        self.summary.clear()
        self.problem.setText(problem[:1].upper() + problem[1:])
        self.problem.setVisible(bool(problem))
        self.progress.setVisible(not (table or problem))


def _described(field: Field) -> list[str]:
    if not field.is_usable:
        return [field.name]
    values = [
        "–"
        if np.isnan(value)
        else field.categories[int(value)]
        if field.categories
        else f"{value:.10g}"
        for value in field.values[:6].tolist()
    ]
    holds = (
        counted(len(field.categories), "category", "categories") if field.categories else "numbers"
    )
    return [field.name, holds, ",  ".join(values)]
