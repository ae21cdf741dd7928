"""How the selected genome's weights were trained, and how its fitness comes about."""

import numpy as np

from neatgui.figures.canvas import Canvas
from neatgui.figures.chart import Axis, Plot, axis_around
from neatgui.figures.figure import Figure
from neatgui.model.generation import Genome
from neatgui.model.wording import number


class TrainingFigure(Figure):
    def __init__(self, genome: Genome) -> None:
        self._training = genome.training
        fitness, penalty = genome.fitness, genome.penalty
        decimals = 3 if abs(fitness) < 100 else 1
        self.note = (
            f"Fitness {number(fitness, decimals)} = score {number(fitness + penalty, decimals)} "
            f"− size penalty {number(penalty, decimals)}"
        )
        if training := self._training:
            first, last = (number(value, decimals) for value in training.curve[[0, -1]])
            self.details = [f"{training.measure} from {first} to {last}"]

    def paint(self, canvas: Canvas) -> None:
        if (training := self._training) is None:
            centre, words = canvas.rect.center(), "Its weights are evolved, not trained."
            canvas.text(centre.x(), centre.y(), words, canvas.theme.muted, "centre", small=True)
            return
        is_error = training.measure == "error"
        axis = axis_around(training.measure.capitalize(), np.append(training.curve, [0] * is_error))
        along = Axis("Epoch" if is_error else "Trial", 0, max(1, training.steps[-1]), whole=True)
        plot = Plot(canvas, along, axis, head=0.8)
        plot.curve(plot.x(training.steps), plot.y(training.curve, axis), canvas.theme.accent, 2)
