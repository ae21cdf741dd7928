"""The runs that were replaced, and that Undo and Redo lead back to."""

from collections.abc import Iterator

from neatgui.model.experiment import Experiment

_MOST_EARLIER = 20

Shelved = tuple[Experiment, int]  # with the generation that it was left at


def _worth(run: Experiment) -> int:
    """0 if it was never played, 1 if its seed and settings would bring it back, and else 2."""
    return 2 if run.is_worked_on else int(len(run.history) > 1)


class Shelf:
    def __init__(self) -> None:
        self.earlier: list[Shelved] = []
        self.later: list[Shelved] = []

    def __iter__(self) -> Iterator[Shelved]:
        return iter(self.earlier + self.later)

    def put(self, replaced: Shelved, successor: Experiment) -> None:
        """To make room, the least worth keeping go first, but never the latest."""
        self.earlier += [entry for entry in self.later if _worth(entry[0])]
        self.later.clear()
        if _worth(replaced[0]) or successor.setup != replaced[0].setup:
            self.earlier.append(replaced)
        budget = successor.setup.settings.history_budget_mb * 10**6
        while len(self.earlier) > _MOST_EARLIER or (
            len(self.earlier) > 1 and sum(run.history.nbytes for run, _ in self.earlier) > budget
        ):
            self.earlier.remove(min(self.earlier[:-1], key=lambda entry: _worth(entry[0])))

    def take(self, run: Experiment) -> None:
        """Take it off, with all its branches."""
        for row in (self.earlier, self.later):
            row[:] = [entry for entry in row if entry[0].family is not run.family]
