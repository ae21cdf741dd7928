"""The settings, as a form made from their declarations."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QWidget,
)

from neatgui.model.errors import InputError
from neatgui.model.fields import Choice, Choices, Number, Scheme, Switch, as_text
from neatgui.model.settings import DECLARED, MAIN, TASK, Settings
from neatgui.model.setup import PRESETS, Setup, preset_settings
from neatgui.model.tasks import TASKS
from neatgui.ui.look import icon
from neatgui.ui.playback import Playback
from neatgui.ui.widgets import Chooser, NumberEdit, card, label, stack

_THE_PROBLEM = ("drawn_points", "parity_bits")  # a preset is a way to search, so it keeps these
Editor = QCheckBox | QComboBox | QLineEdit


class SettingsPanel(QWidget):
    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self.setProperty("card", True)
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._playback = playback
        self._setup: Setup | None = None
        self.editors: dict[str, Editor] = {}
        self.preset = _chooser(PRESETS)
        self.preset.setAccessibleName("Preset")
        self.preset.activated.connect(self._load_preset)
        self.problem = label(tone="problem", wrap=True)
        self.apply = QPushButton("Apply and reset")
        self.apply.setProperty("primary", True)
        self.apply.clicked.connect(self._apply)
        self.revert = QPushButton("Revert")
        self.revert.clicked.connect(self._load_run)

        scroll = QScrollArea(widgetResizable=True)
        scroll.setFrameShape(QScrollArea.Shape.NoFrame)
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroll.setWidget(self._sections())
        buttons = QHBoxLayout()
        buttons.addWidget(self.revert)
        buttons.addWidget(self.apply, 1)
        title = label("Settings", "strong")
        stack(self, title, scroll, self.problem, spacing=6, margin=8).addLayout(buttons)
        playback.changed.connect(self._follow_run)
        self._load_run()

    def _sections(self) -> QWidget:
        page = card()
        page.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        layout = stack(page, spacing=2)
        layout.setContentsMargins(0, 0, 12, 0)
        first = self._form(MAIN)
        first.insertRow(0, "Preset", self.preset)
        layout.addLayout(first)
        rest = [key for key in DECLARED if key not in (*MAIN, "seed")]
        for group in dict.fromkeys(DECLARED[key].group for key in rest):
            section = QWidget(visible=False)
            section.setLayout(self._form(key for key in rest if DECLARED[key].group == group))
            layout.addWidget(_heading(group, section))
            layout.addWidget(section)
        layout.addStretch()
        return page

    def _form(self, keys: Iterable[str]) -> QFormLayout:
        form = QFormLayout(verticalSpacing=4, formAlignment=Qt.AlignmentFlag.AlignRight)
        form.setContentsMargins(0, 2, 0, 8)
        for key in keys:
            declared, editor = DECLARED[key], self._editor(key)
            title = label(declared.title)
            title.setProperty("field", True)
            tip = f"<b>{key}</b><br>{declared.meaning}<br><i>Allowed: {declared.kind.allowed}.</i>"
            for widget in (title, editor):
                widget.setToolTip(tip)
            editor.setMinimumWidth(60)
            editor.setAccessibleName(declared.title)
            self.editors[key] = editor
            form.addRow(title, editor)
            if declared.group == TASK:
                self._task_form = form
        return form

    def _editor(self, key: str) -> Editor:
        kind = DECLARED[key].kind
        if isinstance(kind, Switch):
            box = QCheckBox()
            box.clicked.connect(self._check)
            return box
        if isinstance(kind, Choice) and not isinstance(kind, Choices):
            options = (f"{o} 0.5" if o.startswith("partial") else o for o in kind.options)
            chooser = _chooser(options, editable=isinstance(kind, Scheme))
            chooser.currentTextChanged.connect(self._check)
            return chooser
        edit = NumberEdit() if isinstance(kind, Number) else QLineEdit()
        edit.textEdited.connect(self._check)
        edit.returnPressed.connect(self._apply)
        return edit

    def _edited(self) -> Setup:
        setup = self._playback.experiment.setup
        values = {key: _value(editor) for key, editor in self.editors.items()}
        return Setup(
            setup.task, setup.method, self.preset.currentText(), setup.settings.changed(values)
        )

    def _check(self) -> None:
        try:
            problem, differs = "", self._edited() != self._playback.experiment.setup
        except InputError as error:
            problem, differs = str(error), True
        self.problem.setText(problem)
        self.problem.setVisible(bool(problem))
        self.apply.setEnabled(differs and not problem)
        self.revert.setEnabled(differs)

    def _apply(self) -> None:
        if self.apply.isEnabled():
            self._playback.restart(self._edited())

    def _follow_run(self) -> None:
        """A new seed alone leaves edits in progress as they are."""
        setup, shown = self._playback.experiment.setup, self._setup
        if shown and setup is not shown:
            self._setup = setup
            if setup != shown.changed({"seed": setup.settings.seed}):
                self._load_run()

    def _load_run(self) -> None:
        self._setup = setup = self._playback.experiment.setup
        self.preset.setCurrentText(setup.preset)
        for key, editor in self.editors.items():
            if DECLARED[key].group == TASK:
                self._task_form.setRowVisible(editor, key in TASKS[setup.task].settings)
        self._load(setup.settings)

    def _load_preset(self) -> None:
        setup = self._playback.experiment.setup
        problem = {key: setup.settings[key] for key in _THE_PROBLEM}
        self._load(preset_settings(self.preset.currentText(), setup.task).changed(problem))

    def _load(self, settings: Settings) -> None:
        for key, editor in self.editors.items():
            if isinstance(editor, QCheckBox):
                editor.setChecked(settings[key])
            elif isinstance(editor, QComboBox):
                editor.setCurrentText(settings[key])
            else:
                editor.setText(as_text(settings[key]))
        self._check()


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


def _chooser(options: Iterable[str], editable: bool = False) -> Chooser:
    chooser = Chooser(editable=editable)
    chooser.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    chooser.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    chooser.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
    chooser.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    chooser.addItems(list(options))
    return chooser
