"""A figure under its heading and above its legend: a whole page, or one part of a sheet."""

from PySide6.QtCore import QRectF

from neatgui.figures.activity import NO_CUE, Cue
from neatgui.figures.canvas import Canvas
from neatgui.figures.figure import Figure, Foot
from neatgui.figures.theme import Style

_WIDEST_TITLE = 36  # ems


class Panel:
    def __init__(
        self, figure: Figure, style: Style, width: float, cue: Cue = NO_CUE, part: bool = False
    ) -> None:
        """A part has a smaller title, which it keeps whatever the page leaves out."""
        self.figure, self._style, em = figure, style, style.em
        self._large = style.sized(round((1.06 if part else 1.25) * em))
        self._title = self._details = caption = ""
        if part or "caption" not in style.without:
            caption = figure.caption.removeprefix(figure.title).removeprefix(" · ")
        if part or "title" not in style.without:
            room = min(width, _WIDEST_TITLE * em)
            self._title = self._large.elide(figure.title, room, bold=True)
            self._details = " · ".join(figure.page_details())
        used = self._large.width(self._title, bold=True) + 0.6 * em
        if used + style.width(self._details, small=part) > width:
            caption, self._details = " · ".join(filter(None, [self._details, caption])), ""
        self._part, self._caption = part, style.wrap(caption, width)
        self._foot = Foot(figure, style, width, cue)
        lines, gap = 1.5 * bool(self._title) + 1.2 * len(self._caption), 0.4 if part else 0.85
        self.head = (lines + gap * bool(lines)) * em
        self.tail = self._foot.height + gap * em * bool(self._foot.height)

    def paint(self, page: Canvas, rect: QRectF, body: QRectF | None = None) -> None:
        """The body fills what the heading and the foot leave, unless it is given a place."""
        style, em = self._style, self._style.em
        body = body or rect.adjusted(0, self.head, 0, -self.tail)
        canvas = Canvas(page.painter, self._large, body, mark=page.mark, cue=page.cue)
        x, y = rect.left(), rect.top() + 0.6 * em
        x += canvas.text(x, y, self._title, bold=True) + 0.6 * em
        canvas.restyle(style)
        ink = style.theme.muted if self._part else None
        canvas.text(x, y + 0.08 * em, self._details, ink, small=self._part)
        for row, line in enumerate(self._caption):
            below = (1.5 * bool(self._title) + 1.2 * row) * em
            canvas.text(rect.left(), y + below, line, style.theme.muted, small=True)
        self._foot.paint(canvas, rect.translated(0, rect.height() - self._foot.height))
        self.figure.paint(canvas)
