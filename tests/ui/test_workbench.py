import random
from contextlib import suppress

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from neatgui.encoding.named import NamedNetwork
from neatgui.figures.marks import Mark
from neatgui.model.errors import InputError
from neatgui.model.heredity import MUTATIONS
from neatgui.workbench.examples import examples
from neatgui.workbench.findings import ENCODINGS
from neatgui.workbench.sketch import Sketch
from tests import oracle
from tests.figures.samples import tangle
from tests.support import contents
from tests.workbench.test_edits import ids, random_edit, weights

LEFT = Qt.MouseButton.LeftButton


def open_example(app, name):
    menu = app.window.bench_bar.buttons["examples"].defaultAction().menu()
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text() == examples()[name].menu).trigger()
    app.until(lambda: app.session.selection.task)


def drag(app, name, start, stop):
    viewport = app.view(name).viewport()
    QTest.mousePress(viewport, LEFT, pos=start.toPoint())
    for share in (0.5, 1):
        app.point_at(viewport, start + (stop - start) * share, LEFT)
    QTest.mouseRelease(viewport, LEFT, pos=stop.toPoint())


def choose(chooser, text):
    chooser.setCurrentText(text)
    chooser.activated.emit(chooser.currentIndex())


def study_of(app, name):
    study = app.window.panes[name].source
    app.until(lambda: study.found and not study.is_busy)
    return study


@pytest.fixture
def bench(launch):
    app = launch(size=(1920, 1080))
    open_example(app, "conventions")
    return app


def now(app):
    return weights(app.session.bench.sketch)


def mark(app, names):
    return Mark(ids(app.session.bench.sketch, names))


def click_on(app, name, wanted):
    app.click(app.view(name).viewport(), app.find(name, wanted))


def test_editing_a_genome_changes_every_view_and_the_fitness_but_not_the_run(app):
    app.solve()
    record = contents(app.history[-1])
    app.press("4", "W", "Down", "Del")
    selection = lambda: app.session.selection  # noqa: E731
    app.until(lambda: selection().scores)
    assert len(selection().named.links) == len(app.history[-1].champion.network.links) - 1
    assert all(app.view(name).figure.named is selection().named for name in ("genome", *ENCODINGS))
    network = oracle.network_for(
        selection().named.network, oracle.config_for(app.session.setup.settings)
    )
    assert app.view("genome").figure.details == [f"fitness {oracle.xor_fitness(network):.2f}"]
    assert app.view("task").figure.outputs[3] == pytest.approx(network.activate((1, 1))[0])
    app.press("W")
    assert app.session.selection.genome.solved
    assert contents(app.history[-1]) == record


def test_a_click_flips_a_bit_or_a_cell(bench):
    link = mark(bench, "x1 A")
    click_on(bench, "bitstring", lambda spot: spot.mark == link and spot.bit == 1)
    assert now(bench)["x1>A"] == -2
    click_on(bench, "matrix", lambda spot: spot.mark == mark(bench, "x2 A"))
    assert now(bench)["x2>A"] == 1
    click_on(bench, "matrix", lambda spot: spot.mark == mark(bench, "A x2"))
    assert "x2 is an input" in bench.status


def test_a_gene_and_a_path_are_typed_in_place(bench):
    line = bench.view("nodes").line
    click_on(bench, "nodes", lambda spot: spot.mark == mark(bench, "x1 A"))
    assert line.text() == "A <- x1:2.0 | bias -1.0"
    before = now(bench)
    bench.type_into(line, "A <- x1:2, x9:3")
    assert (line.isVisible(), line.selectedText(), now(bench)) == (True, "x9", before)
    bench.type_into(line, "A←x1 : 2 ,x2:3")
    assert (line.isVisible(), now(bench)) == (False, before | {"x2>A": 3})
    paths = bench.view("paths")
    bench.click(paths.viewport(), QPointF(30, paths.height() - 70))
    bench.type_into(paths.line, "x1 -> out")
    assert now(bench)["x1>out"] == 1


def test_dragging_draws_a_link_or_changes_a_weight_as_one_step(bench):
    bench.qtbot.wait(250)
    bench.picture("genome")
    pills, before = bench.view("genome").figure.pills, now(bench)
    start = bench.find("genome", lambda spot: spot.is_value and spot.mark == mark(bench, "A out"))
    drag(bench, "genome", start, start - QPointF(0, 40))
    assert now(bench) == before | {"A>out": 3}
    drag(bench, "genome", *(pills[node].center() for node in mark(bench, "x1 B").nodes))
    assert now(bench) == before | {"A>out": 3, "x1>B": 1}
    bench.press("Ctrl+Z", "Ctrl+Z")
    assert now(bench) == before
    bench.press("Ctrl+Shift+Z")
    assert now(bench)["A>out"] == 3


@pytest.mark.parametrize("seed", range(3))
def test_any_edits_undone_give_the_first_network(bench, seed):
    first, rng = bench.session.selection.named, random.Random(seed)
    for _ in range(30):
        with suppress(InputError):
            bench.session.bench.edit(lambda sketch: random_edit(sketch, rng))
    assert bench.session.selection.named is not first
    while bench.window.action["undo"].isEnabled():
        bench.press("Ctrl+Z")
    assert bench.session.selection.named is first


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_text_is_copied_and_pasted(bench, encoding):
    transfer, links = bench.window.transfer, set(now(bench))
    transfer.copy(encoding)
    bench.press("Ctrl+N")
    assert not now(bench)
    transfer.paste(encoding)
    assert set(now(bench)) == links


