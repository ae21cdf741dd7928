"""Where a genome came from: its parents, the genes that each gave, and the mutations."""

from PySide6.QtCore import QPointF, QRectF, QSizeF

from neatgui.explain.ancestry import structure_of
from neatgui.explain.birth import Donor, Family, columns_of, inherited, mutations, operation_of
from neatgui.explain.genes import Column, gene_names, is_disabled, value_of
from neatgui.figures.canvas import Canvas, centred
from neatgui.figures.figure import Figure, Key, box_key
from neatgui.figures.gene_table import Cell, GeneTable, Look, disabled_key
from neatgui.figures.layout import Layouts
from neatgui.figures.marks import Spot
from neatgui.figures.studies.operation import OperationFigure
from neatgui.figures.studies.strands import graph_of, parent_colour
from neatgui.figures.theme import Style
from neatgui.model.network import Origin
from neatgui.model.wording import brief, score

_LOOKS: dict[Donor, Look] = {Donor.PARENT: "first", Donor.MATE: "second", Donor.BOTH: "both"}
_GRAPHS = {False: 9.0, True: 15.0}  # the least height in ems: in a pane, and on a page
_MOST_SENTENCES = 12


def birth_figure(family: Family, layouts: Layouts, has_marks: bool) -> Figure:
    child = family.genomes[-1]
    figure: Figure = (
        _ChromosomeBirth(family) if child.chromosome else BirthFigure(family, layouts, has_marks)
    )
    figure.title, figure.tint = f"Birth of genome {child.id}", int(child.species["tint"])
    figure.details = [f"generation {child.generation.index:,}"]
    figure.caption = " · ".join(_labels(family))
    return figure


def _labels(family: Family) -> list[str]:
    roles = [["Genome"], ["Parent", "Child"], ["Fitter parent", "Mate", "Child"]]
    if len(family.genomes) == 3 and family.genomes[-1].chromosome:
        roles[2][0] = "Parent"
    return [
        f"{role} {genome.id}, fitness {score(genome.fitness)}"
        for role, genome in zip(roles[len(family.genomes) - 1], family.genomes, strict=True)
    ]


class _ChromosomeBirth(OperationFigure):
    graph_share = 0.23  # its pane is low, so the graphs are small and the genes need the width

    def __init__(self, family: Family) -> None:
        operation = operation_of(family)
        super().__init__(operation, _labels(family))
        self._labels, self._headline, self._genomes = _labels(family), "", family.genomes
        for graph in self._graphs:
            graph.is_bare = True
        sentences = operation.words.split(". ")
        more = f". And {len(sentences) - _MOST_SENTENCES:,} more." * (
            len(sentences) > _MOST_SENTENCES
        )
        self.note = ". ".join(sentences[:_MOST_SENTENCES]) + more

    def keys(self, style: Style) -> list[Key]:
        theme, parents = style.theme, len(self._genomes) - 1
        keys = [
            box_key(f"from the {who}", parent_colour(theme, n))
            for n, who in enumerate(("parent", "mate"))
        ]
        return [*keys[:parents], *[box_key("mutated or repaired", theme.accent)] * bool(parents)]

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        canvas.probes.clear()  # its cuts are history
        rect, height = canvas.rect, canvas.rect.height() / len(self._genomes)
        for row, genome in enumerate(self._genomes[:-1]):
            band = QRectF(rect.left(), rect.top() + row * height, rect.width(), height)
            canvas.spots.append((band, Spot("Click to go to this parent.", genome=genome)))


