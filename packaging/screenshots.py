"""Take the manual's pictures from the real window: python packaging/screenshots.py [NAME ...]"""

import os
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from PIL import Image
from PySide6.QtCore import QSettings
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from neatgui.files.tables import prepare, survey
from neatgui.model.own import IRIS
from neatgui.model.setup import Setup
from neatgui.ui.playback import SPEEDS
from neatgui.ui.window import Window

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "images"


class Picture(NamedTuple):
    actions: str = ""  # taken once the task is solved
    setup: Setup = Setup.of()
    size: tuple[int, int] = (1280, 720)


PICTURES = {
    "overview": Picture(size=(1600, 900)),
    "encodings": Picture("encodings next_link"),
    "speciation": Picture("speciation"),
    "breeding": Picture("breeding"),
    "task": Picture("task", Setup.of("double-pole")),
    "table": Picture("task", Setup.of(prepare(survey(IRIS)))),
    "compare": Picture("run_comparison"),
    "export": Picture("export_sheet"),
    "lesson": Picture("presenter lesson" + " advance" * 7),
    "presenter": Picture("dark presenter"),
    "workbench": Picture("encodings edit"),
    "conventions": Picture("conventions"),
}


def take(name: str, preferences: QSettings) -> None:
    actions, setup, size = PICTURES[name]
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
    for action in actions.split():
        window.teacher.start_lesson() if action == "lesson" else window.action[action].trigger()
        while window.teacher.player.is_busy:
            QTest.qWait(50)
        window.showNormal()
        window.resize(*size)
        QTest.qWait(100)
    while window.comparer.study.is_busy:
        QTest.qWait(50)
    QTest.qWait(4000)
    shown = window.exporter.dialog if window.exporter.dialog.isVisible() else window
    # A palette makes the file a third of the size. Dithering would speckle the flat colours.
    image = Image.fromqpixmap(shown.grab()).convert("RGB")
    image = image.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE)
    image.save(FOLDER / f"{name}.png", optimize=True)
    window.close()


if __name__ == "__main__":
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application = QApplication(sys.argv)
    application.setStyle("Fusion")
    for picture in sys.argv[1:] or PICTURES:
        with tempfile.TemporaryDirectory() as home:
            take(picture, QSettings(f"{home}/preferences.ini", QSettings.Format.IniFormat))
