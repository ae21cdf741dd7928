"""What the scenes of row tasks share: the genome's answer to each example, and to any point."""

from functools import cache
from typing import cast

import numpy as np

from neatgui.figures.activity import Example
from neatgui.figures.figure import Figure
from neatgui.figures.selection import Selection
from neatgui.model.network import Array
from neatgui.model.protocols import ExampleTask


class AnswersFigure(Figure):
    plane = (-1.0, 1.0)  # the range of both inputs, where there are two

    def __init__(self, selection: Selection) -> None:
        self.task, self.network = cast(ExampleTask, selection.task), selection.named.network
        trace, count = self.task.trace(self.network), len(self.task.inputs)
        self.inputs, self.outputs = trace.signals.values[:count], trace.signals.values[count]
        self.targets, self.max_error = trace.targets[0], trace.max_error
        self.right = np.abs(self.outputs - self.targets) < self.max_error
        self.surfaces = cache(self._sample)
        self.details = [f"{self.right.sum():,} of {len(self.right):,} right"]

    def example(self, row: int) -> Example:
        return tuple(self.inputs[:, row].tolist())

    def _sample(self, on_page: bool) -> Array:
        """Each node's value over the plane, by node row, with y upwards."""
        side = (480 if on_page else 96) // (1 if len(self.network.links) < 100 else 3)
        low, high = self.plane
        centres = low + (high - low) * (np.arange(side) + 0.5) / side
        x, y = np.meshgrid(centres, centres[::-1])
        values = self.task.trace(self.network, np.stack((x.ravel(), y.ravel()))).signals.values
        return values[2:].reshape(-1, side, side)
