"""Below the panes: where the run is, what just happened, and the timeline."""

from typing import Literal, NamedTuple

from PySide6.QtCore import QRectF, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from neatgui.explain.phases import Stride
from neatgui.explain.tableau import tableau_of
from neatgui.figures.canvas import Canvas
from neatgui.figures.theme import Style, mix
from neatgui.model.branches import title_of
from neatgui.model.events import describe
from neatgui.model.history import Event
from neatgui.model.wording import score
from neatgui.ui.phase_strip import PhaseStrip
from neatgui.ui.session import Session
from neatgui.ui.shield import shielded
from neatgui.ui.timeline import Timeline
from neatgui.ui.widgets import named, stack

Tone = Literal["plain", "past", "solved", "problem"]
_NOTICE_MS = {"plain": 3_000, "problem": 12_000}
_LINGER = 8  # generations for which an event's words stay, so that they can be read while playing
_HOW_TO_BRANCH = ["Play goes on from here.", "Ctrl+B goes between the branches."]
_HOW_TO_EDIT = ["Click a bit, a cell or a line.", "Drag a weight, or from node to node."]


class Message(NamedTuple):
    sentences: list[str]  # the most important first
    tone: Tone = "plain"


@shielded
class Status(QWidget):
    """One line. It grows only for a problem, which must be read whole."""

    def __init__(self, style: Style) -> None:
        super().__init__()
        self.setAccessibleName("Status")
        self.position, self.message, self.look = "", Message([]), style

    def show_message(self, position: str, message: Message) -> None:
        self.position, self.message = position, message
        self.setAccessibleDescription(" ".join([position, *message.sentences]))
        self.setFixedHeight(round((0.4 + 1.3 * max(1, len(self._lines()))) * self.look.em))
        self.update()

    def _left(self) -> float:
        """Where the message starts. It holds still while the digits change."""
        shape = "".join("0" if letter.isdigit() else letter for letter in self.position)
        return max(self.look.width(shape, bold=True) + 1.5 * self.look.em, 13 * self.look.em)

    def _lines(self) -> list[str]:
        look, sentences = self.look, self.message.sentences
        room = self.width() - self._left() - 3 * look.em
        if self.message.tone == "problem":
            return look.wrap(" ".join(sentences), room * look.small / look.em)
        bold = self.message.tone == "solved"
        for count in range(len(sentences), 1, -1):
            if look.width(text := " ".join(sentences[:count]), bold=bold) <= room:
                return [text]
        return [look.elide(text, room, bold=bold) for text in sentences[:1]]

    def paintEvent(self, _: QPaintEvent) -> None:
        theme, em, tone, left = self.look.theme, self.look.em, self.message.tone, self._left()
        ink = {"solved": theme.panel, "past": theme.muted}.get(tone, theme.ink)
        with QPainter(self) as painter:
            canvas = Canvas(painter, self.look, QRectF(self.rect()))
            canvas.text(0.4 * em, 0.85 * em, self.position, bold=True)
            if tone in ("solved", "problem"):
                fill = theme.good if tone == "solved" else mix(theme.panel, theme.negative, 0.3)
                canvas.box(canvas.rect.adjusted(left, 0, 0, 0), fill, None, 0.35 * em)
            if tone == "solved":
                canvas.star(left + em, 0.87 * em, 0.6 * em, ink, None)
                left += 1.3 * em
            for row, line in enumerate(self._lines()):
                canvas.text(
                    left + 0.6 * em, (0.85 + 1.3 * row) * em, line, ink, bold=tone == "solved"
                )


