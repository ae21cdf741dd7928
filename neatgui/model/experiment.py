"""A run as data: its setup and its history, and the branches that it has."""

from dataclasses import dataclass, field, replace

from neatgui.model.bookmarks import Bookmark
from neatgui.model.errors import InputError
from neatgui.model.history import History
from neatgui.model.own import Script
from neatgui.model.protocols import Task
from neatgui.model.recording import CANNOT_GO_ON
from neatgui.model.setup import Setup
from neatgui.model.wording import ends_of


@dataclass(eq=False)
class Experiment:
    """One line of a run: the original, or a branch. It needs no numba."""

    setup: Setup
    history: History = field(default_factory=History)
    family: "list[Experiment]" = field(default_factory=list)  # all the lines, the original first
    bookmarks: list[Bookmark] = field(default_factory=list)  # one list for the whole family
    task: Task | None = None  # set before the first generation arrives
    problem: str = ""  # why it could not go on

    def __post_init__(self) -> None:
        self.family.append(self)

    @property
    def number(self) -> int:
        """0 for the original."""
        return self.family.index(self)

    @property
    def is_worked_on(self) -> bool:
        """Whether it has more than its seed and settings would bring back."""
        return len(self.family) > 1 or bool(self.bookmarks)

    @property
    def parent(self) -> "Experiment | None":
        return next((each for each in self.family if each.history is self.history.parent), None)

    def branch(self, at: int, setup: Setup) -> "Experiment":
        """A line that shares this one up to a whole generation, or, from -1, starts afresh."""
        if self.setup.recording:
            raise InputError(CANNOT_GO_ON)
        return Experiment(setup, self.history.branch(at), self.family, self.bookmarks)

    def check_script(self, script: Script) -> None:
        if (ends := (len(script.inputs), len(script.outputs))) != self.setup.ends:
            raise InputError(
                f"{script.source} has {ends_of(*ends)}, "
                f"but this run's networks have {ends_of(*self.setup.ends)}."
            )

    def use_script(self, script: Script) -> None:
        """In place of the one that the run was saved with, which may have moved or changed."""
        self.check_script(script)
        saved = self.setup.own
        for each in self.family:
            if each.setup.own == saved:
                each.setup, each.task = replace(each.setup, task=script.task, own=script), None
