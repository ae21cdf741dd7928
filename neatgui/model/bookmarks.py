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

    @property
    def needed(self) -> set[int]:
        """The generations that must stay whole for it to be shown again."""
        homes = {self.generation, self.generation if self.picked_in is None else self.picked_in}
        looks_back = self.move is not None or self.layout in ("speciation", "breeding")
        before = {index - 1 for index in homes if index and looks_back}
        return homes | before | {self.generation + (self.phase is not None)}
