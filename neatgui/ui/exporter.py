"""Taking a pane's figure out of the window: to a file, or to the clipboard."""

import re
from collections.abc import Callable
from functools import cached_property

from PySide6.QtWidgets import QApplication, QWidget

from neatgui.figures.page import Page
from neatgui.model.errors import InputError
from neatgui.ui.export_dialog import ExportDialog
from neatgui.ui.footer import Footer
from neatgui.ui.panes.source import Source
from neatgui.ui.session import Session


class Exporter:
    def __init__(self, session: Session, footer: Footer, window: QWidget) -> None:
        self._session, self._footer, self._window = session, footer, window

    @cached_property
    def dialog(self) -> ExportDialog:
        dialog = ExportDialog(self._window)
        dialog.saved.connect(self._footer.notify)
        return dialog

    def export(self, source: Source) -> None:
        setup, index = self._session.setup, self._session.playback.index
        name = f"{setup.task}-seed{setup.settings.seed}-generation{index}-{source.name}"
        if sketch := self._session.bench.sketch:
            name = f"{'-'.join(re.findall(r'[0-9a-z]+', sketch.title.lower()))}-{source.name}"
        self._with_page(source, lambda page: self.dialog.offer(page, name))

    def copy(self, source: Source) -> None:
        def to_clipboard(page: Page) -> None:
            QApplication.clipboard().setImage(page.image())
            self._footer.notify(f"Copied to the clipboard: {page.title}.")

        self._with_page(source, to_clipboard)

    def _with_page(self, source: Source, use: Callable[[Page], None]) -> None:
        session = self._session
        if figure := source.figure(for_page=True):
            try:
                use(
                    Page(
                        figure, session.fitting(session.pinned.mark), session.cue(only_pinned=True)
                    )
                )
            except InputError as error:
                self._footer.complain(str(error))
