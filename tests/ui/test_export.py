import csv
import threading

import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QApplication, QComboBox, QSlider

from neatgui.figures.catalogue import VIEWS
from neatgui.figures.page import Page
from neatgui.figures.sheets import printing
from neatgui.figures.sheets.order import SHEETS


def choose(box, data):
    assert box.isVisible()
    box.setCurrentIndex(box.findData(data))
    box.activated.emit(box.currentIndex())


def previewed(app):
    dialog = app.window.exporter.dialog
    app.until(lambda: not dialog.is_busy)
    return dialog


def evolved(app, generations):
    app.press(*["Right"] * generations)
    app.reach(generations)


@pytest.mark.parametrize("name", VIEWS)
def test_every_pane_exports_and_copies(app, name, tmp_path):
    assert app.copied(name).width() == 1600
    app.window.panes[name].export_action.trigger()
    assert not QApplication.activeModalWidget()
    form = previewed(app).form
    choose(form.resolution, "pixels")
    form.pixels.setValue(640)
    assert not app.save_as(tmp_path / "figure.png").isVisible()
    assert QImage(str(tmp_path / "figure.png")).width() == 640


def test_every_kind_previews_and_saves_in_every_format(app, tmp_path):
    evolved(app, 2)
    for view in ("genome", *SHEETS):
        app.window.action["export_genome"].trigger()
        form = previewed(app).form
        choose(form.view, view)
        for suffix in map(form.format.itemData, range(form.format.count())):
            app.window.action["export_genome"].trigger()
            choose(form.view, view)
            choose(form.format, suffix)
            dialog = previewed(app)
            assert dialog.facts.text(), dialog.problem.text()
            assert dialog.preview.text.isVisible() != form.order.is_drawn
            app.save_as(tmp_path / f"{view}{suffix}")
            assert (tmp_path / f"{view}{suffix}").stat().st_size > 200
    with (tmp_path / "statistics.csv").open() as file:
        bests = [float(row["best"]) for row in csv.DictReader(file)]
    assert bests == [app.history[index].summary.best for index in range(3)]


def test_the_preview_follows_the_choices_and_not_the_run(app):
    app.press("Ctrl+E")
    dialog, genome = previewed(app), app.genome.id
    form, picture = dialog.form, dialog.preview.picture
    assert picture.image.pixelColor(0, 0).name() == "#ffffff"
    choose(form.theme, "dark")
    choose(form.paper, "slide")
    assert "1,920 × 1,080 px" in previewed(app).facts.text()
    assert picture.image.pixelColor(0, 0).lightness() < 60
    form.transparent.click()
    assert previewed(app).preview.picture.image.pixelColor(0, 0).alpha() == 0
    app.playback.step()
    app.reach(1)
    choose(form.format, ".py")
    assert (
        f"Genome {genome} · champion of generation 0" in previewed(app).preview.text.toPlainText()
    )


def test_an_export_keeps_the_pinned_highlight(app):
    app.press("Down")
    image, figure = app.copied("genome"), app.view("genome").figure
    assert image == Page(figure, app.session.pinned.mark).image()
    assert image != Page(figure).image()


def test_no_file_is_replaced_unasked(app, tmp_path):
    app.window.action["export_homework"].trigger()
    choose(previewed(app).form.format, ".png")
    answers = tmp_path / "week-1.5-answers.png"
    answers.touch()
    dialog = app.save_as(tmp_path / "week-1.5")
    assert f"would replace {answers}" in dialog.problem.text()
    assert list(tmp_path.glob("week*")) == [answers]
    app.click(dialog.replace)
    app.until(dialog.isHidden)
    assert QImage(str(answers)).size() == QImage(str(tmp_path / "week-1.5.png")).size()


def test_a_refusal_says_why_and_can_be_put_right(app, tmp_path):
    app.window.action["export_homework"].trigger()
    blank = previewed(app).form.blanks["homework"]["genome"]
    blank.click()
    assert "nothing gives the weights" in app.save_as(tmp_path / "a.svg").problem.text()
    blank.click()
    assert not app.save_as(tmp_path / "a.svg").isVisible()


@pytest.mark.parametrize("ending", ["cancel", "quit"])
def test_long_work_leaves_the_window_free_and_can_be_stopped(app, tmp_path, monkeypatch, ending):
    evolved(app, 3)
    app.press("Ctrl+E")
    dialog, held, real = previewed(app), threading.Event(), printing._contents

    def hold(leaves, suffix, halt, progress):
        def slowly(done, total):
            progress(done, total)
            while done == 2 and not halt.requested:
                held.wait(0.005)

        return real(leaves, suffix, halt, slowly)

    monkeypatch.setattr(printing, "_contents", hold)
    choose(dialog.form.each, "generation")
    (folder := tmp_path / "figures").mkdir()
    app.save_as(folder / "a.svg", wait=False)
    app.until(lambda: (dialog.progress.value(), dialog.progress.maximum()) == (2, 4))
    app.playback.step()
    app.reach(4)
    if ending == "cancel":
        app.click(dialog.cancel)
        assert "Cancelled" in previewed(app).problem.text()
        assert dialog.save.isEnabled()
    else:
        app.window.close()
    assert not list(folder.iterdir())


def test_a_network_on_the_workbench_offers_only_what_it_has(app):
    app.press("X", "Ctrl+E")
    form = previewed(app).form
    assert form.view.findData("sheet") >= 0 > form.view.findData("growth")
    assert form.format.findData(".py") >= 0 > form.format.findData(".gif")
    assert not form.each.isVisible()


def test_every_control_has_a_name(app):
    dialog = app.window.exporter.dialog
    for kind in (QComboBox, QAbstractSpinBox, QSlider, QAbstractButton):
        controls = [c for c in dialog.findChildren(kind) if not dialog.chooser.isAncestorOf(c)]
        assert all(control.accessibleName() or control.text() for control in controls)
