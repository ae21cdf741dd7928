from itertools import pairwise

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from neatgui.figures.marks import Mark, Spot

LINKED = ("genome", "bitstring", "matrix", "nodes", "paths")


@pytest.fixture
def solved(launch):
    app = launch(size=(1920, 1080))
    app.solve()
    app.until(lambda: app.session.selection.scores)
    return app


def test_a_picked_genome_drives_every_pane_until_the_champion_is_followed_again(solved):
    champion = solved.genome.id
    point = solved.find("population", lambda spot: spot.genome and spot.genome.id != champion)
    wanted = solved.view("population").spot_at(point).genome.id
    solved.click(solved.view("population").viewport(), point)
    assert solved.genome.id == wanted
    assert all(solved.view(name).figure.named is solved.session.selection.named for name in LINKED)
    solved.press("Left", "Left")
    assert solved.genome.id == wanted
    assert solved.view("genome").figure.details[0] == f"picked in generation {solved.playback.last}"
    solved.click(solved.window.panes["genome"].title_bar.buttons[0])
    assert solved.genome.id == solved.history[solved.playback.index].summary.champion
    assert solved.view("genome").figure.details[0] == "champion"


@pytest.mark.parametrize("source", LINKED)
def test_pointing_at_a_link_anywhere_lights_it_everywhere(solved, source):
    mark = Mark(next(iter(solved.session.selection.named.enabled)))
    point = solved.find(source, lambda spot: spot.mark == mark)
    plain = {name: solved.picture(name) for name in LINKED}
    solved.point_at(solved.view(source).viewport(), point)
    assert solved.session.mark == mark
    assert all(solved.picture(name) != plain[name] for name in LINKED)
    QApplication.sendEvent(solved.view(source).viewport(), QEvent(QEvent.Type.Leave))
    assert all(solved.picture(name) == plain[name] for name in LINKED)


def test_a_click_pins_and_keys_walk_every_link(solved):
    point = solved.find("paths", lambda spot: spot.mark.is_path and len(spot.mark.nodes) > 2)
    solved.click(solved.view("paths").viewport(), point)
    path = solved.session.pinned.mark
    links = solved.session.selection.named.links
    assert set(filter(path.lights_link, links)) == set(pairwise(path.nodes))
    walked = []
    for _ in links:
        solved.press("Down")
        walked.append(solved.session.mark.nodes)
    assert sorted(walked) == sorted(links)
    solved.press("Up")
    assert solved.session.mark.nodes == walked[-2]
    solved.press("Esc")
    assert not solved.session.mark


def test_keys_walk_the_whole_population(launch):
    app, seen = launch(pop_size=7), set()
    for _ in range(7):
        app.press(".")
        seen.add(app.genome.id)
    assert seen == set(range(1, 8))


def test_an_inspector_scrolls_to_the_highlight(launch):
    app = launch(num_hidden=12, pop_size=5)
    app.press("Up")
    for name in ("bitstring", "matrix", "nodes"):
        assert app.find(name, lambda spot: spot.mark == app.session.mark)
        assert app.view(name).verticalScrollBar().value() > 0


def test_the_graph_zooms_pans_and_fits(solved):
    view, point = solved.view("genome"), QPointF(300, 200)
    none = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
    QApplication.sendEvent(
        view.viewport(), QWheelEvent(point, point, QPoint(), QPoint(0, 480), *none, False)
    )
    assert view.zoom > 2
    before = view.horizontalScrollBar().value()
    solved.qtbot.mousePress(view.viewport(), Qt.MouseButton.LeftButton, pos=point.toPoint())
    solved.point_at(view.viewport(), point - QPointF(50, 0), Qt.MouseButton.LeftButton)
    solved.qtbot.mouseRelease(view.viewport(), Qt.MouseButton.LeftButton, pos=point.toPoint())
    assert view.horizontalScrollBar().value() == before + 50
    assert not solved.session.pinned.mark
    solved.press("0")
    assert view.horizontalScrollBar().maximum() == 0


def test_a_click_on_a_genome_of_the_run_before_picks_nothing(app):
    stale = Spot(genome=app.genome)
    app.playback.restart(app.session.setup.switched("multiplexer", "neat"))
    app.reach(0)
    app.session.click(stale)
    assert app.session.picked is None
