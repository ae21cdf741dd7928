"""The workbench: the network being edited, with everything that can be undone."""

from collections.abc import Callable
from itertools import takewhile

from PySide6.QtCore import QObject, Signal

from neatgui.model.errors import InputError
from neatgui.workbench.sketch import Sketch

Edit = Callable[[Sketch], Sketch]


class Bench(QObject):
    changed = Signal()
    refused = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._sketches: list[Sketch] = []
        self._opened: set[Sketch] = set()  # as against edited
        self.origin: object = None  # of the network last opened
        self._place = -1
        self._is_open = False
        self._gesture: object = None
        self.last_refusal = ""

    @property
    def sketch(self) -> Sketch | None:
        """None while the panes show the run."""
        return self._sketches[self._place] if self._is_open else None

    @property
    def networks(self) -> list[Sketch]:
        """Each network that has been opened, as it was last left."""
        latest: list[Sketch] = []
        for place, sketch in enumerate(self._sketches):
            if sketch in self._opened:
                latest.append(sketch)
            elif not (place > self._place and latest[-1] is self._sketches[self._place]):
                latest[-1] = sketch  # unless it was undone
        return latest

    def is_edited(self, sketch: Sketch) -> bool:
        return sketch not in self._opened

    def keep(self, sketches: list[Sketch]) -> None:
        """To be returned to later."""
        self._opened.update(sketches)
        self._sketches += sketches

    def return_to(self, sketch: Sketch) -> None:
        self._place = self._sketches.index(sketch)
        self.open(None)

    def is_during(self, gesture: object) -> bool:
        return self._is_open and gesture is self._gesture

    def can_move(self, direction: int) -> bool:
        return self._is_open and 0 <= self._place + direction < len(self._sketches)

    def open(self, sketch: Sketch | None, origin: object = None) -> None:
        """Another network, or the last one again. Undo leads back to those before."""
        if sketch:
            self._opened.add(sketch)
            self._sketches.append(sketch)
            self._place = len(self._sketches) - 1
        self._is_open, self._gesture, self.origin = bool(self._sketches), None, origin
        self.changed.emit()

    def close(self) -> None:
        if self._is_open:
            self._is_open = False
            self.changed.emit()

    def edit(self, change: Edit, gesture: object = None) -> None:
        """The edits of one gesture are undone as one. A refusal is raised, and changes nothing."""
        if (sketch := self.sketch) and (edited := change(sketch)) is not sketch:
            if gesture is not None and gesture is self._gesture:
                self._place -= 1
            self._push(edited)
            self._gesture = gesture
            self.changed.emit()

    def revise(self, before: Sketch, after: Sketch) -> None:
        """An edit of a network that need not be the one on the bench."""
        if self.sketch is not before:
            self.open(before)
        self.edit(lambda _: after)

    def attempt(self, change: Edit, gesture: object = None) -> bool:
        """As `edit`, but a refusal is shown."""
        try:
            self.edit(change, gesture)
        except InputError as error:
            self.last_refusal = str(error)
            self.refused.emit(self.last_refusal)
            return False
        return True

    def move(self, direction: int) -> None:
        """Undo or redo."""
        if self.can_move(direction):
            self._place, self._gesture = self._place + direction, None
            self.changed.emit()

    def _push(self, sketch: Sketch) -> None:
        """It replaces the undone edits of this network, but no network opened after it."""
        self._place += 1
        undone = takewhile(lambda each: each not in self._opened, self._sketches[self._place :])
        self._sketches[self._place : self._place + len(list(undone))] = [sketch]
