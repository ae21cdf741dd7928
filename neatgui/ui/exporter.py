"""Taking figures out of the window: to a file, or to the clipboard."""

import re
from dataclasses import replace
from functools import cached_property

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QWidget

from neatgui.figures.catalogue import VIEWS
from neatgui.figures.page import Page
from neatgui.figures.sheets.order import OF_A_PAIR, OF_A_RUN, Order
from neatgui.figures.sheets.plan import plan
from neatgui.figures.sheets.subject import Subject
from neatgui.model.protocols import Halt
from neatgui.ui.export_dialog import ExportDialog
from neatgui.ui.exporting.press import Press
from neatgui.ui.footer import Footer
from neatgui.ui.inquiry import kernel_ruler
from neatgui.ui.panes.source import Source
from neatgui.ui.session import Session


class Exporter:
    def __init__(self, session: Session, footer: Footer, window: QWidget) -> None:
        self._session, self._footer, self._window = session, footer, window
        self._press = Press(window)
        self.copying = self._press.errand(self._to_clipboard)
        self.copying.refused.connect(footer.complain)

    @cached_property
    def dialog(self) -> ExportDialog:
        dialog = ExportDialog(self._press, self._window)
        dialog.saved.connect(self._footer.notify)
        dialog.copied.connect(self._copy)
        return dialog

    def export(self, source: Source) -> None:
        if subject := self._subject(source.name, source):
            self.dialog.offer(subject, source.name, self._name(subject))

    def export_view(self, view: str) -> None:
        if view in OF_A_RUN and view not in OF_A_PAIR:  # of the run, not of the workbench
            self._session.bench.close()
        if subject := self._subject(view):
            self.dialog.offer(subject, view, self._name(subject))

    def copy(self, source: Source) -> None:
        if subject := self._subject(source.name, source):
            self._copy(subject, Order(source.name), 0)

    def close(self) -> None:
        self._press.close()

    def _subject(self, view: str, source: Source | None = None) -> Subject | None:
        session, selection = self._session, self._session.selection
        if selection is None or (view in OF_A_RUN and selection.moment is None):
            return None
        figures = {}
        if source and view not in VIEWS:  # only its pane knows how to make it
            if (figure := source.figure(for_page=True)) is None:
                return None
            figures[view] = figure
        options = source.options() if source else session.options
        inquiry = session.inquirer.inquiry  # with the pair, whichever pane the dialog began at
        inquiry = replace(inquiry, gene=options.inquiry.gene, preview=options.inquiry.preview)
        return Subject(
            selection,
            selection.sketch.setup if selection.sketch else session.setup,
            replace(options, inquiry=inquiry),
            session.fitting(session.pinned.mark),
            session.cue(only_pinned=True),
            figures,
            load_ruler=kernel_ruler,
        ).detached()

    def _name(self, subject: Subject) -> str:
        if sketch := subject.selection.sketch:
            return "-".join(re.findall(r"\w+", sketch.title.lower()))
        setup = self._session.setup
        return f"{setup.task}-seed{setup.settings.seed}-generation{subject.generation.index}"

    def _copy(self, subject: Subject, order: Order, index: int) -> None:
        def job(halt: Halt) -> tuple[QImage, str]:
            page = plan(subject, order, halt)[index].make()
            assert isinstance(page, Page)
            return page.image(), page.figure.title

        self.copying.ask(job)

    def _to_clipboard(self, result: tuple[QImage, str]) -> None:
        image, title = result
        QApplication.clipboard().setImage(image)
        self._footer.notify(f"Copied to the clipboard: {title}.")
