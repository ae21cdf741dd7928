"""What a run is made from: a task, a method, and settings that start from a preset."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from typing import Any

from neatgui.model.errors import InputError
from neatgui.model.methods import METHODS, conflict
from neatgui.model.schemes import StartingLinks
from neatgui.model.settings import Settings
from neatgui.model.tasks import TASKS, TaskSpec

PRESETS = ("lecture", "neat-python")


@dataclass(frozen=True)
class Setup:
    task: str
    method: str
    preset: str
    settings: Settings

    def __post_init__(self) -> None:
        if reason := conflict(self.task, self.method, self.settings):
            raise InputError(reason)
        if METHODS[self.method].encoding is None:
            task = self.spec
            StartingLinks(self.settings, len(task.inputs(self.settings)), len(task.outputs))

    @staticmethod
    def of(
        task: str = "xor", method: str = "neat", preset: str = "lecture", **changes: Any
    ) -> "Setup":
        return Setup(task, method, preset, preset_settings(preset, task, method).changed(changes))

    @property
    def spec(self) -> TaskSpec:
        return TASKS[self.task]

    @property
    def task_metadata(self) -> dict[str, Any]:
        """What a network file needs to say, for its network to be scored again."""
        keys = [key for key in self.spec.settings if key != "settle_steps"]
        return {"task": self.task, **{key: self.settings[key] for key in ("seed", *keys)}}

    def applies(self, key: str) -> bool:
        return METHODS[self.method].applies(key, self)

    def changed(self, changes: Mapping[str, Any]) -> "Setup":
        return replace(self, settings=self.settings.changed(changes))

    def switched(self, task: str, method: str) -> "Setup":
        """The same preset for another task or method, with the changes made to it here.

        A change that cannot work there gives way to the preset, unless it is too large a size.
        """
        preset = preset_settings(self.preset, self.task, self.method)
        changes = {key: value for key, value in vars(self.settings).items() if value != preset[key]}
        start = preset_settings(self.preset, task, method)
        for key in ("weight_search", "num_hidden"):
            if (conflict(task, method, start.changed(changes)) or "").startswith(key):
                changes.pop(key, None)
        return Setup.of(task, method, self.preset, **changes)


@cache
def preset_settings(preset: str, task: str, method: str = "neat") -> Settings:
    """From the method's own file of the preset, if it has one."""
    folder = files("neatgui_resources") / "presets"
    own = folder / f"{preset}-{method}.toml"
    tables = tomllib.loads((own if own.is_file() else folder / f"{preset}.toml").read_text("utf-8"))
    return Settings().changed(tables["settings"] | tables.get(task, {}))
