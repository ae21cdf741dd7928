"""Playing a lesson. Where each step led is remembered, so going back shows just what was shown."""

from collections.abc import Callable, Generator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from neatgui.explain.phases import Beat, Phase
from neatgui.explain.sorting import Sorting
from neatgui.figures.marks import NO_MARK, Mark
from neatgui.model.ablations import ABLATIONS
from neatgui.model.errors import InputError
from neatgui.model.experiment import Experiment
from neatgui.model.limits import MAX_GENERATIONS
from neatgui.model.setup import Setup
from neatgui.ui.commands import open_example
from neatgui.ui.playback import SPEEDS
from neatgui.ui.storage.documents import State
from neatgui.ui.teaching.bookmarks import show_beat, show_panes
from neatgui.ui.teaching.cues import EVENTS, GENOMES, HIGHLIGHTS, MOVES
from neatgui.ui.teaching.facts import Shown, filled
from neatgui.ui.teaching.lesson import OPTIONS, PAIRINGS, PHASES, Lesson, Step
from neatgui.ui.teaching.player import Caption, Strayed, Visit
from neatgui.workbench.examples import examples

if TYPE_CHECKING:
    from neatgui.ui.window import Window

T = TypeVar("T")
_Trip = Generator[Caption | Callable[[], object], None, T]  # a visit with a result


class _Place(NamedTuple):
    experiment: Experiment
    generation: int
    happened: bool = True  # what the step waited for


