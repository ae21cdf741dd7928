"""A comparison on the screen: pointing brings an arm forward, and a click opens a run."""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent, QPaintEvent

from neatgui.figures.compare.figure import ComparisonFigure
from neatgui.figures.marks import Spot
from neatgui.figures.theme import Style
from neatgui.ui.compare.study import CompareStudy
from neatgui.ui.panes.figure_view import FigureView
from neatgui.ui.shield import shielded


@shielded
class CompareView(FigureView):
    def __init__(self, study: CompareStudy, style: Style) -> None:
        self._study = study
        self._focus: int | None = None
        super().__init__(study.session, style)

    def paintEvent(self, event: QPaintEvent) -> None:
        if isinstance(self.figure, ComparisonFigure):
            self.figure.field = self.figure.field._replace(focus=self._focus)
        super().paintEvent(event)

    def _show_tip(self, spot: Spot, point: QPointF) -> None:
        super()._show_tip(spot, point)
        if spot.seed is None:
            self.viewport().unsetCursor()
        self._bring_forward(spot.arm)

    def _bring_forward(self, arm: int | None) -> None:
        if arm != self._focus:
            self._focus = arm
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        spot = self.spot_at(event.position())
        if event.button() == Qt.MouseButton.LeftButton and spot.seed is not None:
            assert spot.arm is not None
            self._study.open_run(spot.arm, spot.seed)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._bring_forward(None)
        return super().viewportEvent(event)
