"""The weights and biases printed on the genome graph, placed so that none overlap."""

from collections.abc import Iterable
from itertools import product

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from neatgui.encoding.named import NamedNetwork
from neatgui.figures.activity import Activity
from neatgui.figures.canvas import Canvas, centred
from neatgui.figures.curves import Arrow
from neatgui.figures.marks import Mark, Spot
from neatgui.figures.theme import mix
from neatgui.model.network import Pair
from neatgui.model.settings import ACTIVATIONS
from neatgui.model.wording import number

_VALUE_SHAPE = "−0.000"
_ALONG = (0.5, 0.4, 0.6, 0.3, 0.7, 0.22, 0.78, 0.14)


def weight_text(value: float) -> str:
    return number(value, 0 if abs(value) >= 99.5 else 1 if abs(value) >= 0.095 or not value else 2)


class Numbers:
    def __init__(
        self,
        canvas: Canvas,
        named: NamedNetwork,
        pills: dict[int, QRectF],
        arrows: dict[Pair, Arrow],
    ) -> None:
        self._canvas, self._named, self._pills, self._arrows = canvas, named, pills, arrows
        self._taken = list(pills.values())

    def paint_lit(self) -> None:
        for pair in filter(self._canvas.mark.lights_link, self._arrows):
            self._weight(pair)

    def paint_all(self) -> None:
        # Short links first, as they have the least choice.
        pairs = [pair for pair in self._arrows if pair in self._named.enabled]
        for pair in sorted(pairs, key=lambda pair: self._arrows[pair].shaft.length()):
            self._weight(pair)
        for node, gene in self._named.nodes.items() if not self._canvas.cue.activity else ():
            function = f" {ACTIVATIONS[gene.activation]}" if gene.activation else ""
            self._beside(node, f"b {weight_text(gene.bias)}{function}", self._canvas.theme.muted)

    def paint_values(self, activity: Activity) -> None:
        if self._pills[0].height() >= self._canvas.style.small:
            for node, value in activity.values.items():
                text = number(
                    value, 3 if 0.0005 < abs(value) < 0.1 else 2 if abs(value) < 10 else 0
                )
                self._beside(node, text, self._canvas.theme.ink, like=_VALUE_SHAPE)

    def _weight(self, pair: Pair) -> None:
        weight, shaft = self._named.links[pair].weight, self._arrows[pair].shaft
        lift = 0.95 * self._canvas.style.small
        # Among large type, a number beside its link could be taken for another link's.
        strict = self._canvas.style.presenting and not self._canvas.mark.lights_link(pair)
        if strict and shaft.length() < 2.9 * lift:
            return
        rises = (0,) if strict else (0, -1, 1, -1.5, 1.5)
        places = (
            shaft.pointAtPercent(along) + QPointF(0, rise * lift)
            for rise, along in product((-0.75,) if pair[0] == pair[1] else rises, _ALONG)
        )
        self._label(weight_text(weight), self._canvas.theme.sign_ink(weight), places, Mark(pair))

    def _beside(self, node: int, text: str, colour: QColor, like: str = "") -> None:
        pill, style = self._pills[node], self._canvas.style
        down = pill.height() / 2 + 0.75 * style.small
        aside = max(0.0, style.width(like or text, small=True) - pill.width()) / 2 + 0.2 * style.em
        places = (
            pill.center() + QPointF(dx * aside, dy * down)
            for dx, dy in product((0, -1, 1, -2, 2), (1, -1))
        )
        before = QPointF(pill.left() - 1.85 * style.small, pill.center().y())
        self._label(text, colour, [before, *places] if node < 0 else places, Mark((node,)), like)

    def _label(
        self, text: str, colour: QColor, places: Iterable[QPointF], mark: Mark, like: str = ""
    ) -> None:
        """In the first free place that hides no other link, else the one that hides fewest.

        A changing value takes the room of `like`, so that it holds its place.
        """
        canvas, style = self._canvas, self._canvas.style
        width, height = style.width(like or text, small=True) + 0.3 * style.small, 1.1 * style.small
        others = [arrow for pair, arrow in self._arrows.items() if pair != mark.nodes]
        best, fewest = None, len(others) + 1
        for place in places:
            rect = centred(place.x(), place.y(), width, height)
            if best is None and style.numbers:  # asked for, so printed even with no room
                best = rect
            if canvas.rect.contains(rect) and not any(map(rect.intersects, self._taken)):
                hidden = sum(any(map(rect.contains, arrow.samples)) for arrow in others)
                if hidden < fewest:
                    best, fewest = rect, hidden
                if not hidden:
                    break
        lit = canvas.mark == mark or (len(mark.nodes) == 2 and canvas.mark.lights_link(mark.pair))
        if best is None or (fewest and style.presenting and not (lit or like)):
            return
        if not lit and mark.nodes[-1] not in self._named.useful:
            colour = mix(canvas.theme.panel, colour, 0.6)
        if lit:
            canvas.highlight(best)
        elif len(mark.nodes) == 2 or fewest:
            canvas.box(best, canvas.theme.panel, None, 0.3 * height)
        canvas.text(
            best.center().x(),
            best.center().y(),
            text,
            colour,
            "centre",
            small=True,
            bold=bool(like),
        )
        canvas.spots.append((best, Spot(mark=mark, is_value=not like)))
        self._taken.append(best)
