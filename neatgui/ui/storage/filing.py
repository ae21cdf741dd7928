"""The File menu: opening whatever is chosen or dropped, and saving."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QSettings, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QFileDialog, QMenu

from neatgui.files.kinds import SUFFIX, check_run_name, kind_of
from neatgui.files.run_file import SavedRun, read_run, write_run
from neatgui.model.errors import InputError
from neatgui.ui.shield import shielded
from neatgui.ui.storage.autosave import Autosave
from neatgui.ui.storage.banner import Banner
from neatgui.ui.storage.configs import Configs
from neatgui.ui.storage.documents import Documents, State
from neatgui.ui.storage.jobs import Jobs
from neatgui.ui.storage.leaving import Leaving
from neatgui.ui.storage.recent import Entries, Recent, fill_menu
from neatgui.ui.storage.recovery import Recovery
from neatgui.ui.storage.resuming import Resuming
from neatgui.ui.storage.seeding import Seeding
from neatgui.ui.widgets import file_chooser
from neatgui.workbench.sketch import Sketch
from neatgui.workbench.storing import read_sketch, restored, write_sketch

if TYPE_CHECKING:
    from neatgui.ui.window import Window

_KINDS = (
    f"What neatgui opens (*{SUFFIX} *.json *.toml *.ini *.cfg *.conf *.txt *config*)",
    "All files (*)",
)


@shielded
class Filing(QObject):
    def __init__(self, window: "Window", preferences: QSettings) -> None:
        super().__init__(window)
        self._window, self.recent = window, Recent(preferences)
        self._session, self._footer = window.session, window.footer
        self._playback, self._bench = window.playback, window.session.bench
        self.banner = Banner()
        self.documents, self.jobs = Documents(self._session), Jobs(self.banner, self)
        root = Path(preferences.fileName()).with_name("autosaves")
        self.autosave = Autosave(root, self.documents, self._playback.worker.window_idle, self)
        self.recovery = Recovery(self, self._footer)
        self.resuming = Resuming(self._session, self.banner, window)
        self.seeding = Seeding(self._session, self.banner, self._footer)
        self.configs = Configs(self._session, self.banner)
        self._after_saving: Callable[[], None] | None = None
        self.leaving = Leaving(window, self.documents, self.save)
        for jobs in (self.jobs, self.autosave.jobs):
            jobs.failed.connect(self._footer.complain)
        self._session.changed.connect(self._entitle)
        window.setAcceptDrops(True)
        window.installEventFilter(self)
        self._entitle()

    @property
    def commands(self) -> dict[str, Callable[[], object]]:
        return {
            "open": lambda: self.opener.show(),
            "save": lambda: self.network_saver.show() if self._bench.sketch else self.save(),
            "save_run": self._ask_where,
            "save_network": lambda: self.network_saver.show(),
            "save_config": lambda: self.config_saver.show(),
            "recover": self.recovery.ask,
            "seed_run": self.seeding.begin,
            "quit": self.leaving.quit,
        }

    @cached_property
    def opener(self) -> QFileDialog:
        return file_chooser(self._window, "Open", ";;".join(_KINDS), self.open)

    @cached_property
    def run_saver(self) -> QFileDialog:
        return self._saver("Save Run", f"Runs (*{SUFFIX})", SUFFIX, self._save_run)

    @cached_property
    def network_saver(self) -> QFileDialog:
        return self._saver("Save Network", "Networks (*.json)", ".json", self._save_network)

    @cached_property
    def config_saver(self) -> QFileDialog:
        return self._saver("Save Config", "Configs (*.ini)", ".ini", self.configs.save)

    def open(self, path: Path) -> None:
        kind, words = kind_of(path), f"Opening {path.name}…"
        if kind == "run":
            self.jobs.start(words, partial(read_run, path), partial(self.show_run, path=path))
        elif kind == "network":
            self.jobs.start(
                words, lambda _: read_sketch(path), partial(self.show_network, path=path)
            )
        elif kind == "script":
            text = f"A Python task is a program. Run {path}?"
            answers = {"Run it": partial(self._window.own_tasks.open, path), "Cancel": None}
            self.banner.post("script", text, answers)
        elif kind == "table":
            self._window.own_tasks.open(path)
        elif self._attempt(
            self._window.teacher.start_lesson if kind == "lesson" else self.configs.open, path
        ):
            self.recent.add(path)

    def show_run(self, run: SavedRun, path: Path | None, is_first: bool = False) -> None:
        """Without a path, it is one that was recovered, and counts as unsaved."""
        document = self.documents.of(run.experiment)
        if path:
            document.path, document.saved = path.absolute(), State.of(run.experiment)
            self.recent.add(path)
        else:
            document.saved = None
        self._playback.adopt(run.experiment, run.generation)
        if is_first:  # there was no run before it to return to
            self._playback.shelf.earlier.clear()
        sketches = list(map(restored, run.sketches))
        self.documents.saved_sketches.update(sketches)
        self._bench.keep(sketches)
        if run.editing is not None:
            self._bench.return_to(sketches[run.editing])
        elif run.experiment.setup.recording:
            self.seeding.offer()
        self._entitle()

    def show_network(self, sketch: Sketch, path: Path) -> None:
        self.documents.saved_sketches.add(sketch)
        self._bench.open(sketch)
        self._window.action["encodings"].trigger()
        self.recent.add(path)

    def save(self, then: Callable[[], None] | None = None) -> None:
        if path := self.documents.of(self._playback.experiment).path:
            self._after_saving = then
            self._save_run(path)
        else:
            self._ask_where(then)

    def fill(self, recent: QMenu, networks: QMenu) -> None:
        recent.aboutToShow.connect(lambda: fill_menu(recent, self.recent.entries(self.open)))
        networks.aboutToShow.connect(lambda: fill_menu(networks, self._networks()))

    def close(self) -> None:
        self.jobs.close()
        self.autosave.close(keep=not self.leaving.is_settled and bool(self.documents.at_risk()))
        self.resuming.close()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.DragEnter, QEvent.Type.Drop):
            assert isinstance(event, QDropEvent)
            files = [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]
            event.setDropAction(Qt.DropAction.CopyAction)  # a move would have its source delete it
            event.setAccepted(bool(files))
            for name in files if event.type() == QEvent.Type.Drop else ():
                self.open(Path(name))
            return True
        return False

    def _ask_where(self, then: Callable[[], None] | None = None) -> None:
        setup, path = self._session.setup, self.documents.of(self._playback.experiment).path
        self._after_saving = then
        self.run_saver.selectFile(str(path or f"{setup.task}-seed{setup.settings.seed}{SUFFIX}"))
        self.run_saver.show()

    def _save_run(self, path: Path) -> None:
        check_run_name(path)
        documents, experiment = self.documents, self._playback.experiment
        then, self._after_saving = self._after_saving, None
        # The state first: a generation that arrives in between then counts as unsaved.
        state, sketches = State.of(experiment), documents.sketches()
        snapshot = documents.snapshot(experiment, self._playback.index)

        def deliver(_: None) -> None:
            document = documents.of(experiment)
            document.path, document.saved = path.absolute(), state
            self._saved(path, sketches)
            if then:
                then()

        self.jobs.start(f"Saving {path.name}…", partial(write_run, path, snapshot), deliver, True)

    def _save_network(self, path: Path) -> None:
        if sketch := self._session.as_sketch():
            words, deliver = f"Saving {path.name}…", lambda _: self._saved(path, [sketch])
            self.jobs.start(words, lambda _: write_sketch(path, sketch), deliver, True)

    def _saved(self, path: Path, sketches: list[Sketch]) -> None:
        self.documents.saved_sketches.update(sketches)
        self.recent.add(path)
        self._entitle()
        self._footer.notify(f"Saved {path}.")

    def _saver(
        self, title: str, kind: str, ending: str, use: Callable[[Path], None]
    ) -> QFileDialog:
        return file_chooser(self._window, title, kind, partial(self._attempt, use), ending)

    def _attempt(self, use: Callable[[Path], None], path: Path) -> bool:
        try:
            use(path)
        except InputError as error:
            self._footer.complain(str(error))
            return False
        return True

    def _networks(self) -> Entries:
        return [(s.title, partial(self._bench.return_to, s)) for s in self._bench.networks[::-1]]

    def _entitle(self) -> None:
        experiment, window = self._playback.experiment, self._window
        path = self.documents.of(experiment).path
        name = path.name if path else experiment.setup.spec.title
        window.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] – neatgui")
        window.setWindowModified(self.documents.is_modified(experiment))
