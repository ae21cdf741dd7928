"""What a study shows while it has nothing else to."""

from neatgui.figures.canvas import Canvas
from neatgui.figures.figure import Figure


class MessageFigure(Figure):
    def __init__(self, message: str) -> None:
        self.message = message

    def paint(self, canvas: Canvas) -> None:
        centre, style = canvas.rect.center(), canvas.style
        lines = style.wrap(self.message, 0.9 * canvas.rect.width() * style.small / style.em)
        for row, line in enumerate(lines):
            y = centre.y() + (row - len(lines) / 2) * 1.4 * style.em
            canvas.text(centre.x(), y, line, canvas.theme.muted, "centre")
