"""Seeded random use. Any exception, hang or Qt warning fails it. Add every new action here."""

import os
import random
import shutil

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QDialog, QPushButton

from neatgui.figures.catalogue import STUDIES
from neatgui.model.settings import DECLARED
from neatgui.ui.commands import open_example
from neatgui.ui.teaching.lesson import shipped
from neatgui.workbench.examples import examples
from neatgui.workbench.findings import ENCODINGS
from tests.files.runs import FORMAT_1

ACTIONS = int(os.environ.get("NEATGUI_RANDOM_ACTIONS", "200"))
SETTINGS = {
    "pop_size": ["1", "2", "30", "700", "many"],
    "compatibility_threshold": ["0", "0.5", "inf", "-1"],
    "num_hidden": ["0", "3", "25"],
    "node_add_prob": ["0", "1"],
    "conn_delete_prob": ["0", "1"],
    "max_stagnation": ["0", "2", "20"],
    "species_elitism": ["0", "2"],
    "history_budget_mb": ["1", "3", "512"],
    "weight_init_stdev": ["0", "1", "1e9"],
    "weight_max_value": ["4", "inf"],
    "activation_options": ["", "cube exp inv", "wave"],
    "parity_bits": ["2", "7"],
    "drawn_points": ["", "0 0 1", "0 0 1; 0 0 0"],
    "activation_mutate_rate": ["0", "0.5"],
}


