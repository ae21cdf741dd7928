"""What the scenes of a table share: a genome's prediction for every row, and its two scores."""

from collections.abc import Sequence
from typing import cast

from PySide6.QtCore import QRectF

from neatgui.figures.activity import Example
from neatgui.figures.canvas import Canvas
from neatgui.figures.figure import Figure
from neatgui.figures.selection import Selection
from neatgui.model.own import PredictingTask, in_words
from neatgui.model.protocols import Halt
from neatgui.model.wording import counted

PARTS = {"training": "Training", "held_out": "Held out"}


class PredictionsFigure(Figure):
    """Making one is all the work that grows with the rows, and needs no Qt."""

    page_shape = (48, 25)

    def __init__(self, selection: Selection, halt: Halt) -> None:
        task = cast(PredictingTask, selection.task)
        self.table = table = task.table
        self.predicted, self.actual = task.predict(selection.named.network, halt), table.cells[-1]
        self.results = table.results(self.predicted)
        self.rows = {"training": ~table.held_out, "held_out": table.held_out}
        self.title, self.caption = table.name, selection.caption
        self.details = [f"predicting {table.target.name}"]

    def page_details(self) -> Sequence[str]:
        return [detail[:60] for detail in self.details]

    def example(self, row: int) -> Example:
        return tuple(self.table.encoded(self.table.cells[:, row : row + 1])[:, 0].tolist())

    def describe(self, row: int) -> str:
        """Its inputs, in the table's own words and units."""
        cells = zip(self.table.inputs[:8], self.table.cells[:, row].tolist(), strict=False)
        lines = [
            f"{column.name}: {column.categories[int(cell)] if column.categories else f'{cell:g}'}"
            for column, cell in cells
        ]
        return "\n".join(lines + ["…"] * (len(self.table.inputs) > 8))

    def enlarge(self, canvas: Canvas) -> None:
        """In a large pane the type grows too, for the back of the room."""
        roomy = int(min(canvas.rect.width() / 38, canvas.rect.height() / 22))
        if roomy > canvas.em and not canvas.style.on_page:
            canvas.restyle(canvas.style.sized(roomy))

    def paint_score(self, canvas: Canvas, part: str, room: QRectF) -> None:
        """Two lines, centred at the top of `room`."""
        style, measures, x = canvas.style, self.results[part], room.center().x()
        name, score = PARTS[part], in_words(measures)
        full = f"{name} · {counted(int(measures['rows']), 'row')}"
        name = full if style.width(full, small=True) < room.width() else name
        canvas.text(x, room.top() + 0.6 * canvas.em, name, canvas.theme.muted, "centre", small=True)
        if style.width(score, small=True, bold=True) > room.width():
            score = score.partition(", ")[0].removesuffix(" right")
        small = style.width(score, bold=True) > room.width()
        canvas.text(x, room.top() + 1.8 * canvas.em, score, None, "centre", small=small, bold=True)
