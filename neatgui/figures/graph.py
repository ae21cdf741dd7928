"""The genome as a network."""

import math
from collections import defaultdict
from collections.abc import Callable

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPathStroker

from neatgui.figures.canvas import Canvas, centred, pen
from neatgui.figures.curves import Arrow, clear_arrow
from neatgui.figures.figure import Figure, Key, box_key, line_key
from neatgui.figures.layout import Layout, Point
from neatgui.figures.marks import Mark, Spot
from neatgui.figures.node_shapes import draw_node, node_width, strength
from neatgui.figures.numbers import Numbers
from neatgui.figures.selection import Selection
from neatgui.figures.theme import Style, mix, translucent
from neatgui.model.network import Pair
from neatgui.model.wording import counted, score

Routes = Callable[[Pair], list[list[QPointF]]]  # the ways that a link can go, the simplest first
_MOST_NUMBERED = 12  # enabled links, in a pane of ordinary size
_MOST_CURVED = 120
_MOST_DRAWN = 3_000
_AT_ONCE = 25  # lines; one long call on the exporting thread would stall the window


class GraphFigure(Figure):
    def __init__(self, selection: Selection, layout: Layout) -> None:
        self.named, self.layout, self._new = selection.named, layout, selection.new
        self.glide: tuple[Layout, float] | None = None  # an earlier layout, and its share
        self.pills: dict[int, QRectF] = {}  # as last painted
        self.is_bare = False  # with no weights or biases printed
        self.title = selection.title
        hidden, links = len(self.named.hidden), len(self.named.enabled)
        self._size = [counted(hidden, "hidden node"), counted(links, "link")]
        self.tint, self.details = selection.tint, _details(selection)
        if len(self.named.links) > _MOST_DRAWN:
            self.note = f"Only the {_MOST_DRAWN:,} strongest links are drawn."
        rows = 1 / layout.spacing
        self.page_shape = min(110, max(44, 9 * layout.layers)), int(min(80, max(24, 3.2 * rows)))

    def page_details(self) -> list[str]:
        return [] if self.blank else self._size

    def keys(self, style: Style) -> list[Key]:
        theme, named = style.theme, self.named
        if self.blank:
            return []
        keys = [_sign_key("positive", 1), _sign_key("negative", -1)]
        if len(named.enabled) < len(named.links):
            keys.append(line_key("disabled", theme.muted, 1, dashed=True))
        if self._new:
            keys.append(line_key("new", translucent(theme.good, 0.35), 7))
        if not named.useful.issuperset(named.order):
            keys.append(box_key("reaches no output", None, theme.faint))
        if self._is_numbered(style):
            keys.append(Key("bias", lambda c, x, y: c.text(x, y, "b", c.theme.muted, "centre")))
        return keys

    def lit_keys(self, style: Style) -> list[Key]:
        value = box_key("a node's value", mix(style.theme.panel, style.theme.positive, 0.7))
        return [
            *self.keys(style)[:2],
            value,
            *(key for key in self.keys(style) if key.label == "new"),
            Key("Fainter links carry less.", None),
        ]

    def paint(self, canvas: Canvas) -> None:
        rect, base = canvas.rect, canvas.style
        roomy = min(
            rect.width() / (6.5 * self.layout.layers + 8),
            rect.height() / max(19, 4.5 * len(self.named.inputs)),
        )
        if not base.on_page:
            canvas.restyle(base.sized(round(min(max(roomy, base.em), 1.7 * base.em))))
        pills, routes = self._geometry(canvas)
        self.pills = pills
        arrows: dict[Pair, Arrow] = {}
        if len(self.named.links) > _MOST_CURVED:
            self._paint_lines(canvas, pills)
        elif not self.blank:
            arrows = self._paint_curves(canvas, pills, routes)
        for node, pill in pills.items():
            if pill.intersects(canvas.visible):
                self._paint_node(canvas, node, pill)
        if self.blank or base.numbers is False:
            return
        numbers = Numbers(canvas, self.named, pills, arrows)
        if canvas.cue.activity:
            numbers.paint_values(canvas.cue.activity)
        if not self.is_bare and (self._is_numbered(base) or roomy > 1.7 * base.em):
            numbers.paint_all()
        else:
            numbers.paint_lit()

    def _is_numbered(self, style: Style) -> bool:
        if style.numbers is not None:
            return style.numbers and len(self.named.links) <= _MOST_CURVED
        return len(self.named.enabled) <= _MOST_NUMBERED * (1.5 if style.on_page else 1)

    def _geometry(self, canvas: Canvas) -> tuple[dict[int, QRectF], Routes]:
        named, layout, rect, em = self.named, self.layout, canvas.rect, canvas.em
        looped = any(map(named.is_backward, named.links))
        field = rect.adjusted(0, (1.6 if looped else 0.3) * em, -1.2 * em * looped, -0.3 * em)
        tallest = (1.7 if canvas.style.presenting else 2.3) * em
        room = min(0.85 * layout.spacing * field.height(), 0.6 * field.width() / layout.layers)
        height = max(2.0, min(tallest, room))
        widths = {
            node: node_width(canvas.style, named.names[node], height, rect.width() / 5)
            for node in named.order
        }
        left, right = (max(widths[n] for n in ends) / 2 for ends in (named.inputs, named.outputs))
        if (
            canvas.cue.activity
            and field.height() / len(named.inputs) < height + 2.8 * canvas.style.small
        ):
            left += 3.6 * canvas.style.small  # no room for the inputs' values below them
        field.adjust(left + 0.4 * em, 0, -right - 0.4 * em, 0)

        def at(point: Point, shift: QPointF) -> QPointF:
            x, y = point[0] + shift.x(), point[1] + shift.y()
            return QPointF(field.left() + x * field.width(), field.top() + y * field.height())

        shift: dict[int, QPointF] = defaultdict(QPointF)
        if self.glide:
            before, share = self.glide
            for node in before.places.keys() & layout.places.keys():
                shift[node] = (
                    QPointF(*before.places[node]) - QPointF(*layout.places[node])
                ) * share
        centres = {node: at(place, shift[node]) for node, place in layout.places.items()}
        pills = {n: centred(c.x(), c.y(), widths[n], height) for n, c in centres.items()}

        def routes(pair: Pair) -> list[list[QPointF]]:
            moved = (shift[pair[0]] + shift[pair[1]]) / 2
            ways = layout.bends[pair], layout.waypoints[pair]
            return [[at(point, moved) for point in way] for way in ways[: 1 + (ways[0] != ways[1])]]

        return pills, routes

    def _link_colour(self, canvas: Canvas, pair: Pair) -> QColor:
        link, theme = self.named.links[pair], canvas.theme
        colour = theme.sign(link.weight) if link.enabled else mix(theme.faint, theme.muted, 0.4)
        # A marked node keeps its own links strong.
        marked = canvas.mark.lights_link(pair) or any(map(canvas.mark.lights_node, pair))
        if (activity := canvas.cue.activity) and link.enabled and not marked:
            return mix(theme.panel, colour, 0.22 + 0.78 * strength(activity.share(pair)))
        if not marked and (canvas.mark or pair[1] not in self.named.useful):
            return mix(theme.panel, colour, 0.4)
        return colour

    def _paint_curves(
        self, canvas: Canvas, pills: dict[int, QRectF], routes: Routes
    ) -> dict[Pair, Arrow]:
        named, theme = self.named, canvas.theme
        unit = min(canvas.style.stroke, pills[0].height() / 22 + 0.2)
        arrows = {}
        order = sorted(named.links, key=lambda p: (canvas.mark.lights_link(p), p in named.enabled))
        for pair in order:
            link = named.links[pair]
            width = unit * (1 + 3.6 * math.tanh(abs(link.weight) / 5) * link.enabled)
            head = 5.5 * unit + 1.5 * width
            arched = named.is_backward(pair) or pair[0] in named.outputs
            shape = clear_arrow(pair, pills, routes(pair), arched, head, canvas.rect)
            arrows[pair], colour = shape, self._link_colour(canvas, pair)
            if (lit := canvas.mark.lights_link(pair)) or (Mark(pair) in self._new):
                halo = (
                    translucent(theme.accent, 0.4)
                    if lit
                    else translucent(theme.good, 0.1 if canvas.mark else 0.25)
                )
                canvas.path(shape.shaft, None, pen(halo, width + 8 * unit))
            canvas.path(shape.shaft, None, pen(colour, width, dashed=not link.enabled))
            hollow = link.enabled and link.weight < 0
            canvas.polygon(shape.head, theme.panel if hollow else colour, pen(colour, 1.3 * unit))

        def probe(point: QPointF) -> Spot | None:
            for reach in (0.3, 0.7, 1.2):  # narrowest first, so that the nearest link wins
                stroker = QPainterPathStroker(pen(theme.ink, reach * canvas.em))
                for pair in reversed(order):
                    if stroker.createStroke(arrows[pair].shaft).contains(point):
                        return Spot(mark=Mark(pair))
            return None

        canvas.probes.append(probe)
        return arrows

    def _paint_lines(self, canvas: Canvas, pills: dict[int, QRectF]) -> None:
        """Hairlines in a few batches: thousands of smooth curves would take seconds."""
        theme, painter = canvas.theme, canvas.painter
        strongest = sorted(self.named.links.values(), key=lambda link: -abs(link.weight))
        batches: dict[int, list[QLineF]] = defaultdict(list)
        for link in strongest[:_MOST_DRAWN]:
            line = QLineF(pills[link.source].center(), pills[link.target].center())
            batches[int(math.copysign(link.enabled, link.weight))].append(line)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, canvas.style.on_page)
        for sign, lines in sorted(batches.items(), key=lambda batch: abs(batch[0])):
            painter.setPen(pen(translucent(theme.sign(sign) if sign else theme.faint, 0.45)))
            for first in range(0, len(lines), _AT_ONCE):
                painter.drawLines(lines[first : first + _AT_ONCE])
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for a, b in filter(canvas.mark.lights_link, self.named.links if canvas.mark else ()):
            painter.setPen(pen(theme.accent, 3 * canvas.style.stroke))
            painter.drawLine(pills[a].center(), pills[b].center())

    def _paint_node(self, canvas: Canvas, node: int, pill: QRectF) -> None:
        if (lit := canvas.mark.lights_node(node)) or (Mark((node,)) in self._new):
            halo = translucent(canvas.theme.accent if lit else canvas.theme.good, 0.35)
            reach = 0.16 * pill.height() + 1
            around = pill.adjusted(-reach, -reach, reach, reach)
            canvas.box(around, halo, None, around.height() / 2)
        value = canvas.cue.activity.values[node] if canvas.cue.activity else None
        draw_node(canvas, self.named, node, pill, 1.5, value)


def _details(selection: Selection) -> list[str]:
    details = ["before training"] * selection.untrained
    if (genome := selection.genome) and selection.moment:
        picked = f"picked in generation {genome.generation.index}"
        details += [picked if selection.moment.picked else "champion"]
        details += [f"species {genome.species['id']}"]
    if selection.fitness is not None:
        details.append(f"fitness {score(selection.fitness)}")
    if genome and genome.penalty and not selection.untrained:
        details.append(f"after a size penalty of {genome.penalty:.2g}")
    return details


def _sign_key(label: str, sign: int) -> Key:
    def draw(canvas: Canvas, x: float, y: float) -> None:
        em, colour, stroke = canvas.em, canvas.theme.sign(sign), canvas.style.stroke
        canvas.line((x - 0.6 * em, y), (x, y), colour, 2)
        head = [QPointF(x + 0.6 * em, y), QPointF(x, y - 0.26 * em), QPointF(x, y + 0.26 * em)]
        canvas.polygon(head, canvas.theme.panel if sign < 0 else colour, pen(colour, 1.3 * stroke))

    return Key(label, draw)