class Footer(QWidget):
    def __init__(self, session: Session, style: Style) -> None:
        super().__init__()
        self._session, self._playback = session, (playback := session.playback)
        self.layout_name = ""
        self._notice: Message | None = None
        self._is_captioned = self._is_asking = False
        self.status, self.timeline = Status(style), Timeline(playback, style)
        self.progress = named(QProgressBar(textVisible=False), "Preparing the engine")
        self._expiry = QTimer(self, singleShot=True)
        self._expiry.timeout.connect(self._expire)
        self.phases = PhaseStrip(playback, style)
        stack(self, self.phases, self.status, self.timeline, self.progress, spacing=1)
        self.timeline.hide()
        session.changed.connect(self.refresh)
        session.bench.changed.connect(self._expire)
        playback.solved.connect(self._expire)

    def restyle(self, style: Style) -> None:
        self.status.look = style
        self.timeline.restyle(style)
        self.phases.restyle(style)
        self.refresh()

    def make_way(self, for_caption: bool, is_question: bool) -> None:
        """In presenter mode a caption takes the status line's room, unless there is a problem."""
        self._is_captioned, self._is_asking = for_caption, for_caption and is_question
        self.refresh()

    def notify(self, text: str, tone: Tone = "plain") -> None:
        self._notice = Message([text], tone)
        self._expiry.start(_NOTICE_MS[tone])
        self.refresh()

    def complain(self, text: str) -> None:
        self.notify(text, "problem")

    def refresh(self) -> None:
        playback = self._playback
        compiled, ready = playback.worker.compiled, playback.last >= 0
        # After the start, only compiling takes long enough to be worth the bar.
        if ready or playback.experiment.problem or compiled is not None:
            self.progress.setVisible(compiled is not None)
            self.timeline.setVisible(compiled is None)
        self.progress.setMaximum(0 if compiled is None else 100)
        self.progress.setValue(round(100 * (compiled or 0)))
        position = ""
        if ready:
            best = playback.experiment.history[playback.index].summary.best
            position = f"Generation {playback.index:,}   best {score(best)}"
            if branch := playback.experiment.number:
                position = f"Branch {branch} · {position}"
        self.status.show_message(position, message := self._message())
        makes_way = self._is_captioned and self.status.look.presenting
        self.status.setVisible(not makes_way or message.tone == "problem")

    def _expire(self) -> None:
        self._notice = None
        self.refresh()

    def _message(self) -> Message:
        playback, experiment = self._playback, self._playback.experiment
        history, index = experiment.history, playback.index
        helpful = not (self.status.look.presenting or self._is_captioned)
        if experiment.problem:
            return Message([experiment.problem], "problem")
        if self._notice:
            return self._notice
        if self._is_asking:  # anything said might give the answer away
            return Message([])
        if self.layout_name == "compare":
            return Message(["Point at a row to see its arm, or click a run to open it."] * helpful)
        if (sketch := self._session.bench.sketch) and self.layout_name not in (
            "conventions",
            "scalability",
        ):
            return Message(
                [
                    sketch.about or "Editing a copy: the run does not change.",
                    *_HOW_TO_EDIT * (helpful and self.layout_name != "operators"),
                ]
            )
        if not history:
            first = playback.worker.compiled is not None
            return Message(
                ["Compiling for this task and method. This happens once." if first else "Starting…"]
            )
        if playback.beat:
            return Message(tableau_of(history, history[index], playback.beat).caption)
        if playback.stride != Stride.GENERATION and not (playback.running or history[index].whole):
            return Message(["This generation was thinned, so it has no steps inside it."])
        if experiment.number and index == max(0, history.start - 1):
            return Message([f"{title_of(experiment)}.", *_HOW_TO_BRANCH * helpful])
        if history.events_at(index) & Event.SOLVED:
            summary = history[index].summary
            solved = (
                f"{experiment.setup.spec.title} solved by genome {summary.champion}, "
                f"after {summary.evaluations:,} evaluations."
            )
            return Message([solved] + ["Play goes on evolving."] * helpful, "solved")
        if index == 0:
            start = ["Press Space to play."] * (helpful and not playback.running)
            again = ["Ctrl+Z returns to the previous run."] * (
                helpful and bool(playback.shelf.earlier)
            )
            return Message(describe(history, 0) + start + again)
        for earlier in range(index, max(0, index - _LINGER * playback.playing - 1), -1):
            if sentences := describe(history, earlier):
                return Message(sentences, "plain" if earlier == index else "past")
        return Message([])
