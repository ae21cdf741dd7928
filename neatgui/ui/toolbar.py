"""The controls above the panes."""

import math
from collections.abc import Mapping

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QSizePolicy, QSlider, QToolBar, QToolButton, QWidget

from neatgui.explain.phases import Stride
from neatgui.figures.theme import Style
from neatgui.model.errors import InputError
from neatgui.model.methods import METHODS
from neatgui.model.own import Own
from neatgui.model.recording import Recording
from neatgui.model.tasks import TASKS
from neatgui.ui.look import icon
from neatgui.ui.playback import SPEEDS, Playback
from neatgui.ui.widgets import Chooser, NumberEdit, button, label, named

_WITH_ICONS = ("new_seed", "reset", "back", "step", "next_event", "presenter", "settings")
_OPENERS = (("iris", "script_example"), ("open_table", "open_script", "open_gym"))  # actions


class Toolbar(QToolBar):
    refused = Signal(str)

    def __init__(self, playback: Playback, actions: Mapping[str, QAction]) -> None:
        super().__init__("Controls", movable=False)
        self.toggleViewAction().setVisible(False)
        self._playback, self._actions = playback, actions
        self.task = self._chooser("Task", {name: task.title for name, task in TASKS.items()})
        self._own: dict[str, Own | Recording] = {}  # the user's tasks of this sitting, by title
        for group in _OPENERS:
            self.task.insertSeparator(self.task.count())
            for name in group:
                self.task.addItem(actions[name].iconText(), name)
        self.method = self._chooser("Method", {name: spec.title for name, spec in METHODS.items()})
        self.addWidget(label("  Seed ", "quiet"))
        self.seed = named(NumberEdit(), "Seed")
        self.seed.editingFinished.connect(self.commit_seed)
        self.addWidget(self.seed)
        self.buttons: dict[str, QToolButton] = {}
        for name in ("new_seed", "|", "reset", "back", "play", "step"):
            self._add(name, with_text=name != "new_seed")
        self.stride = named(Chooser(), "Step by")
        for stride in Stride:
            self.stride.addItem(actions[f"by_{stride.value}"].iconText(), stride.value)
        self.stride.activated.connect(
            lambda _: actions[f"by_{self.stride.currentData()}"].trigger()
        )
        self.addWidget(self.stride)
        for name in ("next_event", "|"):
            self._add(name, with_text=True)
        self.buttons["play"].setProperty("primary", True)

        self.addWidget(label("Speed ", "quiet"))
        self.speed = named(QSlider(Qt.Orientation.Horizontal), "Speed")
        self.speed.setMaximum(len(SPEEDS) - 1)
        self.speed.setPageStep(1)
        self.speed.setValue(SPEEDS.index(playback.speed))
        self.speed.valueChanged.connect(lambda notch: playback.set_speed(SPEEDS[notch]))
        self.addWidget(self.speed)
        self._rate = label(tone="quiet")
        self.addWidget(self._rate)
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(gap)
        for name in ("presenter", "settings"):
            self._add(name, with_text=name != "presenter")
        self._setup: object = None
        self._play_icons = {False: icon("play"), True: icon("pause")}
        playback.changed.connect(self._refresh)
        playback.refused.connect(self._show_setup)
        self._refresh()

    def restyle(self, style: Style) -> None:
        em, theme = style.em, style.theme
        self.setIconSize(QSize(em + 4, em + 4))
        for name in _WITH_ICONS:
            self._actions[name].setIcon(icon(name, theme.ink))
        for each in self.buttons.values():
            each.setIconSize(self.iconSize())
        self._play_icons = {False: icon("play", theme.panel), True: icon("pause", theme.panel)}
        for widget, ems in (
            (self.seed, 4),
            (self.buttons["play"], 6),
            (self.speed, 5.5),
            (self._rate, 5.2),
        ):
            widget.setFixedWidth(round(ems * em))
        self.task.setFixedWidth(round(9.4 * em))
        self.task.view().setMinimumWidth(15 * em)
        self._show_running()

    def _add(self, name: str, with_text: bool) -> None:
        if name == "|":
            self.addSeparator()
        else:
            self.buttons[name] = button(self._actions[name], with_text)
            self.addWidget(self.buttons[name])

    def _chooser(self, name: str, titles: Mapping[str, str]) -> QComboBox:
        chooser = named(Chooser(), name)
        chooser.setToolTip(name)
        chooser.add_options(titles)
        chooser.setMaxVisibleItems(24)
        chooser.activated.connect(self._choose)
        self.addWidget(chooser)
        return chooser

    def _choose(self) -> None:
        setup, task = self._playback.original, self.task.currentData()
        if any(task in group for group in _OPENERS):
            self._show_setup()
            self._actions[task].trigger()
            return
        try:
            chosen = setup.switched(self._own.get(task, task), self.method.currentData())
        except InputError as error:
            self._refuse(error)
        else:
            if chosen != setup:
                self._playback.restart(chosen)

    def commit_seed(self) -> None:
        """Before any action, since a click on a tool button does not end the typing."""
        if not self.seed.isEnabled():
            return
        try:
            seeded = self._playback.original.changed({"seed": self.seed.text()})
        except InputError as error:
            self._refuse(error)
        else:
            if seeded.settings.seed != self._playback.experiment.setup.settings.seed:
                self._playback.restart(seeded)

    def _refuse(self, error: InputError) -> None:
        self._show_setup()
        self.refused.emit(str(error))

    def _show_setup(self) -> None:
        self._setup = setup = self._playback.experiment.setup
        key = f"own {setup.spec.title}" if setup.own else setup.task
        if setup.own:
            if key not in self._own:
                self.task.insertItem(len(TASKS), setup.spec.title, key)
            self._own[key] = setup.own
        self.seed.setText("" if setup.recording else str(setup.settings.seed))
        for each in (self.seed, self.method):
            each.setEnabled(not setup.recording)
        self.task.setCurrentIndex(self.task.findData(key))
        self.method.setCurrentIndex(self.method.findData(setup.method))

    def _refresh(self) -> None:
        speed = self._playback.speed
        if self._playback.experiment.setup is not self._setup:
            self._show_setup()
        self.stride.setCurrentIndex(self.stride.findData(self._playback.stride.value))
        self._rate.setText(" unlimited" if math.isinf(speed) else f" {speed:g} gen/s")
        if self._playback.running != (self._actions["play"].text() == "Pause"):
            self._show_running()

    def _show_running(self) -> None:
        running, action = self._playback.running, self._actions["play"]
        action.setText("Pause" if running else "Play")
        action.setIcon(self._play_icons[running])