class LessonTour:
    """A step with a question is two stops: the question, over the step before, and the answer."""

    def __init__(self, window: "Window", lesson: Lesson) -> None:
        self._window, self._steps, self.title = window, lesson.step, lesson.title
        self._session, self._playback = window.session, window.playback
        self._seed = window.session.setup.settings.seed
        self._stops = [
            (number, asks)
            for number, step in enumerate(self._steps)
            for asks in [True] * bool(step.ask) + [False]
        ]
        self._starts: dict[int, _Place] = {}
        self._places: dict[int, _Place] = {}
        self._is_hurried = False

    def __len__(self) -> int:
        return len(self._stops)

    def hurry(self) -> None:
        self._is_hurried = True

    def visit(self, stop: int) -> Visit:
        number, asks = self._stops[stop]
        shown, self._is_hurried = max(0, number - asks), False
        self._session.inquirer.load_ruler()
        for earlier in range(len(self._places), shown + 1):
            self._places[earlier] = yield from self._travel(earlier)
        place, step = self._places[shown], self._steps[shown]
        yield from self._go(place)
        yield from self._dress(shown, is_new=not asks)
        self._count_as_saved(place.experiment)
        words = step.caption if place.happened else step.otherwise
        yield Caption(self._filled(self._steps[number].ask if asks else words), asks)

    def _go(self, place: _Place) -> Visit:
        playback = self._playback
        if playback.running or (playback.experiment, playback.index) != place[:2]:
            playback.visit(place.experiment, place.generation)
        yield from self._wait(
            lambda: self._session.selection and self._session.inquirer.inquiry.ruler
        )

    def _wait(self, condition: Callable[[], object]) -> Visit:
        experiment = self._playback.experiment
        yield (
            lambda: self._playback.experiment is not experiment or experiment.problem or condition()
        )
        if self._playback.experiment is not experiment:
            raise Strayed
        if not experiment.history:
            raise InputError(experiment.problem)

    def _travel(self, number: int) -> _Trip[_Place]:
        step, playback = self._steps[number], self._playback
        if number not in self._starts:  # or a step that was broken off would branch again
            self._starts[number] = yield from self._set_out(number)
        yield from self._go(place := self._starts[number])
        if step.until:
            self._session.pick(None)
            self._session.pin(NO_MARK, None)
            show_beat(self._window, None)
            self._show(number)
            happened = yield from self._evolve(step)
            place = _Place(playback.experiment, playback.index, happened)
        place.experiment.history.spare(*range(max(0, place.generation - 1), place.generation + 2))
        return place

    def _set_out(self, number: int) -> _Trip[_Place]:
        step, playback = self._steps[number], self._playback
        if setup := step.setup(self._seed) or (not number and Setup.of(seed=self._seed)):
            yield Caption(f"{self.title}…")
            place = _Place(Experiment(setup), 0)
        else:
            place = self._places[number - 1]._replace(happened=True)
        if step.back_to:
            history = (original := place.experiment.family[0]).history
            event, last = EVENTS.get(step.back_to), max(0, len(history) - 1)
            found = (i for i in range(len(history)) if event and event.holds(history, i))
            index = next(found, None) if event else 0
            place = _Place(original, last if index is None else index, index is not None)
        if step.what_if:
            yield from self._go(place)
            playback.branch(playback.experiment.setup.changed(ABLATIONS[step.what_if].changes))
            place = place._replace(experiment=playback.experiment, generation=playback.index)
        return place

    def _evolve(self, step: Step) -> _Trip[bool]:
        playback, awaited = self._playback, EVENTS[step.until]
        history, start = playback.experiment.history, playback.index
        unseen, limit = start + (not awaited.is_state), min(start + step.within, MAX_GENERATIONS)
        yield Caption(f"Evolving until {awaited.words}…")
        self._set_speed(step.speed)
        hurries = False
        while True:
            reached = min(playback.index, limit)
            found = next((i for i in range(unseen, reached + 1) if awaited.holds(history, i)), None)
            if found is not None or reached == limit or playback.experiment.problem:
                playback.go_to(reached if found is None else found)
                return found is not None
            unseen = max(unseen, reached + 1)
            hurries = self._is_hurried or (hurries and not playback.playing)
            self._is_hurried = False
            if hurries:  # but never past the event, or the charts would give away what follows
                playback.evolve_to(limit if awaited.event else unseen, awaited.event)
            elif not playback.running and reached in (start, history.solved_at):
                playback.toggle()
            yield from self._wait(partial(self._has_moved, reached))
            if not playback.running and playback.index == start:  # paused or gone back by the user
                yield from self._wait(lambda: playback.running or self._is_hurried)

    def _has_moved(self, seen: int) -> bool:
        return self._playback.index != seen or self._is_hurried

    def _set_speed(self, speed: float) -> None:
        nearest = min(range(len(SPEEDS)), key=lambda notch: abs(1 / SPEEDS[notch] - 1 / speed))
        self._window.toolbar.speed.setValue(nearest)

    def _show(self, number: int) -> None:
        """The layout lasts until another step names one."""
        step, window = self._steps[number], self._window
        named = (each.layout for each in self._steps[number::-1] if each.layout)
        show_panes(window, next(named, "overview"), step.pane)
        for option in OPTIONS:
            if window.action[option].isChecked() != (option in step.options):
                window.action[option].trigger()

    def _dress(self, number: int, is_new: bool) -> Visit:
        step, session, window = self._steps[number], self._session, self._window
        history, index = self._playback.experiment.history, self._playback.index
        beat = Beat(PHASES[step.phase]) if step.phase else None
        if step.move and (sorting := Sorting(history, history[index])).is_known:
            beat = Beat(Phase.SPECIATE, MOVES[step.move](history, sorting))
        example = examples().get(step.example)
        stays = example and example.sketch is session.bench.sketch  # or a study would start again
        if not stays:
            session.pick(None)
        show_beat(window, beat)
        yield from self._wait(lambda: self._playback.is_settled)
        if not (step.move or stays):
            session.pick(GENOMES[step.select](history, history[index]))
        if example and not stays:
            open_example(window, example)
        self._show(number)
        pairing = PAIRINGS[step.distance]() if step.distance else None
        session.inquirer.ask(pairing=pairing, partner=None, other_rule=False)
        assert session.selection
        assert session.selection.moment
        named, genome = session.selection.named, session.selection.moment.genome
        nodes = HIGHLIGHTS[step.highlight](named, history, genome) if step.highlight else ()
        session.pin(Mark(nodes), step.inputs or None)
        if step.compare:
            window.comparer.study.start(step.compare, step.chart)
        if step.push and is_new:
            yield from self._wait(lambda: session.replay.take or not session.setup.spec.is_replayed)
            session.replay.push(1 if step.push == "right" else -1)

    def _count_as_saved(self, experiment: Experiment) -> None:
        """The lesson makes it again, so leaving it need not prompt."""
        document = self._window.filing.documents.of(experiment)
        is_ours = set(experiment.family) <= {each.experiment for each in self._starts.values()}
        if is_ours and not (document.path or experiment.bookmarks):
            document.saved = State.of(experiment)

    def _filled(self, words: str) -> str:
        session = self._session
        assert session.selection
        assert session.selection.moment
        mark, experiment = session.fitting(session.pinned.mark), self._playback.experiment
        inquiry = session.inquirer.inquiry
        return filled(
            words, Shown(session.selection, session.selection.moment, inquiry, mark, experiment)
        )
