"""The settings panel: edits wait in its form until they are applied to a new run or a branch."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QScrollArea, QWidget

from neatgui.model.branches import needs_restart
from neatgui.model.errors import InputError
from neatgui.model.setup import Setup, preset_settings
from neatgui.ui.playback import Playback
from neatgui.ui.settings_form import SettingsForm
from neatgui.ui.widgets import as_card, label, show_problem, side_by_side, stack

_THE_PROBLEM = ("drawn_points", "parity_bits")  # a preset is a way to search, so it keeps these


class SettingsPanel(QWidget):
    def __init__(self, playback: Playback) -> None:
        super().__init__()
        as_card(self)
        self._playback = playback
        self._setup: Setup | None = None
        self._form = SettingsForm()
        self._form.edited.connect(self._check)
        self._form.entered.connect(self._apply)
        self.editors, self.preset = self._form.editors, self._form.preset
        self.preset.activated.connect(self._load_preset)
        self.problem = label(tone="problem", wrap=True)
        self.apply = QPushButton("Apply and reset")
        self.apply.setProperty("primary", True)
        self.apply.clicked.connect(self._apply)
        self.branch = QPushButton("Branch from here")
        self.branch.clicked.connect(self._branch)
        self.revert = QPushButton("Revert")
        self.revert.clicked.connect(self._load_run)

        scroll = QScrollArea(widgetResizable=True)
        scroll.setFrameShape(QScrollArea.Shape.NoFrame)
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroll.setWidget(self._form)
        buttons = side_by_side(None, self.revert)
        buttons.addWidget(self.apply, 1)
        title = label("Settings", "strong")
        stack(self, title, scroll, self.problem, self.branch, spacing=6, margin=8).addLayout(
            buttons
        )
        playback.changed.connect(self._follow_run)
        self._load_run()

    def _edited(self) -> Setup:
        setup = self._playback.experiment.setup
        values = self._form.values()
        return replace(
            setup, preset=self.preset.currentText(), settings=setup.settings.changed(values)
        )

    def _check(self) -> None:
        setup, restarts = self._playback.experiment.setup, False
        try:
            self._form.adapt(edited := self._edited())
            problem, differs = "", edited != setup
            restarts = needs_restart(setup.settings, edited.settings)
        except InputError as error:
            problem, differs = str(error), True
        show_problem(self.problem, problem)
        self.apply.setEnabled(differs and not problem)
        self.branch.setEnabled(not problem)
        self.branch.setText("Branch from the start" if restarts else "Branch from here")
        self.branch.setToolTip("Go on with these settings, and keep the original to compare with.")
        self.revert.setEnabled(differs)

    def _branch(self) -> None:
        try:
            self._playback.branch(self._edited())
        except InputError as error:
            show_problem(self.problem, str(error))

    def _apply(self) -> None:
        if self.apply.isEnabled():
            self.setFocus()  # or it would pass to a text field, which keeps the keys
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
        self._form.load(setup.settings)

    def _load_preset(self) -> None:
        setup = self._playback.experiment.setup
        problem = {key: setup.settings[key] for key in _THE_PROBLEM}
        self._form.load(
            preset_settings(self.preset.currentText(), setup.task, setup.method).changed(problem)
        )