def test_a_pasted_mistake_is_selected_and_changes_nothing(bench):
    sketch, dialog = bench.session.bench.sketch, bench.window.transfer.dialog
    QApplication.clipboard().setText("x1 -> A -> out\nx2 -> B -> oot")
    bench.window.transfer.paste("paths")
    assert bench.session.bench.sketch is sketch
    assert dialog.text.textCursor().selectedText() == "oot"
    dialog.text.textCursor().insertText("out")
    bench.click(dialog.apply)
    assert set(now(bench)) == {"x1>A", "A>out", "x2>B", "B>out"}


def test_a_network_is_saved_and_opened_with_its_task(bench, tmp_path):
    filing, before = bench.window.filing, now(bench)
    filing.network_saver.fileSelected.emit(str(tmp_path / "mine.json"))
    bench.until(lambda: "Saved" in bench.status)
    bench.press("Ctrl+N")
    filing.opener.fileSelected.emit(str(tmp_path / "missing.json"))
    bench.until(lambda: "cannot be read" in bench.status)
    filing.opener.fileSelected.emit(str(tmp_path / "mine.json"))
    bench.until(lambda: bench.session.selection.title == "mine" and bench.session.selection.scores)
    assert (now(bench), bench.session.selection.scores.solved[0]) == (before, True)


@pytest.mark.parametrize("name", examples())
def test_every_example_opens(app, name):
    open_example(app, name)
    assert app.session.selection.title == examples()[name].sketch.title
    if examples()[name].crossing:
        assert study_of(app, "operators").found[0].parents[0].cuts == (3,)
    elif examples()[name].sketch.setup is None:
        assert app.view("task").figure.title == "Outputs"
        assert app.view("genome").figure.details == []


def test_a_large_network_opens_in_every_inspector(app):
    app.press("4")
    app.session.bench.open(Sketch.of(NamedNetwork(tangle(197, 2000)), "Large"))
    assert app.view("matrix").figure.details[0] == "40,000 bits"
    for name in ENCODINGS:
        before, bar = app.picture(name), app.view(name).verticalScrollBar()
        bar.setValue(bar.maximum())
        assert app.picture(name) != before


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_each_mutation_is_made_where_the_user_picks(bench, encoding):
    bench.press("7")
    study = study_of(bench, "operators")
    choose(study.encoding, ENCODINGS[encoding])
    for mutation in MUTATIONS[encoding]:
        choose(study.operator, mutation)
        place = study_of(bench, "operators").place.itemText(study.place.count() - 1)
        choose(study.place, place)
        operation = study_of(bench, "operators").found[0]
        assert operation.words.split()[-1] == f"{place}.".split()[-1]
        assert operation.child.units != operation.parents[0].units or operation.repairs
    child = operation.child.named
    bench.click(study.keep)
    assert bench.session.selection.named.links.keys() == child.links.keys()


def test_a_click_picks_the_bit_to_flip(bench):
    bench.press("7")
    choose(study_of(bench, "operators").operator, "Flip a bit")
    study_of(bench, "operators")
    click_on(bench, "operators", lambda spot: spot.unit == 10)
    operation = study_of(bench, "operators").found[0]
    assert operation.words == "Flipped the sign bit of the link from x1 to A."


def test_a_study_left_in_mid_job_answers_the_next_question(app):
    app.press(*"XXXXXXXX")
    study = app.window.panes["operators"].source
    app.until(lambda: study.found and study.found[0].repairs)
    assert study.found[1][1] == "Third node list"


def test_the_operators_fit_a_projector(app):
    app.press("F5", "7")
    study_of(app, "operators")
    assert app.window.minimumSizeHint().width() < 1280


def test_no_edit_is_lost(launch):
    app = launch()
    app.press("W", "Down", "Del")
    edited = app.session.bench.sketch
    app.press("W", "W")
    assert app.session.bench.sketch is edited
    app.press("Ctrl+Z", "Ctrl+N", "Ctrl+Z")
    assert app.session.bench.sketch is edited
    app.window.close()
    again = launch()
    again.window.action["recover"].trigger()
    again.click(again.window.filing.banner.buttons["Recover"])
    again.until(lambda: again.session.bench.sketch)
    assert now(again) == weights(edited)


def test_text_applies_to_the_network_that_it_came_from(app):
    before = weights(app.session.as_sketch())
    app.window.transfer.edit("paths")
    app.playback.step()
    app.reach(1)
    app.session.walk_genomes(1)
    app.click(app.window.transfer.dialog.apply)
    assert now(app) == before


def test_a_cut_is_dragged(bench):
    open_example(bench, "clean-crossover")
    study_of(bench, "operators")
    start, stop = (bench.find("operators", lambda s, n=n: s.cut == (0, n)) for n in (3, 1))
    drag(bench, "operators", start, stop)
    operation = study_of(bench, "operators").found[0]
    assert [parent.cuts for parent in operation.parents] == [(1,), (1,)]
    assert list(operation.child.sources) == [0, 1, 1, 1, 1]


def test_conventions_use_the_network_at_hand_or_say_why_not(app):
    app.press("8")
    assert "an example" in study_of(app, "conventions").found.title
    open_example(app, "conventions")
    assert study_of(app, "conventions").found.title == "An XOR solver"
    assert not app.copied("conventions").allGray()


def test_scalability_measures_only_while_shown(app):
    study = app.window.panes["scalability"].source
    app.qtbot.wait(50)
    assert study.found == []
    app.press("9")
    app.until(lambda: len(study.found) >= 3)
    app.press("1")
    app.until(lambda: not study.is_busy)
    assert len(study.found) < 40
