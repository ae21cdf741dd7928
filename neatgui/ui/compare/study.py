"""The Compare layout's source. A comparison goes on while other layouts are shown."""

from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QMenu

from neatgui.figures.catalogue import COMPARISON_VIEWS
from neatgui.figures.compare.figure import ComparisonFigure
from neatgui.figures.figure import Figure
from neatgui.figures.message import MessageFigure
from neatgui.figures.theme import Style
from neatgui.model.comparison import Comparison
from neatgui.model.errors import InputError
from neatgui.model.evidence import Evidence
from neatgui.model.ready_comparisons import READY
from neatgui.ui.compare.conductor import Conductor, Job
from neatgui.ui.compare.form import Form
from neatgui.ui.session import Session
from neatgui.ui.studies.study import Controlled

_REFRESH_MS = 100
_MOST_KEPT = 20  # comparisons; a forgotten one is only its seeds away


class CompareStudy(Controlled):
    opened = Signal()  # one of its runs is now the window's
    finished = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__("compare", session)
        self.evidence: Evidence | None = None  # None while the controls make no comparison
        self._kept: list[Evidence] = []
        self._conductor = Conductor()
        self._job: Job | None = None
        self._problem = ""
        self._opened_setup: object = None
        self._seen: object = None
        self._timer = QTimer(self, interval=_REFRESH_MS)
        self._timer.timeout.connect(self._attend)
        self.form = Form(self, self._read)
        self.go = self.add_button("Start", self.toggle)
        self.go.setProperty("primary", True)
        self.view = self.add_chooser("Show", COMPARISON_VIEWS, self.redraw)
        self.runs_menu = QMenu(self.bar)
        self.runs_menu.aboutToShow.connect(self._list_runs)
        self.open_button = self.add_button("Open run", lambda: None)
        self.open_button.setMenu(self.runs_menu)
        self.csv_button = self.add_button("CSV…", lambda: None)
        self.progress.setAccessibleName("Runs finished")
        beside_go = self.controls.indexOf(self.go) + 1
        self.controls.insertStretch(beside_go, 1)
        self.controls.insertWidget(beside_go, self.progress, 100)
        self.form.choose(next(iter(READY)))

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def choose(self, name: str, view: str = "all") -> None:
        """Show one of READY, with whatever runs it has so far."""
        self.view.setCurrentIndex(max(0, self.view.findData(view)))
        self.form.choose(name)
        self.redraw()

    def start(self, name: str | None = None, view: str = "all") -> None:
        """Do the missing runs of one of READY, or of the comparison that is shown."""
        if name:
            self.choose(name, view)
        self._read()
        if self.evidence and not self.is_busy and self.evidence.missing():
            self._job, self._problem = self._conductor.start(self.evidence), ""
            self._timer.start()
            self._attend()

    def cancel(self) -> None:
        """The finished runs stay."""
        if self._job:
            self._job.halt.request()
            self._job = None
            self._attend()

    def toggle(self) -> None:
        if self.is_busy:
            self.cancel()
            return
        shown = self.evidence
        self._read()
        if shown and shown is self.evidence and not shown.missing():  # to watch it fill in again
            self._kept.remove(shown)
            self.evidence = None
        self.start()

    def open_run(self, arm: int, seed: int) -> None:
        """Evolve it again in the window, as far as the comparison did."""
        assert self.evidence
        trial = next(t for t in self.evidence.tallies()[arm].trials if t.seed == seed)
        setup = self.evidence.comparison.setup_of(arm, seed)
        self._opened_setup = setup if self.form.is_own else None
        self.session.playback.restart(setup)
        self.session.playback.evolve_to(max(0, trial.generations - 1))
        self.opened.emit()

    def shut_down(self) -> None:
        self._timer.stop()
        self._conductor.close()

    def state(self) -> object:
        # Looking at one of its runs must not turn it into another comparison.
        if (setup := self.session.playback.original) not in (self.form.base, self._opened_setup):
            self.form.rebase(setup)
            QTimer.singleShot(0, self, self._read)
        return self._answers

    def figure(self, for_page: bool = False) -> Figure:
        if self.evidence is None:
            message = MessageFigure(self._problem)
            message.title = "Compare"
            return message
        figure = ComparisonFigure(self.evidence, self.view.currentData(), self._problem)
        if not (self.evidence.done or for_page or self._problem):
            figure.prompt = "Starting…" if self._job else "Press Space to start"
            if self._job and self._job.compiled is not None:
                figure.prompt = "Compiling the engine for these arms. This happens once."
        return figure

    def restyle(self, style: Style) -> None:
        super().restyle(style)
        self.form.restyle(style)
        self.csv_button.setVisible(not style.presenting)
        self.open_button.setStyleSheet(f"QPushButton {{ padding-right: {style.em}px; }}")
        self.go.setFixedWidth(round(5.6 * style.em))
        self.view.setMinimumWidth(round(8.3 * style.em))
        self.progress.setMinimumWidth(2 * style.em)
        self.progress.setMaximumWidth(14 * style.em)

    def _read(self) -> None:
        """Follow the controls. A comparison that was shown before comes back with its runs."""
        try:
            comparison = self.form.read()
        except InputError as error:
            self._show(None, str(error))
        else:
            if not (self.evidence and self.evidence.comparison == comparison):
                self._show(self._evidence_of(comparison), "")

    def _evidence_of(self, comparison: Comparison) -> Evidence:
        same = (each for each in self._kept if each.comparison == comparison)
        evidence = next(same, None) or Evidence(comparison)
        others = [each for each in self._kept if each.done and each is not evidence]
        self._kept = [*others[-_MOST_KEPT:], evidence]
        return evidence

    def _show(self, evidence: Evidence | None, problem: str) -> None:
        self.evidence, self._problem = evidence, problem
        self.cancel()
        self._attend()

    def _attend(self) -> None:
        job, evidence = self._job, self.evidence
        has_ended = job is not None and job.is_over
        if job and has_ended:
            self._job, self._problem, job = None, job.problem, None
        done, planned = (evidence.done, evidence.planned) if evidence else (0, 1)
        compiled = job.compiled if job else None
        if job is None:
            self._timer.stop()
        self._timer.setInterval(_REFRESH_MS + done // 5)  # more runs take longer to sum up
        self.progress.setVisible(job is not None)
        self.progress.setMaximum(100 if done or compiled else 0)
        self.progress.setValue(round(100 * (compiled or done / planned)))
        self.go.setText(
            "Cancel" if job else "Again" if done == planned else "Go on" if done else "Start"
        )
        self.go.setEnabled(evidence is not None)
        for button in (self.open_button, self.csv_button):
            button.setEnabled(done > 0)
        if (seen := (evidence, done, job, compiled is None, self._problem)) != self._seen:
            self._seen = seen
            self.redraw()
        if has_ended and done == planned:
            self.finished.emit()

    def _list_runs(self) -> None:
        """For the keyboard: of each arm, the runs that are most worth a look."""
        self.runs_menu.clear()
        for arm, tally in enumerate(self.evidence.tallies() if self.evidence else ()):
            ordered = [tally.trials[n] for n in tally.costs.argsort(kind="stable")]
            picks = {"fastest": 0, "median": (len(ordered) - 1) // 2, "slowest": -1}
            self.runs_menu.addSeparator()
            for word, place in picks.items() if ordered else ():
                trial, label = ordered[place], tally.arm.label.replace("&", "&&")
                words = f"{label}: {word}, seed {trial.seed}" + ", unsolved" * (not trial.solved)
                self.runs_menu.addAction(words, partial(self.open_run, arm, trial.seed))
