"""What a run is made from: a task, a method, and settings that start from a preset."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from typing import Any

from neatgui.model.schemes import StartingLinks
from neatgui.model.settings import Settings
from neatgui.model.tasks import TASKS

METHODS = {"neat": "NEAT"}
PRESETS = ("lecture", "neat-python")


@dataclass(frozen=True)
class Setup:
    task: str
    method: str
    preset: str
    settings: Settings

    def __post_init__(self) -> None:
        task = TASKS[self.task]
        StartingLinks(self.settings, len(task.inputs(self.settings)), len(task.outputs))

    @staticmethod
    def of(
        task: str = "xor", method: str = "neat", preset: str = "lecture", **changes: Any
    ) -> "Setup":
        return Setup(task, method, preset, preset_settings(preset, task).changed(changes))

    def changed(self, changes: Mapping[str, Any]) -> "Setup":
        return replace(self, settings=self.settings.changed(changes))

    def switched(self, task: str, method: str) -> "Setup":
        """The same preset for another task or method, with the changes made to it here."""
        preset = preset_settings(self.preset, self.task)
        changes = {key: value for key, value in vars(self.settings).items() if value != preset[key]}
        return Setup.of(task, method, self.preset, **changes)


@cache
def preset_settings(preset: str, task: str) -> Settings:
    text = (files("neatgui_resources") / "presets" / f"{preset}.toml").read_text("utf-8")
    tables = tomllib.loads(text)
    return Settings().changed(tables["settings"] | tables.get(task, {}))
