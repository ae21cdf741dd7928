import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Linux's loader")


def without(libraries, folder, *args):
    """An empty file of a library's name, found first, fails to load as a missing one does."""
    for name in libraries:
        (folder / name).touch()
    environment = os.environ | {"LD_LIBRARY_PATH": str(folder), "QT_QPA_PLATFORM": "xcb"}
    environment.pop("DISPLAY", None)
    command = [sys.executable, "-m", "neatgui", *map(str, args)]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


def test_the_window_names_every_missing_package(tmp_path):
    result = without(["libxcb-cursor.so.0", "libxcb-icccm.so.4"], tmp_path)
    assert result.returncode == 2
    assert "sudo apt install libxcb-cursor0 libxcb-icccm4\n" in result.stderr


def test_figures_need_qt_and_runs_do_not(tmp_path):
    result = without(["libEGL.so.1"], tmp_path, "export", "--out", tmp_path / "a.png")
    assert (result.returncode, "Traceback" in result.stderr) == (2, False)
    assert "sudo apt install libegl1\n" in result.stderr
    assert without([], tmp_path, "run", "--generations", 1).returncode == 0
