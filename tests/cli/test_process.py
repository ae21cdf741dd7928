"""What only a real process shows."""

import os
import subprocess
import sys

import pytest

from tests.files.documents import document, saved

DECODE = "decode", "вход -> 出力", "--from", "paths"


def neatgui(*args, stdout=subprocess.PIPE, **variables):
    display = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    env = {key: value for key, value in os.environ.items() if key not in display} | variables
    command = [sys.executable, "-m", "neatgui", *args]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, env=env, check=False)


def test_export_needs_no_display(tmp_path):
    path, out = saved(tmp_path / "net.json", document({(-1, 0): 1})), tmp_path / "a.svg"
    result = neatgui("export", path, "--out", out)
    assert (result.returncode, result.stderr) == (0, b"")
    assert b">x1<" in out.read_bytes()


def test_output_is_utf8_in_any_locale():
    assert neatgui(*DECODE, PYTHONIOENCODING="cp1252").stdout.decode() == "вход -> 出力\n"


@pytest.mark.skipif(os.name != "posix", reason="Windows reports a closed pipe in its own way")
def test_a_closed_pipe_ends_quietly_and_the_champion_is_still_written(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    result = neatgui("run", "--generations", "1", "--champion", tmp_path / "a.json", stdout=writer)
    os.close(writer)
    assert b"Error" not in result.stderr
    assert (tmp_path / "a.json").exists()


def test_an_unwritable_output_gets_one_message(tmp_path):
    with saved(tmp_path / "out", "").open("rb") as read_only:
        result = neatgui(*DECODE, stdout=read_only)
    assert result.returncode == 2
    [message] = result.stderr.splitlines()
    assert b"cannot be written" in message


def test_the_window_shows_before_the_slow_libraries_load(tmp_path):
    code = f"""
import sys
import neatgui.cli.window, neatgui.ui.app
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication
from neatgui.model.setup import Setup
from neatgui.ui.window import Window

app = QApplication(["neatgui", "-platform", "offscreen"])
preferences = QSettings({str(tmp_path / "preferences.ini")!r}, QSettings.Format.IniFormat)
window = Window(Setup.of(), preferences)
window.show()
window.grab()
print(sorted(sys.modules.keys() & {{"numba", "networkx"}}))
window.close()
"""
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True)
    assert result.stdout.strip() == b"[]"
