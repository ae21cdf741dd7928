"""The tasks on offer, as far as they can be known without compiling anything."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from neatgui.model.settings import Settings

Names = tuple[str, ...]


class TaskSpec(NamedTuple):
    title: str
    inputs: Callable[[Settings], Names]
    outputs: Names
    scene: Literal["table", "plane", "poles", "flappy", "data", "script", "gym", "recording"]
    settings: Names = ()  # those of the Task group that apply

    @property
    def is_replayed(self) -> bool:
        return self.scene in ("poles", "flappy", "gym")

    @property
    def has_targets(self) -> bool:
        return self.kernel == "rows"

    @property
    def kernel(self) -> str:
        """The module of `tasks` whose kernel scores it."""
        if self.scene in ("script", "gym"):
            return "live"
        return "rows" if self.scene in ("table", "plane", "data") else self.scene


def _bits(count: int) -> Names:
    return tuple(f"x{bit + 1}" for bit in range(count))


def _table(title: str, inputs: Callable[[Settings], Names], *settings: str) -> TaskSpec:
    settings = (*settings, "max_error", "table_fitness", "settle_steps")
    return TaskSpec(title, inputs, ("out",), "table", settings)


def _plane(title: str, *settings: str) -> TaskSpec:
    return TaskSpec(title, lambda _: ("x", "y"), ("class",), "plane", (*settings, "settle_steps"))


def _poles(title: str, *inputs: str) -> TaskSpec:
    return TaskSpec(title, lambda _: inputs, ("force",), "poles")


TASKS = {
    "xor": _table("XOR", lambda _: _bits(2)),
    "parity": _table("Parity", lambda settings: _bits(settings.parity_bits), "parity_bits"),
    "multiplexer": _table("Multiplexer", lambda _: ("a1", "a0", "d0", "d1", "d2", "d3")),
    "circle": _plane("Circle"),
    "spiral": _plane("Spiral"),
    "drawn": _plane("Drawn points", "drawn_points"),
    "pole": _poles("Single pole", "x", "v", "angle", "spin"),
    "double-pole": _poles("Double pole", "x", "v", "angle1", "spin1", "angle2", "spin2"),
    "double-pole-no-velocity": _poles("Double pole, no velocities", "x", "angle1", "angle2"),
    "flappy": TaskSpec(
        "Flappy", lambda _: ("height", "climb", "ahead", "gap"), ("flap",), "flappy"
    ),
}

# The user's own problem gives each of these its title, its inputs and its outputs.
_DATA = TaskSpec("", lambda _: (), (), "data", ("solved_score", "settle_steps"))
OWN_TASKS = {
    "classification": _DATA,
    "regression": _DATA,
    "script": TaskSpec("", lambda _: (), (), "script"),
    "gym": TaskSpec("", lambda _: (), (), "gym"),
}
