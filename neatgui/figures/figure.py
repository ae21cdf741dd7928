"""What every figure is: a title, a body to paint, and a foot with its legend and a note."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QColor

from neatgui.figures.activity import Cue
from neatgui.figures.canvas import Canvas, centred
from neatgui.figures.marks import Mark
from neatgui.figures.theme import Style


class Key(NamedTuple):
    """One entry of a legend."""

    label: str
    draw: Callable[[Canvas, float, float], object] | None  # the symbol, centred on (x, y)


class Figure:
    title = ""
    details: Sequence[str] = ()  # after the title, the most important first
    badge = ""  # a word that stands out, after the title
    caption = ""  # on a page, which has no other pane to say what it shows
    note = ""
    tint: int | None = None
    page_shape = (48, 27)  # in ems, for a figure that stretches
    page_wrap = 90  # ems, for one that wraps
    paper = "fit"  # unless the user chooses another
    fills_page = False  # whether it makes use of more room than its extent
    blank = False  # for a student to fill in
    flows = False  # whether wrapping is better than smaller type
    needs_legend = False  # even when presenting

    def page_details(self) -> Sequence[str]:
        return [*filter(None, [self.badge]), *self.details]

    def keys(self, style: Style) -> list[Key]:
        return []

    def lit_keys(self, style: Style) -> list[Key]:
        """The legend while the scene's signals are shown."""
        return self.keys(style)

    def extent(self, style: Style, width: float) -> QSizeF | None:
        """The room that the body needs if it wraps at `width`. None if it stretches to fit."""
        return None

    def locate(self, style: Style, width: float, mark: Mark) -> QRectF | None:
        """Where in the body the first thing that a mark lights is, for scrolling to it."""
        return None

    def paint(self, canvas: Canvas) -> None:
        """The body. A bare Figure has none."""


def line_key(label: str, colour: QColor, weight: float = 2, dashed: bool = False) -> Key:
    def draw(canvas: Canvas, x: float, y: float) -> None:
        reach = 0.6 * canvas.em - weight * canvas.style.stroke / 2
        canvas.line((x - reach, y), (x + reach, y), colour, weight, dashed)

    return Key(label, draw)


def box_key(label: str, fill: QColor | None, outline: QColor | None = None) -> Key:
    def draw(canvas: Canvas, x: float, y: float) -> None:
        side = 0.85 * canvas.em
        canvas.box(centred(x, y, side, side), fill, outline, 0.18 * canvas.em, 1.3)

    return Key(label, draw)


class Foot:
    """A figure's legend and note, laid out for a width. A pane shows one row of the legend."""

    def __init__(self, figure: Figure, style: Style, width: float, cue: Cue) -> None:
        self._step = 1.32 * style.small
        self._lines = [] if "note" in style.without else style.wrap(figure.note, width)
        self._keys: list[tuple[int, float, Key]] = []
        row, x = 0, 0.0
        keys = figure.keys(style) if cue.activity is None else figure.lit_keys(style)
        keys = [] if "legend" in style.without else keys
        for key in keys if figure.needs_legend or not style.presenting else []:
            needed = 1.55 * style.em * bool(key.draw) + style.width(key.label, small=True)
            if x and x + needed > width:
                if not (style.on_page or figure.needs_legend):
                    break
                row, x = row + 1, 0.0
            self._keys.append((row, x, key))
            x += needed + 0.8 * style.em
        self._rows = 1.1 * (row + 1) if self._keys else 0
        self.height = self._step * (self._rows + len(self._lines))

    def paint(self, canvas: Canvas, rect: QRectF) -> None:
        muted, em = canvas.theme.muted, canvas.em
        for row, x, key in self._keys:
            y = rect.top() + self._step * (1.1 * row + 0.55)
            if key.draw:
                key.draw(canvas, rect.left() + x + 0.65 * em, y)
            canvas.text(
                rect.left() + x + 1.55 * em * bool(key.draw), y, key.label, muted, small=True
            )
        for row, line in enumerate(self._lines):
            y = rect.top() + self._step * (self._rows + row + 0.5)
            canvas.text(rect.left(), y, line, muted, small=True)
