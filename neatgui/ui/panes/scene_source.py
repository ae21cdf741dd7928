"""The task pane's figures. Those of a long table are made off the window's thread."""

from neatgui.figures.figure import Figure
from neatgui.figures.views import table_scene
from neatgui.model.own import Table
from neatgui.model.protocols import Halt
from neatgui.ui.errand import Errand
from neatgui.ui.panes.source import Source
from neatgui.ui.session import Session

_BRIEF_ROWS = 2_000


class SceneSource(Source):
    def __init__(self, name: str, session: Session) -> None:
        super().__init__(name, session)
        self._errand: Errand[tuple[object, Figure]] = Errand(self._receive, self)
        self._asked: object = None
        self._made: tuple[object, Figure] = None, Figure()  # with its task

    def state(self) -> object:
        """The last genome's figure stays up while the next is made."""
        if not self._is_long():
            return super().state()
        selection, wanted = self.session.selection, super().state()
        assert selection
        if wanted != self._asked and not self._errand.busy:
            self._asked = wanted

            def make(halt: Halt) -> tuple[object, Figure]:
                return selection.task, table_scene(selection, halt)

            self._errand.ask(make)
        return selection.task, self._made[1]

    def figure(self, for_page: bool = False) -> Figure | None:
        if for_page or not self._is_long():
            return super().figure(for_page)
        assert self.session.selection
        return self._made[1] if self._made[0] is self.session.selection.task else Figure()

    def close(self) -> None:
        self._asked = None
        self._errand.ask(None)

    def _is_long(self) -> bool:
        table = getattr(self.session.selection and self.session.selection.task, "table", None)
        return isinstance(table, Table) and len(table.held_out) > _BRIEF_ROWS

    def _receive(self, made: tuple[object, Figure]) -> None:
        self._made = made
        self.changed.emit()
