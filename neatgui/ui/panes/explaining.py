"""The sources of the Speciation and Breeding panes, and the heat map's threshold slider."""

import math
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QSlider, QToolButton, QWidget

from neatgui.figures.catalogue import MEASURED_VIEWS
from neatgui.figures.explanations import Inquiry
from neatgui.figures.speciation.heat_map import Regrouping
from neatgui.figures.views import Options
from neatgui.model.wording import brief
from neatgui.ui.errand import Errand
from neatgui.ui.panes.source import Source
from neatgui.ui.session import Session
from neatgui.ui.widgets import label, named

_NOTCHES = 20  # for each unit of distance
_REACH = 2.5  # times the run's threshold


class ExplainingSource(Source):
    def __init__(self, name: str, session: Session) -> None:
        super().__init__(name, session)
        session.inquirer.changed.connect(self.changed)
        if name == "gene":
            session.highlighted.connect(self.changed)

    def inquiry(self) -> Inquiry:
        inquiry, session = self.session.inquirer.inquiry, self.session
        if self.name == "gene" and not (mark := session.fitting(session.pinned.mark)).is_path:
            return replace(inquiry, gene=mark.nodes)
        if self.name != "distance":  # so that choosing a pair repaints nothing else
            return replace(inquiry, partner=None, pairing=None, other_rule=False)
        return inquiry

    def options(self) -> Options:
        if self.name in MEASURED_VIEWS:
            self.session.inquirer.load_ruler()
        return replace(self.session.options, inquiry=self.inquiry())


class HeatMapSource(ExplainingSource):
    def __init__(self, session: Session) -> None:
        super().__init__("distances", session)
        self._threshold: float | None = None  # of the preview
        self._asked: object = None
        self._preview: Regrouping | None = None
        self._errand: Errand[Regrouping] = Errand(self._show, self)
        self.slider = named(QSlider(Qt.Orientation.Horizontal), "Threshold to preview")
        self.slider.setToolTip("Preview a regrouping from scratch. The run does not change.")
        self.slider.actionTriggered.connect(
            lambda _: self.preview(self.slider.sliderPosition() / _NOTCHES)
        )
        self.end = named(QToolButton(), "End the preview")
        self.end.setText("Reset")
        self.end.setProperty("small", True)
        self.end.clicked.connect(lambda: self.preview(None))
        self._value = label(tone="quiet")
        self.bar = QWidget()
        self.bar.setProperty("card", True)
        self.bar.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        layout = QHBoxLayout(self.bar)
        layout.setContentsMargins(8, 0, 8, 4)
        for widget in (label("Threshold", "quiet"), self.slider, self._value, self.end):
            layout.addWidget(widget)

    def preview(self, threshold: float | None) -> None:
        self._threshold = threshold
        self.changed.emit()

    def inquiry(self) -> Inquiry:
        inquiry, selection, threshold = super().inquiry(), self.session.selection, self._threshold
        if not (selection and selection.moment):
            return inquiry
        generation, ruler = selection.moment.generation, inquiry.ruler
        self._show_threshold(generation.summary.threshold)
        if threshold is None or ruler is None or not generation.whole:
            return inquiry
        if self._asked != (generation, threshold):
            self._asked = generation, threshold
            self._errand.ask(
                lambda halt: Regrouping(
                    generation, threshold, ruler.regroup(generation, threshold, halt)
                )
            )
        return replace(inquiry, preview=self._preview)

    def close(self) -> None:
        self._errand.ask(None)
        self._asked = None

    def _show(self, preview: Regrouping) -> None:
        self._preview = preview
        self.changed.emit()

    def _show_threshold(self, own: float) -> None:
        shown = own if self._threshold is None else self._threshold
        reach = min(max(1, _REACH * own), 10**6) if math.isfinite(own) else 10
        self.slider.setMaximum(round(reach * _NOTCHES))
        if not self.slider.isSliderDown():
            self.slider.setValue(round(min(shown, reach) * _NOTCHES))
        self._value.setText(brief(shown))
        self._value.setMinimumWidth(self._value.fontMetrics().horizontalAdvance("0.00"))
        self.end.setEnabled(self._threshold is not None)
