"""A genome's graph on a small card."""

from collections.abc import Collection

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from neatgui.encoding.named import NamedNetwork
from neatgui.explain.genes import named_alike
from neatgui.figures.canvas import Canvas, centred
from neatgui.figures.layout import Layouts
from neatgui.figures.studies.strands import graph_of
from neatgui.model.generation import Genome

_MOST_LINKS = 400


class Thumbnail:
    def __init__(
        self,
        genome: Genome,
        like: NamedNetwork,
        layouts: Layouts,
        marked: Collection[tuple[int, ...]] = (),
    ) -> None:
        """Its nodes are named as in `like`."""
        self._links, self._graph = len(genome.network.links), None
        if self._links <= _MOST_LINKS:
            (named,) = named_alike([genome], like)
            self._graph = graph_of(named, layouts.of(named), marked)
            self._graph.is_bare = True

    def paint(
        self, canvas: Canvas, card: QRectF, title: str, colour: QColor, is_selected: bool
    ) -> None:
        theme, style, small = canvas.theme, canvas.style, canvas.style.small
        outline, weight = (theme.accent, 1.8) if is_selected else (theme.faint, 0.8)
        canvas.box(card, None, outline, 0.35 * canvas.em, weight)
        y = card.top() + 0.85 * small
        canvas.box(centred(card.left() + 0.8 * small, y, 0.7 * small, 0.7 * small), colour, None, 2)
        title = style.elide(title, card.width() - 1.7 * small, small=True)
        canvas.text(card.left() + 1.45 * small, y, title, small=True)
        area = card.adjusted(0, 1.4 * small, 0, -1)
        if self._graph is None:
            centre, words = area.center(), f"{self._links:,} links"
            canvas.text(centre.x(), centre.y(), words, theme.muted, "centre", small=True)
        elif area.height() > 8:
            # Painted large and scaled down, so that its nodes leave room for its links.
            scale = min(1.0, area.width() / (17 * canvas.em), area.height() / (9 * canvas.em))
            canvas.painter.save()
            canvas.painter.translate(area.topLeft())
            canvas.painter.scale(scale, scale)
            room = QRectF(0, 0, area.width() / scale, area.height() / scale)
            self._graph.paint(Canvas(canvas.painter, style, room))
            canvas.painter.restore()
