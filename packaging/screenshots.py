"""Take the manual's pictures from the real window: python packaging/screenshots.py [NAME ...]"""

import os
import sys
import tempfile
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from neatgui.model.setup import Setup
from neatgui.ui.playback import SPEEDS
from neatgui.ui.window import Window

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "images"
# For each picture: the run, the window's size, and the actions to take once it is solved.
PICTURES = {
    "overview": (Setup.of(), (1600, 900), []),
    "presenter": (Setup.of(), (1280, 720), ["dark", "encodings", "presenter", "next_link"]),
    "workbench": (Setup.of(), (1280, 720), ["encodings", "edit"]),
    "conventions": (Setup.of(), (1280, 720), ["conventions"]),
    "speciation": (Setup.of(), (1280, 720), ["speciation"]),
    "breeding": (Setup.of(), (1280, 720), ["breeding"]),
    "compare": (Setup.of(), (1280, 720), ["run_comparison"]),
    "lesson": (Setup.of(), (1280, 720), ["presenter", "lesson", *["advance"] * 7]),
    "task": (Setup.of("double-pole"), (1280, 720), ["task"]),
}


def take(name: str, preferences: QSettings) -> None:
    setup, size, actions = PICTURES[name]
    window = Window(setup, preferences)
    window.resize(*size)
    window.show()
    playback, speed = window.playback, window.toolbar.speed
    playback.start()
    ordinary = speed.value()
    speed.setValue(len(SPEEDS) - 1)
    playback.toggle()
    while playback.running:
        QTest.qWait(50)
    speed.setValue(ordinary)
    for action in actions:
        window.teacher.start_lesson() if action == "lesson" else window.action[action].trigger()
        while window.teacher.player.is_busy:
            QTest.qWait(50)
        window.showNormal()
        window.resize(*size)
        QTest.qWait(100)
    while window.comparer.study.is_busy:
        QTest.qWait(50)
    QTest.qWait(4000)
    window.grab().save(str(FOLDER / f"{name}.png"))
    window.close()


if __name__ == "__main__":
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application = QApplication(sys.argv)
    application.setStyle("Fusion")
    for picture in sys.argv[1:] or PICTURES:
        with tempfile.TemporaryDirectory() as home:
            take(picture, QSettings(f"{home}/preferences.ini", QSettings.Format.IniFormat))
