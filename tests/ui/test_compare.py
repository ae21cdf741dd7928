import csv
import multiprocessing

import pytest

from neatgui.figures.catalogue import COMPARISON_VIEWS
from neatgui.figures.page import Page
from neatgui.model.errors import InputError


def pick(chooser, key):
    chooser.setCurrentIndex(chooser.findData(key))
    chooser.activated.emit(chooser.currentIndex())


@pytest.fixture
def study(app):
    app.press("6")
    return app.window.comparer.study


def test_a_sweep_fills_in_and_a_click_opens_one_of_its_runs(app, study, tmp_path):
    form = study.form
    pick(form.choice, "own")
    pick(form.varied, "pop_size")
    assert form.values.text() == "75, 150, 300"
    app.type_into(form.runs, "6")
    app.type_into(form.budget, "6,000")
    app.press("Space")
    assert (study.go.text(), app.playback.playing) == ("Cancel", False)
    app.until(lambda: not study.is_busy)
    evidence = study.evidence
    assert (evidence.done, study.go.text()) == (18, "Again")

    for view in COMPARISON_VIEWS:
        pick(study.view, view)
        assert b"XOR, by pop_size" in Page(study.figure(for_page=True)).data(".svg")
    app.click(study.csv_button)
    app.window.comparer.saver.fileSelected.emit(str(tmp_path / "runs.csv"))
    app.window.comparer.saver.close()
    assert len(list(csv.DictReader((tmp_path / "runs.csv").read_text().splitlines()))) == 18

    app.activate()
    for solved in (True, False):
        trial = next(each for each in evidence.tallies()[2].trials if each.solved == solved)
        point = app.find("compare", lambda spot, t=trial: (spot.arm, spot.seed) == (2, t.seed))
        app.click(app.view("compare").viewport(), point)
        app.reach(trial.generations - 1)
        summary = app.history[-1].summary
        assert (summary.solved, summary.evaluations) == (solved, trial.evaluations)
        assert "genome" in app.shown()
        app.press("6")
        assert study.evidence is evidence

    study.choose("methods")
    pick(form.choice, "own")
    app.type_into(form.runs, "6")
    app.type_into(form.budget, "6000")
    assert study.evidence is evidence


def test_cancelling_keeps_the_finished_runs_and_going_on_does_the_rest(app, study):
    study.choose("speciation")
    app.type_into(study.form.runs, "10000")
    study.start()
    app.until(lambda: study.evidence.done)
    app.click(study.go)
    app.until(lambda: not multiprocessing.active_children())
    first = study.evidence.done
    assert study.go.text() == "Go on"
    app.press("Ctrl+Return", "1")  # it goes on behind another layout
    app.until(lambda: study.evidence.done > first + 4)
    app.window.close()
    assert not multiprocessing.active_children()
    seeds = [trial.seed for trial in study.evidence.tallies()[0].trials]
    assert len(set(seeds)) == len(seeds)


def test_a_ready_comparison_starts_by_name(app, qtbot):
    study = app.window.comparer.study
    with qtbot.waitSignal(study.finished, timeout=60_000):
        app.window.comparer.start("speciation")
    assert app.shown() == {"compare"}
    study.runs_menu.aboutToShow.emit()
    next(each for each in study.runs_menu.actions() if "No speciation" in each.text()).trigger()
    assert not app.session.setup.settings.speciation
    with pytest.raises(InputError, match="methods"):
        study.start("no such")


def test_bad_entries_are_explained_and_start_nothing(app, study):
    pick(study.form.choice, "own")
    for edit, text, cause in (
        (study.form.values, "neat, genator", "'genator'"),
        (study.form.values, "", "arms"),
        (study.form.budget, "1.5", "Budget"),
        (study.form.runs, "many", "Seeds"),
    ):
        app.type_into(edit, text)
        app.press("Space")
        assert cause in study.figure().message
        assert not study.is_busy
