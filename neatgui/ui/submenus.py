"""The entries of the submenus, which depend on the panes, the files and the run."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from neatgui.ui.commands import open_example
from neatgui.ui.what_if import list_branches
from neatgui.workbench.examples import examples
from neatgui.workbench.findings import ENCODINGS

if TYPE_CHECKING:
    from neatgui.ui.window import Window


def text_actions(window: "Window", menus: Mapping[str, QMenu]) -> dict[str, list[QAction]]:
    """For each inspector's own menu, and by encoding in the Edit menu."""
    actions: dict[str, list[QAction]] = {encoding: [] for encoding in ENCODINGS}
    for kind, work in (
        ("copy_text", window.transfer.copy),
        ("paste_text", window.transfer.paste),
        ("edit_text", window.transfer.edit),
    ):
        for encoding, title in ENCODINGS.items():
            action = QAction(menus[kind].title(), window)
            window.bind(action, partial(work, encoding))
            menus[kind].addAction(title, action.trigger)
            actions[encoding].append(action)
    return actions


def fill_menus(window: "Window", menus: Mapping[str, QMenu]) -> None:
    for pane in window.panes.values():
        for kind, action, work in (
            ("export", pane.export_action, window.exporter.export),
            ("copy", pane.copy_action, window.exporter.copy),
        ):
            window.bind(action, partial(work, pane.source))
            menus[kind].addAction(pane.windowTitle(), action.trigger)
        menus["show"].addAction(pane.toggleViewAction())
    window.filing.fill(menus["recent"], menus["networks"])
    window.teacher.fill(menus["lessons"], menus["lesson_copies"])
    menus["examples"].aboutToShow.connect(partial(_list_examples, window, menus["examples"]))
    menus["branches"].aboutToShow.connect(partial(list_branches, window.session, menus["branches"]))


def _list_examples(window: "Window", menu: QMenu) -> None:
    """On demand, to keep them out of the start-up."""
    for example in examples().values() if menu.isEmpty() else ():
        menu.addAction(example.menu, partial(open_example, window, example))
