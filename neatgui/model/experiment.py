"""A run as data: its setup and its history, and the branches that it has."""

from dataclasses import dataclass, field

from neatgui.model.bookmarks import Bookmark
from neatgui.model.history import History
from neatgui.model.protocols import Task
from neatgui.model.setup import Setup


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
    def parent(self) -> "Experiment | None":
        return next((each for each in self.family if each.history is self.history.parent), None)

    def branch(self, at: int, setup: Setup) -> "Experiment":
        """A line that shares this one up to a whole generation, or, from -1, starts afresh."""
        return Experiment(setup, self.history.branch(at), self.family, self.bookmarks)
