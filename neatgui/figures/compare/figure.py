"""A comparison: its three plots above its table, or any one of the four."""

from PySide6.QtCore import QRectF

from neatgui.figures.canvas import Canvas, centred
from neatgui.figures.compare.plots import COLOURS, PLOTS, Field, paint_plot
from neatgui.figures.compare.table import (
    Table,
    paint_bar,
    paint_diamond,
    paint_dot,
    table_height,
)
from neatgui.figures.figure import Figure, Key, box_key, line_key
from neatgui.figures.theme import Style, translucent
from neatgui.model.comparison_text import INTERVALS, PUBLISHED, caveats
from neatgui.model.evidence import Evidence


class ComparisonFigure(Figure):
    prompt = ""  # over the empty axes

    def __init__(self, evidence: Evidence, view: str = "all", problem: str = "") -> None:
        comparison, tallies = evidence.comparison, evidence.tallies()
        self.field, self._view = Field(comparison, tallies, None), view
        self.title = comparison.title
        self.caption = " · ".join([*[PLOTS.get(view, "")] * (view in PLOTS), comparison.terms])
        done = sum(len(tally.trials) for tally in tallies)
        self._progress = [f"{done:,} of {evidence.planned:,} runs"] * (done < evidence.planned)
        self.details = [*self._progress, *self.caption.split(" · ")]
        self.note = " ".join([*filter(None, [problem]), *caveats(comparison, tallies)])
        self.needs_legend = view != "all"
        self.page_shape = {
            "all": (84, 27 + round(2.1 * max(3, len(tallies)))),
            "table": (72, 3 + 3 * len(tallies)),
        }.get(view, (44, 26))

    def page_details(self) -> list[str]:
        return self._progress

    def keys(self, style: Style) -> list[Key]:
        muted, arms, keys = style.theme.muted, self.field.comparison.arms, []
        if self._view in PLOTS:
            keys += [line_key(arm.label, c, 2.4) for arm, c in zip(arms, COLOURS, strict=False)]
        if self._view not in ("solved", "table"):
            keys += [box_key("middle half of the runs", translucent(muted, 0.25))]
        if self._view not in PLOTS:
            keys += [
                Key("solved run", lambda c, x, y: paint_dot(c, x, y, muted)),
                Key("unsolved run", lambda c, x, y: c.cross(x, y, 0.22 * c.em, muted)),
                Key(
                    "mean of solved runs" if self.field.is_published else "median",
                    lambda c, x, y: paint_bar(c, x, y, 0.4 * c.em),
                ),
            ]
            if self.field.is_published:
                keys += [Key(f"mean {PUBLISHED}", paint_diamond)]
            keys += [Key(INTERVALS, None)]
        return keys

    def paint(self, canvas: Canvas) -> None:
        self._paint_parts(canvas)
        if self.prompt:
            em, x = canvas.em, canvas.rect.center().x()
            y = canvas.rect.top() + 0.3 * canvas.rect.height()
            pill = centred(x, y, canvas.style.width(self.prompt) + 2.4 * em, 2.4 * em)
            canvas.box(pill, canvas.theme.wash, None, 1.2 * em)
            canvas.text(x, y, self.prompt, None, "centre")

    def _paint_parts(self, canvas: Canvas) -> None:
        rect, em, field = canvas.rect, canvas.em, self.field
        if self._view in PLOTS:
            paint_plot(canvas, rect, self._view, field, has_title=False)
            return
        if self._view == "all":
            needed = table_height(canvas.style, len(field.tallies))
            # The rows close up before the plots give way.
            tightest = (2.6 + 1.2 * len(field.tallies)) * em
            height = rect.height() - 0.5 * em - max(tightest, min(needed, rect.height() - 14 * em))
            if height >= 8 * em:
                self._paint_plots(canvas, QRectF(rect.x(), rect.y(), rect.width(), height))
                rect = rect.adjusted(0, height + 0.5 * em, 0, 0)
        Table(canvas, rect, field).paint()

    def _paint_plots(self, canvas: Canvas, rect: QRectF) -> None:
        gap, left = 1.2 * canvas.em, rect.left()
        for name, share in zip(PLOTS, (0.38, 0.31, 0.31), strict=True):
            width = share * (rect.width() - 2 * gap)
            part = QRectF(left, rect.top(), width, rect.height())
            paint_plot(canvas, part, name, self.field, has_title=True)
            left += width + gap
