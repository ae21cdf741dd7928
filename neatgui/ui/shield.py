"""An exception that leaves an event handler can crash PySide itself, so none is let out."""

import sys
from collections.abc import Callable
from functools import partial, wraps
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer

C = TypeVar("C", bound=type[QObject])


def is_handler(name: str) -> bool:
    return name in ("event", "eventFilter") or name.endswith("Event")


def shielded(kind: C) -> C:
    for name, handler in list(vars(kind).items()):
        if is_handler(name):
            setattr(kind, name, _reporting(handler))
    return kind


def report_later(error: Exception) -> None:
    """Once Qt is out of the event that it is handling."""
    report = partial(sys.excepthook, type(error), error, error.__traceback__)
    QTimer.singleShot(0, report)


def _reporting(handler: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(handler)
    def handle(*arguments: Any) -> Any:
        try:
            return handler(*arguments)
        except Exception as error:
            report_later(error)
            return False

    return handle
