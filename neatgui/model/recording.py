"""What stands for the task in a run that was recorded from a neat-python script."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

from neatgui.model.generation import Generation
from neatgui.model.tasks import TaskSpec

CANNOT_GO_ON = (
    "A recording cannot be continued, since its fitness function stayed in its script. "
    "Any of its genomes can seed a new run."
)


@dataclass(frozen=True)
class Recording:
    name: str
    inputs: int
    outputs: int
    first_generation: int = 0  # the script's number for generation 0, if it began at a checkpoint

    task: ClassVar[str] = "recording"
    argument: ClassVar[str] = "recording"
    metadata: ClassVar[dict[str, Any]] = {}

    @cached_property
    def spec(self) -> TaskSpec:
        inputs = tuple(f"x{number + 1}" for number in range(self.inputs))
        outputs = tuple(f"out{number + 1}" for number in range(self.outputs))
        outputs = outputs if self.outputs > 1 else ("out",)
        return TaskSpec(self.name, lambda _: inputs, outputs, "recording")


def is_recorded(whole: Generation) -> bool:
    """NEAT here always has a number ready for the next node, and a recording has none."""
    return bool(whole.speciated and whole.counters and not whole.counters.first_split_node)
