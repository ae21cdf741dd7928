"""Every control has a name for screen readers, and Tab comes to it."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QScrollArea,
    QScrollBar,
    QToolButton,
    QWidget,
)

from neatgui.ui.actions import MENUS, Spec
from neatgui.ui.arrangements import LAYOUTS

CONTROLS = (
    QAbstractButton
    | QAbstractScrollArea
    | QAbstractSlider
    | QAbstractSpinBox
    | QComboBox
    | QLineEdit
)
PARTS = QScrollBar | QScrollArea | QHeaderView  # which the keys of what they belong to work


def faults_in(top):
    controls = [
        each
        for each in top.findChildren(QWidget)
        if isinstance(each, CONTROLS)
        and not isinstance(each, PARTS)
        and not isinstance(each.parent(), QComboBox | QAbstractSpinBox)
        and each.window() is top
        and each.isVisible()
        and each.isEnabled()
    ]
    assert controls
    reached = set()
    for _ in range(2 * len(controls) + 60):  # it stops at links too
        QTest.keyClick(top.focusWidget() or top, Qt.Key.Key_Tab)
        reached.add(top.focusWidget())
    faults = []
    for each in controls:
        name = QAccessible.queryAccessibleInterface(each).text(QAccessible.Text.Name)
        # One of a group of choices is reached by its key in the menu.
        has_key = (
            isinstance(each, QToolButton)
            and each.defaultAction()
            and each.defaultAction().actionGroup()
        )
        faults += [f"unnamed {each} in {each.parent()}"] * (not name)
        faults += [f"unreachable {name} {each}"] * (each not in reached and not has_key)
    return faults


def test_every_layout(launch):
    app = launch(size=(1920, 1080), task="pole")
    app.window.teacher.add_bookmark()
    app.window.teacher.walk_bookmarks()
    for layout in LAYOUTS:
        app.window.action[layout].trigger()
        QApplication.processEvents()
        assert faults_in(app.window) == [], layout


def test_the_settings_panel(app):
    app.press("Ctrl+,")
    for heading in app.window.settings_panel.findChildren(QToolButton):
        heading.setChecked(True)
    assert faults_in(app.window) == []


@pytest.mark.parametrize(
    "open_it",
    [
        lambda window: window.action["export_genome"].trigger(),
        lambda window: window.action["export_homework"].trigger(),
        lambda window: window.action["captioned_bookmark"].trigger(),
        lambda window: window.action["manual"].trigger(),
        lambda window: window.action["iris"].trigger(),
        lambda window: window.action["open_gym"].trigger(),
        lambda window: window.transfer.edit("nodes"),
    ],
)
def test_every_dialog(app, open_it):
    def shown():
        tops = QApplication.topLevelWidgets()
        return [each for each in tops if each.isVisible() and each.parent() is app.window]

    open_it(app.window)
    app.until(shown)
    (dialog,) = shown()
    dialog.activateWindow()
    app.qtbot.wait(100)
    assert faults_in(dialog) == []


def test_no_key_has_two_meanings():
    specs = [each for menu in MENUS.values() for each in menu if isinstance(each, Spec)]
    keys = [QKeySequence(key).toString() for each in specs for key in each.keys.split()]
    keys += [title[title.index("&") + 1].lower() + " menu" for title in MENUS]
    assert len(set(keys)) == len(keys) > 60
