import pytest
from PySide6.QtWidgets import QApplication

from neatgui.model.methods import METHODS
from neatgui.workbench.findings import ENCODINGS
from tests.ui.test_workbench import study_of
from tests.workbench.test_edits import bits

DIRECT = [name for name, spec in METHODS.items() if spec.encoding]


def choose(app, method):
    chooser = app.window.toolbar.method
    chooser.setCurrentIndex(chooser.findData(method))
    chooser.activated.emit(chooser.currentIndex())
    app.reach(0)


@pytest.mark.parametrize("task", ["xor", "flappy"])
@pytest.mark.parametrize("method", DIRECT)
def test_every_pane_works_and_the_chromosome_is_marked(launch, method, task):
    app = launch(task=task)
    choose(app, method)
    app.press("Right", "Right", "Down", ".")
    app.reach(2)
    for name in ENCODINGS:
        figure = app.view(name).figure
        assert bool(figure.badge) == (name == METHODS[method].encoding)
        assert figure.note.startswith("A translation") != bool(figure.badge)
    assert "play no part in selection" in app.view("species").figure.note
    for name in app.shown():
        QApplication.clipboard().clear()
        assert app.copied(name).width() == 1600


def test_the_bitstring_inspector_shows_genitors_own_bits(launch):
    app = launch(method="genitor")
    app.window.transfer.copy("bitstring")
    shown = "".join(QApplication.clipboard().text().split("node.")[1].split())
    assert shown == "".join("01"[int(bit)] for bit in app.genome.chromosome.genes["on"])
    app.press("7")
    operation = study_of(app, "operators").found[0]
    assert "".join(operation.parents[0].units) == shown
    app.press("W")
    assert bits(app.session.bench.sketch) == shown


def test_a_trained_genome_shows_its_start_its_curve_and_its_penalty(launch):
    app = launch(method="matrix", link_penalty=0.01)
    genome, links = app.genome, len(app.session.selection.named.enabled)
    assert app.view("training").figure.note == (
        f"Fitness {genome.fitness:.3f} = score {genome.fitness + links / 100:.3f} "
        f"− size penalty {links / 100:.3f}"
    )
    app.click(app.window.panes["training"].title_bar.buttons[0])
    app.until(lambda: app.session.selection.scores)
    assert app.view("genome").figure.details[0] == "before training"
    assert 4 - app.session.selection.fitness == pytest.approx(genome.training.curve[0], abs=1e-4)
    choose(app, "neat")
    assert "training" not in app.shown()


def test_the_form_offers_only_what_applies_and_can_work(launch):
    app = launch(method="node")
    app.push("settings")
    editors = app.window.settings_panel.editors
    search = editors["weight_search"]
    backprop = search.model().item(search.findText("backprop"))
    assert (search.isVisible(), backprop.isEnabled()) == (True, True)
    editors["feed_forward"].click()
    assert not backprop.isEnabled()
    assert "loop" in backprop.toolTip()
    choose(app, "genitor")
    assert (search.isVisible(), editors["rank_bias"].isVisible()) == (False, True)
