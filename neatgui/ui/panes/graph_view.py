"""The genome graph's view adds zooming, panning, and nodes that glide to their new places."""

from PySide6.QtCore import QEasingCurve, QPointF, QSizeF, Qt, QVariantAnimation
from PySide6.QtGui import QMouseEvent, QWheelEvent

from neatgui.figures.figure import Figure
from neatgui.figures.graph import GraphFigure
from neatgui.figures.layout import Layout
from neatgui.figures.theme import Style
from neatgui.ui.panes.figure_view import FigureView
from neatgui.ui.session import Session
from neatgui.ui.shield import shielded

_MOST_ZOOM = 16.0
_GLIDE_MS = 180
CLICK_REACH = 4  # pixels that a click may slip without becoming a drag


@shielded
class GraphView(FigureView):
    def __init__(self, session: Session, style: Style) -> None:
        super().__init__(session, style)
        self.zoom, self._setup = 1.0, session.setup
        self._grip: QPointF | None = None
        self._dragged = False
        self._before: Layout | None = None
        self._glide = QVariantAnimation(self, startValue=1.0, endValue=0.0, duration=_GLIDE_MS)
        self._glide.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._glide.valueChanged.connect(self._show_glide)

    def show_figure(self, figure: Figure | None, style: Style) -> None:
        old, playback = self.figure, self.session.playback
        super().show_figure(figure, style)
        self._glide.stop()
        if playback.experiment.setup is not self._setup:
            self._setup = playback.experiment.setup
            self.zoom_by(0)
        if not (isinstance(old, GraphFigure) and isinstance(figure, GraphFigure)):
            return
        if old.layout is not figure.layout and not (playback.running and playback.speed > 4):
            self._before = old.layout
            self._show_glide(1.0)
            self._glide.start()

    def _show_glide(self, share: float) -> None:
        if isinstance(self.figure, GraphFigure) and self._before:
            self.figure.glide = (self._before, share) if share else None
            self.viewport().update()

    def stretched(self, room: QSizeF) -> QSizeF:
        return room * self.zoom

    def zoom_by(self, factor: float, anchor: QPointF | None = None) -> None:
        """The anchor stays where it is. A factor of 0 fits the graph to the pane."""
        anchor = anchor or QPointF(self.viewport().rect().center())
        old, self.zoom = self.zoom, min(max(self.zoom * factor, 1.0), _MOST_ZOOM)
        under = (self._scrolled() + anchor) * (self.zoom / old)
        self.refit()
        self._scroll_to(under - anchor)

    def _scrolled(self) -> QPointF:
        return QPointF(self.horizontalScrollBar().value(), self.verticalScrollBar().value())

    def _scroll_to(self, point: QPointF) -> None:
        self.horizontalScrollBar().setValue(round(point.x()))
        self.verticalScrollBar().setValue(round(point.y()))

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_by(1.2 ** (event.angleDelta().y() / 120), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip, self._dragged = event.position() + self._scrolled(), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is not None and self.zoom > 1 and event.buttons() & Qt.MouseButton.LeftButton:
            wanted = self._grip - event.position()
            self._dragged |= (wanted - self._scrolled()).manhattanLength() > CLICK_REACH
            if self._dragged:
                self._scroll_to(wanted)
        else:
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self._dragged:
            super().mouseReleaseEvent(event)
