"""The Lessons menu: it starts tours, makes bookmarks, and gives the clicker to the player."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSettings
from PySide6.QtWidgets import QFileDialog, QMenu

from neatgui.files.disk import write_bytes
from neatgui.model.errors import InputError
from neatgui.ui.teaching.bookmark_list import BookmarkList
from neatgui.ui.teaching.bookmarks import BookmarkTour, bookmark_of
from neatgui.ui.teaching.caption_bar import CaptionBar
from neatgui.ui.teaching.player import Player
from neatgui.ui.widgets import file_chooser

if TYPE_CHECKING:
    from neatgui.ui.window import Window


class Teacher(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window, self._playback = window, window.playback
        self.player = Player(window.session)
        self.bar = CaptionBar(self.player, window.action, window.look)
        self._bookmarks = BookmarkTour(window)
        self._walked = self._playback.experiment.bookmarks
        self._to_copy = Path()
        self.player.changed.connect(self._refresh)
        self._playback.changed.connect(self._follow_run)
        self._refresh()

    def commands(self) -> dict[str, Callable[[], object]]:
        player, playback = self.player, self._playback
        return {
            "advance": lambda: player.next() if player.is_active else playback.step(),
            "retreat": lambda: player.back() if player.is_active else playback.back(),
            # Some clickers send the arrow keys.
            "step": lambda: player.next() if self._has_arrows else playback.step(),
            "back": lambda: player.back() if self._has_arrows else playback.back(),
            "leave": player.leave_or_return,
            "end_tour": partial(player.start, None),
            "bookmark": self.add_bookmark,
            "captioned_bookmark": partial(self.add_bookmark, with_caption=True),
            "bookmarks": self._list_bookmarks,
            "walk_bookmarks": self.walk_bookmarks,
        }

    @property
    def _has_arrows(self) -> bool:
        return self.player.is_active and self._window.look.presenting

    def fill(self, lessons: QMenu, copies: QMenu) -> None:
        def list_lessons(menu: QMenu, use: Callable[[Path], None]) -> None:
            from neatgui.ui.teaching.lesson import read_lesson, shipped

            for number, path in enumerate(shipped() if menu.isEmpty() else (), 1):
                menu.addAction(f"&{number}. {read_lesson(path).title}", partial(use, path))

        lessons.aboutToShow.connect(partial(list_lessons, lessons, self.start_lesson))
        copies.aboutToShow.connect(partial(list_lessons, copies, self._copy_lesson))

    def start_lesson(self, path: Path | None = None) -> None:
        """By default, the first."""
        from neatgui.ui.teaching.lesson import read_lesson, shipped
        from neatgui.ui.teaching.lesson_tour import LessonTour

        self._window.filing.banner.withdraw("lesson")
        self.player.start(LessonTour(self._window, read_lesson(path or shipped()[0])))

    def offer_first_lesson(self, preferences: QSettings) -> None:
        if not preferences.contains("lesson_offered"):
            preferences.setValue("lesson_offered", True)
            text = "New here? The first lesson shows NEAT solving XOR, in a few minutes."
            answers = {"Start the lesson": self.start_lesson, "Not now": None}
            self._window.filing.banner.post("lesson", text, answers)

    def present(self, is_presenting: bool) -> None:
        """With no lesson under way, the clicker walks the bookmarks."""
        self._window.filing.banner.withdraw("lesson")
        if is_presenting and self.player.tour is None and self._playback.experiment.bookmarks:
            self.player.start(self._bookmarks, -1)
        elif not is_presenting and self.player.tour is self._bookmarks:
            self.player.start(None)
        self._refresh()

    def add_bookmark(self, with_caption: bool = False) -> None:
        experiment, bookmarks = self._playback.experiment, self._playback.experiment.bookmarks
        if not experiment.history:
            return
        bookmarks.append(bookmark := bookmark_of(self._window))
        experiment.history.spare(*bookmark.needed)
        self.bookmark_list.refresh(len(bookmarks))
        self._show_bookmarks()
        self._window.footer.notify(f"Bookmark {len(bookmarks)} stored.")
        if with_caption:
            self._list_bookmarks(to_type=True)

    def walk_bookmarks(self, stop: int = 0) -> None:
        if self._playback.experiment.bookmarks:
            self.player.start(self._bookmarks, stop)
        else:
            self._window.footer.notify("This run has no bookmarks yet. M stores one.")

    @cached_property
    def bookmark_list(self) -> BookmarkList:
        dialog = BookmarkList(self._playback, self._window)
        dialog.edited.connect(self._show_bookmarks)
        dialog.chosen.connect(self.walk_bookmarks)
        return dialog

    @cached_property
    def lesson_saver(self) -> QFileDialog:
        return file_chooser(self._window, "Save Lesson", "Lessons (*.toml)", self._save, ".toml")

    def _list_bookmarks(self, to_type: bool = False) -> None:
        dialog = self.bookmark_list
        dialog.show()
        dialog.activateWindow()
        (dialog.caption if to_type else dialog.rows).setFocus()

    def _show_bookmarks(self) -> None:
        if self.player.tour is self._bookmarks and not len(self._bookmarks):
            self.player.start(None)
        self.player.changed.emit()
        self._playback.changed.emit()  # for the timeline, and the mark of unsaved work

    def _copy_lesson(self, path: Path) -> None:
        self._to_copy = path
        self.lesson_saver.selectFile(path.name)
        self.lesson_saver.show()

    def _save(self, path: Path) -> None:
        try:
            write_bytes(path, self._to_copy.read_bytes())
        except InputError as error:
            self._window.footer.complain(str(error))
        else:
            self._window.footer.notify(f"Saved {path}. Edit it, then open it from the File menu.")

    def _follow_run(self) -> None:
        if self._walked is not (bookmarks := self._playback.experiment.bookmarks):
            self._walked = bookmarks
            if self.player.tour is self._bookmarks:
                self.player.start(None)
            if self._window.look.presenting:
                self.present(True)

    def _refresh(self) -> None:
        player, action = self.player, self._window.action
        for name in ("leave", "end_tour"):
            action[name].setEnabled(player.tour is not None)
        is_over = player.tour is not None and player.stop + 1 >= len(player.tour)
        action["advance"].setEnabled(not (player.is_active and is_over) or player.is_busy)
        action["leave"].setIconText("Return" if player.is_away else "Explore")
        text, is_question = player.caption
        self._window.footer.make_way(player.is_active and bool(text), is_question)
        if (
            player.tour is not None and player.is_away and self._window.look.presenting
        ):  # where the bar is hidden
            self._window.footer.notify(f"Ctrl+L returns to “{player.tour.title}”.")
