"""What comparisons ask of the window: their layout, their menu, and a file dialog."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtWidgets import QFileDialog, QMenu

from neatgui.files.comparison_csv import write_runs
from neatgui.model.errors import InputError
from neatgui.model.evidence import Evidence
from neatgui.model.ready_comparisons import READY
from neatgui.ui.compare.study import CompareStudy
from neatgui.ui.widgets import file_chooser

if TYPE_CHECKING:
    from neatgui.ui.window import Window


class Comparer:
    def __init__(self, window: "Window", menu: QMenu) -> None:
        self._window = window
        self.study = cast(CompareStudy, window.panes["compare"].source)
        self._exported: Evidence | None = None
        self.study.opened.connect(self._show_run)
        self.study.csv_button.clicked.connect(window.action["export_comparison"].trigger)
        for name, ready in READY.items():
            menu.addAction(ready.title, partial(self.start, name))

    def commands(self) -> dict[str, Callable[[], object]]:
        return {
            "play": self._play,
            "run_comparison": self._toggle,
            "export_comparison": self._export,
        }

    def start(self, name: str) -> None:
        """Show a ready-made comparison, and do whichever of its runs are not done yet."""
        self._window.action["compare"].trigger()
        self.study.start(name)

    @cached_property
    def saver(self) -> QFileDialog:
        title = "Export the Comparison's Runs"
        saver = file_chooser(self._window, title, "CSV (*.csv)", self._write, ".csv")
        saver.selectFile("comparison.csv")
        return saver

    def _play(self) -> None:
        """It is for what is on the screen, though it always stops a run that is playing."""
        window = self._window
        is_ours = window.workspace.layout_name == "compare" and not window.playback.running
        (self.study if is_ours else window.playback).toggle()

    def _toggle(self) -> None:
        if not self._window.panes["compare"].isVisible():
            self._window.action["compare"].trigger()
        self.study.toggle()

    def _show_run(self) -> None:
        if self._window.workspace.layout_name == "compare":
            self._window.action["overview"].trigger()

    def _export(self) -> None:
        if self.study.evidence and self.study.evidence.done:
            self._exported = self.study.evidence
            self.saver.show()
        else:
            self._window.footer.complain("There are no runs to export. Start a comparison first.")

    def _write(self, path: Path) -> None:
        assert self._exported
        try:
            write_runs(path, self._exported)
        except InputError as error:
            self._window.footer.complain(str(error))
        else:
            self._window.footer.notify(f"Saved {path}.")
