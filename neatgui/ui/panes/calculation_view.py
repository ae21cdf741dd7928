"""In the distance calculation, a click on a number opens it for typing."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QMouseEvent

from neatgui.explain.pairing import Field, Pairing
from neatgui.figures.speciation.calculation import CalculationFigure
from neatgui.figures.theme import Style
from neatgui.model.errors import InputError
from neatgui.ui.panes.figure_view import FigureView
from neatgui.ui.session import Session
from neatgui.ui.shield import shielded
from neatgui.ui.widgets import InPlaceEdit, named


@shielded
class CalculationView(FigureView):
    def __init__(self, session: Session, style: Style) -> None:
        super().__init__(session, style)
        self.line = named(InPlaceEdit(self), "Number")
        self.line.hide()
        self.line.returnPressed.connect(self._commit)
        self._editing: tuple[Pairing, Field] | None = None

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        field = self.spot_at(event.position()).field
        is_click = event.button() == Qt.MouseButton.LeftButton
        if not (is_click and field is not None and isinstance(self.figure, CalculationFigure)):
            super().mouseReleaseEvent(event)
            return
        self._editing = self.figure.pairing, field
        box = QRect(0, 0, 5 * self.look.em, self.line.sizeHint().height())
        box.moveCenter(event.position().toPoint())
        box.moveLeft(max(0, min(box.left(), self.viewport().width() - box.width())))
        self.line.setGeometry(box)
        self.line.setText(f"{self.figure.pairing.value_at(field):g}")
        self.line.selectAll()
        self.line.show()
        self.line.setFocus()

    def _commit(self) -> None:
        assert self._editing
        pairing, field = self._editing
        try:
            edited = pairing.edited(field, self.line.text())
        except InputError as error:
            self.session.refused.emit(str(error))
        else:
            self.session.inquirer.ask(pairing=edited, other_rule=False)
            self.setFocus()
            self.line.hide()
