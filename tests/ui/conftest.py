import gc
from itertools import product

import pytest
from PySide6.QtCore import QSettings

from neatgui.model.methods import METHODS
from neatgui.model.setup import Setup
from neatgui.model.tasks import TASKS
from neatgui.run.compiling import compile_kernels, is_compiled
from tests.ui.driver import Driver


@pytest.fixture(scope="session")
def kernels():
    """Here, since a child process would be stopped by each window that closes."""
    for task, method in product(TASKS, METHODS):
        if not is_compiled(task, method):
            compile_kernels(task, method)


@pytest.fixture
def launch(qtbot, tmp_path, kernels):
    """Opens windows that share one set of preferences, and closes them afterwards."""
    drivers = []

    def open_one(size=(1280, 720), wait=True, **setup):
        preferences = QSettings(str(tmp_path / "preferences.ini"), QSettings.Format.IniFormat)
        drivers.append(Driver(qtbot, Setup.of(**setup), preferences, size))
        if wait:
            drivers[-1].reach(0)
        return drivers[-1]

    gc.disable()  # as in the app, collections happen only on the window's thread
    yield open_one
    for driver in drivers:
        driver.window.close()
    gc.enable()


@pytest.fixture
def app(launch):
    return launch()