class Monkey:
    def __init__(self, app, seed, folder):
        self.app, self.window, self.folder = app, app.window, folder
        self.samples = shutil.copytree(FORMAT_1, folder / "samples")  # since Save writes to them
        self.random = random.Random(seed)
        self.moves = {
            self.menu: 30,
            self.transport: 20,
            self.pointer: 20,
            self.wait: 10,
            self.pane: 4,
            self.setting: 6,
            self.switch: 4,
            self.seed: 1,
            self.task: 4,
            self.table: 1,
            self.scrub: 2,
            self.example: 3,
            self.drag: 8,
            self.text: 3,
            self.typing: 3,
            self.study: 5,
            self.resize: 2,
            self.preview: 1,
            self.lesson: 1,
            self.clicker: 6,
            self.bookmarks: 1,
            self.number: 1,
            self.export: 1,
            self.file: 3,
            self.banner: 2,
        }

    def move(self):
        self.random.choices(list(self.moves), list(self.moves.values()))[0]()
        QApplication.processEvents()
        for dialog in self.window.findChildren(QDialog):
            dialog.close()

    def menu(self):
        self.window.action[self.random.choice(sorted(set(self.window.action) - {"quit"}))].trigger()

    def transport(self):
        self.window.action[self.random.choice(["play", "step", "faster", "next_event"])].trigger()

    def pointer(self):
        views = [pane.view.viewport() for pane in self.window.panes.values()]
        widget = self.random.choice(
            [*views, self.window.footer.timeline, self.window.footer.phases]
        )
        if widget.isVisible():
            point = QPointF(*(side * self.random.random() for side in widget.size().toTuple()))
            held = self.random.choice([Qt.MouseButton.NoButton, Qt.MouseButton.LeftButton])
            self.app.point_at(widget, point, held)
            if self.random.random() < 0.5:
                self.app.click(widget, point)

    def wait(self):
        self.app.qtbot.wait(self.random.choice([1, 30, 60]))

    def pane(self):
        pane = self.random.choice(list(self.window.panes.values()))
        actions = [pane.fill_action, pane.help_action, pane.copy_action, pane.toggleViewAction()]
        self.random.choice(actions).trigger()

    def setting(self):
        key = self.random.choice(list(SETTINGS))
        self.app.type_into(
            self.window.settings_panel.editors[key], self.random.choice(SETTINGS[key])
        )

    def switch(self):
        panel = self.window.settings_panel
        editor = self.random.choice([e for e in panel.editors.values() if not hasattr(e, "insert")])
        if hasattr(editor, "count"):
            editor.setCurrentIndex(self.random.randrange(editor.count()))
        else:
            editor.click()
        self.random.choice([panel.apply, panel.branch, panel.revert]).click()

    def seed(self):
        self.app.type_into(self.window.toolbar.seed, self.random.choice(["3", "x", "9" * 18]))

    def task(self):
        chooser = self.random.choice([self.window.toolbar.task, self.window.toolbar.method])
        entries = [row for row in range(chooser.count()) if chooser.itemText(row)]  # no separator
        chooser.setCurrentIndex(self.random.choice(entries))
        chooser.activated.emit(chooser.currentIndex())

    def table(self):
        self.window.action["iris"].trigger()
        dialog = self.window.own_tasks.table_dialog
        self.app.until(lambda: dialog.table)
        chooser = self.random.choice([dialog.target, dialog.kind, dialog.decimal])
        chooser.setCurrentIndex(self.random.randrange(chooser.count()))
        chooser.activated.emit(chooser.currentIndex())
        self.app.until(lambda: not dialog.progress.isVisible())
        dialog.start.click()

    def scrub(self):
        if (slider := self.window.scene_bar.slider).isVisible():
            self.app.click(slider, QPointF(slider.width() * self.random.random(), 5))

    def example(self):
        open_example(self.window, self.random.choice(list(examples().values())))

    def drag(self):
        if shown := [pane.view for pane in self.window.panes.values() if pane.isVisible()]:
            view = self.random.choice(shown)
            self.app.picture(view.parent().parent().objectName())
            spots = [rect.center() for rect, _ in view.canvas.spots] if view.canvas else []
            start, stop = self.random.choices([*spots, QPointF(20, 20)], k=2)
            self.app.qtbot.mousePress(
                view.viewport(), Qt.MouseButton.LeftButton, pos=start.toPoint()
            )
            if self.random.random() < 0.2:
                self.menu()
            self.app.point_at(view.viewport(), stop, Qt.MouseButton.LeftButton)
            self.app.qtbot.mouseRelease(
                view.viewport(), Qt.MouseButton.LeftButton, pos=stop.toPoint()
            )

    def text(self):
        transfer = self.window.transfer
        work = self.random.choice([transfer.copy, transfer.paste, transfer.edit])
        work(self.random.choice(list(ENCODINGS)))

    def typing(self):
        if (line := self.app.view(self.random.choice(["nodes", "paths"])).line).isVisible():
            self.app.type_into(line, self.random.choice(["", "x1 -> Z -> out", "Z <- x1", "?!"]))

    def study(self):
        name = self.random.choice(list(STUDIES))
        self.window.action[name].trigger()
        bar = self.window.panes[name].source.bar
        control = self.random.choice(bar.findChildren(QComboBox) + bar.findChildren(QPushButton))
        if isinstance(control, QComboBox):
            control.setCurrentIndex(self.random.randrange(control.count()))
            control.activated.emit(control.currentIndex())
        elif control.menu():
            control.menu().aboutToShow.emit()
            self.random.choice([*control.menu().actions(), self.window.action["compare"]]).trigger()
        else:
            control.click()

    def lesson(self):
        self.window.teacher.start_lesson(self.random.choice(shipped()))

    def clicker(self):
        self.window.action[self.random.choice(["advance", "advance", "retreat"])].trigger()

    def bookmarks(self):
        dialog = self.window.teacher.bookmark_list
        self.random.choice(list(dialog.buttons.values())).click()

    def preview(self):
        source = self.window.panes["distances"].source
        self.app.click(self.random.choice([source.slider, source.end]))

    def number(self):
        if (line := self.app.view("distance").line).isVisible():
            self.app.type_into(line, self.random.choice(["", "-2,5", "inf", "0"]))

    def file(self):
        filing, mine = self.window.filing, self.folder / self.random.choice(["a.neatrun", "a.ini"])
        if self.random.random() < 0.4:
            saver = filing.run_saver if mine.suffix == ".neatrun" else filing.config_saver
            saver.fileSelected.emit(str(mine))
        else:
            filing.open(self.random.choice([mine, *sorted(self.samples.iterdir())]))
        filing.autosave.look()

    def banner(self):
        if buttons := list(self.window.filing.banner.buttons.values()):
            self.random.choice(buttons).click()

    def resize(self):
        self.window.resize(*self.random.choice([(1280, 720), (1920, 1080), (640, 400)]))

    def export(self):
        self.random.choice(list(self.window.panes.values())).export_action.trigger()
        if (dialog := self.window.exporter.dialog).isVisible():
            for box in self.random.sample(dialog.form.findChildren(QComboBox), 4):
                box.setCurrentIndex(self.random.randrange(box.count()))
            self.random.choice(dialog.form.findChildren(QCheckBox)).click()
            dialog.pager.setValue(1)
            # Long work is left for the next move to cancel.
            self.app.save_as(self.folder / str(self.random.random()), wait=False)
            self.wait()


@pytest.mark.parametrize("seed", range(3))
def test_random_actions(launch, tmp_path, seed, caplog):
    assert set(SETTINGS) <= set(DECLARED)
    app = launch(wait=bool(seed), seed=seed)  # one starts before the engine is ready
    monkey = Monkey(app, seed, tmp_path)
    for _ in range(ACTIONS):
        monkey.move()
        assert 0 <= app.playback.index <= max(0, app.playback.last)
        if (selection := app.session.selection) and selection.moment:
            assert selection.moment.generation.index == app.playback.index
    app.full_speed()
    app.window.action["overview"].trigger()  # in Compare, Play is for the comparison
    app.window.action["reset"].trigger()
    app.window.action["play"].trigger()
    app.until(lambda: app.playback.index > 0 or app.playback.experiment.problem)
    assert app.window.close()
    assert not caplog.records
