"""Making the panes: each is a source of figures, a view of them, and some actions."""

from collections.abc import Mapping, Sequence

from PySide6.QtGui import QAction

from neatgui.figures.catalogue import EXPLAINING_VIEWS, VIEWS
from neatgui.figures.theme import Style
from neatgui.ui.compare.study import CompareStudy
from neatgui.ui.compare.view import CompareView
from neatgui.ui.editing.graph_editor import GraphEditor
from neatgui.ui.editing.inspector_view import InspectorView
from neatgui.ui.panes.calculation_view import CalculationView
from neatgui.ui.panes.explaining import ExplainingSource, HeatMapSource
from neatgui.ui.panes.figure_view import FigureView
from neatgui.ui.panes.pane import Pane
from neatgui.ui.panes.population_view import PopulationView
from neatgui.ui.panes.scene_source import SceneSource
from neatgui.ui.panes.scene_view import SceneView
from neatgui.ui.panes.source import Source
from neatgui.ui.session import Session
from neatgui.ui.studies.conventions import ConventionsStudy
from neatgui.ui.studies.operators import OperatorStudy, OperatorView
from neatgui.ui.studies.scalability import ScalabilityStudy
from neatgui.workbench.findings import ENCODINGS

_VIEWS = {
    "genome": GraphEditor,
    "task": SceneView,
    "population": PopulationView,
    "distance": CalculationView,
    **dict.fromkeys(ENCODINGS, InspectorView),
}
_OPTIONS = {
    "genome": ["follow"],
    "matrix": ["triangle"],
    "fitness": ["species_best", "network_size"],
    "training": ["untrained"],
    "distance": ["worked_example", "other_rule"],
    "ancestry": ["parent", "child"],
}


def make_panes(
    session: Session,
    actions: Mapping[str, QAction],
    extras: Mapping[str, Sequence[QAction]],
    style: Style,
) -> dict[str, Pane]:
    heat_map = HeatMapSource(session)

    def source(name: str) -> Source:
        if name == "task":
            return SceneSource(name, session)
        kind = ExplainingSource if name in EXPLAINING_VIEWS else Source
        return heat_map if name == heat_map.name else kind(name, session)

    panes = {
        name: Pane(
            source(name),
            _VIEWS.get(name, FigureView)(session, style),
            [actions[option] for option in _OPTIONS.get(name, [])],
            extras.get(name, []),
        )
        for name in VIEWS
    }
    panes[heat_map.name].parts.insertWidget(1, heat_map.bar)
    operators = OperatorStudy(session)
    for study in (operators, ConventionsStudy(session), ScalabilityStudy(session)):
        view = OperatorView(operators, style) if study is operators else FigureView(session, style)
        panes[study.name] = Pane(study, view, [], [])
        panes[study.name].parts.insertWidget(0, study.bar)
    compare = CompareStudy(session)
    panes["compare"] = Pane(
        compare, CompareView(compare, style), [], [actions["export_comparison"]]
    )
    panes["compare"].parts.insertWidget(0, compare.bar)
    return panes