class BirthFigure(Figure):
    flows = True

    def __init__(self, family: Family, layouts: Layouts, has_marks: bool) -> None:
        """A recording's genes have no marks, to say who gave them or how they mutated."""
        self._family, self._labels = family, _labels(family)
        *parents, child = family.genomes
        new = structure_of(child) - structure_of(parents[0]) if parents else frozenset()
        self._graphs = [graph_of(named, layouts.of(named)) for named in family.networks[:-1]]
        self._graphs.append(graph_of(family.networks[-1], layouts.of(family.networks[-1]), new))
        columns = columns_of(family)
        self._has_marks = has_marks = has_marks and bool(parents)
        rows = {
            label: [_own(column, side, look) for column in columns]
            for side, (label, look) in enumerate(
                (("Parent", _LOOKS[Donor.PARENT]), ("Mate", _LOOKS[Donor.MATE]))
            )
            if side < len(parents)
        }
        if has_marks and len(parents) == 2:
            rows["Crossed"] = [_crossed(column) for column in columns]
        if has_marks:
            rows["Mutated"] = [_mutated(column) for column in columns]
        else:
            rows["Child" if parents else "Genes"] = [_own(c, 2, "bare") for c in columns]
        self.table = GeneTable(columns, gene_names(*family.networks), rows, len(parents) == 2)
        self._has_disabled = any(is_disabled(gene) for c in columns for gene in c.genes)
        self.note = (
            " ".join(mutations(family, columns)[:_MOST_SENTENCES]) if has_marks else family.missing
        )

    def keys(self, style: Style) -> list[Key]:
        theme, crossed = style.theme, len(self._family.genomes) == 3
        keys = [box_key("from the parent", parent_colour(theme, 0))]
        keys += [box_key("from the mate", parent_colour(theme, 1))] * crossed
        keys += [box_key("mutated", theme.wash)]
        return keys * self._has_marks + [disabled_key()] * self._has_disabled

    def extent(self, style: Style, width: float) -> QSizeF:
        genes = self.table.extent(style, width)
        least = 17 * style.em * len(self._graphs) * style.on_page
        height = (5.2 if style.presenting else _GRAPHS[style.on_page]) * style.em
        return QSizeF(max(genes.width(), least), genes.height() + height)

    def paint(self, canvas: Canvas) -> None:
        rect, style, em = canvas.rect, canvas.style, canvas.em
        genes = self.table.extent(style, rect.width())
        height, width = rect.height() - genes.height(), rect.width() / len(self._graphs)
        for place, graph in enumerate(self._graphs):
            card = QRectF(
                rect.left() + place * width, rect.top(), width - 0.6 * em, height - 0.4 * em
            )
            is_parent, y = place < len(self._graphs) - 1, card.top() + 0.65 * em
            label = self._labels[place]
            if style.width(self._labels[0], small=True, bold=True) > card.width() - 0.8 * em:
                label = label.replace("Fitter parent", "Parent").replace(", fitness", " ·")
            fill = parent_colour(canvas.theme, place) if is_parent else canvas.theme.well
            canvas.box(centred(card.center().x(), y, card.width(), 1.3 * em), fill, None, 0.3 * em)
            canvas.text(card.center().x(), y, label, None, "centre", small=True, bold=True)
            graph.is_bare = True
            area = card.adjusted(0, 1.4 * em, 0, 0)
            inner = Canvas(canvas.painter, style.sized(style.small), area, mark=canvas.mark)
            graph.paint(inner)
            if is_parent:
                spot = Spot("Click to go to this parent.", genome=self._family.genomes[place])
                canvas.spots.append((card, spot))
            else:
                canvas.probes.append(inner.spot_at)
        left = rect.left() + (rect.width() - genes.width()) / 2
        self.table.paint(canvas, QPointF(left, rect.top() + height), rect.width())


def _own(column: Column, side: int, look: Look) -> Cell | None:
    gene = column.genes[side]
    return Cell(brief(value_of(gene)), look, is_disabled(gene)) if gene else None


def _crossed(column: Column) -> Cell | None:
    if gene := inherited(column):
        return Cell(brief(gene.value), _LOOKS[gene.donor], gene.disabled)
    if column.genes[0] and column.genes[1]:  # deleted since, with the mark of who gave it
        return Cell("?", "faint")
    return _own(column, 0, "first")


def _mutated(column: Column) -> Cell | None:
    if (child := column.genes[2]) is None:
        return Cell("gone", "faint") if column.genes[0] else None
    if child.origin & Origin.NEW or (gene := inherited(column)) is None:
        return _own(column, 2, "new")
    return _own(column, 2, "changed" if child.changes else _LOOKS[gene.donor])
