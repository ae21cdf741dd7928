import math

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolTip

from neatgui.figures.marks import Mark
from neatgui.model.tasks import TASKS
from tests import oracle


def choose(app, task):
    chooser = app.window.toolbar.task
    chooser.setCurrentIndex(chooser.findData(task))
    chooser.activated.emit(chooser.currentIndex())
    app.reach(0)


def replaying(launch, task, **changes):
    app = launch(task=task, **changes)
    app.press("5")
    app.until(lambda: app.session.replay.take)
    return app, app.session.replay


@pytest.mark.parametrize("task", TASKS)
def test_every_task_has_a_scene_that_exports(app, task):
    choose(app, task)
    app.press("Right", "5")
    app.reach(1)
    app.until(lambda: app.view("task").figure.details)
    assert app.session.setup.task == task
    names = app.session.selection.named.names
    assert names[-1] == TASKS[task].inputs(app.session.setup.settings)[0]
    assert not app.copied("task").allGray()


@pytest.mark.parametrize("task", ["xor", "parity", "circle"])
def test_pointing_at_an_example_lights_the_graph_with_its_signals(launch, task):
    app = launch(task=task, num_hidden=2)
    app.press("5")
    plain = app.picture("genome")
    point = app.find("task", lambda spot: spot.example and any(spot.example))
    app.point_at(app.view("task").viewport(), point)
    cue, network = app.view("genome").cue, app.genome.network
    config = oracle.config_for(app.session.setup.settings, network.inputs)
    theirs = oracle.network_for(network, config)
    theirs.activate(cue.example)
    assert cue.activity.values == pytest.approx(theirs.values)
    assert app.picture("genome") != plain
    app.click(app.view("task").viewport(), point)
    app.point_at(app.view("genome").viewport(), app.find("genome", lambda s: s.mark == Mark((0,))))
    output = TASKS[task].outputs[0]
    assert f"{output} = sigmoid(bias" in QToolTip.text()
    assert f") = {theirs.values[0]:.3f}" in QToolTip.text()
    app.press("Esc")
    assert app.view("genome").cue.activity is None


def test_keys_walk_the_rows(app):
    rows = []
    for _ in range(5):
        app.press("Shift+Down")
        rows.append(app.view("genome").cue.example)
    assert rows == [(0, 0), (0, 1), (1, 0), (1, 1), (0, 0)]


def test_points_are_drawn_and_erased_with_the_mouse(launch):
    app = launch(task="drawn")
    app.press("5")
    view, bar = app.view("task"), app.window.scene_bar

    def stroke(*places):
        app.reach(0)
        app.picture("task")
        points = [view.figure.surface.point(*place) for place in places]
        left = Qt.MouseButton.LeftButton
        app.qtbot.mousePress(view.viewport(), left, pos=points[0].toPoint())
        for point in points:
            app.point_at(view.viewport(), point, left)
        app.qtbot.mouseRelease(view.viewport(), left, pos=points[-1].toPoint())
        return [
            (round(x, 1), round(y, 1), k) for x, y, k in app.session.setup.settings.drawn_points
        ]

    app.click(bar.buttons["clear_points"])
    assert stroke((-0.5, 0.5), (-0.5, 0.51), (-0.5, 0)) == [(-0.5, 0.5, 1), (-0.5, 0, 1)]
    app.reach(0)
    assert "both classes" in view.figure.note
    app.click(bar.buttons["draw_0"])
    assert stroke((0.5, 0))[-1] == (0.5, 0, 0)
    app.click(bar.buttons["erase"])
    assert stroke((-0.5, 0)) == [(-0.5, 0.5, 1), (0.5, 0, 0)]
    app.reach(0)
    assert view.figure.details[0].endswith("of 2 right")
    app.press("Ctrl+Z")
    points = app.session.setup.settings.drawn_points
    assert len(points) == 3
    panel = app.window.settings_panel
    panel.preset.setCurrentText("neat-python")
    panel.preset.activated.emit(panel.preset.currentIndex())
    panel.apply.click()
    app.click(bar.buttons["inspect"])
    stroke((0.2, 0.2))
    assert (app.session.setup.preset, app.session.setup.settings.drawn_points) == (
        "neat-python",
        points,
    )
    assert app.session.pinned.example == pytest.approx((0.2, 0.2), abs=0.02)


def test_a_replay_plays_pauses_and_scrubs_apart_from_evolution(launch):
    app, replay = replaying(launch, "double-pole")
    app.until(lambda: replay.step > 2)
    app.click(app.window.scene_bar.buttons["pause_replay"])
    step = replay.step
    app.qtbot.wait(80)
    assert replay.step == step
    slider = app.window.scene_bar.slider
    slider.triggerAction(slider.SliderAction.SliderToMinimum)
    app.press("Shift+Down")
    assert (replay.step, app.playback.index) == (1, 0)
    assert app.view("genome").cue.activity.values[-1] == replay.take.trace.states[1, 0] / 4.8
    assert replay.take.lanes - 1 == min(app.genome.fitness, 2999)
    app.press("4")
    assert app.view("genome").cue.activity is None
    app.press("Ctrl+R")
    assert not replay.paused


def test_a_click_pushes_the_cart_away_and_changes_only_what_follows(launch):
    app, replay = replaying(launch, "double-pole")
    app.solve()
    app.until(lambda: replay.take.actor.named is app.session.selection.named)
    replay.seek(100)
    before, fitness = replay.take.trace.states, app.genome.fitness
    app.click(app.view("task").viewport(), app.find("task", lambda spot: spot.push > 0))
    app.until(lambda: replay.take.pushes is not None)
    after = replay.take.trace.states
    assert (after[:101] == before[:101]).all()
    assert after[101, 1] > before[101, 1]
    assert app.genome.fitness == fitness


def test_the_whole_generation_flies_and_a_bird_can_be_picked(launch):
    app, replay = replaying(launch, "flappy", pop_size=40)
    assert sorted(replay.take.rows) == list(range(40))
    replay.seek(20)
    champion = app.genome.id
    point = app.find("task", lambda spot: spot.genome and spot.genome.id != champion)
    app.click(app.view("task").viewport(), point)
    app.until(lambda: replay.take.actor.title == f"Genome {app.genome.id}" != f"Genome {champion}")
    app.press("E")
    app.until(lambda: "an unseen course" in app.view("task").figure.details)


def test_a_replay_catches_up_when_evolution_pauses(launch):
    app, replay = replaying(launch, "flappy", no_fitness_termination=True)
    app.full_speed()
    app.press("Space")
    app.until(lambda: app.playback.index >= 3)
    app.press("Space")
    app.until(lambda: replay.take.actor.crowd.index == app.playback.index)
    assert replay.take.actor.named is app.session.selection.named


def test_the_fitness_after_rounding_is_that_of_the_rounded_network(app):
    app.solve()
    app.until(lambda: "after rounding" in app.view("bitstring").figure.note)
    network = app.genome.network
    nodes, links = network.nodes.copy(), network.links.copy()
    nodes["bias"], links["weight"] = (
        (nodes["bias"] * 16).round() / 16,
        (links["weight"] * 16).round() / 16,
    )
    config = oracle.config_for(app.session.setup.settings)
    fitness = oracle.xor_fitness(
        oracle.network_for(network._replace(nodes=nodes, links=links), config)
    )
    assert math.isclose(app.session.selection.scores.fitness[1], fitness)
    assert f"after rounding: {fitness:.2f}" in app.view("bitstring").figure.note
