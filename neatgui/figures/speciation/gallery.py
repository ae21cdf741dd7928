"""Each species' champion, side by side."""

import math
from functools import cache

from PySide6.QtCore import QRectF, QSizeF

from neatgui.encoding.named import NamedNetwork
from neatgui.explain.census import champions
from neatgui.figures.canvas import Canvas
from neatgui.figures.figure import Figure
from neatgui.figures.layout import Layouts
from neatgui.figures.marks import Spot
from neatgui.figures.selection import Moment
from neatgui.figures.theme import TINT_COLOURS, Style
from neatgui.figures.thumbnail import Thumbnail
from neatgui.model.generation import Genome
from neatgui.model.wording import counted, score

_LEAST = QSizeF(8.5, 6)  # ems
_ON_PAGE = QSizeF(18, 13)
_MOST_ON_PAGE = 48


class GalleryFigure(Figure):
    def __init__(self, moment: Moment, named: NamedNetwork, layouts: Layouts) -> None:
        self._champions, self._selected = champions(moment.generation), moment.genome.id
        self.details = [counted(len(self._champions), "species", "species")]
        self.caption = (
            f"The fittest genome of each species in generation {moment.generation.index:,}"
        )
        self._thumbnail = cache(lambda genome: Thumbnail(genome, named, layouts))
        self.flows = True

    def extent(self, style: Style, width: float) -> QSizeF:
        cell, count = (_ON_PAGE if style.on_page else _LEAST) * style.em, self._count(style)
        across = max(1, min(count, int(min(width, 1e6) // cell.width())))
        across = min(across, 4) if style.on_page else across
        return QSizeF(across * cell.width(), math.ceil(count / across) * cell.height())

    def _count(self, style: Style) -> int:
        return min(len(self._champions), _MOST_ON_PAGE if style.on_page else 10**9)

    def paint(self, canvas: Canvas) -> None:
        rect, count, style = canvas.rect, self._count(canvas.style), canvas.style
        least = (_ON_PAGE if style.on_page else _LEAST) * style.em
        across = max(1, round(self.extent(style, rect.width()).width() / least.width()))
        down = math.ceil(count / across)
        across = math.ceil(count / down)  # no emptier than it must be
        width, height = rect.width() / across, min(rect.height() / down, rect.width() / across)
        for row in canvas.rows_in_view(rect.top(), height, down):
            for column, genome in enumerate(self._champions[row * across : count][:across]):
                cell = QRectF(
                    rect.left() + column * width, rect.top() + row * height, width, height
                )
                self._paint_champion(canvas, genome, cell.adjusted(2, 2, -2, -2))

    def _paint_champion(self, canvas: Canvas, genome: Genome, cell: QRectF) -> None:
        title = f"{genome.species['id']} · {score(genome.fitness)}"
        if (
            canvas.style.width(f"Species {title}", small=True)
            < cell.width() - 1.7 * canvas.style.small
        ):
            title = f"Species {title}"
        is_selected = genome.id == self._selected and not canvas.style.on_page
        colour = TINT_COLOURS[genome.species["tint"]]
        self._thumbnail(genome).paint(canvas, cell, title, colour, is_selected)
        canvas.spots.append((cell, Spot(f"Genome {genome.id}", genome=genome)))
