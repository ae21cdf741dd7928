import shutil

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMessageBox

from neatgui.explain.phases import Phase
from neatgui.files.run_file import read_run
from neatgui.model.bookmarks import Bookmark
from neatgui.model.experiment import Experiment
from neatgui.model.own import Script
from neatgui.model.setup import Setup
from neatgui.ui.arrangements import LAYOUTS
from tests.cli.test_saving import TASK
from tests.files.runs import FORMAT_1, grown, records, save, small_run
from tests.support import assert_same

Button = QMessageBox.StandardButton


def settle(app):
    filing = app.window.filing
    app.until(lambda: not (filing.jobs.busy or filing.autosave.jobs.busy))


def step(app, count):
    for _ in range(count):
        index = app.playback.index
        app.press("Right")
        app.reach(index + 1)


def open_file(app, path):
    app.window.filing.opener.fileSelected.emit(str(path))
    settle(app)


def save_as(app, path):
    app.window.filing.run_saver.hide()
    app.window.filing.run_saver.fileSelected.emit(str(path))
    settle(app)
    if app.window.isVisible():
        app.activate()


def answer(app, words):
    app.until(lambda: words in app.window.filing.banner.buttons)
    app.click(app.window.filing.banner.buttons[words])


def prompt(app):
    return next((box for box in app.window.findChildren(QMessageBox) if box.isVisible()), None)


def test_a_run_is_saved_and_opened_with_its_workbench_and_goes_on(launch, tmp_path):
    app, path = launch(pop_size=30), tmp_path / "a & b.neatrun"
    assert not app.window.isWindowModified()
    step(app, 4)
    app.press("Left", "W", "Ins", "W")
    [edited] = app.session.bench.networks
    assert app.window.isWindowModified()
    app.press("Ctrl+S")
    assert app.window.filing.run_saver.isVisible()
    save_as(app, path)
    assert (app.window.windowTitle(), app.window.isWindowModified()) == (
        "a & b.neatrun[*] – neatgui",
        False,
    )
    app.playback.experiment.bookmarks.append(Bookmark(0, 1))
    app.press("Left")
    assert app.window.isWindowModified()
    app.press("Ctrl+S")
    settle(app)
    assert read_run(path).experiment.bookmarks == [Bookmark(0, 1)]

    other = launch(task="pole")
    [(words, reopen)] = other.window.filing.recent.entries(other.window.filing.open)
    assert path.name in words
    reopen()
    settle(other)
    assert (other.playback.index, other.window.isWindowModified()) == (2, False)
    other.until(lambda: other.session.selection.scores)
    [sketch] = other.session.bench.networks
    assert (sketch.named.names, sketch.setup) == (edited.named.names, edited.setup)
    step(other, 4)
    assert_same(
        records(other.playback.experiment), records(grown(Experiment(app.session.setup), 7))
    )
    other.press("Ctrl+Z")
    assert other.session.setup.task == "pole"


def test_a_bad_file_leaves_the_run_and_a_dropped_one_opens(app, tmp_path):
    before = app.playback.experiment
    for name in ("a.neatrun", "a.json", "a.ini"):
        (tmp_path / name).write_bytes((FORMAT_1 / "neat.neatrun").read_bytes()[:-99])
        open_file(app, tmp_path / name)
        assert name in app.status
        assert app.playback.experiment is before
    (config := tmp_path / "config-xor").write_text("[NEAT]\npop_size = 17\nloud = 1\n")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(config))])
    rest = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(app.window.windowHandle(), kind(QPointF(600, 300), *rest))
    assert app.session.setup.settings.pop_size == 17
    assert "loud" in app.window.filing.banner.words.text()


def test_closing_asks_only_about_unsaved_work(launch, tmp_path):
    untouched = launch()
    untouched.press("X", "4", "Ctrl+Q")
    assert not untouched.window.isVisible()
    app = launch(pop_size=20)
    step(app, 2)
    app.playback.branch(app.session.setup)
    app.press("Ctrl+R")
    app.reach(0)
    step(app, 1)
    QApplication.sendEvent(app.window.windowHandle(), QCloseEvent())  # as the window manager does
    prompt(app).button(Button.Cancel).click()
    assert app.window.isVisible()
    app.window.action["quit"].trigger()
    prompt(app).button(Button.Discard).click()
    assert "3 generations" in prompt(app).text()
    prompt(app).button(Button.Save).click()
    save_as(app, tmp_path / "missing" / "a.neatrun")
    assert app.window.isVisible()
    app.window.action["quit"].trigger()
    prompt(app).button(Button.Save).click()
    save_as(app, tmp_path / "a.neatrun")
    assert not app.window.isVisible()
    assert len(read_run(tmp_path / "a.neatrun").experiment.family) == 2


