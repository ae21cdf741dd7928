"""A lesson file: TOML, checked whole before it starts."""

import difflib
import tomllib
from collections.abc import Collection
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from neatgui.explain.pairing import paper_example, worked_example
from neatgui.explain.phases import Phase
from neatgui.figures.catalogue import COMPARISON_VIEWS, VIEWS
from neatgui.files.disk import read_bytes
from neatgui.model.ablations import ABLATIONS
from neatgui.model.errors import InputError
from neatgui.model.limits import MAX_GENERATIONS
from neatgui.model.methods import METHODS
from neatgui.model.ready_comparisons import READY
from neatgui.model.setup import PRESETS, Setup
from neatgui.model.tasks import TASKS
from neatgui.ui.arrangements import LAYOUTS
from neatgui.ui.teaching.cues import EVENTS, GENOMES, HIGHLIGHTS, MOVES
from neatgui.ui.teaching.facts import BLANK, FACTS
from neatgui.workbench.examples import examples

SUFFIX = ".toml"
PHASES = {phase.name.lower(): phase for phase in Phase}
PAIRINGS = {"1.25": worked_example, "paper": paper_example}
OPTIONS = ("triangle", "species_best", "network_size")
_MOST_STEPS = 1_000


def _known(word: str, choices: Collection[str]) -> str:
    if word not in choices:
        near = difflib.get_close_matches(word, choices, n=1)
        hint = f"Did you mean {near[0]}?" if near else f"It must be one of {', '.join(choices)}."
        raise ValueError(f"there is no {word[:40]!r}. {hint}")
    return word


def _among(choices: Collection[str]) -> AfterValidator:
    return AfterValidator(lambda word: _known(word.strip().lower(), choices))


def _with_known_blanks(text: str) -> str:
    for name in BLANK.findall(text):
        _known(name, FACTS)
    return text


Words = Annotated[str, AfterValidator(_with_known_blanks), Field(max_length=600)]


class Step(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    caption: Words
    ask: Words = ""
    # Any of these four starts a new run.
    task: Annotated[str, _among(TASKS)] = ""
    method: Annotated[str, _among(METHODS)] = ""
    preset: Annotated[str, _among(PRESETS)] = ""
    set: dict[str, Any] = {}
    # Then these move through the run, in this order.
    back_to: Annotated[str, _among(["start", *EVENTS])] = ""
    what_if: Annotated[str, _among(ABLATIONS)] = ""
    until: Annotated[str, _among(EVENTS)] = ""
    within: int = Field(300, ge=1, le=MAX_GENERATIONS)
    otherwise: Words = "That has not happened by generation {generation}. Another seed may show it."
    speed: float = Field(8, gt=0)
    # And these say what to show.
    layout: Annotated[str, _among(LAYOUTS)] = ""
    pane: Annotated[str, _among(VIEWS)] = ""
    phase: Annotated[str, _among(PHASES)] = ""
    move: Annotated[str, _among(MOVES)] = ""
    select: Annotated[str, _among(GENOMES)] = "champion"
    highlight: Annotated[str, _among(HIGHLIGHTS)] = ""
    inputs: tuple[Annotated[float, Field(allow_inf_nan=False)], ...] = ()
    options: tuple[Annotated[str, _among(OPTIONS)], ...] = ()
    example: Annotated[str, AfterValidator(lambda word: _known(word, examples()))] = ""
    distance: Annotated[str, _among(PAIRINGS)] = ""
    compare: Annotated[str, _among(READY)] = ""
    chart: Annotated[str, _among(COMPARISON_VIEWS)] = "all"
    push: Literal["", "left", "right"] = ""

    def setup(self, seed: int) -> Setup | None:
        """None where it keeps the run before it."""
        if not (self.task or self.method or self.preset or self.set):
            return None
        start = Setup.of(self.task or "xor", self.method or "neat", self.preset or "lecture")
        return start.changed({"seed": seed} | self.set)


class Lesson(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    title: str = Field(max_length=200)
    step: list[Step] = Field(min_length=1, max_length=_MOST_STEPS)


def read_lesson(path: Path) -> Lesson:
    try:
        lesson = Lesson.model_validate(tomllib.loads(read_bytes(path).decode("utf-8-sig")))
    except UnicodeDecodeError:
        raise InputError(f"{path.name} is not UTF-8 text. Save it again as UTF-8.") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path.name} is not valid TOML: {error}.") from None
    except ValidationError as error:
        raise InputError(f"{path.name}, {_explain(error.errors()[-1])}") from None
    for number, step in enumerate(lesson.step, 1):
        try:
            step.setup(1)
        except InputError as error:
            raise InputError(f"{path.name}, step {number}: {error}") from None
    return lesson


def _explain(error: Any) -> str:
    where = " ".join(str(part + 1 if isinstance(part, int) else part) for part in error["loc"][:3])
    if error["type"] == "extra_forbidden":
        near = difflib.get_close_matches(error["loc"][-1], [*Step.model_fields, "step", "title"], 1)
        return f"{where}: a lesson has no such key." + "".join(f" Did you mean {n}?" for n in near)
    reason = "it is missing." if error["type"] == "missing" else error["msg"]
    return f"{where}: {reason.removeprefix('Value error, ')}" + "." * (reason[-1] not in ".?")


def shipped() -> list[Path]:
    return sorted(Path(str(files("neatgui_resources") / "lessons")).glob(f"*{SUFFIX}"))
