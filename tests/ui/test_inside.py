"""Phases, the Speciation and Breeding layouts, and branches, through the window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from neatgui.explain.phases import Phase
from neatgui.figures.speciation.calculation import CalculationFigure
from neatgui.model.methods import METHODS
from neatgui.run.run import Run
from tests.support import assert_same


def place(app):
    return app.playback.index, app.playback.beat


def step(app):
    before = place(app)
    app.press("Right")
    app.until(lambda: place(app) != before and app.playback.beat)
    return place(app)


def advance(app, generations):
    goal = app.playback.index + generations
    app.press(*["Right"] * generations)
    app.reach(goal)


def speciation(app):
    app.window.action["speciation"].trigger()
    app.until(lambda: isinstance(app.view("distance").figure, CalculationFigure))


@pytest.mark.parametrize(("method", "key"), [*((m, "F7") for m in METHODS), ("neat", "F8")])
def test_small_steps_give_the_run_that_play_gives_and_go_back_the_same_way(launch, method, key):
    app = launch(method=method, pop_size=6)
    app.press(key)
    places = [place(app)]
    while app.playback.index < 2:
        places.append(step(app))
        assert app.status
    played = Run(app.session.setup)
    while len(played.history) < len(app.history):
        played.evolve(1)
    assert_same(app.history, played.history)
    assert len(set(places)) == len(places) >= 9
    for earlier in [*places[-2::-1], places[0]]:
        app.press("Left")
        assert place(app) == earlier


def test_the_strip_names_neats_phases_and_the_cells_glide(app):
    app.press("F7")
    phases = [app.playback.beat.phase, *(step(app)[1].phase for _ in range(5))]
    assert phases == list(
        map(Phase, ["Evaluate", "Speciate", "Share fitness", "Select parents", "Cross", "Mutate"])
    )
    app.picture("population")
    app.click(app.window.footer.phases)
    assert app.playback.beat.phase == Phase.SHARE
    assert app.view("population").figure.glide
    app.until(lambda: not app.view("population").figure.glide)
    app.press("Space")
    assert app.playback.beat is None


def test_any_two_genomes_can_be_compared(app):
    advance(app, 3)
    speciation(app)
    first, second = (app.history[3].genome(genome) for genome in app.history[3].ids[[7, 90]])
    app.click(
        app.view("population").viewport(), app.find("population", lambda s: s.genome == first)
    )
    point = app.find("population", lambda spot: spot.genome == second).toPoint()
    shift = Qt.KeyboardModifier.ShiftModifier
    QTest.mouseClick(app.view("population").viewport(), Qt.MouseButton.LeftButton, shift, point)
    assert app.view("distance").figure.pairing.genomes == (first, second)
    point = app.find("distances", lambda spot: spot.partner and spot.partner != spot.genome)
    spot = app.view("distances").spot_at(point)
    app.click(app.view("distances").viewport(), point)
    assert app.view("distance").figure.pairing.genomes == (spot.genome, spot.partner)
    app.press("O")
    assert app.view("distance").figure.pairing.settings.speciation_rule == "paper"


def test_the_worked_example_opens_from_the_menu_and_can_be_edited(app):
    app.window.action["worked_example"].trigger()
    view = app.view("distance")
    app.until(lambda: isinstance(view.figure, CalculationFigure))
    assert view.figure.working.distance == 1.25
    app.click(view.viewport(), app.find("distance", lambda spot: spot.field == (0, False, 0)))
    app.type_into(view.line, "three")
    assert "must be" in app.status
    app.type_into(view.line, "3")
    assert view.figure.working.distance == 1.75


def test_the_threshold_slider_previews_and_leaves_the_run_alone(app):
    speciation(app)
    source, view, before = (
        app.window.panes["distances"].source,
        app.view("distances"),
        app.history[0],
    )
    source.slider.triggerAction(source.slider.SliderAction.SliderToMinimum)
    app.until(lambda: "makes 150 groups" in view.figure.note)
    assert (list(app.history), app.session.setup.settings) == ([before], before.settings)
    app.click(source.end)
    assert not view.figure.note


def test_the_line_can_be_walked_to_generation_0_and_back(app):
    app.solve()
    app.window.action["breeding"].trigger()
    walked = [app.genome.id]
    while app.genome.generation.index:
        parent = app.view("birth").figure.caption.split(",")[0].split()[-1]
        app.press("A")
        walked.append(app.genome.id)
        assert parent in (str(walked[-1]), str(walked[-2]))
    assert app.view("ancestry").figure.line[-1].id == walked[0]
    for genome in walked[-2::-1]:
        app.press("Shift+A")
        assert app.genome.id == genome


def test_a_branch_from_the_past_keeps_the_original_and_overlays_it(app):
    advance(app, 8)
    original, records = app.playback.experiment, list(app.history)
    app.press("Left", "Left", "Left", "Ctrl+,")
    app.type_into(app.window.settings_panel.editors["pop_size"], "40", enter=False)
    app.window.settings_panel.branch.click()
    assert "pop_size 40, after generation 5" in app.status
    app.view("genome").setFocus()
    advance(app, 2)
    assert [len(each.ids) for each in app.history] == [150] * 6 + [40] * 2
    assert "original: best" in [
        key.label for key in app.view("fitness").figure.keys(app.window.look)
    ]
    app.press("Ctrl+B")
    assert (app.playback.experiment, app.playback.index) == (original, 7)
    assert list(app.history) == records
    app.press("Ctrl+B", "Ctrl+R")
    assert app.session.setup == original.setup


def test_the_four_switches(app):
    advance(app, 12)
    for name, holds in {
        "no-speciation": lambda generation: len(generation.species) == 1,
        "no-crossover": lambda generation: not generation.births["mate"].any(),
        "no-growth": lambda generation: not generation.births["added_link"].any(),
        "random-start": lambda generation: generation.summary.mean_hidden > 3,
    }.items():
        assert not holds(app.history[12])
        app.window.action[name].trigger()
        app.until(lambda: app.history)
        advance(app, 1)
        assert holds(app.history[-1])
        assert len(app.history) == (2 if name == "random-start" else 14)
        app.press("Ctrl+Z")
