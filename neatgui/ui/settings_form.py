"""An editor for each setting, made from its declaration. Those that do not apply are hidden."""

from collections.abc import Iterable
from typing import Any, cast

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QStandardItemModel
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLineEdit,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from neatgui.model.fields import Choice, Choices, Number, Scheme, Switch, as_text
from neatgui.model.methods import METHODS, conflict
from neatgui.model.settings import DECLARED, Settings
from neatgui.model.setup import PRESETS, Setup
from neatgui.ui.look import icon
from neatgui.ui.widgets import Chooser, NumberEdit, as_card, label, named, side_by_side, stack

Editor = QCheckBox | QComboBox | QLineEdit


class SettingsForm(QWidget):
    edited = Signal()
    entered = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        as_card(self)
        self.preset = chooser_of(PRESETS)
        self.editors = {key: self._editor(key) for key in DECLARED if key != "seed"}
        self._rows = {
            key: _row(DECLARED[key].title, self.editors[key], _tip(key)) for key in self.editors
        }
        main, self._method = QWidget(), ""
        self._main = stack(main, _row("Preset", self.preset, ""), spacing=4)
        layout = stack(self, main, spacing=4)
        layout.setContentsMargins(0, 0, 12, 0)
        self._groups: dict[str, tuple[QToolButton, QVBoxLayout]] = {}
        for group in dict.fromkeys(DECLARED[key].group for key in self.editors):
            section = QWidget(visible=False)
            self._groups[group] = _heading(group, section), stack(section, spacing=4)
            layout.addWidget(self._groups[group][0])
            layout.addWidget(section)
        layout.addStretch()

    def values(self) -> dict[str, Any]:
        return {key: _value(editor) for key, editor in self.editors.items()}

    def load(self, settings: Settings) -> None:
        self.blockSignals(True)
        for key, editor in self.editors.items():
            if isinstance(editor, QCheckBox):
                editor.setChecked(settings[key])
            elif isinstance(editor, QComboBox):
                editor.setCurrentText(settings[key])
            else:
                editor.setText(as_text(settings[key]))
        self.blockSignals(False)
        self.edited.emit()

    def adapt(self, setup: Setup) -> None:
        """Put the method's main settings first, and offer only what applies and can work."""
        main = METHODS[setup.method].main
        rest = [key for key in self._rows if key not in main]
        if setup.method != self._method:
            self._method = setup.method
            for key in (*main, *rest):
                home = self._main if key in main else self._groups[DECLARED[key].group][1]
                home.addWidget(self._rows[key])
        for key, row in self._rows.items():
            row.setVisible(setup.applies(key))
        for group, (heading, _) in self._groups.items():
            heading.setVisible(
                any(DECLARED[key].group == group and setup.applies(key) for key in rest)
            )
        search = cast(QComboBox, self.editors["weight_search"])
        reason = conflict(
            setup.spec, setup.method, setup.settings.changed({"weight_search": "backprop"})
        )
        option = cast(QStandardItemModel, search.model()).item(search.findText("backprop"))
        option.setEnabled(reason is None)
        option.setToolTip(reason or "")

    def _editor(self, key: str) -> Editor:
        kind = DECLARED[key].kind
        if isinstance(kind, Switch):
            box = QCheckBox()
            box.clicked.connect(self.edited)
            return box
        if isinstance(kind, Choice) and not isinstance(kind, Choices):
            options = (f"{o} 0.5" if o.startswith("partial") else o for o in kind.options)
            chooser = chooser_of(options, editable=isinstance(kind, Scheme))
            chooser.currentTextChanged.connect(self.edited)
            return chooser
        edit = NumberEdit() if isinstance(kind, Number) else QLineEdit()
        edit.textEdited.connect(self.edited)
        edit.returnPressed.connect(self.entered)
        return edit


def _tip(key: str) -> str:
    return (
        f"<b>{key}</b><br>{DECLARED[key].meaning}<br><i>Allowed: {DECLARED[key].kind.allowed}.</i>"
    )


def _row(title: str, editor: QWidget, tip: str) -> QWidget:
    row, words = QWidget(), label(title)
    words.setProperty("field", True)
    editor.setMinimumWidth(60)
    row.setToolTip(tip)
    side_by_side(row, words).addWidget(named(editor, title), 1)
    return row


def _value(editor: Editor) -> Any:
    if isinstance(editor, QCheckBox):
        return editor.isChecked()
    return editor.currentText() if isinstance(editor, QComboBox) else editor.text()


def _heading(title: str, section: QWidget) -> QToolButton:
    heading = QToolButton(toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    heading.setCheckable(True)
    heading.setText(title)
    heading.setIcon(icon("right"))
    heading.setProperty("heading", True)
    heading.toggled.connect(section.setVisible)
    heading.toggled.connect(lambda shown: heading.setIcon(icon("down" if shown else "right")))
    return heading


def chooser_of(options: Iterable[str], editable: bool = False) -> Chooser:
    chooser = Chooser(editable=editable)
    chooser.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    chooser.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    chooser.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
    chooser.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    chooser.addItems(list(options))
    return chooser
