"""The distance calculation as a question page, and as its answer page."""

from dataclasses import replace

from neatgui.encoding.named import NamedNetwork
from neatgui.explain.genes import gene_names
from neatgui.explain.pairing import Pairing
from neatgui.explain.ruler import Ruler
from neatgui.figures.gene_table import Cell, GeneTable
from neatgui.figures.sheets.homework import NAME_LINE, rounded, simplified
from neatgui.figures.speciation.calculation import CalculationFigure, Token
from neatgui.model.errors import InputError
from neatgui.model.network import bias_weight
from neatgui.model.wording import brief

_MOST_GENES = 60
_DECIMALS = 3
_GAP = "_____"
_SETTINGS = (
    "compatibility_threshold",
    *(f"compatibility_{name}_coefficient" for name in ("weight", "disjoint", "excess")),
)
_NEAREST = (
    "Work out the compatibility distance. For the nodes, and again for the links: add up the "
    "matching genes' differences, count the genes that only one genome has, and divide by the "
    "number of such genes in the genome that has more."
)
_PAPER = (
    "Work out the compatibility distance. Divide the counts of excess and of disjoint genes by "
    "{size}, and the sum of the matching genes' weight differences by their number."
)


def _as_printed(named: NamedNetwork, by_paper: bool) -> NamedNetwork:
    network = named.network._replace(nodes=named.network.nodes.copy())
    if by_paper:  # which prints a bias as the weight of its link
        network.nodes["bias"] = [bias_weight(n.bias, n.response) for n in network.node_genes()]
    return NamedNetwork(simplified(network), named.names)


class DistanceHomework(CalculationFigure):
    """Genes are rounded before the kernel sees them, and terms before they are added."""

    paper = "a4"

    def __init__(self, pairing: Pairing, ruler: Ruler, blanks: frozenset[str], answers: bool):
        settings = pairing.settings
        settings = settings.changed({key: rounded(settings[key], _DECIMALS) for key in _SETTINGS})
        a, b = (_as_printed(each, settings.speciation_rule == "paper") for each in pairing.networks)
        super().__init__(replace(pairing, networks=(a, b), settings=settings, about=""), ruler)
        if len(self.columns) > _MOST_GENES:
            raise InputError(
                f"Homework takes two genomes with up to {_MOST_GENES} genes between them, and "
                f"these have {len(self.columns):,}. Choose an earlier generation."
            )
        size = "the genes in the larger genome" if settings.compatibility_normalised else "N = 1"
        question = _PAPER.format(size=size) if settings.speciation_rule == "paper" else _NEAREST
        self.caption = f"{question} Round each line to {_DECIMALS} decimals."
        self._round_terms()
        if answers:
            self.title = "Distance: answers"
        else:
            self.details = [NAME_LINE]
            self._blank_table(blanks)
            self._blank_sums(blanks)

    def _round_terms(self) -> None:
        terms = [rounded(round(term, 9), _DECIMALS) for term in self.terms]
        for line, term in zip(self.grid[::-1], terms[::-1], strict=False):
            line[-1] = Token(brief(term, _DECIMALS), strong=True)
        self.conclusion = self.conclude(terms, round(sum(terms), _DECIMALS))

    def _blank_table(self, blanks: frozenset[str]) -> None:
        if self.table is None:
            return
        rows, gap = dict(self.table.rows), Cell(_GAP, "faint")
        if "differences" in blanks:
            rows["diff."] = [cell and gap for cell in rows["diff."]]
        if "kinds" in blanks:
            rows["kind"] = [gap] * len(self.columns)
            self.note = "A gene's kind is matching (M), disjoint (D) or excess (E)."
        names = gene_names(*self.pairing.networks)
        self.table = GeneTable(self.columns, names, rows, with_kinds="kinds" not in blanks)

    def _blank_sums(self, blanks: frozenset[str]) -> None:
        for line in self.grid:
            for place, token in enumerate(line):
                part = "results" if token.strong else "sums"
                if part in blanks and token.text[:1].isdigit() and not token.setting:
                    line[place] = Token(_GAP)
        if "results" in blanks:
            name, *_, threshold, _ = self.conclusion
            total = Token(f"{' + '.join([_GAP] * len(self.terms))} = {_GAP}")
            self.conclusion = [name, total, Token(" Threshold"), threshold]
            self.conclusion.append(Token(f" One species? {_GAP}"))
