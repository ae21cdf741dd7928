"""The workbench: the network being edited, with everything that can be undone."""

from collections.abc import Callable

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
        self._place = -1
        self._is_open = False
        self._gesture: object = None
        self.last_refusal = ""

    @property
    def sketch(self) -> Sketch | None:
        """None while the panes show the run."""
        return self._sketches[self._place] if self._is_open else None

    @property
    def has_sketches(self) -> bool:
        return bool(self._sketches)

    def is_during(self, gesture: object) -> bool:
        return self._is_open and gesture is self._gesture

    def can_move(self, direction: int) -> bool:
        return self._is_open and 0 <= self._place + direction < len(self._sketches)

    def open(self, sketch: Sketch | None = None) -> None:
        """Another network, or the last one again. Undo leads back to those before."""
        if sketch:
            self._push(sketch)
        self._is_open, self._gesture = self.has_sketches, None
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
        self._place += 1
        self._sketches[self._place :] = [sketch]
