"""The tasks on offer, as far as they can be known without compiling anything."""

from collections.abc import Callable
from typing import NamedTuple

from neatgui.model.settings import Settings

Names = tuple[str, ...]


class TaskSpec(NamedTuple):
    title: str
    inputs: Callable[[Settings], Names]
    outputs: Names


TASKS = {"xor": TaskSpec("XOR", lambda _: ("x1", "x2"), ("out",))}
