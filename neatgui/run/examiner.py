"""The task as a method sees it."""

from dataclasses import dataclass

from neatgui.model.generation import Scores
from neatgui.model.network import Array, Networks
from neatgui.model.protocols import Halt, Regimen, Share, TargetedTask, Task


@dataclass(slots=True)
class Examiner:
    """A Scorer for one generation. It counts every pass of a network over the task."""

    task: Task
    halt: Halt
    share: Share
    evaluations: int

    @property
    def has_targets(self) -> bool:
        return isinstance(self.task, TargetedTask)

    def __call__(self, networks: Networks) -> Scores:
        self.evaluations += networks.size
        scores = self.task.evaluate(networks, self.halt, self.share)
        self.halt.check()
        return scores

    def train(self, networks: Networks, regimen: Regimen) -> tuple[Scores, Array]:
        assert isinstance(self.task, TargetedTask)
        self.evaluations += networks.size * (int(regimen.steps[-1]) + 1)  # and one pass to score
        result = self.task.train(networks, regimen, self.halt, self.share)
        self.halt.check()
        return result
