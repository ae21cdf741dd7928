"""Operators by hand: one mutation at a chosen place, or a crossover at cuts that can be dragged."""

from collections.abc import Callable

from PySide6.QtGui import QMouseEvent

from neatgui.encoding.named import NamedNetwork, node_names
from neatgui.figures.figure import Figure
from neatgui.figures.marks import Spot
from neatgui.figures.selection import Moment
from neatgui.figures.studies.operation import OperationFigure
from neatgui.figures.theme import Style
from neatgui.model.errors import InputError
from neatgui.model.generation import Genome
from neatgui.model.heredity import MUTATIONS
from neatgui.model.own import is_held
from neatgui.model.protocols import Halt
from neatgui.ui.panes.figure_view import FigureView
from neatgui.ui.session import Session
from neatgui.ui.shield import shielded
from neatgui.ui.studies.study import Study
from neatgui.workbench.examples import Crossing, examples
from neatgui.workbench.findings import CROSSOVER, ENCODINGS, Operation, Parent
from neatgui.workbench.shuffling import shuffled
from neatgui.workbench.sketch import Sketch

_MATES = {
    "run": "Another genome",
    "shuffled": "Itself, shuffled",
    "held": "The held network",
}


class OperatorStudy(Study[tuple[Operation, list[str]]]):
    def __init__(self, session: Session) -> None:
        super().__init__("operators", session)
        self._seed = self._mate_seed = 0
        self._cuts: tuple[tuple[int, ...], ...] | None = None
        self._held: Sketch | None = None
        self._subject: object = None
        self.encoding = self.add_chooser("Encoding", ENCODINGS, self._list_operators)
        self.operator = self.add_chooser("Operator", {}, self._start_over)
        self.place = self.add_chooser("Place", {}, self.changed.emit)
        self.mate = self.add_chooser("With", _MATES, self._choose_mate)
        self.again = self.add_button("Again", self._roll)
        self.hold = self.add_button("Hold as a mate", self._hold)
        self.hold.setToolTip("Keep this network as the second parent, then open or pick another.")
        self.keep = self.add_button("Edit the child", self._keep)
        self.again.setToolTip("Draw the place or the cuts at random again.")
        self._list_operators()

    def set_up(self, crossing: Crossing) -> None:
        """For an example."""
        self.encoding.setCurrentIndex(self.encoding.findData(crossing.encoding))
        self._held = examples()[crossing.mate].sketch
        self.mate.setCurrentIndex(self.mate.findData("held"))
        self._list_operators()
        self._cuts = (crossing.cut,), (crossing.cut,)
        self._subject = self.session.selection and self.session.selection.named
        self.changed.emit()

    def cuts(self, parent: int) -> list[int]:
        return list(
            self._cuts[parent]
            if self._cuts
            else self.found[0].parents[parent].cuts
            if self.found
            else ()
        )

    def move_cut(self, parent: int, old: int, new: int) -> None:
        if self.found and old in (cuts := self.cuts(parent)) and old != new:
            cuts[cuts.index(old)] = new
            both = [
                cuts if side == parent or self.found[0].same_cuts else self.cuts(side)
                for side in (0, 1)
            ]
            self._cuts = tuple(tuple(sorted(each)) for each in both)
            self.changed.emit()

    def choose_place(self, spot: Spot) -> None:
        """The next of the places at a unit of the chromosome, or at a node or a link."""
        rows = [
            row
            for row, place in enumerate(self.found[0].places if self.found else (), 1)
            if place.unit == spot.unit or place.nodes == spot.mark.nodes
        ]
        if rows:
            self.place.setCurrentIndex(
                next((r for r in rows if r > self.place.currentIndex()), rows[0])
            )
            self.changed.emit()

    def question(self) -> object:
        selection = self.session.selection
        if selection is None:
            return None
        if selection.named is not self._subject:  # its places and its units are other ones
            self._subject, self._cuts = selection.named, None
            self.place.setCurrentIndex(0)
        choices = (
            each.currentIndex() for each in (self.encoding, self.operator, self.place, self.mate)
        )
        return (
            self._subject,
            selection.task,
            self._held,
            self._cuts,
            self._seed,
            self._mate_seed,
            *choices,
        )

    def job(self) -> Callable[[Halt], tuple[Operation, list[str]]]:
        selection = self.session.selection
        assert selection
        encoding, operator = self.encoding.currentData(), self.operator.currentText()
        place = self.place.currentIndex() - 1 if self.place.currentIndex() > 0 else None
        mate, held, mate_seed = self.mate.currentData(), self._held, self._mate_seed
        cuts, seed, task = (
            self._cuts,
            self._seed,
            selection.task if selection.spec and not is_held(selection.task) else None,
        )

        first = Parent(selection.named, selection.title, selection.chromosome_in(encoding))

        def work(halt: Halt) -> tuple[Operation, list[str]]:
            from neatgui.run.studies import operate

            parents = [first]
            if operator == CROSSOVER:
                parents.append(_mate(mate, first, selection.moment, held, mate_seed))
            done = operate(encoding, parents, operator, place, cuts, seed, task, halt)
            return done, [parent.title for parent in parents]

        return work

    def accept(self, found: tuple[Operation, list[str]]) -> None:
        super().accept(found)
        places = ["At random", *(place.words for place in found[0].places)]
        if places != [self.place.itemText(row) for row in range(self.place.count())]:
            self.place.clear()
            self.place.addItems(places)

    def picture(self, found: tuple[Operation, list[str]]) -> Figure:
        return OperationFigure(*found)

    def _list_operators(self) -> None:
        self.operator.clear()
        self.operator.addItems([CROSSOVER, *MUTATIONS[self.encoding.currentData()]])
        self._start_over()

    def _start_over(self) -> None:
        crosses, self._cuts = self.operator.currentText() == CROSSOVER, None
        self.place.clear()
        self.place.addItem("At random")
        self.show_control(self.place, not crosses)
        self.show_control(self.mate, crosses)
        self.hold.setVisible(crosses)
        self.changed.emit()

    def _choose_mate(self) -> None:
        self._mate_seed += 1
        self._start_over()

    def _roll(self) -> None:
        self._seed += 1
        self._start_over()

    def _hold(self) -> None:
        self._held = self.session.as_sketch()
        self.mate.setCurrentIndex(self.mate.findData("held"))
        self._start_over()

    def _keep(self) -> None:
        if self.found and not self.is_busy and (parent := self.session.as_sketch()):
            child = Sketch.of(self.found[0].child.named, "Child", parent.setup)
            self.session.bench.revise(parent, child)


