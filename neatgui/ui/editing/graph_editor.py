"""On the workbench, dragging in the graph draws a link or changes a number."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent

from neatgui.figures.canvas import Canvas
from neatgui.figures.marks import Spot
from neatgui.figures.theme import Style
from neatgui.ui.panes.graph_view import CLICK_REACH, GraphView
from neatgui.ui.session import Session
from neatgui.ui.shield import shielded
from neatgui.workbench import edits

_PIXELS_A_UNIT = 40


@shielded
class GraphEditor(GraphView):
    def __init__(self, session: Session, style: Style) -> None:
        super().__init__(session, style)
        self._held: Spot | None = None
        self._from = self._to = QPointF()
        self._moved, self._value = False, 0.0
        session.bench.changed.connect(self._check_grip)

    def _is_linking(self) -> bool:
        return bool(self._held and len(self._held.mark.nodes) == 1 and not self._held.is_value)

    def _check_grip(self) -> None:
        """An undo in mid-drag may take away what is held."""
        if self._held and not self.session.bench.is_during(self._held):
            self._held = None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        sketch, spot = self.session.bench.sketch, self.spot_at(event.position())
        if (
            sketch
            and self.session.fitting(spot.mark)
            and event.button() == Qt.MouseButton.LeftButton
        ):
            self._held, self._from, self._moved = spot, event.position(), False
            if not self._is_linking():
                self._value = edits.value_of(sketch, spot.mark.nodes)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (held := self._held) is None:
            super().mouseMoveEvent(event)
            return
        self._to = event.position()
        self._moved |= (self._to - self._from).manhattanLength() > CLICK_REACH
        if self._is_linking():
            self.viewport().update()
        elif self._moved:
            pace = max(1.0, abs(self._value) / 4) / _PIXELS_A_UNIT
            value = round(self._value + (self._from.y() - self._to.y()) * pace, 1)
            self.session.bench.attempt(lambda s: edits.set_value(s, held.mark.nodes, value), held)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, linking, self._held = self._held, self._is_linking(), None
        if held is None or not self._moved:
            super().mouseReleaseEvent(event)
        elif linking:
            self.viewport().update()
            target = self.spot_at(event.position()).mark.nodes
            if len(target) == 1:
                pair = held.mark.nodes[0], target[0]
                self.session.bench.attempt(lambda sketch: edits.connect(sketch, pair))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self.spot_at(event.position()).mark:
            self.session.bench.attempt(edits.add_node)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._is_linking() and self._moved:
            with QPainter(self.viewport()) as painter:
                canvas = Canvas(painter, self.look, self.viewport().rect().toRectF())
                start, stop = ((point.x(), point.y()) for point in (self._from, self._to))
                canvas.line(start, stop, canvas.theme.accent, 2.5, dashed=True)
