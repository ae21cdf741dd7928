"""Scalability: real runs of the matrix method, one after another, while the pane is shown."""

from collections.abc import Callable
from itertools import product

from neatgui.figures.figure import Figure
from neatgui.figures.studies.scalability import ScalabilityFigure
from neatgui.model.protocols import Halt
from neatgui.ui.session import Session
from neatgui.ui.studies.study import Study
from neatgui.workbench.findings import SearchCost

NODES = (5, 7, 11, 17, 25, 35, 47, 61)
SEEDS = 7
_GENERATIONS = 150


class ScalabilityStudy(Study[list[SearchCost]]):
    accumulates = True

    def __init__(self, session: Session) -> None:
        super().__init__("scalability", session)
        self.found, self._seeds = [], SEEDS
        self.more = self.add_button("Measure more seeds", self._add_seeds)

    def _plan(self) -> list[tuple[int, int]]:
        return list(product(range(1, self._seeds + 1), NODES))

    def question(self) -> object:
        return next(iter(self._plan()[len(self.found or ()) :]), None)

    def job(self) -> Callable[[Halt], list[SearchCost]]:
        done = self.found or []
        seed, nodes = self._plan()[len(done)]

        def work(halt: Halt) -> list[SearchCost]:
            from neatgui.run.studies import search_cost

            return [*done, search_cost(nodes, seed, _GENERATIONS, halt)]

        return work

    def picture(self, found: list[SearchCost]) -> Figure:
        return ScalabilityFigure(found, len(self._plan()), NODES[-1])

    def _add_seeds(self) -> None:
        self._seeds += SEEDS
        self.redraw()
