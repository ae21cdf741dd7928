import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication, QToolButton

from neatgui.encoding.named import NamedNetwork
from neatgui.figures.catalogue import EXPLAINING_VIEWS, VIEWS
from neatgui.figures.selection import Selection
from neatgui.model.settings import DECLARED
from tests.figures.samples import TEST_GENOME

INSPECTORS = {"bitstring", "matrix", "nodes", "paths"}


def test_layouts_show_their_panes(app):
    assert app.shown() == set(VIEWS) - {"training", *EXPLAINING_VIEWS}
    app.press("4")
    assert app.shown() == {"genome", *INSPECTORS}
    app.press("F5")
    assert app.shown() == {"genome", *INSPECTORS}
    assert not app.window.toolbar.isVisible()
    assert app.window.isFullScreen()
    app.press("1", "PgDown")
    app.reach(1)
    assert app.shown() == {"species", "fitness", "genome", "task"}
    assert all(app.view(name).fitted.small >= 22 for name in app.shown())
    app.press("Esc")
    assert app.shown() == set(VIEWS) - {"training", *EXPLAINING_VIEWS}


@pytest.mark.parametrize(("size", "keys"), [((1920, 1080), []), ((1280, 720), ["F5", "4"])])
def test_the_test_genome_needs_no_scrolling(app, size, keys):
    app.press(*keys)
    app.window.showNormal()
    app.window.resize(*size)
    app.until(lambda: app.window.size().toTuple() == size)
    moment = app.session.selection.moment
    app.session.selection = Selection(NamedNetwork(TEST_GENOME), "Genome 1", moment)
    app.session.changed.emit()
    QApplication.processEvents()
    assert [app.view(name).figure.details[0] for name in sorted(INSPECTORS)] == [
        "162 bits", "36 bits", "4 genes", "7 paths",
    ]  # fmt: skip
    for name in INSPECTORS:
        assert app.view(name).verticalScrollBar().maximum() == 0, name
        assert app.view(name).horizontalScrollBar().maximum() == 0, name


def test_a_pane_fills_the_window_and_comes_back(app):
    places = {name: pane.geometry() for name, pane in app.window.panes.items()}
    app.click(app.window.panes["matrix"].title_bar.buttons[-1])
    assert app.shown() == {"matrix"}
    app.press("Esc")
    for name, pane in app.window.panes.items():
        assert (pane.geometry().center() - places[name].center()).manhattanLength() < 12


def test_theme_and_arrangement_are_remembered_and_can_be_restored(launch):
    first = launch()
    first.press("D", "4")
    first.window.panes["paths"].toggleViewAction().trigger()
    first.window.close()
    second = launch()
    assert second.window.look.theme.name == "dark"
    assert second.shown() == {"genome", "bitstring", "matrix", "nodes"}
    second.press("Ctrl+0")
    assert second.shown() == {"genome", *INSPECTORS}


def test_options_change_their_figures(app):
    app.press("Right", "T", "F1")
    app.reach(1)
    assert app.view("matrix").figure.details[1] == "upper triangle"
    assert all(app.window.panes[name].explanation.isVisible() for name in app.shown())
    for key in "BS":
        before = app.picture("fitness")
        app.press(key)
        assert app.picture("fitness") != before


def test_settings_apply_to_a_new_run(app):
    app.push("settings")
    panel = app.window.settings_panel
    assert set(panel.editors) == set(DECLARED) - {"seed"}
    assert not panel.editors["elitism"].isVisible()
    app.click(next(b for b in panel.findChildren(QToolButton) if b.text() == "Selection"))
    assert panel.editors["elitism"].isVisible()
    assert not panel.apply.isEnabled()
    app.type_into(panel.editors["pop_size"], "0")
    assert panel.problem.text() == "pop_size must be a whole number from 1 to 100,000, not '0'."
    assert not panel.apply.isEnabled()
    app.type_into(panel.editors["pop_size"], "40", enter=False)
    app.click(panel.apply)
    app.reach(0)
    assert len(app.history[0].ids) == 40
    app.press("Ctrl+Z")
    assert panel.editors["pop_size"].text() == "150"


def test_a_preset_fills_the_form_and_an_oversized_start_is_refused(app):
    panel = app.window.settings_panel
    panel.preset.setCurrentText("neat-python")
    panel.preset.activated.emit(panel.preset.currentIndex())
    assert panel.editors["compatibility_threshold"].text() == "3.0"
    app.type_into(panel.editors["num_hidden"], "100000")
    assert "the limit is 5,000,000" in panel.problem.text()
    assert app.session.setup.preset == "lecture"


def test_a_figure_that_fails_spoils_nothing_else(app, monkeypatch):
    with app.qtbot.captureExceptions() as errors:
        monkeypatch.setattr(app.view("species").figure, "paint", lambda _: 1 / 0)
        app.picture("species")
        app.until(lambda: errors)
    assert [kind for kind, *_ in errors] == [ZeroDivisionError]
    app.press("Right")
    app.reach(1)
    assert not app.picture("species").allGray()


def test_the_layout_can_change_under_a_pointer_that_rests_on_a_separator(app):
    workspace, cursors = app.window.workspace, set()
    for name in sorted(app.shown()):
        app.window.action["overview"].trigger()
        QApplication.processEvents()
        pane = app.window.panes[name].geometry()
        app.point_at(workspace, QPointF(pane.center().x(), pane.bottom() + 3))
        cursors.add(workspace.cursor().shape())
        app.window.action["speciation"].trigger()
        QApplication.processEvents()
        app.point_at(workspace, QPointF(40, 40))
    assert cursors - {workspace.cursor().shape()}  # so separators were met, and let go of
