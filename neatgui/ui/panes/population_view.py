"""From one phase to the next, the population's cells glide to their new places."""

from PySide6.QtCore import QEasingCurve, QVariantAnimation

from neatgui.figures.figure import Figure
from neatgui.figures.population import Placing, PopulationFigure
from neatgui.figures.theme import Style
from neatgui.ui.panes.figure_view import FigureView
from neatgui.ui.session import Session

_GLIDE_MS = 650


class PopulationView(FigureView):
    def __init__(self, session: Session, style: Style) -> None:
        super().__init__(session, style)
        self._before: Placing | None = None
        self._painted: Placing | None = None
        self.glide = QVariantAnimation(self, startValue=1.0, endValue=0.0, duration=_GLIDE_MS)
        self.glide.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self.glide.valueChanged.connect(self._show_glide)

    def show_figure(self, figure: Figure | None, style: Style) -> None:
        old = self.figure
        if isinstance(old, PopulationFigure) and old.placing:  # the last that was painted
            self._painted = old.placing
        super().show_figure(figure, style)
        if not (isinstance(old, PopulationFigure) and isinstance(figure, PopulationFigure)):
            self.glide.stop()
        elif figure.beat == old.beat:  # the same phase, so any glide goes on
            figure.glide = old.glide if self.glide.state() == self.glide.State.Running else None
        elif figure.beat and self._painted:
            self._before = self._painted
            self.glide.stop()
            self._show_glide(1.0)
            self.glide.start()
        else:
            self.glide.stop()

    def _show_glide(self, share: float) -> None:
        if isinstance(self.figure, PopulationFigure) and self._before:
            self.figure.glide = (self._before, share) if share else None
            self.viewport().update()
