"""A moment of a run to come back to."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Bookmark:
    branch: int  # 0 for the original
    generation: int
    phase: int | None = None  # None for the whole generation
    genome: int | None = None  # a picked one's id; None follows the champion
    picked_in: int | None = None  # the generation that holds that genome
    layout: str = "overview"
    highlight: tuple[int, ...] = ()  # a node, a link's two ends, or a path
    is_path: bool = False
    caption: str = ""
    move: int | None = None  # of sorting into species, in place of a phase
    pane: str = ""  # one that fills the window
