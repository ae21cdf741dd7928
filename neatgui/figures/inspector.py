"""What the four inspectors share."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF

from neatgui.figures.canvas import Canvas, centred
from neatgui.figures.figure import Figure
from neatgui.figures.node_shapes import draw_node, node_width
from neatgui.figures.selection import Selection
from neatgui.figures.theme import Style
from neatgui.model.wording import listed

_WIDEST_NAME = 10  # ems


def _node_height(style: Style) -> float:
    return (1.18 if style.presenting else 1.3) * style.em


class Inspector(Figure):
    def __init__(
        self, selection: Selection, encoding: str, size: list[str], losses: list[str]
    ) -> None:
        self.named, self.details, self._editable = selection.named, size, bool(selection.sketch)
        if selection.chromosome_in(encoding):
            self.badge = "chromosome"
            self.note = "The method searches on this."
        elif selection.genome and not selection.genome.chromosome:
            self.note = f"Loses {listed(losses) or 'only the innovation numbers'}."
        else:
            lead = "A translation. " * bool(selection.chromosome)
            self.note = f"{lead}Loses {listed(losses) or 'nothing'}."

    def page_details(self) -> Sequence[str]:
        return [] if self.blank else super().page_details()

    def paint_rule(self, canvas: Canvas, band: QRectF) -> None:
        """A line to write on, in a blank figure."""
        y = band.center().y() + 0.55 * canvas.em
        canvas.line((band.left(), y), (band.right(), y), canvas.theme.faint)

    def prompt(self, style: Style, thing: str) -> str:
        """The last line of a list that can be typed into."""
        return f"+ type {thing}" if self._editable and not style.on_page else ""

    def node_width(self, style: Style, node: int) -> float:
        name = self.named.names[node]
        return node_width(style, name, _node_height(style), _WIDEST_NAME * style.em)

    def gutter(self, style: Style, nodes: list[int]) -> float:
        """The width of a column of these nodes."""
        longest = sorted(nodes, key=lambda node: -len(self.named.names[node]))[:20]
        return max(self.node_width(style, node) for node in longest)

    def paint_node(self, canvas: Canvas, node: int, x: float, y: float) -> None:
        pill = centred(x, y, self.node_width(canvas.style, node), _node_height(canvas.style))
        if canvas.mark.lights_node(node):
            reach = 0.16 * canvas.em
            around = pill.adjusted(-reach, -reach, reach, reach)
            canvas.box(around, canvas.theme.accent, None, around.height() / 2)
        draw_node(canvas, self.named, node, pill)
