"""A node looks the same in the graph and in the inspectors."""

import math

from PySide6.QtCore import QRectF

from neatgui.encoding.named import NamedNetwork
from neatgui.figures.canvas import Canvas
from neatgui.figures.marks import Mark
from neatgui.figures.theme import Style, ink_on, mix


def _has_label(style: Style, height: float) -> bool:
    return height >= 1.1 * style.small


def node_width(style: Style, name: str, height: float, widest: float = 1e9) -> float:
    if not _has_label(style, height):
        return height
    small = height < 1.15 * style.em
    label = min(style.width(name, small=small, bold=True), max(widest, 3 * style.em))
    return max(height, label + 0.7 * style.em)


def strength(value: float) -> float:
    """From 0 to 1. The root lets small signals show."""
    return math.sqrt(min(abs(value), 1.0)) if math.isfinite(value) else 0.0


def draw_node(
    canvas: Canvas,
    named: NamedNetwork,
    node: int,
    pill: QRectF,
    weight: float = 1.0,
    value: float | None = None,
) -> None:
    """Inputs are grey, outputs solid, and hidden nodes open, unless a value colours them."""
    theme, style = canvas.theme, canvas.style
    fill, outline, ink = theme.panel, theme.ink, theme.ink
    if node < 0:
        fill, outline = mix(theme.well, theme.faint, 0.35), theme.muted
    elif node < named.network.outputs:
        fill, ink = theme.ink, theme.panel
    if node not in named.useful:
        fill, outline, ink = theme.panel, theme.faint, mix(theme.faint, theme.muted, 0.55)
    if value is not None:
        fill = mix(theme.panel, theme.sign(value), strength(value))
        ink = ink_on(fill)
    labelled = _has_label(style, pill.height())
    canvas.box(pill, fill, outline, pill.height() / 2, weight if labelled else 0.7)
    if labelled:
        small, centre = pill.height() < 1.15 * style.em, pill.center()
        name = style.elide(named.names[node], pill.width() - 0.6 * style.em, small=small, bold=True)
        canvas.text(centre.x(), centre.y(), name, ink, "centre", small=small, bold=True)
    canvas.offer(pill, Mark((node,)))
