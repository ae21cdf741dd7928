import importlib
import inspect
import pkgutil

import neatgui.ui
from neatgui.ui.shield import is_handler


def test_every_event_handler_is_shielded():
    names = [each.name for each in pkgutil.walk_packages(neatgui.ui.__path__, "neatgui.ui.")]
    handlers = [
        handler
        for name in names
        for _, kind in inspect.getmembers(importlib.import_module(name), inspect.isclass)
        for key, handler in vars(kind).items()
        if kind.__module__ == name and is_handler(key) and callable(handler)
    ]
    assert len(handlers) > 40
    assert [each for each in handlers if not hasattr(each, "__wrapped__")] == []


def test_a_fault_in_a_click_is_reported_and_the_window_goes_on(app, monkeypatch):
    monkeypatch.setattr(app.session, "click", lambda spot: [][0])
    with app.qtbot.captureExceptions() as raised:
        app.click(app.view("population").viewport())
        app.until(lambda: raised)
    assert [kind for kind, *_ in raised] == [IndexError]
    app.press("Right")
    app.reach(1)
