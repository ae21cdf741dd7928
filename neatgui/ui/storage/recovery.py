"""Offering back what was autosaved by a window that did not close properly."""

from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from neatgui.files.run_file import SavedRun, read_run
from neatgui.ui.footer import Footer
from neatgui.ui.storage.autosave import discard, title_of

if TYPE_CHECKING:
    from neatgui.ui.storage.filing import Filing


class Recovery:
    def __init__(self, filing: "Filing", footer: Footer) -> None:
        self._filing, self._footer = filing, footer

    def ask(self) -> None:
        if not self.offer():
            self._footer.notify("There is no unsaved run to recover.")

    def offer(self) -> bool:
        """The newest. Dealing with it brings up the next."""
        for orphan in self._filing.autosave.orphans():
            with suppress(OSError):
                when = datetime.fromtimestamp(orphan.stat().st_mtime)
                text = f"An unsaved run was kept on {when.day} {when:%B at %H:%M}: "
                text += f"{title_of(orphan)}."
                answers = {
                    "Recover": partial(self._recover, orphan),
                    "Discard": partial(self._discard, orphan),
                    "Later": None,
                }
                self._filing.banner.post("recovery", text, answers)
                return True
        return False

    def _discard(self, orphan: Path) -> None:
        discard(orphan)
        self.offer()

    def _recover(self, orphan: Path) -> None:
        filing = self._filing

        def deliver(run: SavedRun) -> None:
            filing.show_run(run, None)
            filing.autosave.adopt(orphan, filing.documents.of(run.experiment))
            self.offer()

        filing.jobs.start("Recovering…", partial(read_run, orphan), deliver)
