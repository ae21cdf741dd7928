"""What an opened run needs before it can go on: its task, and leave to run any code of that."""

from functools import cached_property, partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QWidget

from neatgui.model.experiment import Experiment
from neatgui.model.own import Script
from neatgui.model.protocols import Halt, Task
from neatgui.run.compiling import prepare
from neatgui.tasks.scripts import load_script
from neatgui.ui.errand import Errand
from neatgui.ui.session import Session
from neatgui.ui.storage.banner import Banner
from neatgui.ui.widgets import file_chooser


class Resuming(QObject):
    def __init__(self, session: Session, banner: Banner, window: QWidget) -> None:
        super().__init__(window)
        self._playback, self._banner, self._window = session.playback, banner, window
        self._shown = self._playback.experiment
        self._is_stuck = False
        self._staging: Errand[tuple[Experiment, Task]] = Errand(self._stage, self)
        self._loading: Errand[tuple[Experiment, Script]] = Errand(self._go_on, self)
        for each in (self._staging, self._loading):
            each.refused.connect(self._refuse)
        self._playback.changed.connect(self._follow)

    @cached_property
    def locator(self) -> QFileDialog:
        title = "Choose the Run's Python Task, and Run It"
        return file_chooser(self._window, title, "Python files (*.py)", self._load)

    def close(self) -> None:
        self._staging.ask(None)
        self._loading.ask(None)

    def _follow(self) -> None:
        experiment = self._playback.experiment
        if experiment is not self._shown:
            self._shown, self._is_stuck = experiment, False
            self._banner.withdraw("consent", "recording", "config")
            self._loading.ask(None)
            self._ask_for_task(experiment)
        was_stuck, script = self._is_stuck, experiment.setup.held_code
        self._is_stuck = bool(script and experiment.problem)
        if script and self._is_stuck and not was_stuck:
            text = (
                f"Going on runs the Python code of {script.source}. Do that only if you trust it."
            )
            self._ask(text, script)

    def _ask(self, text: str, script: Script) -> None:
        answers = {"Run it": partial(self._load, script.source)}
        if script.task == "script":
            answers["Choose the file…"] = partial(self.locator.show)
        self._banner.post("consent", text, {**answers, "Not now": None})

    def _refuse(self, problem: str) -> None:
        if isinstance(script := self._playback.experiment.setup.own, Script):
            self._ask(problem, script)

    def _ask_for_task(self, experiment: Experiment) -> None:
        """The worker makes one only when it evolves."""
        setup = experiment.setup

        def make(halt: Halt) -> tuple[Experiment, Task]:
            prepare(setup.task, setup.method, halt)
            from neatgui.tasks.catalogue import task_of

            return experiment, task_of(setup)

        if experiment.history and not (experiment.task or setup.recording):
            self._staging.ask(make)

    def _stage(self, answer: tuple[Experiment, Task]) -> None:
        experiment, task = answer
        experiment.task = experiment.task or task
        self._playback.changed.emit()

    def _load(self, source: str | Path) -> None:
        experiment = self._playback.experiment
        if isinstance(saved := experiment.setup.own, Script):

            def load(halt: Halt) -> tuple[Experiment, Script]:
                script = load_script(saved.task, str(source), halt)
                experiment.check_script(script)
                return experiment, script

            self._banner.post("consent", f"Loading {source}…", {"Cancel": self.close})
            self._loading.ask(load)

    def _go_on(self, answer: tuple[Experiment, Script]) -> None:
        experiment, script = answer
        experiment.use_script(script)
        self._banner.withdraw("consent")
        self._playback.pause()
        self._playback.step()
