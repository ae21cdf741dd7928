"""The files that were last opened or saved."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QMenu

_MOST = 10

Entries = list[tuple[str, Callable[[], None]]]


class Recent:
    def __init__(self, preferences: QSettings) -> None:
        self._preferences = preferences

    def add(self, path: Path) -> None:
        name = str(path.absolute())
        others = (each for each in self._names() if each != name)
        self._preferences.setValue("recent", [name, *others][:_MOST])
        self._preferences.sync()

    def entries(self, use: Callable[[Path], None]) -> Entries:
        return [(f"{p.name}   in {p.parent}", partial(use, p)) for p in map(Path, self._names())]

    def _names(self) -> list[str]:
        self._preferences.sync()  # another window may have added to them
        names = self._preferences.value("recent", [], list)
        return [name for name in names if isinstance(name, str)] if isinstance(names, list) else []


def fill_menu(menu: QMenu, entries: Entries) -> None:
    menu.clear()
    for words, work in entries:
        menu.addAction(words.replace("&", "&&").replace("\t", " "), work)
    if not entries:
        menu.addAction("None yet").setEnabled(False)
