"""A genome's ancestors: their fitness, and the graph of each one that changed the structure."""

from collections.abc import Mapping
from functools import cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from neatgui.encoding.named import NamedNetwork
from neatgui.explain.ancestry import Ancestor, Structure
from neatgui.figures.canvas import Canvas, centred, pen
from neatgui.figures.chart import Axis, Plot, axis_around
from neatgui.figures.figure import Figure, Key
from neatgui.figures.layout import Layouts
from neatgui.figures.marks import Spot
from neatgui.figures.theme import TINT_COLOURS, Style
from neatgui.figures.thumbnail import Thumbnail
from neatgui.model.history import History
from neatgui.model.wording import counted, listed, score

_CARD = 8.0  # ems wide, at least


class AncestryFigure(Figure):
    page_shape = (64, 26)

    def __init__(
        self,
        history: History,
        line: list[Ancestor],
        place: int,
        named: NamedNetwork,
        layouts: Layouts,
    ) -> None:
        self._history, self.line, self._place, self._names = history, line, place, named.names
        self._generations = np.array([each.generation for each in line])
        self._fitness = np.array([each.fitness for each in line])
        self._changes = [at for at, each in enumerate(line) if each.gained or each.lost]
        self.title = f"Ancestry of genome {line[-1].id}"
        self.details = [counted(len(self._changes), "change of structure", "changes of structure")]
        self.caption = (
            f"Fitter parents up to generation {line[-1].generation:,}, coloured by species"
        )
        if line[0].generation:
            self.note = f"The line is known from generation {line[0].generation:,} on."

        @cache
        def thumbnail(at: int) -> Thumbnail | None:
            genome = line[at].find(history)
            return genome and Thumbnail(genome, named, layouts, line[at].gained)

        self._thumbnail = thumbnail

    def keys(self, style: Style) -> list[Key]:
        return [
            Key(label, lambda c, x, y, kind=kind: _paint_marker(c, x, y, kind))  # type: ignore[misc]
            for kind, label in enumerate(("new node", "new link", "a loss"))
        ]

    def paint(self, canvas: Canvas) -> None:
        rect, em, line = canvas.rect, canvas.em, self.line
        height = min(0.48 * rect.height(), 10 * em) if rect.height() > 10 * em else 0
        chart = Canvas(canvas.painter, canvas.style, rect.adjusted(0, height, 0, 0))
        axis = axis_around("Fitness", self._fitness)
        plot = Plot(
            chart, Axis("Generation", 0, max(line[-1].generation, 5) + 0.5, True), axis, head=0.9
        )
        x, y = plot.x(self._generations), plot.y(np.nan_to_num(self._fitness, nan=-np.inf), axis)
        if height:
            self._paint_cards(canvas, QRectF(rect.left(), rect.top(), rect.width(), height), x, y)
        drawn = np.unique(
            np.linspace(0, len(line) - 1, int(plot.area.width() / 2) + 2).round().astype(int)
        )
        tints = np.array([line[at].tint for at in drawn])
        starts = np.flatnonzero(np.diff(tints, prepend=-1)).tolist()
        for start, stop in zip(starts, [*starts[1:], len(drawn)], strict=True):
            part = drawn[max(0, start - 1) : stop]
            plot.curve(x[part], y[part], TINT_COLOURS[tints[start]], 2.4)
        for at in self._changes[:: 1 + len(self._changes) // int(plot.area.width() / 4 + 1)]:
            _paint_marker(canvas, x[at], y[at], _kind(line[at]))
        ring = centred(x[self._place], y[self._place], 1.3 * em, 1.3 * em)
        canvas.box(ring, None, canvas.theme.accent, em, 2)

        def probe(point: QPointF) -> Spot | None:
            near = int(np.abs(x - point.x()).argmin())
            return self._spot(near) if plot.area.adjusted(-em, -em, em, 0).contains(point) else None

        canvas.probes.append(probe)

    def _paint_cards(self, canvas: Canvas, strip: QRectF, x: np.ndarray, y: np.ndarray) -> None:
        """The founder and the changes; if they do not all fit, those around the selected one."""
        places = sorted({0, *self._changes})
        current = max(at for at in places if at <= self._place)
        count = max(1, min(len(places), int(strip.width() / (_CARD * canvas.em))))
        first = min(max(0, places.index(current) - count // 2), len(places) - count)
        width = min(strip.width() / count, 1.8 * strip.height())
        left = strip.center().x() - count * width / 2
        for column, at in enumerate(places[first : first + count]):
            card = QRectF(left + column * width, strip.top(), width, strip.height()).adjusted(
                2, 2, -2, -2
            )
            ancestor = self.line[at]
            canvas.line((card.center().x(), card.bottom()), (x[at], y[at]), canvas.theme.faint, 0.9)
            if thumbnail := self._thumbnail(at):
                title = f"{ancestor.generation:,}: {_change_words(ancestor) or 'founder'}"
                is_selected = at == current and not canvas.style.on_page
                thumbnail.paint(canvas, card, title, TINT_COLOURS[ancestor.tint], is_selected)
                canvas.spots.append((card, self._spot(at)))

    def _spot(self, at: int) -> Spot:
        ancestor = self.line[at]
        lines = [
            f"Genome {ancestor.id} · generation {ancestor.generation:,}",
            f"fitness {score(ancestor.fitness)}",
            *_named("gained", ancestor.gained, self._names),
            *_named("lost", ancestor.lost, self._names),
        ]
        return Spot("\n".join(lines), genome=ancestor.find(self._history))


def _counts(genes: Structure) -> tuple[int, int]:
    nodes = sum(len(gene) == 1 for gene in genes)
    return nodes, len(genes) - nodes


def _kind(ancestor: Ancestor) -> int:
    return 0 if _counts(ancestor.gained)[0] else 1 if ancestor.gained else 2


def _change_words(ancestor: Ancestor) -> str:
    """A node's own links go without saying."""
    words = []
    for sign, genes in (("+", ancestor.gained), ("−", ancestor.lost)):
        nodes, links = _counts(genes)
        if count := nodes or links:
            noun = "node" if nodes else "link"
            words.append(sign + (noun if count == 1 else counted(count, noun)))
    return " ".join(words)


def _named(verb: str, genes: Structure, names: Mapping[int, str]) -> list[str]:
    texts = [" → ".join(names.get(node, f"node {node}") for node in gene) for gene in sorted(genes)]
    return [f"{verb} {listed(texts[:5] + ['more'] * (len(texts) > 5))}"] * bool(texts)


def _paint_marker(canvas: Canvas, x: float, y: float, kind: int) -> None:
    theme, size = canvas.theme, 0.36 * canvas.em
    if kind == 0:
        canvas.box(centred(x, y, 2.3 * size, 2.3 * size), theme.panel, theme.ink, 2 * size, 1.8)
    elif kind == 1:
        corners = [
            QPointF(x + size * a, y + size * b) for a, b in ((0, -1), (1, 0), (0, 1), (-1, 0))
        ]
        canvas.polygon(corners, theme.ink, pen(theme.panel, 0.8))
    else:
        canvas.cross(x, y, 0.7 * size, theme.negative_ink)
