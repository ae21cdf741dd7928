"""Where a pane gets its figure from."""

from PySide6.QtCore import QObject, Signal

from neatgui.figures.figure import Figure
from neatgui.figures.theme import Style
from neatgui.figures.views import Options, depends_on, figure_of
from neatgui.ui.session import Session


class Source(QObject):
    """One view of the selection. A study overrides this with its own findings."""

    changed = Signal()

    def __init__(self, name: str, session: Session) -> None:
        super().__init__(session)
        self.name, self.session = name, session
        session.changed.connect(self.changed)

    def options(self) -> Options:
        return self.session.options

    def state(self) -> object:
        """While this stays equal, so does the figure. It is asked only for a visible pane."""
        selection = self.session.selection
        return selection and (depends_on(self.name, selection), self.options())

    def figure(self, for_page: bool = False) -> Figure | None:
        if (selection := self.session.selection) is None:
            return None
        selection = selection.completed() if for_page else selection
        return figure_of(self.name, selection, self.options())

    def restyle(self, style: Style) -> None:
        """For any controls of its own."""

    def close(self) -> None:
        """Give up any work in progress."""
