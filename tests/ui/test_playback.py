import gc
import threading
import weakref

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication

from neatgui.model.history import Event
from neatgui.model.setup import Setup
from neatgui.run.run import Run
from neatgui.ui.garbage import Sweeper
from tests.support import assert_same


def reference(generations, **changes):
    run = Run(Setup.of(**changes))
    run.evolve(generations)
    return run.history


def test_space_plays_until_solved_and_then_goes_on(app):
    app.solve()
    solved_at = reference(1000).solved_at
    assert app.playback.index == app.playback.last == solved_at
    assert app.window.footer.status.message.tone == "solved"
    assert f"genome {app.genome.id}" in app.status
    assert app.genome.solved
    assert app.view("task").figure.details == ["4 of 4 right"]
    app.press("Space")
    app.until(lambda: app.playback.index > solved_at + 5)


def test_one_seed_gives_one_run_however_it_is_driven(app):
    for count in range(1, 4):
        app.push("step")
        app.reach(count)
    app.press("Left", "PgUp", "Right", "PgDown", "Right", "Right")
    app.reach(5)
    app.push("play")
    app.until(lambda: app.playback.index >= 7)
    app.push("play")
    app.solve()
    assert_same(list(app.history), list(reference(1000)))


def test_pause_holds_the_newest_generation(launch):
    app = launch(no_fitness_termination=True)
    app.full_speed()
    app.press("Space")
    app.until(lambda: app.playback.index > 100)
    assert app.window.toolbar.buttons["play"].text() == "Pause"
    app.press("Space")
    held = app.playback.index
    app.qtbot.wait(100)
    assert held == app.playback.index == app.playback.last
    assert app.window.toolbar.buttons["play"].text() == "Play"


def test_every_pane_catches_up_after_a_fast_run(launch):
    app = launch(method="matrix", no_fitness_termination=True)
    app.full_speed()
    app.press("Space", "Down")
    app.until(lambda: app.playback.index > 200)
    app.press("Space")
    app.until(lambda: not app.session.turns.is_active)
    for name in ("genome", "bitstring", "matrix", "nodes", "paths"):
        assert app.view(name).figure.named is app.session.selection.named


def test_replaying_stops_at_the_solving_generation_again(app):
    app.solve()
    solved_at = app.playback.index
    app.press("Right", "Right")
    app.reach(solved_at + 2)
    app.press("Home", "Space")
    app.until(lambda: not app.playback.running)
    assert (app.playback.index, app.playback.last) == (solved_at, solved_at + 2)


def test_next_event_visits_exactly_the_eventful_generations(app):
    history = reference(1000)

    def state(generation):
        network = generation.champion.network
        links = [(k.source, k.target) for k in network.link_genes() if k.enabled]
        return generation.species["id"].tolist(), network.nodes["id"].tolist(), links

    expected = [i for i in range(1, len(history) - 1) if state(history[i]) != state(history[i - 1])]
    for index in expected:
        app.push("next_event")
        app.until(lambda: not app.playback.running)
        assert app.playback.index == app.playback.last == index
        assert app.status
    app.press("Shift+N")
    assert app.playback.index == expected[-2]


def test_a_birth_is_announced_with_its_distance(app):
    while not app.history.events_at(app.playback.index) & Event.BIRTH:
        app.press("N")
        app.until(lambda: not app.playback.running)
    born = app.history[app.playback.index].species[1:]
    assert app.status.startswith("Species 2")
    assert "threshold 2.00" in app.status
    assert all(f"{distance:.2f}" in app.status for distance in born["founding_distance"])


def test_the_timeline_and_the_charts_go_to_a_generation(app):
    app.solve()
    timeline = app.window.footer.timeline
    app.click(timeline)
    assert abs(app.playback.index - app.playback.last / 2) <= 1
    app.click(timeline, QPointF(1, 5))
    assert app.playback.index == 0
    app.click(app.view("fitness").viewport(), app.find("fitness", lambda s: s.generation == 9))
    assert app.session.selection.moment.generation is app.history[9]


