"""Opening a table, a Python file or a Gymnasium environment as the task of a new run."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QInputDialog, QProgressDialog, QWidget

from neatgui.files.disk import write_bytes
from neatgui.model.errors import InputError
from neatgui.model.own import IRIS, LIGHT_SEEKER, TABLE_ENDINGS, Own, Script
from neatgui.tasks.scripts import load_script
from neatgui.ui.errand import Errand
from neatgui.ui.footer import Footer
from neatgui.ui.playback import Playback
from neatgui.ui.widgets import file_chooser, label

if TYPE_CHECKING:
    from neatgui.ui.own.table_dialog import TableDialog

_ENVIRONMENTS = ("CartPole-v1", "Acrobot-v1", "MountainCar-v0", "Pendulum-v1")
_PYTHON = "Python files (*.py)"


class Opener(QObject):
    def __init__(self, playback: Playback, footer: Footer, window: QWidget) -> None:
        super().__init__(window)
        self._playback, self._footer, self._window = playback, footer, window
        self._loading: Errand[Script] = Errand(self._loaded, self)
        self._loading.refused.connect(self._failed)

    @property
    def commands(self) -> dict[str, Callable[[], object]]:
        return {
            "open_table": lambda: self.table_chooser.show(),
            "open_script": lambda: self.script_chooser.show(),
            "open_gym": lambda: self.gym_chooser.show(),
            "iris": lambda: self.open(IRIS),
            "script_example": lambda: self.open(LIGHT_SEEKER),
            "save_script_example": lambda: self.example_saver.show(),
        }

    def open(self, path: Path) -> None:
        if path.suffix.lower() == ".py":
            self._load("script", str(path))
        else:
            self.table_dialog.offer(path)

    @cached_property
    def table_dialog(self) -> "TableDialog":
        from neatgui.ui.own.table_dialog import TableDialog

        dialog = TableDialog(self._window)
        dialog.chosen.connect(self._use_table)
        return dialog

    @cached_property
    def table_chooser(self) -> QFileDialog:
        endings = " ".join(f"*{ending}" for ending in TABLE_ENDINGS)
        return file_chooser(
            self._window, "Open Table", f"Tables ({endings});;All files (*)", self.open
        )

    @cached_property
    def script_chooser(self) -> QFileDialog:
        return file_chooser(self._window, "Open and Run a Python Task", _PYTHON, self.open)

    @cached_property
    def example_saver(self) -> QFileDialog:
        saver = file_chooser(
            self._window, "Save the Python Example", _PYTHON, self._save_example, ".py"
        )
        saver.selectFile(LIGHT_SEEKER.name)
        return saver

    @cached_property
    def gym_chooser(self) -> QInputDialog:
        chooser = QInputDialog(self._window)
        chooser.setWindowTitle("Gymnasium")
        chooser.setLabelText("Choose an environment, or type its id:")
        chooser.setComboBoxEditable(True)
        chooser.setComboBoxItems(_ENVIRONMENTS)
        chooser.setTextValue(_ENVIRONMENTS[0])
        chooser.textValueSelected.connect(lambda name: self._load("gym", name))
        return chooser

    @cached_property
    def progress(self) -> QProgressDialog:
        progress = QProgressDialog("", "Cancel", 0, 0, self._window)
        progress.setWindowTitle("neatgui")
        progress.setLabel(label())
        progress.reset()  # or it would show itself after a while
        progress.canceled.connect(self.close)
        return progress

    def close(self) -> None:
        self._loading.ask(None)

    def _save_example(self, path: Path) -> None:
        try:
            write_bytes(path, LIGHT_SEEKER.read_bytes())
        except InputError as error:
            self._footer.complain(str(error))
        else:
            self._footer.notify(f"Saved {path}. Change it, then open it as a Python task.")

    def _use_table(self, table: Own) -> None:
        if self._begin(table, self.table_dialog.complain):
            self.table_dialog.accept()

    def _load(self, task: Literal["script", "gym"], source: str) -> None:
        self.progress.setLabelText(f"Loading {Path(source).name}…")
        self.progress.reset()
        self.progress.setMinimumDuration(1000)
        self.progress.setValue(0)  # which starts that wait
        self._loading.ask(lambda halt: load_script(task, source, halt))

    def _loaded(self, script: Script) -> None:
        self.progress.reset()
        self._begin(script, self._footer.complain)

    def _failed(self, problem: str) -> None:
        self.progress.reset()
        self._footer.complain(problem)

    def _begin(self, own: Own, complain: Callable[[str], None]) -> bool:
        setup = self._playback.original
        try:
            self._playback.restart(setup.switched(own, setup.method))
        except InputError as error:
            complain(str(error))
            return False
        return True