def test_edits_stay_unsaved_when_closing_is_called_off(app):
    app.playback.branch(app.session.setup)
    app.press("Ctrl+R")
    app.reach(0)
    app.press("W", "Ins", "Ctrl+Q")
    prompt(app).button(Button.Discard).click()
    prompt(app).button(Button.Cancel).click()
    assert app.window.isVisible()
    assert app.window.filing.documents.unsaved_sketches == app.session.bench.networks != []


def test_an_autosave_is_offered_once_its_window_is_gone(launch, tmp_path):
    first = launch(pop_size=20)
    step(first, 2)
    first.window.filing.autosave.look()
    settle(first)
    step(first, 1)
    second, third = launch(), launch()
    assert not second.window.filing.recovery.offer()
    first.window.close()  # with no chance to ask
    assert third.window.filing.recovery.offer()
    assert not second.window.filing.recovery.offer()
    assert "XOR, 4 generations" in third.window.filing.banner.words.text()
    answer(third, "Recover")
    settle(third)
    assert_same(records(third.playback.experiment), records(first.playback.experiment))
    assert third.window.isWindowModified()
    third.window.action["quit"].trigger()
    prompt(third).button(Button.Discard).click()
    assert list((tmp_path / "autosaves").iterdir()) == []


def test_a_bookmarked_run_that_newer_ones_crowd_out_can_be_recovered(launch):
    app = launch(pop_size=10)
    step(app, 1)
    app.playback.experiment.bookmarks.append(Bookmark(0, 1))
    app.window.filing.autosave.look()
    settle(app)
    app.press("Ctrl+R")
    app.playback.shelf.earlier.clear()
    app.window.filing.autosave.look()
    app.window.action["recover"].trigger()
    answer(app, "Recover")
    settle(app)
    assert app.playback.experiment.bookmarks == [Bookmark(0, 1)]


def test_every_pane_shows_a_recording_and_it_seeds_a_run(app):
    open_file(app, FORMAT_1 / "recording.neatrun")
    recorded, last = app.playback.experiment, app.playback.index
    assert "no scene" in app.window.panes["task"].source.figure().message
    for layout in LAYOUTS:
        app.window.action[layout].trigger()
        for index in (0, last):
            app.playback.go_to(index)
            assert all(not app.picture(name).isNull() for name in app.shown())
    app.window.action["overview"].trigger()
    app.playback.go_to(last - 1)
    app.window.action["by_phase"].trigger()
    while app.playback.beat.phase != Phase.MUTATE:
        app.press("Right")
    assert "does not hold how" in app.status
    app.window.action["by_generation"].trigger()
    app.press("End", "Right")
    app.until(lambda: "cannot be continued" in app.status)
    app.press("Ctrl+R")
    assert app.playback.experiment is recorded
    fitness = app.genome.fitness
    answer(app, "Seed a run with this genome")
    answer(app, "XOR")
    app.reach(0)
    assert app.history[0].genome(1).fitness == pytest.approx(fitness, abs=1e-9)


def test_a_python_task_is_browsed_at_once_and_run_only_on_consent(app, tmp_path, monkeypatch):
    (script := tmp_path / "mine.py").write_text(TASK)
    (own := Script("script", str(script), ("a",), ("b",))).allow()
    path = save(tmp_path / "a.neatrun", grown(Experiment(Setup.of(own, pop_size=5)), 2), 1)
    monkeypatch.setattr("neatgui.model.own._allowed", set())  # as in a new process
    (ran := script.with_suffix(".ran")).unlink()
    open_file(app, path)
    app.until(lambda: app.session.selection.task)
    app.press("Left", "W", "W", "Right", "Right")
    answer(app, "Not now")
    assert (ran.exists(), app.playback.last) == (False, 1)
    app.press("Left", "Right", "Right")
    moved = shutil.move(script, tmp_path / "moved.py")
    answer(app, "Run it")
    app.until(lambda: "cannot be read" in app.window.filing.banner.words.text())
    app.window.filing.resuming.locator.fileSelected.emit(str(moved))
    app.reach(2)


def test_a_direct_run_opens_with_its_scene(app, tmp_path):
    open_file(app, save(tmp_path / "a.neatrun", small_run("matrix", task="pole", generations=2)))
    app.until(lambda: app.session.selection.take)
    assert app.genome.chromosome.encoding == "matrix"
