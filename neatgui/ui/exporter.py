"""Taking a pane's figure out of the window: to a file, or to the clipboard."""

from collections.abc import Callable
from functools import cached_property

from PySide6.QtWidgets import QApplication, QWidget

from neatgui.figures.page import Page
from neatgui.figures.views import figure_of
from neatgui.model.errors import InputError
from neatgui.ui.export_dialog import ExportDialog
from neatgui.ui.footer import Footer
from neatgui.ui.session import Session


class Exporter:
    def __init__(self, session: Session, footer: Footer, window: QWidget) -> None:
        self._session, self._footer, self._window = session, footer, window

    @cached_property
    def dialog(self) -> ExportDialog:
        dialog = ExportDialog(self._window)
        dialog.saved.connect(self._footer.notify)
        return dialog

    def export(self, view: str) -> None:
        setup, index = self._session.setup, self._session.playback.index
        name = f"{setup.task}-seed{setup.settings.seed}-generation{index}-{view}"
        self._with_page(view, lambda page: self.dialog.offer(page, name))

    def copy(self, view: str) -> None:
        def to_clipboard(page: Page) -> None:
            QApplication.clipboard().setImage(page.image())
            self._footer.notify(f"Copied to the clipboard: {page.title}.")

        self._with_page(view, to_clipboard)

    def _with_page(self, view: str, use: Callable[[Page], None]) -> None:
        session = self._session
        if session.selection:
            figure = figure_of(view, session.selection.completed(), session.options)
            try:
                use(
                    Page(
                        figure, session.fitting(session.pinned.mark), session.cue(only_pinned=True)
                    )
                )
            except InputError as error:
                self._footer.complain(str(error))
