"""Competing conventions, on the selected network if its neurons can trade places."""

from collections.abc import Callable

from neatgui.figures.figure import Figure
from neatgui.figures.studies.conventions import ConventionsFigure
from neatgui.model.protocols import Halt
from neatgui.ui.session import Session
from neatgui.ui.studies.study import Study
from neatgui.workbench.examples import examples
from neatgui.workbench.findings import ENCODINGS, Conventions
from neatgui.workbench.shuffling import shuffled


class ConventionsStudy(Study[Conventions]):
    def __init__(self, session: Session) -> None:
        super().__init__("conventions", session)
        self._seed = 0
        self.encoding = self.add_chooser("Chromosomes as", ENCODINGS, self.redraw)
        self.again = self.add_button("Shuffle again", self._roll)

    def question(self) -> object:
        selection = self.session.selection
        return selection and (selection.named, self._seed)

    def job(self) -> Callable[[Halt], Conventions]:
        own, seed = self.session.as_sketch(), self._seed

        def work(halt: Halt) -> Conventions:
            from neatgui.run.studies import compare_conventions, task_for

            sketch, why = own, ""
            if not (sketch and sketch.setup and (other := shuffled(sketch.named, seed))):
                assert own
                lack = "no two neurons that can trade places" if own.setup else "no task"
                sketch, why = (
                    examples()["conventions"].sketch,
                    f" (an example: {own.title} has {lack})",
                )
                other = shuffled(sketch.named, seed)
                assert other
            task = task_for(sketch, halt)
            return compare_conventions(sketch.title + why, sketch.named, other, task, seed, halt)

        return work

    def picture(self, found: Conventions) -> Figure:
        return ConventionsFigure(found, self.encoding.currentData())

    def _roll(self) -> None:
        self._seed += 1
        self.changed.emit()
