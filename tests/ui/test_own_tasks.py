"""The user's own tables, Python files and environments, in the window."""

from PySide6.QtCore import Qt

from neatgui.figures.page import Page
from neatgui.figures.scenes.confusion import ConfusionFigure
from neatgui.figures.scenes.scatter import ScatterFigure
from neatgui.files.tables import prepare, survey
from neatgui.model.own import Script
from tests.own.samples import plane, script


def choose(chooser, text):
    chooser.setCurrentText(text)
    chooser.activated.emit(chooser.currentIndex())


def reach_task(app, title):
    app.until(lambda: app.session.selection and app.session.selection.spec.title == title)


def test_iris_from_the_toolbar_to_a_confusion_matrix(app):
    choose(app.window.toolbar.task, "Iris flowers…")
    dialog = app.window.own_tasks.table_dialog
    app.until(dialog.start.isEnabled)
    assert "Fisher" in dialog.notes.toPlainText()
    assert app.window.toolbar.task.currentText() == "XOR"
    dialog.start.click()
    reach_task(app, "iris.csv")
    app.activate()
    app.solve()
    figure = app.view("task").figure
    assert isinstance(figure, ConfusionFigure)
    for part, rows in (("training", 120), ("held_out", 30)):
        counts = {pair: count for pair, (count, _) in figure.cells[part].items()}
        assert sum(counts.values()) == rows
        assert sum(counts[n, n] for n in range(3)) / rows == figure.results[part]["accuracy"]
    assert b"Held out" in Page(figure).data(".svg")
    app.click(app.view("task").viewport(), app.find("task", lambda spot: spot and spot.example))
    assert app.session.cue().activity

    choose(app.window.toolbar.method, "Paths")
    choose(app.window.toolbar.task, "XOR")
    choose(app.window.toolbar.task, "iris.csv")
    assert (app.session.setup.task, app.session.setup.method) == ("classification", "path")


def test_the_preview_follows_the_choices(app, tmp_path):
    app.window.own_tasks.open(plane(tmp_path))
    dialog = app.window.own_tasks.table_dialog
    app.until(lambda: dialog.table)
    assert dialog.summary.text() == "48 training rows, 12 held out · 4 inputs, 1 output"
    choose(dialog.target, "district")
    dialog.columns.topLevelItem(0).setCheckState(0, Qt.CheckState.Unchecked)
    app.until(lambda: dialog.table)
    assert (dialog.table.task, len(dialog.table.inputs)) == ("classification", 1)
    assert "Left out the column 'area'" in dialog.notes.toPlainText()
    choose(dialog.kind, "regression")
    app.until(dialog.problem.isVisible)
    assert not dialog.start.isEnabled()
    app.window.own_tasks.open(tmp_path / "absent.csv")
    app.until(lambda: "cannot be read" in dialog.problem.text())


def test_a_long_tables_scene_catches_up_with_the_selection(launch, tmp_path):
    app = launch(task=prepare(survey(plane(tmp_path, 5000))), pop_size=10)
    app.press("Right", ".")
    app.reach(1)
    view = app.view("task")
    app.until(lambda: view.figure.caption == app.session.selection.caption)
    assert isinstance(view.figure, ScatterFigure)
    assert view.figure.results["held_out"]["rows"] == 1000
    app.click(view.viewport(), app.find("task", lambda spot: spot and "predicted as" in spot.tip))
    assert not app.picture("task").isNull()


def test_an_error_pauses_and_an_endless_function_holds_nothing_up(app, tmp_path):
    flag, begun = tmp_path / "fail", tmp_path / "begun"
    path = script(tmp_path, f"return 1 / (not os.path.exists({str(flag)!r}))")
    app.window.own_tasks.open(path)
    reach_task(app, "my task.py")
    app.until(lambda: app.session.selection.scores)
    flag.touch()
    app.window.action["play"].trigger()
    app.until(lambda: "line 5: ZeroDivisionError" in app.status and not app.playback.running)
    assert len(app.history) == 1

    script(tmp_path, f"open({str(begun)!r}, 'w')\nsum(range(10**18))")
    app.window.action["play"].trigger()
    app.until(begun.exists)
    for name in ("play", "next_genome", "copy_genome", "edit"):
        app.window.action[name].trigger()
    assert not app.playback.running
    assert app.window.close()


def test_a_task_that_fails_at_once_does_not_leave_the_last_run_on_show(app, tmp_path):
    path = script(tmp_path, "return 1 / 0")
    app.window.own_tasks.open(path)
    app.until(lambda: "ZeroDivisionError" in app.status)
    app.until(lambda: not any(app.view(name).figure for name in ("genome", "task", "fitness")))

    script(tmp_path, "return 2")
    app.window.action["step"].trigger()
    app.until(lambda: app.view("genome").figure)
    assert app.session.selection.fitness == 2


def test_held_code_is_shown_without_running(launch, tmp_path):
    ran = tmp_path / "ran"
    own = Script(
        "script", str(script(tmp_path, "return 2", f"open({str(ran)!r}, 'w')")), ("x",), ("y",)
    )
    app = launch(wait=False, task=own)
    app.until(lambda: "has not been allowed" in app.status)
    app.window.action["blank"].trigger()
    app.until(lambda: app.session.selection.task)
    assert "not been allowed" in app.view("task").figure.note
    assert (app.session.selection.fitness, ran.exists()) == (None, False)


def test_an_environment_draws_its_own_scene(app):
    app.window.settings_panel.editors["pop_size"].setText("2")
    app.window.settings_panel.apply.click()
    app.window.own_tasks.gym_chooser.open()
    app.window.own_tasks.gym_chooser.accept()
    app.until(lambda: app.session.replay.take)
    assert app.session.setup.spec.title == "CartPole-v1"
    take = app.session.replay.take
    assert (len(take.trace.frames), take.trace.rewards.sum()) == (take.steps + 1, take.steps)
    app.session.replay.seek(0)
    first = app.picture("task")
    app.session.replay.seek(take.steps)
    assert app.picture("task") != first
    assert not app.window.action["push_left"].isEnabled()