def _mate(
    kind: str, first: Parent, moment: Moment | None, held: Sketch | None, seed: int
) -> Parent:
    named = first.named
    if kind == "held":
        if held is None:
            raise InputError("No network is held yet. Press Hold as a mate, then open another.")
        return Parent(held.named, held.title)
    if kind == "run" and moment and moment.genome.network[:2] == named.network[:2]:
        ranking = moment.generation.ranking
        genome = Genome(moment.generation, ranking[(1 + 7 * seed) % len(ranking)])
        ends = {node: named.names[node] for node in (*named.inputs, *named.outputs)}
        own = genome.chromosome
        mate = NamedNetwork(
            genome.network, node_names(genome.network) | ends, own.order if own else None
        )
        return Parent(mate, f"Genome {genome.id}", own if first.chromosome else None)
    other = shuffled(named, seed)
    return Parent(other, f"{first.title}, shuffled") if other else first


@shielded
class OperatorView(FigureView):
    def __init__(self, study: OperatorStudy, style: Style) -> None:
        super().__init__(study.session, style)
        self._study = study
        self._held: tuple[int, int] | None = None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (cut := self.spot_at(event.position()).cut) and (cuts := self._study.cuts(cut[0])):
            self._held = cut[0], min(cuts, key=lambda each: abs(each - cut[1]))
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if self._held and (cut := self.spot_at(event.position()).cut) and cut[0] == self._held[0]:
            self._study.move_cut(*self._held, cut[1])
            self._held = cut

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._held = None
        self._study.choose_place(self.spot_at(event.position()))
