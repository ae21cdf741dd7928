"""Competing conventions: two orders of one network, and the children that they have."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from neatgui.encoding.named import NamedNetwork
from neatgui.figures.canvas import Canvas
from neatgui.figures.chart import axis_around, ticks
from neatgui.figures.figure import Figure, Key, box_key
from neatgui.figures.layout import in_order
from neatgui.figures.studies.strands import fitting_style, graph_of, paint_units, paint_within
from neatgui.figures.theme import Style, Theme
from neatgui.model.wording import number, score
from neatgui.workbench.findings import ENCODINGS, Conventions

_BINS = 40
_MOST_OUTPUTS = 4


def _wiring(named: NamedNetwork, node: int) -> set[tuple[int, int, float]]:
    return {(*pair, link.weight) for pair, link in named.enabled.items() if node in pair}


def _colours(theme: Theme) -> tuple[QColor, QColor]:
    return theme.positive, theme.negative


class ConventionsFigure(Figure):
    page_shape = (66, 38)
    needs_legend = True

    def __init__(self, found: Conventions, encoding: str) -> None:
        self._found, self._encoding = found, encoding
        self.caption, self.details = found.title, [found.title]
        # Both keep the chromosome's order, or tidying would undo the shuffle.
        moved = [
            (node,)
            for node in found.original.hidden
            if _wiring(found.original, node) != _wiring(found.shuffled, node)
        ]
        self._graphs = [graph_of(n, in_order(n), moved) for n in (found.original, found.shuffled)]
        count = min(map(len, found.outputs))
        apart = float(np.abs(found.outputs[0][:count] - found.outputs[1][:count]).max(initial=0))
        verdict = (
            "are the same" if apart < 1e-9 else f"differ by at most {apart:.1g}, from rounding"
        )
        children = len(found.litters[encoding][0].fitness)
        self.note = (
            f"The outputs {verdict}. Each pair has {children} children, by crossover alone; "
            "they keep their parents' weights, even under the matrix. Path crossover can lose "
            "paths even between equal parents."
        )

    def page_details(self) -> list[str]:
        return []

    def keys(self, style: Style) -> list[Key]:
        aligned, shuffled = _colours(style.theme)
        return [
            box_key("gene that differs", style.theme.accent),
            box_key("original × original", aligned),
            box_key("original × shuffled", shuffled),
        ]

    def paint(self, canvas: Canvas) -> None:
        rect, em = canvas.rect, canvas.em
        left = rect.adjusted(0, 0, -0.43 * rect.width(), 0)
        self._paint_litters(canvas, rect.adjusted(left.width() + 1.5 * em, 0, 0, 0))
        self._paint_parents(canvas, left)

    def _paint_parents(self, canvas: Canvas, rect: QRectF) -> None:
        found, base, em, height = self._found, canvas.style, canvas.em, rect.height() / 2
        both = found.strands[self._encoding]
        area = QRectF(rect.left() + 0.47 * rect.width(), 0, 0.53 * rect.width(), height - 2.6 * em)
        style = fitting_style(base, both, area)
        differing = [
            n
            for n, (a, b) in enumerate(zip(*(each.units for each in both), strict=False))
            if a != b
        ]
        for row, label in enumerate(("Original", "Shuffled")):
            top, outputs = rect.top() + row * height, found.outputs[row]
            canvas.restyle(base)
            used = canvas.text(rect.left(), top + 0.8 * em, label, bold=True)
            shown = "  ".join(number(value) for value in outputs[:_MOST_OUTPUTS])
            shown += " …" * (len(outputs) > _MOST_OUTPUTS)
            facts = f"fitness {score(found.fitness[row])} · outputs {shown}"
            facts = base.elide(facts, rect.width() - used - em)
            canvas.text(rect.left() + used + em, top + 0.8 * em, facts, canvas.theme.muted)
            paint_within(
                canvas,
                QRectF(rect.left(), top + 1.7 * em, 0.45 * rect.width(), height - 2.2 * em),
                self._graphs[row],
            )
            canvas.restyle(style)
            place = area.translated(0, top + 1.9 * em)
            paint_units(canvas, both[row]._replace(changed=differing * row), place)

    def _paint_litters(self, canvas: Canvas, rect: QRectF) -> None:
        """For each encoding, two histograms of its children's fitness, back to back."""
        theme, small, litters = canvas.theme, canvas.style.small, self._found.litters
        every = np.concatenate([litter.fitness for pair in litters.values() for litter in pair])
        axis = axis_around("Children by fitness (full height: all)", np.append(every, 0))
        area = rect.adjusted(0, 0, -canvas.style.width("100% solve ", small=True), -2.7 * small)
        height, edges = area.height() / len(litters), np.linspace(axis.low, axis.high, _BINS + 1)
        width, reach = area.width() / _BINS, 0.44 * height
        for row, (encoding, pair) in enumerate(litters.items()):
            y = area.top() + (row + 0.5) * height
            canvas.line((area.left(), y), (area.right(), y), theme.faint)
            canvas.text(area.left(), y - 0.7 * reach, ENCODINGS[encoding], bold=True)
            for side, litter, colour in zip((-1, 1), pair, _colours(theme), strict=True):
                shares = np.histogram(litter.fitness[np.isfinite(litter.fitness)], edges)[0] / len(
                    litter.fitness
                )
                for column in np.flatnonzero(shares).tolist():
                    tall = side * max(1.5, reach * shares[column])
                    bar = QRectF(area.left() + column * width + 0.5, y, width - 1, tall)
                    canvas.box(bar.normalized(), colour)
                solving = f"{litter.solved.mean():.0%} solve"
                canvas.text(
                    rect.right(),
                    y + side * 0.7 * small,
                    solving,
                    theme.sign_ink(-side),
                    "right",
                    small=True,
                )
        bottom = area.bottom()
        canvas.line((area.left(), bottom), (area.right(), bottom), theme.muted)
        values, decimals = ticks(axis.low, axis.high, min(6, area.width() / (4.5 * small)))
        for value in values:
            x = area.left() + area.width() * (value - axis.low) / (axis.high - axis.low)
            canvas.line((x, bottom), (x, bottom + 0.25 * small), theme.muted)
            canvas.text(
                x, bottom + 0.95 * small, number(value, decimals), theme.muted, "centre", small=True
            )
        canvas.text(
            area.center().x(), bottom + 2.1 * small, axis.label, theme.muted, "centre", small=True
        )
