"""The distance between two genomes, term by term, as on a blackboard."""

import math
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSizeF

from neatgui.explain.genes import Column, Kind, gene_names, is_disabled, line_up, value_of
from neatgui.explain.pairing import GenePlace, Pairing, difference
from neatgui.explain.ruler import Part, Ruler
from neatgui.figures.canvas import Canvas, centred
from neatgui.figures.figure import Figure, Key
from neatgui.figures.gene_table import Cell, GeneTable, disabled_key
from neatgui.figures.marks import Mark, Spot
from neatgui.figures.theme import Style, mix
from neatgui.model.wording import brief

_WEIGHT, _DISJOINT, _EXCESS = (
    f"compatibility_{name}_coefficient" for name in ("weight", "disjoint", "excess")
)
_THRESHOLD = "compatibility_threshold"
_LINE, _SPACE, _BETWEEN = 1.5, 0.3, 2.0  # ems
_TYPE_OVER = "Click to type another number."


class Token(NamedTuple):
    text: str
    setting: str = ""  # that it is the value of
    strong: bool = False


Line = list[Token]


def _line(*parts: str | Token) -> Line:
    return [part if isinstance(part, Token) else Token(part) for part in parts]


def _result(value: float) -> tuple[str, Token]:
    """With "≈" if it had to be rounded."""
    sign = "=" if abs(value - round(value, 3)) < 1e-9 else "≈"
    return sign, Token(brief(value, 3), strong=True)


