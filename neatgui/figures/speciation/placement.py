"""Why this species: one genome's distances to the representatives, against the threshold."""

import math

from PySide6.QtCore import QRectF, QSizeF

from neatgui.explain.ruler import Ruler
from neatgui.explain.sorting import Move, Sorting
from neatgui.figures.canvas import Canvas, centred
from neatgui.figures.figure import Figure
from neatgui.figures.marks import Spot
from neatgui.figures.theme import TINT_COLOURS, ink_on, mix
from neatgui.model.wording import brief

_MOST_ROWS = 14


class PlacementFigure(Figure):
    page_shape = (40, 22)

    def __init__(self, sorting: Sorting, move: int, ruler: Ruler) -> None:
        self._sorting, self._number, self._ruler = sorting, move, ruler
        self.move = whole = sorting.move(move, ruler, _MOST_ROWS)
        subject, self.note = whole.subject, sorting.words(whole)
        if whole.is_succession:
            self.title = f"Who represents species {subject.species['id']}?"
        else:
            self.title = f"Why species {subject.species['id']}?"
        self.tint = int(subject.species["tint"])
        self.details = [f"move {move + 1:,} of {len(sorting.rows):,}"]
        self.caption = f"Sorting generation {sorting.generation.index:,} into species"

    def paint(self, canvas: Canvas) -> None:
        rect, em, theme, style = canvas.rect, canvas.em, canvas.theme, canvas.style
        move, threshold = self.move, self._sorting.threshold
        room = rect.height() - 3 * em
        fitting = max(1, int(room / (1.3 * em)))
        if fitting < len(move.candidates):
            move = self._sorting.move(self._number, self._ruler, fitting)
        whom = f"from genome {move.subject.id}"
        whom += ", its old representative" if move.is_succession else " to each representative"
        heading = style.elide(f"Distance {whom}", rect.width(), small=True)
        canvas.text(rect.left(), rect.top() + 0.6 * em, heading, theme.muted, small=True)
        step = min(2.4 * em, room / max(1, len(move.candidates)))
        labels = [
            f"{'genome ' * (rect.width() > 26 * em)}{genome.id}" for genome in move.candidates
        ]
        newest = str(self._sorting.generation.summary.last_species)
        chip = max(1.8 * em, style.width(newest, small=True, bold=True) + 0.5 * em)
        left = rect.left() + chip + max(map(style.width, labels), default=0) + 4 * em
        finite = [each for each in (threshold, *move.distances.tolist()) if math.isfinite(each)]
        scale = max(1.0, rect.right() - left - 1.5 * em) / max([*finite, 1e-9])
        top = rect.top() + 1.5 * em
        bottom = top + step * max(1, len(labels))
        # A successor is chosen whatever its distance, unless the species are only observed.
        counts = not (move.is_succession and self._sorting.generation.speciated)
        if counts and math.isfinite(threshold):
            x = left + threshold * scale
            canvas.box(QRectF(left, top, x - left, bottom - top), theme.well)
            canvas.line((x, top), (x, bottom + 0.2 * em), theme.ink, 1.4, dashed=True)
            words = f"threshold {brief(threshold)}"
            x = max(min(x, rect.right() - style.width(words) / 2), left + style.width(words) / 2)
            canvas.text(x, bottom + 0.85 * em, words, None, "centre", small=True, bold=True)
        for place, genome in enumerate(move.candidates):
            row = QRectF(rect.left(), top + place * step, rect.width(), step)
            length = min(float(move.distances[place]) * scale, rect.width())
            bar = QRectF(left, row.top() + 0.17 * step, max(length, 1.5), 0.66 * step)
            self._paint_row(canvas, move, place, QRectF(row.topLeft(), QSizeF(chip, step)), bar)
            canvas.text(rect.left() + chip + 0.3 * em, row.center().y(), labels[place])
            tip = f"Click to work out the distance to genome {genome.id}."
            canvas.spots.append((row, Spot(tip, partner=genome)))
        if move.others:
            words = f"+{move.others:,} more"
            canvas.text(rect.left(), bottom + 0.85 * em, words, theme.muted, small=True)

    def _paint_row(self, canvas: Canvas, move: Move, place: int, head: QRectF, bar: QRectF) -> None:
        em, theme, y = canvas.em, canvas.theme, head.center().y()
        is_chosen = place == move.chosen
        owner = move.subject if move.is_succession else move.candidates[place]
        colour = TINT_COLOURS[owner.species["tint"]]
        if is_chosen or not move.is_succession:
            chip = centred(head.center().x(), y, head.width(), min(1.25 * em, head.height() - 1))
            canvas.box(chip, colour, None, 0.25 * em)
            number = str(owner.species["id"])
            canvas.text(
                chip.center().x(), y, number, ink_on(colour), "centre", small=True, bold=True
            )
        else:
            colour = theme.muted
        if place >= move.tried:
            canvas.text(bar.left() - 0.3 * em, y, "untried", theme.muted, "right", small=True)
            return
        canvas.box(bar, colour if is_chosen else mix(theme.panel, colour, 0.45), None, 0.15 * em)
        text = self._sorting.shown(move.distances[place])
        canvas.text(bar.left() - 0.4 * em, y, text, None, "right", bold=is_chosen)
        if is_chosen:
            canvas.tick(bar.right() + 0.8 * em, y, 0.4 * em, theme.good)
