"""One operator at work: the parents above, the child below."""

from PySide6.QtCore import QPointF, QRectF

from neatgui.figures.canvas import Canvas, centred
from neatgui.figures.figure import Figure, Key, box_key, line_key
from neatgui.figures.layout import Layouts
from neatgui.figures.marks import Spot
from neatgui.figures.studies.strands import (
    fitting_style,
    graph_of,
    paint_units,
    paint_within,
    parent_colour,
)
from neatgui.figures.theme import Style, translucent
from neatgui.model.wording import score
from neatgui.workbench.findings import ENCODINGS, Operation


class OperationFigure(Figure):
    page_shape = (62, 38)
    needs_legend = True
    graph_share = 0.33  # of the width

    def __init__(self, operation: Operation, titles: list[str]) -> None:
        self._operation, self._strands = operation, [*operation.parents, operation.child]
        crossed = len(operation.parents) == 2
        self.title = f"{ENCODINGS[operation.encoding]} {'crossover' if crossed else 'mutation'}"
        self.caption = " × ".join(titles[: len(operation.parents)])
        self._labels = [*titles, "Child"] if crossed else [f"Before: {titles[0]}", "After"]
        repairs = [f"Repair: {words}" for words in operation.repairs[:4]]
        self.note = " ".join(f"{each.rstrip('.')}." for each in [operation.words, *repairs])
        self._headline = " ".join(repairs) if crossed else operation.words
        layouts, child = Layouts(), operation.child.named
        self._graphs = [
            graph_of(parent.named, layouts.of(parent.named)) for parent in operation.parents
        ]
        self._graphs.append(graph_of(child, layouts.of(child), operation.marked))

    def keys(self, style: Style) -> list[Key]:
        theme, keys = style.theme, []
        crossed = len(self._operation.parents) == 2
        if crossed:
            keys += [
                box_key(f"{n} parent", parent_colour(theme, i))
                for i, n in enumerate(("first", "second"))
            ]
            keys.append(
                Key(
                    "cut" if style.on_page else "cut (drag it)", lambda c, x, y: _cut(c, x, y, c.em)
                )
            )
        elif not style.on_page:
            keys.append(Key("Click a gene, a link or a node to mutate there.", None))
        word = "repaired" if crossed else "changed"
        if self._operation.child.changed:
            keys.append(box_key(f"{word} gene", theme.accent))
        if self._operation.marked:
            keys.append(line_key(f"{word} in the network", translucent(theme.good, 0.35), 7))
        return keys

    def paint(self, canvas: Canvas) -> None:
        rect, base, em = canvas.rect, canvas.style, canvas.em
        height, split = (
            rect.height() / len(self._strands),
            rect.left() + (0.27 if base.presenting else self.graph_share) * rect.width(),
        )
        area = QRectF(split + em, 0, rect.right() - split - 1.5 * em, height - 2.5 * em)
        style = fitting_style(base, self._strands, area)
        for row, strand in enumerate(self._strands):
            top = rect.top() + row * height
            canvas.restyle(base)
            if row:
                canvas.line((rect.left(), top), (rect.right(), top), canvas.theme.faint)
            graph = paint_within(
                canvas,
                QRectF(rect.left(), top + 3, split - rect.left(), height - 6),
                self._graphs[row],
            )
            used = canvas.text(area.left(), top + em, self._labels[row], bold=True)
            if strand.fitness is not None:
                fitness = f"fitness {score(strand.fitness)} as decoded"
                used += em + canvas.text(
                    area.left() + used + em, top + em, fitness, canvas.theme.muted
                )
            if strand is self._operation.child:
                words = base.elide(self._headline, area.width() - used - em)
                canvas.text(area.left() + used + em, top + em, words, canvas.theme.accent)
            canvas.restyle(style)
            place = area.translated(0, top + 2 * em)
            boxes = paint_units(canvas, strand, place)
            if row == 0 and self._operation.places:
                canvas.spots += [(box, Spot(unit=unit)) for unit, box in enumerate(boxes)]
                canvas.probes.append(graph.spot_at)
            if boxes and strand.cuts:
                self._paint_cuts(
                    canvas, row, boxes, QRectF(split, top, rect.right() - split, height)
                )

    def _paint_cuts(self, canvas: Canvas, parent: int, boxes: list[QRectF], band: QRectF) -> None:
        gap = 0.2 * canvas.em * (boxes[0].width() > canvas.em)
        edges = [QPointF(box.left() - gap, box.center().y()) for box in boxes]
        edges.append(QPointF(boxes[-1].right() + gap, boxes[-1].center().y()))
        for cut in self._strands[parent].cuts:
            if cut < len(edges):
                _cut(canvas, edges[cut].x(), edges[cut].y(), 1.15 * boxes[0].height())

        def probe(point: QPointF) -> Spot | None:
            if not band.contains(point):
                return None
            gaps = [abs(edge.x() - point.x()) + 8 * abs(edge.y() - point.y()) for edge in edges]
            return Spot(cut=(parent, gaps.index(min(gaps))))

        canvas.probes.append(probe)


def _cut(canvas: Canvas, x: float, y: float, height: float) -> None:
    ink, knob = canvas.theme.ink, 0.3 * height
    canvas.line((x, y - height / 2), (x, y + height / 2), ink, 1.8)
    canvas.box(centred(x, y - height / 2, knob, knob), ink, None, knob)
