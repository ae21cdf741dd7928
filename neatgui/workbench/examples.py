"""The Examples menu."""

import tomllib
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from neatgui.model.setup import Setup
from neatgui.workbench.sketch import Revision, Sketch
from neatgui.workbench.typed import with_text


class Crossing(NamedTuple):
    mate: str  # another example
    encoding: str
    cut: int


class Example(NamedTuple):
    menu: str
    sketch: Sketch
    crossing: Crossing | None


@cache
def examples() -> dict[str, Example]:
    tables = tomllib.loads((files("neatgui_resources") / "examples.toml").read_text("utf-8"))
    for name, table in tables.items():
        tables[name] = {**tables.get(table.get("like"), {}), "crossing": None} | table
    return {
        name: Example(
            table["menu"],
            _sketch(table),
            Crossing(**table["crossing"]) if table["crossing"] else None,
        )
        for name, table in tables.items()
    }


def _sketch(table: dict[str, Any]) -> Sketch:
    setup = Setup.of(table["task"]) if "task" in table else None
    blank = Sketch.blank(table["inputs"], table["outputs"], table["title"], setup)
    blank = replace(blank, about=table["about"], scale=table.get("scale", blank.scale))
    revision = Revision(with_text(blank, "nodes", table["nodes"]))
    for source, target, weight in table.get("disabled", []):
        revision.link((revision.ids[source], revision.ids[target]), weight, enabled=False)
    return revision.done()
