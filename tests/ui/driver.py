"""Works the real window as a user does: with keys and clicks."""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from neatgui.ui.playback import SPEEDS
from neatgui.ui.window import Window

PATIENCE_MS = 30_000


class Driver:
    def __init__(self, qtbot, setup, preferences, size):
        self.qtbot, self.window = qtbot, Window(setup, preferences)
        self.session, self.playback = self.window.session, self.window.playback
        qtbot.addWidget(self.window)
        self.window.resize(*size)
        self.window.show()
        self.activate()
        self.playback.start()

    @property
    def history(self):
        return self.playback.experiment.history

    @property
    def genome(self):
        return self.session.selection.moment.genome

    @property
    def status(self):
        return " ".join(self.window.footer.status.message.sentences)

    def activate(self):
        self.window.activateWindow()
        self.until(self.window.isActiveWindow)

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)

    def reach(self, index):
        self.until(lambda: self.session.selection and self.playback.index == index)

    def press(self, *keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            handle = self.window.windowHandle()
            QTest.keyClick(handle, combination.key(), combination.keyboardModifiers())
            QApplication.processEvents()

    def click(self, widget, point=None):
        where = widget.rect().center() if point is None else point.toPoint()
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=where)

    def push(self, name):
        self.click(self.window.toolbar.buttons[name])

    def point_at(self, widget, point, buttons=Qt.MouseButton.NoButton):
        none, plain = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
        move = QEvent.Type.MouseMove
        event = QMouseEvent(move, point, widget.mapToGlobal(point), none, buttons, plain)
        QApplication.sendEvent(widget, event)

    def type_into(self, edit, text, enter=True):
        edit.setFocus()
        edit.selectAll()
        edit.insert(text)
        if enter:
            QTest.keyClick(edit, Qt.Key.Key_Return)

    def full_speed(self):
        self.window.toolbar.speed.setValue(len(SPEEDS) - 1)

    def solve(self):
        self.full_speed()
        self.press("Space")
        self.until(lambda: not (self.playback.running or self.session.turns.is_active))

    def view(self, name):
        return self.window.panes[name].view

    def find(self, name, wanted):
        """A point of a pane at which the spot is a wanted one."""
        view = self.view(name)
        QApplication.processEvents()
        for y in range(2, view.height(), 5):
            for x in range(2, view.width(), 5):
                if wanted(view.spot_at(QPointF(x, y))):
                    return QPointF(x, y)
        raise AssertionError(f"the {name} pane has no such spot")

    def picture(self, name):
        return self.view(name).viewport().grab().toImage()

    def copied(self, name):
        QApplication.clipboard().clear()
        self.window.panes[name].copy_action.trigger()
        self.until(lambda: not self.window.exporter.copying.busy)
        return QApplication.clipboard().image()

    def save_as(self, path, wait=True):
        dialog = self.window.exporter.dialog
        self.click(dialog.save)
        dialog.chooser.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.chooser.accept()
        self.until(lambda: not (wait and dialog.is_busy))
        return dialog

    def shown(self):
        return {name for name, pane in self.window.panes.items() if pane.isVisible()}
