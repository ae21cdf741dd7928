"""Making a bookmark of what the window shows, and showing it again."""

from contextlib import suppress
from typing import TYPE_CHECKING

from neatgui.explain.phases import Beat, Phase, Stride, phases_of
from neatgui.figures.marks import Mark
from neatgui.model.bookmarks import Bookmark
from neatgui.model.experiment import Experiment
from neatgui.model.generation import Generation
from neatgui.ui.arrangements import LAYOUTS
from neatgui.ui.teaching.player import Caption, Visit

if TYPE_CHECKING:
    from neatgui.ui.window import Window


def bookmark_of(window: "Window") -> Bookmark:
    session, playback, filled = window.session, window.playback, window.workspace.filled
    beat, picked, mark = playback.beat, session.picked, session.fitting(session.pinned.mark)
    phases = phases_of(playback.experiment.history[playback.index])
    return Bookmark(
        playback.experiment.number,
        playback.index,
        phases.index(beat.phase) if beat and beat.move is None else None,
        picked.id if picked else None,
        picked.generation.index if picked else None,
        window.workspace.layout_name,
        mark.nodes,
        mark.is_path,
        move=beat.move if beat else None,
        pane=filled.objectName() if filled else "",
    )


def describe(bookmark: Bookmark, experiment: Experiment) -> str:
    parts = [f"Branch {bookmark.branch}"] * bool(bookmark.branch)
    parts.append(f"Generation {bookmark.generation:,}")
    history = experiment.family[bookmark.branch].history
    if history and (beat := _beat_of(bookmark, history[bookmark.generation])):
        parts.append(beat.phase.value if beat.move is None else f"move {beat.move + 1:,}")
    parts.append(bookmark.pane or bookmark.layout)
    return " · ".join(parts + [f"genome {bookmark.genome}"] * (bookmark.genome is not None))


def show_panes(window: "Window", layout: str, pane: str) -> None:
    workspace = window.workspace
    layout = layout if layout in LAYOUTS else "overview"
    if workspace.layout_name != layout or workspace.filled is not window.panes.get(pane):
        window.action[layout].setChecked(True)
        window.arrange(layout)
        if pane in window.panes:
            workspace.toggle_fill(window.panes[pane])
            window.panes[pane].view.setFocus()


def show_beat(window: "Window", beat: Beat | None) -> None:
    playback = window.playback
    within = Stride.PHASE if beat is None or beat.move is None else Stride.GENOME
    playback.stride = within if beat else Stride.GENERATION
    playback.go_to(playback.index, beat)


class BookmarkTour:
    """The bookmarks of whichever run is shown."""

    title = "Bookmarks"

    def __init__(self, window: "Window") -> None:
        self._window = window

    def __len__(self) -> int:
        return len(self._window.playback.experiment.bookmarks)

    def hurry(self) -> None:
        """A bookmark takes no time."""

    def visit(self, stop: int) -> Visit:
        window, session, playback = self._window, self._window.session, self._window.playback
        bookmark = playback.experiment.bookmarks[stop]
        branch = playback.experiment.family[bookmark.branch]
        playback.visit(branch, bookmark.generation)
        playback.go_to(bookmark.generation)
        home = branch.history[bookmark.picked_in or 0]
        session.pick(None if bookmark.genome is None else home.contemporary(bookmark.genome))
        show_beat(window, _beat_of(bookmark, branch.history[bookmark.generation]))
        show_panes(window, bookmark.layout, bookmark.pane)
        session.pin(Mark(bookmark.highlight, bookmark.is_path), None)
        yield Caption(bookmark.caption)


def _beat_of(bookmark: Bookmark, generation: Generation) -> Beat | None:
    if bookmark.move is not None:
        return Beat(Phase.SPECIATE, bookmark.move)
    with suppress(IndexError):
        return None if bookmark.phase is None else Beat(phases_of(generation)[bookmark.phase])
    return None
