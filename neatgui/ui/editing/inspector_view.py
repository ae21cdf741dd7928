"""On the workbench, a click in an inspector flips a bit or a cell, or opens a line for typing."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QMouseEvent

from neatgui.figures.bitstring import BitstringFigure
from neatgui.figures.matrix import MatrixFigure
from neatgui.figures.node_list import NodeListFigure
from neatgui.figures.theme import Style
from neatgui.ui.panes.figure_view import FigureView
from neatgui.ui.session import Session
from neatgui.ui.shield import shielded
from neatgui.ui.widgets import InPlaceEdit, named
from neatgui.workbench import edits, typed
from neatgui.workbench.sketch import Sketch


@shielded
class InspectorView(FigureView):
    def __init__(self, session: Session, style: Style) -> None:
        super().__init__(session, style)
        self.line = named(InPlaceEdit(self), "Gene or path")
        self.line.setMaxLength(10**6)
        self.line.hide()
        self.line.returnPressed.connect(self._commit)
        self._apply: Callable[[Sketch, str], Sketch] = lambda sketch, _: sketch
        session.bench.changed.connect(self.line.hide)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        bench, point = self.session.bench, event.position()
        if (sketch := bench.sketch) is None or event.button() != Qt.MouseButton.LeftButton:
            super().mouseReleaseEvent(event)
            return
        spot = self.spot_at(point)
        nodes, bit = spot.mark.nodes, spot.bit
        if not sketch.named.position.keys() >= set(nodes):
            return  # the pane still shows the network before this one
        if not isinstance(self.figure, BitstringFigure | MatrixFigure):
            self._open_line(sketch, point)
        elif bit is not None:
            bench.attempt(lambda sketch: edits.flip_bit(sketch, nodes, bit))
        elif isinstance(self.figure, MatrixFigure) and len(nodes) == 2:
            bench.attempt(lambda sketch: edits.toggle_link(sketch, spot.mark.pair))
        else:
            super().mouseReleaseEvent(event)

    def _open_line(self, sketch: Sketch, point: QPointF) -> None:
        if self.canvas is None:  # nothing has been painted to click on
            return
        # A line's own spot comes before those of its parts.
        rows = ((rect, spot.mark) for rect, spot in self.canvas.spots if rect.contains(point))
        rect, mark = next(rows, (None, None))
        network, nodes = sketch.named, mark.nodes if mark else ()
        source, target = network.names[-1], network.names[0]
        if isinstance(self.figure, NodeListFigure):
            node = nodes[0] if nodes else None
            text = "" if node is None else typed.gene_line(sketch, node)
            self._apply = lambda sketch, typed_text: typed.with_gene(sketch, node, typed_text)
            self.line.setPlaceholderText(f"N <- {source}:0.7 | bias -0.9")
        else:
            text = network.label(nodes)
            self._apply = lambda sketch, typed_text: typed.with_path(sketch, nodes, typed_text)
            self.line.setPlaceholderText(f"{source} -> N -> {target}")
        height = self.line.sizeHint().height()
        y = (rect.center().y() if rect else point.y()) - height / 2
        self.line.setGeometry(
            2, round(min(max(y, 0), self.height() - height)), self.viewport().width() - 4, height
        )
        self.line.setText(text)
        self.line.show()
        self.line.setFocus()

    def _commit(self) -> None:
        text = self.line.text()
        if self.session.bench.attempt(lambda sketch: self._apply(sketch, text)):
            self.setFocus()
        elif span := typed.mistake_in(text, self.session.bench.last_refusal):
            self.line.setSelection(*span)
