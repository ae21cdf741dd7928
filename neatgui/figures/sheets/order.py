"""What can be exported, and one request for it. It imports no Qt, so that `--help` is quick."""

from dataclasses import dataclass, field

from neatgui.figures.catalogue import RUN_VIEWS, VIEWS
from neatgui.figures.sheets.look import Look
from neatgui.model.errors import InputError
from neatgui.model.wording import listed

# What no pane shows.
SHEETS = {
    "sheet": "Genome with its four encodings",
    "growth": "The champion's growth",
    "statistics": "Statistics",
    "homework": "Homework: encodings",
    "distance-homework": "Homework: distance",
}
TITLES = {name: title for name, (title, _) in VIEWS.items()} | SHEETS
OF_A_PAIR = ("distance", "distance-homework")
OF_A_RUN = (*RUN_VIEWS, "growth", "statistics", "distance-homework")
ENCODING_PARTS = ("bitstring", "matrix", "nodes", "paths")
OF_A_GENOME = (
    "genome",
    *ENCODING_PARTS,
    "task",
    "training",
    "birth",
    "sheet",
    "homework",
    *OF_A_PAIR,
)
SCORED = ("bitstring", "task", "sheet")  # these run the task
SERIES = {
    "species": "Each species' champion",
    "generation": "Each generation's champion",
    "change": "Each champion with a new structure",
}
_DISTANCE_PARTS = ("kinds", "differences", "sums", "results")
# For each homework, the parts that can be blank, and those that are unless others are chosen.
BLANKS = {
    "homework": ({name: TITLES[name] for name in ("genome", *ENCODING_PARTS)}, ENCODING_PARTS),
    "distance-homework": ({name: name.title() for name in _DISTANCE_PARTS}, _DISTANCE_PARTS),
}
SECONDS = (1, 60)

PICTURES = (".png", ".svg", ".pdf")
FORMATS = {
    ".png": "PNG",
    ".svg": "SVG",
    ".pdf": "PDF",
    ".gif": "Animated GIF",
    ".dot": "Graphviz DOT",
    ".graphml": "GraphML",
    ".json": "Network JSON",
    ".py": "Python function",
    ".csv": "CSV",
}
_OWN_FORMATS = {
    "genome": tuple(FORMATS),
    "growth": (*PICTURES, ".gif"),
    "task": (*PICTURES, ".gif"),
    "population": (*PICTURES, ".gif"),
    "species": (*PICTURES, ".csv"),
    "fitness": (*PICTURES, ".csv"),
    "statistics": (".csv",),
}


def formats_of(view: str) -> tuple[str, ...]:
    return _OWN_FORMATS.get(view, PICTURES)


@dataclass(frozen=True)
class Order:
    view: str = "genome"
    suffix: str = ".png"
    look: Look = field(default_factory=Look)
    each: str = ""  # of SERIES, in place of the one selected genome
    every: int = 1  # generations
    blanks: frozenset[str] | None = None
    seconds: int = 8  # of a replay

    def __post_init__(self) -> None:
        if self.each and not self.can_repeat:
            raise InputError(
                f"--each is for the views {listed(OF_A_GENOME)}, in any format but GIF."
            )
        if self.suffix == ".gif" and self.look.transparent:
            raise InputError("A GIF cannot be transparent, as it has no soft edges.")
        if self.blanks is not None:
            if self.view not in BLANKS:
                raise InputError(f"--blank is for the views {listed(list(BLANKS))}.")
            parts = BLANKS[self.view][0]
            if unknown := sorted(self.blanks - parts.keys()):
                raise InputError(f"--blank takes {', '.join(parts)}, not {unknown[0]!r}.")

    @property
    def can_repeat(self) -> bool:
        return self.view in OF_A_GENOME and self.suffix != ".gif"

    @property
    def is_drawn(self) -> bool:
        return self.suffix in (*PICTURES, ".gif")

    @property
    def blank_parts(self) -> frozenset[str]:
        return frozenset(BLANKS[self.view][1]) if self.blanks is None else self.blanks
