"""`run.json`: all of a run file that is not a table."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from neatgui.files.run_tables import Form
from neatgui.model.bookmarks import Bookmark
from neatgui.model.limits import MAX_GENERATIONS, MAX_GENES
from neatgui.model.settings import DECLARED, Settings

MAX_BRANCHES = 1_000
MAX_RECORDED_ENDS = 100_000  # inputs, and outputs

_Index = Annotated[int, Field(ge=0, le=MAX_GENERATIONS)]
_Count = Annotated[int, Field(ge=1, le=MAX_GENES)]


class _Entry(BaseModel):
    model_config = ConfigDict(ser_json_inf_nan="strings")


def settings_from(values: dict[str, Any]) -> Settings:
    """A setting that the file lacks has its declared default, and an unknown one is left out."""
    return Settings().changed({key: values[key] for key in values.keys() & DECLARED.keys()})


class RecordingEntry(_Entry):
    task: Literal["recording"] = "recording"
    name: str
    inputs: int = Field(ge=1, le=MAX_RECORDED_ENDS)
    outputs: int = Field(ge=1, le=MAX_RECORDED_ENDS)
    first_generation: int = Field(default=0, ge=0)


class NetworkEntry(_Entry):
    """Its genes are in two tables."""

    title: str
    inputs: _Count
    outputs: _Count
    recurrent: bool


class SetupEntry(_Entry):
    task: str
    method: str
    preset: str
    settings: dict[str, Any]
    problem: int | None = Field(default=None, ge=0)  # the user's own, or a recording
    founder: NetworkEntry | None = None


class BlockEntry(_Entry):
    settings: dict[str, Any] = {}  # where they differ from its line's
    inputs: _Count
    outputs: _Count
    recurrent: bool
    encoding: Literal["bitstring", "matrix", "nodes", "paths"] | None = None
    hidden: int = 0
    scale: float = 1.0
    steady: bool = False
    measure: Literal["error", "score"] | None = None
    steps: tuple[int, ...] = ()

    @property
    def form(self) -> Form:
        return Form(*(getattr(self, name) for name in Form._fields))


class LineEntry(_Entry):
    setup: SetupEntry
    parent: int | None = None
    start: _Index = 0  # its first generation of its own
    blocks: list[BlockEntry]


class SketchEntry(NetworkEntry):
    """A network of the workbench."""

    about: str = ""
    setup: SetupEntry | None = None
    always_recurrent: bool = False
    names: dict[int, str]
    hidden: list[int]  # in order
    scale: float = Field(gt=0, allow_inf_nan=False)
    dormant: dict[int, Annotated[float, Field(allow_inf_nan=False)]] = {}
    table: Any = None  # the scaling, as in the network file that it came from


class Manifest(_Entry):
    format: Literal["neatrun"] = "neatrun"
    version: int
    written_by: str = ""
    lines: list[LineEntry] = Field(min_length=1, max_length=MAX_BRANCHES)
    problems: list[dict[str, Any]] = []
    branch: int = Field(default=0, ge=0)  # the line that was shown
    generation: _Index = 0
    bookmarks: list[Bookmark] = []
    sketches: list[SketchEntry] = []
    editing: int | None = Field(default=None, ge=0)  # the sketch that was on the workbench
