"""A figure on the screen: fitted to its pane or scrolled, and answering the pointer."""

import html
import math
import time
from bisect import bisect_left

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, QSizeF, Qt, QTimer
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QToolTip

from neatgui.figures.activity import NO_CUE, Cue
from neatgui.figures.canvas import Canvas
from neatgui.figures.figure import Figure, Foot
from neatgui.figures.marks import Spot
from neatgui.figures.theme import Style
from neatgui.ui.session import Session
from neatgui.ui.shield import report_later, shielded


@shielded
class FigureView(QAbstractScrollArea):
    def __init__(self, session: Session, style: Style) -> None:
        super().__init__()
        self.setFrameShape(QAbstractScrollArea.Shape.NoFrame)
        self.setMouseTracking(True)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        # The bars are shown by hand, so that their coming and going cannot start a loop.
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.session, self.look = session, style
        self.figure: Figure | None = None
        self.canvas: Canvas | None = None  # as last painted
        self.fitted = style
        self._body, self._content = QRectF(), QSizeF()
        self._foot: Foot | None = None
        self.cue = NO_CUE
        self.paint_seconds = 0.0
        self._pointer: QPointF | None = None

    def minimumSizeHint(self) -> QSize:
        return QSize(110, 40)

    def show_figure(self, figure: Figure | None, style: Style) -> None:
        self.figure, self.look, self.canvas = figure, style, None
        self.refit()
        if self._pointer is not None:  # something else may be under it now
            QTimer.singleShot(0, self, self._point)

    def show_cue(self, cue: Cue) -> None:
        before, self.cue = self.cue, cue
        if (before.activity is None) != (cue.activity is None):
            self.refit()  # for the legend
        self.viewport().update()
        if self._pointer is not None and self.session.mark and QToolTip.isVisible():
            self._show_tip(self.spot_at(self._pointer), self._pointer)

    def stretched(self, room: QSizeF) -> QSizeF:
        return room

    def refit(self) -> None:
        margin = min(0.6 * self.look.em, 9)
        self._body = QRectF(self.rect()).adjusted(margin, 0, -margin, -0.4 * margin)
        self._content = room = self._body.size()
        if self.figure:
            self._foot = Foot(self.figure, self.look, room.width(), self.cue)
            self._body.setHeight(max(1, room.height() - self._foot.height))
            self.fitted, extent = self._fit(self.figure, room := self._body.size())
            self._content = extent.expandedTo(room) if extent else self.stretched(room)
        across, down = self.horizontalScrollBar(), self.verticalScrollBar()
        for bar, total, shown, set_policy in (
            (across, self._content.width(), room.width(), self.setHorizontalScrollBarPolicy),
            (down, self._content.height(), room.height(), self.setVerticalScrollBarPolicy),
        ):
            over = math.ceil(total - shown - 0.5)
            bar.setRange(0, max(0, over))
            bar.setPageStep(int(shown))
            bar.setSingleStep(self.look.em)
            policy = Qt.ScrollBarPolicy
            set_policy(policy.ScrollBarAlwaysOn if over > 0 else policy.ScrollBarAlwaysOff)
        self.viewport().update()

    def _fit(self, figure: Figure, room: QSizeF) -> tuple[Style, QSizeF | None]:
        """The largest type at which the figure fits unwrapped, else wrapped, else the smallest."""
        if (natural := figure.extent(self.look, math.inf)) is None:
            return self.look, None
        # A small genome is not blown up much, so that type changes little between generations.
        most = max(1.3, min(room.height() / 14, room.width() / 20) / self.look.em)
        scale = min(room.width() / natural.width(), room.height() / natural.height(), most)
        scale = most if figure.flows else scale

        def extent_at(em: int) -> QSizeF:
            wraps = em <= self.look.smallest or figure.flows
            extent = figure.extent(self.look.sized(em), room.width() if wraps else math.inf)
            assert extent is not None
            return extent

        larger = range(self.look.smallest + 1, int(scale * self.look.em) + 1)
        fitting = bisect_left(
            larger, True, key=lambda em: (e := extent_at(em)).boundedTo(room) != e
        )
        return self.look.sized(self.look.smallest + fitting), extent_at(
            self.look.smallest + fitting
        )

    def reveal_mark(self) -> None:
        """Scroll to the highlight, when it was set from elsewhere."""
        mark, width = self.session.mark, self._content.width()
        if (
            self.figure
            and mark
            and (box := self.figure.locate(self.fitted, width, mark)) is not None
        ):
            for bar, low, high in (
                (self.horizontalScrollBar(), box.left(), box.right()),
                (self.verticalScrollBar(), box.top(), box.bottom()),
            ):
                if low < bar.value() or high > bar.value() + bar.pageStep():
                    bar.setValue(round((low + high - bar.pageStep()) / 2))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refit()

    def paintEvent(self, _: QPaintEvent) -> None:
        started = time.thread_time()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self.rect(), self.look.theme.panel)
            if self.figure and self._foot:
                scrolled = QPointF(
                    self.horizontalScrollBar().value(), self.verticalScrollBar().value()
                )
                content = QRectF(self._body.topLeft() - scrolled, self._content)
                foot = self._body.translated(0, self._body.height())
                foot.translate(0, self.viewport().height() - self.height())
                self._foot.paint(Canvas(painter, self.look, foot), foot)
                painter.setClipRect(QRectF(0, 0, self.width(), foot.top()))
                self.canvas = Canvas(
                    painter, self.fitted, content, self._body, self.session.mark, self.cue
                )
                try:
                    self.figure.paint(self.canvas)
                except Exception as error:  # raised from here, it would spoil the whole frame
                    self.figure = None
                    report_later(error)
        self.paint_seconds = time.thread_time() - started

    def spot_at(self, point: QPointF) -> Spot:
        if self.canvas is None:
            self.viewport().repaint()
        in_body = self.session.selection and point.y() <= self._body.bottom()
        return (self.canvas.spot_at(point) if self.canvas and in_body else None) or Spot()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        self._point()

    def _point(self) -> None:
        if self._pointer is None:
            return
        spot, shape = self.spot_at(self._pointer), Qt.CursorShape
        self.session.hover(spot)
        self.viewport().setCursor(shape.PointingHandCursor if spot != Spot() else shape.ArrowCursor)
        self._show_tip(spot, self._pointer)

    def _show_tip(self, spot: Spot, point: QPointF) -> None:
        tip, selection, mark = spot.tip, self.session.selection, self.session.fitting(spot.mark)
        if selection and mark and not spot.example:
            if self.cue.activity and len(mark.nodes) == 1:
                tip = self.cue.activity.working(mark.nodes[0])
                # Away from the node, whose links it explains.
                point = QPointF(
                    point.x(), self.height() if point.y() < self.height() / 2 else -self.look.em
                )
            elif not self.look.presenting:
                tip = mark.describe(selection.named)
        text = f"<p style='white-space: pre'>{html.escape(tip)}</p>" if tip else ""
        QToolTip.showText(self.viewport().mapToGlobal(point).toPoint(), text, self)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            spot = self.spot_at(event.position())
            if spot.genome and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                spot = Spot(partner=spot.genome)
            self.session.click(spot)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._pointer = None
            self.session.hover(Spot())
        return super().viewportEvent(event)
