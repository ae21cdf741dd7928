"""What a run is made from: a task, a method, and settings that start from a preset."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from typing import Any

from neatgui.model.errors import InputError
from neatgui.model.founder import Founder
from neatgui.model.methods import METHODS, conflict
from neatgui.model.own import Own, Script
from neatgui.model.recording import Recording
from neatgui.model.schemes import StartingLinks
from neatgui.model.settings import Settings
from neatgui.model.tasks import TASKS, TaskSpec

PRESETS = ("lecture", "blackboard", "neat-python", "paper", "fast")


@dataclass(frozen=True)
class Setup:
    task: str
    method: str
    preset: str
    settings: Settings
    own: Own | Recording | None = None  # the user's own problem; `task` is then `own.task`
    founder: Founder | None = None  # generation 0 descends from it

    def __post_init__(self) -> None:
        if self.task not in ([self.own.task] if self.own else TASKS):
            raise InputError(f"There is no task called {self.task!r}.")
        if reason := conflict(self.spec, self.method, self.settings):
            raise InputError(reason)
        if METHODS[self.method].encoding is None:
            StartingLinks(self.settings, *self.ends)
        if self.founder:
            self.founder.check_fit(self.method, self.ends, self.spec.title, self.settings)

    @staticmethod
    def of(
        task: str | Own | Recording = "xor",
        method: str = "neat",
        preset: str = "lecture",
        **changes: Any,
    ) -> "Setup":
        name, own = _parts(task)
        settings = preset_settings(preset, name, method).changed(changes)
        return Setup(name, method, preset, settings, own)

    @property
    def spec(self) -> TaskSpec:
        return self.own.spec if self.own else TASKS[self.task]

    @property
    def ends(self) -> tuple[int, int]:
        """The numbers of inputs and outputs."""
        return len(self.spec.inputs(self.settings)), len(self.spec.outputs)

    @property
    def recording(self) -> Recording | None:
        return self.own if isinstance(self.own, Recording) else None

    @property
    def task_argument(self) -> str:
        """As `--task` takes it."""
        return self.own.argument if self.own else self.task

    @property
    def held_code(self) -> Script | None:
        """Code that scoring would run, and that the user has yet to `allow()`."""
        return self.own if isinstance(self.own, Script) and not self.own.is_allowed else None

    @property
    def task_metadata(self) -> dict[str, Any]:
        """What a network file needs to say, for its network to be scored again."""
        keys = [key for key in self.spec.settings if key != "settle_steps"]
        settings = {key: self.settings[key] for key in ("seed", *keys)}
        return {"task": self.task_argument, **settings, **(self.own.metadata if self.own else {})}

    def applies(self, key: str) -> bool:
        return METHODS[self.method].applies(key, self)

    def changed(self, changes: Mapping[str, Any]) -> "Setup":
        return replace(self, settings=self.settings.changed(changes))

    def seeded(self, founder: Founder) -> "Setup":
        """Of the founder's kind, recurrent or not, so that the founder behaves as it did."""
        settings = self.settings.changed({"feed_forward": not founder.recurrent})
        return replace(self, settings=settings, founder=founder)

    def switched(self, task: str | Own | Recording, method: str) -> "Setup":
        """The same preset for another task or method, with the changes made to it here.

        A change that cannot work there gives way to the preset, unless it is too large a size.
        """
        preset = preset_settings(self.preset, self.task, self.method)
        changes = {key: value for key, value in vars(self.settings).items() if value != preset[key]}
        name, own = _parts(self.own if self.own and task == self.task else task)
        spec, start = own.spec if own else TASKS[name], preset_settings(self.preset, name, method)
        for key in ("weight_search", "num_hidden"):
            if (conflict(spec, method, start.changed(changes)) or "").startswith(key):
                changes.pop(key, None)
        return Setup.of(own or name, method, self.preset, **changes)


def _parts(task: str | Own | Recording) -> tuple[str, Own | Recording | None]:
    return (task, None) if isinstance(task, str) else (task.task, task)


@cache
def preset_settings(preset: str, task: str, method: str = "neat") -> Settings:
    """From the method's own file of the preset, if it has one."""
    folder = files("neatgui_resources") / "presets"
    own = folder / f"{preset}-{method}.toml"
    tables = tomllib.loads((own if own.is_file() else folder / f"{preset}.toml").read_text("utf-8"))
    return Settings().changed(tables["settings"] | tables.get(task, {}))
