"""Which runs have a file, and what in them is not yet saved."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from neatgui.files.run_file import SavedRun, Snapshot
from neatgui.model.bookmarks import Bookmark
from neatgui.model.experiment import Experiment
from neatgui.model.wording import counted
from neatgui.ui.session import Session
from neatgui.workbench.sketch import Sketch
from neatgui.workbench.storing import stored


class State(NamedTuple):
    """A run only grows, so this changes whenever it does. Looking through it changes nothing."""

    lengths: tuple[int, ...] = (1,)  # of its branches
    bookmarks: tuple[Bookmark, ...] = ()

    @staticmethod
    def of(experiment: Experiment) -> "State":
        lengths = tuple(max(1, len(each.history)) for each in experiment.family)
        return State(lengths, tuple(experiment.bookmarks))


_UNTOUCHED = State()


@dataclass(eq=False)
class Document:
    path: Path | None = None
    saved: State | None = _UNTOUCHED  # None for one that was recovered


class Documents:
    def __init__(self, session: Session) -> None:
        self._playback, self._bench = session.playback, session.bench
        self._documents: WeakKeyDictionary[Experiment, Document] = WeakKeyDictionary()
        self.saved_sketches: set[Sketch] = set()

    def of(self, experiment: Experiment) -> Document:
        return self._documents.setdefault(experiment.family[0], Document())

    @property
    def unsaved_sketches(self) -> list[Sketch]:
        bench = self._bench
        return [s for s in bench.networks if bench.is_edited(s) and s not in self.saved_sketches]

    def is_modified(self, experiment: Experiment) -> bool:
        """The workbench belongs to the run that is shown."""
        is_shown = experiment.family is self._playback.experiment.family
        changed = State.of(experiment) != self.of(experiment).saved
        return changed or (is_shown and bool(self.unsaved_sketches))

    def held(self) -> set[Document]:
        """Those of the runs that the window still has."""
        shelved = (run[0] for run in self._playback.shelf)
        return set(map(self.of, (self._playback.experiment, *shelved)))

    def at_risk(self) -> list[tuple[Experiment, int]]:
        """The shown run if it is modified, and replaced ones that a seed would not bring back."""
        playback, found = self._playback, {}
        for experiment, index in playback.shelf:
            document = self.of(experiment)
            if experiment.is_worked_on or document.path or document.saved is None:
                found[document] = experiment, index
        found.pop(self.of(playback.experiment), None)
        runs = [(playback.experiment, playback.index), *found.values()]
        return [run for run in runs if self.is_modified(run[0])]

    def sketches(self) -> list[Sketch]:
        """Those worth saving: an example that was only looked at is not."""
        bench, kept = self._bench, self.saved_sketches
        return [s for s in bench.networks if bench.is_edited(s) or s in kept or s is bench.sketch]

    def snapshot(self, experiment: Experiment, index: int) -> Snapshot:
        sketches, shown = self.sketches(), self._bench.sketch
        editing = sketches.index(shown) if shown else None
        return Snapshot.of(SavedRun(experiment, index, list(map(stored, sketches)), editing))

    def describe(self, experiment: Experiment) -> str:
        path, count = self.of(experiment).path, max(len(each.history) for each in experiment.family)
        return (
            f"{path.stem if path else experiment.setup.spec.title}, {counted(count, 'generation')}"
        )