def test_reset_and_a_new_seed_can_be_undone(app):
    app.solve()
    first, index = app.history, app.playback.index
    app.push("reset")
    app.type_into(app.window.toolbar.seed, "7")
    app.reach(0)
    assert_same([app.history[0]], [reference(1, seed=7)[0]])
    while app.history is not first:
        assert app.window.action["undo"].isEnabled()
        app.press("Ctrl+Z")
    assert (app.playback.index, app.window.toolbar.seed.text()) == (index, "1")


def test_a_typed_seed_counts_without_enter(app):
    app.type_into(app.window.toolbar.seed, "42", enter=False)
    app.push("step")
    app.reach(1)
    assert app.history[1].settings.seed == 42


def test_a_branch_with_a_seed_of_its_own_is_not_taken_for_a_typed_one(app):
    app.playback.branch(app.session.setup.changed({"seed": 5}))  # as `--resume --seed` makes
    branch = app.playback.experiment
    app.push("step")
    app.reach(1)
    assert app.playback.experiment is branch


def test_returning_to_a_run_can_itself_be_undone(app):
    app.type_into(app.window.toolbar.seed, "7")
    later = app.history
    app.press("Ctrl+Z", "Ctrl+Shift+Z")
    assert app.history is later


def test_a_bad_seed_is_refused_and_keeps_the_run(app):
    history = app.history
    app.type_into(app.window.toolbar.seed, "<b>seven</b>")
    assert "seed must be a whole number" in app.status
    assert (app.history, app.window.toolbar.seed.text()) == (history, "1")


def test_keys_work_wherever_the_focus_is_except_while_typing(app):
    toolbar = app.window.toolbar
    for count, widget in enumerate([toolbar.speed, toolbar.task, app.window.footer.timeline], 1):
        widget.setFocus()
        app.press("Right")
        app.reach(count)
    toolbar.seed.setFocus()
    app.press("Left")
    assert app.playback.index == 3
    app.press("Space")
    assert app.playback.playing


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"max_stagnation": 0, "species_elitism": 0}, "Every species stagnated"),
        ({"history_budget_mb": 1}, "nothing more can be thinned"),
    ],
)
def test_a_run_that_cannot_go_on_pauses_and_says_why(launch, changes, words):
    app = launch(no_fitness_termination=True, **changes)
    app.solve()
    assert words in app.status
    assert not QApplication.activeModalWidget()
    app.press("Home")
    assert app.session.selection.moment.generation is app.history[0]


def test_thinned_generations_still_show_their_champion(launch):
    app = launch(no_fitness_termination=True, history_budget_mb=2)
    app.full_speed()
    app.press("Space")
    app.until(lambda: app.history.thinned_before > 10)
    app.press("Home", "Right")
    assert not app.history[1].whole
    assert app.genome.id == app.history[1].summary.champion
    app.until(lambda: "Thinned" in app.view("population").figure.note)  # the panes catch up in turn
    assert "thinned" in app.window.footer.timeline.toolTip()


def test_an_error_in_the_worker_is_reported_and_keeps_the_run(app, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("neatgui.run.run.advance", lambda *_: 1 / 0)
        app.press("Right")
        app.until(lambda: "ZeroDivisionError" in app.status)
    app.press("Right")
    app.reach(1)


def test_closing_in_a_long_generation_ends_the_worker(launch):
    app = launch(wait=False, pop_size=100_000, compatibility_threshold=0)
    app.until(lambda: app.playback.experiment.task)
    app.window.close()
    assert "evolution" not in [thread.name for thread in threading.enumerate()]


def test_a_forgotten_run_is_freed_though_it_was_frozen(launch):
    app = launch(pop_size=20_000)
    sweeper = Sweeper(app.playback)
    app.press(*["Right"] * 6)
    app.reach(6)
    for layout in ("speciation", "breeding", "overview"):
        app.window.action[layout].trigger()
    history = weakref.ref(app.history)
    gc.freeze()
    for seed in (2, 3):
        app.playback.restart(app.session.setup.changed({"seed": seed, "history_budget_mb": 10}))
        app.reach(0)
    sweeper.sweep()
    gc.unfreeze()
    assert history() is None