class CalculationFigure(Figure):
    flows = True

    def __init__(self, pairing: Pairing, ruler: Ruler) -> None:
        self.pairing, self._ruler, settings = pairing, ruler, pairing.settings
        a, b = pairing.networks
        self.working = working = ruler.explain(a.network, b.network, settings)
        by_paper = settings.speciation_rule == "paper"
        self.title, self.note = "Distance", pairing.about
        self.details = [" and ".join(pairing.titles), f"rule {settings.speciation_rule}"]
        self.caption = "Compatibility distance"
        if pairing.genomes:
            self.caption += f" in generation {pairing.genomes[0].generation.index:,}"
        columns = [c for c in line_up(a, b, bias_links=by_paper) if c.is_link or not by_paper]
        self.columns = columns
        self._has_disabled = any(is_disabled(gene) for c in columns for gene in c.genes)
        labels = [title.removeprefix("Genome ") for title in pairing.titles]
        rows = {
            labels[0]: [_gene_cell(column, 0) for column in columns],
            f"{labels[1]} ": [_gene_cell(column, 1) for column in columns],
            "diff.": [self._difference_cell(column) for column in columns],
        }
        self.table = GeneTable(columns, gene_names(a, b), rows) if columns else None
        self.grid, self.terms = self._by_paper() if by_paper else self._by_nearest()
        self.conclusion = self.conclude(self.terms, working.distance)

    def conclude(self, terms: list[float], distance: float) -> Line:
        near = distance < self.pairing.settings.compatibility_threshold
        return _line(
            Token("Distance", strong=True),
            " + ".join(brief(term, 3) for term in terms),
            *_result(distance),
            "<" if near else "≥",
            self._setting(_THRESHOLD),
            "near enough for one species" if near else "too far for one species",
        )

    def _setting(self, key: str) -> Token:
        return Token(brief(self.pairing.settings[key], 3), key)

    def _difference_cell(self, column: Column) -> Cell | None:
        if column.kind != Kind.MATCHING:
            return None
        return Cell(brief(difference(column, self.pairing.settings)), "bare")

    def _by_nearest(self) -> tuple[list[Line], list[float]]:
        def line(name: str, part: Part) -> Line:
            genes = part.genes
            return _line(
                *(Token(name, strong=True), "(", self._setting(_WEIGHT), "×"),
                brief(genes.difference + genes.mismatches, 3),
                *("+", self._setting(_DISJOINT), "×"),
                *(f"{genes.disjoint + genes.excess:,}", ")", "/", f"{max(1, genes.larger):,}"),
                *_result(part.distance),
            )

        _, nodes, links = self.working
        heads = _line(
            "", "", "", "", "differences", "", "", "", "unshared", "", "", "genes", "", ""
        )
        return [heads, line("Nodes", nodes), line("Links", links)], [nodes.distance, links.distance]

    def _by_paper(self) -> tuple[list[Line], list[float]]:
        links, settings = self.working.links.genes, self.pairing.settings
        size = max(1, links.larger) if settings.compatibility_normalised else 1
        lines, terms = [], []
        for name, key, amount, divisor in (
            ("Excess", _EXCESS, links.excess, size),
            ("Disjoint", _DISJOINT, links.disjoint, size),
            ("Weights", _WEIGHT, links.difference, max(1, links.matching)),
        ):  # the kernel gives one term when the other two coefficients are 0
            others = dict.fromkeys({_WEIGHT, _DISJOINT, _EXCESS} - {key}, 0.0)
            a, b = (named.network for named in self.pairing.networks)
            terms.append(self._ruler.explain(a, b, replace(settings, **others)).distance)  # type: ignore[arg-type]
            label, factors = Token(name, strong=True), (self._setting(key), "×", brief(amount, 3))
            lines.append(_line(label, *factors, "/", f"{divisor:,}", *_result(terms[-1])))
        return lines, terms

    def keys(self, style: Style) -> list[Key]:
        if self.pairing.settings.speciation_rule == "paper":
            return [disabled_key()] * self._has_disabled
        extra = Key("Disabled in only one genome adds 1 to the difference.", None)
        return [disabled_key(), extra] * self._has_disabled

    def _widths(self, style: Style) -> list[float]:
        widths = [
            max(_width(style, token) for token in column) for column in zip(*self.grid, strict=True)
        ]
        return [max(widths[0], _width(style, self.conclusion[0])) + 0.4 * style.em, *widths[1:]]

    def _sum_size(self, style: Style) -> QSizeF:
        widths = self._widths(style)
        last = widths[0] + sum(_width(style, token) for token in self.conclusion[1:])
        return QSizeF(max(sum(widths), last), (len(self.grid) + 1.2) * _LINE * style.em)

    def extent(self, style: Style, width: float) -> QSizeF:
        sums = self._sum_size(style)
        genes = self.table.extent(style, width) if self.table else QSizeF(0, 0)
        if self._is_abreast(style, width):
            return QSizeF(genes.width() + _BETWEEN * style.em + sums.width(), genes.height())
        height = sums.height() + genes.height() + 0.4 * style.em
        return QSizeF(max(sums.width(), genes.width()), height)

    def _is_abreast(self, style: Style, width: float) -> bool:
        """Whether the sums fit beside the genes."""
        room = width - self._sum_size(style).width() - _BETWEEN * style.em
        table = None if style.on_page else self.table
        return bool(table and table.extent(style, math.inf).width() <= room < math.inf)

    def paint(self, canvas: Canvas) -> None:
        """The sums stay in view while a long genome scrolls."""
        rect, style, sums = canvas.rect, canvas.style, self._sum_size(canvas.style)
        needed = self.extent(style, rect.width())
        left = rect.left() + (needed.width() - sums.width()) * self._is_abreast(style, rect.width())
        top = min(rect.top() + needed.height(), canvas.visible.bottom()) - sums.height()
        if self.table:
            self.table.paint(canvas, rect.topLeft(), rect.width())
        if needed.height() > canvas.visible.height() and left == rect.left():
            cover = QRectF(0, top - 2, rect.right() + canvas.em, sums.height() + canvas.em)
            canvas.box(cover, canvas.theme.panel)
            canvas.line((left, top - 2), (rect.right(), top - 2), canvas.theme.faint)
            canvas.spots.append((cover, Spot()))
        widths, step = self._widths(style), _LINE * canvas.em
        for row, line in enumerate(self.grid):
            _paint_line(canvas, line, widths, left, top + (row + 0.5) * step)
        widths = [widths[0], *(_width(style, token) for token in self.conclusion[1:])]
        _paint_line(canvas, self.conclusion, widths, left, top + sums.height() - 0.55 * step)


def _gene_cell(column: Column, side: int) -> Cell | None:
    if (gene := column.genes[side]) is None:
        return None
    spot = Spot(mark=Mark(column.nodes), field=GenePlace(side, column.is_link, column.marking))
    return Cell(brief(value_of(gene)), "second" if side else "first", is_disabled(gene), spot)


def _width(style: Style, token: Token) -> float:
    padding = _SPACE + 0.6 * bool(token.setting)
    return style.width(token.text, bold=token.strong) + padding * style.em


def _paint_line(canvas: Canvas, line: Line, widths: list[float], x: float, y: float) -> None:
    theme, is_head = canvas.theme, not line[0].text
    canvas.text(x, y, line[0].text, bold=True)
    for token, before, width in zip(line[1:], widths, widths[1:], strict=False):
        x += before
        if token.setting:
            box = centred(x + width / 2, y, width - _SPACE * canvas.em, 1.3 * canvas.em)
            canvas.box(box, mix(theme.well, theme.faint, 0.3), None, 0.25 * canvas.em)
            canvas.spots.append((box, Spot(f"{token.setting}\n{_TYPE_OVER}", field=token.setting)))
        ink = theme.muted if is_head else theme.accent if token.strong else theme.ink
        canvas.text(x + width / 2, y, token.text, ink, "centre", small=is_head, bold=token.strong)
