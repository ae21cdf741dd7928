"""GENITOR's bitstring: nine bits for every possible link."""

import math
from collections.abc import Mapping
from itertools import accumulate
from typing import NamedTuple

from neatgui.encoding.losses import lost_functions
from neatgui.encoding.named import NamedNetwork
from neatgui.encoding.text import bit_lines, cut, header, order_header
from neatgui.model.chromosome import Chromosome
from neatgui.model.errors import InputError
from neatgui.model.network import Array, Network

GENE_BITS = 9
LARGEST = 127
PRESENT, NEGATIVE = 0b100000000, 0b010000000
FINEST_SCALE = 1 / 16


def pack(present: bool, weight: int) -> int:
    return PRESENT * present + NEGATIVE * (weight < 0) + abs(weight)


def unpack(code: int) -> tuple[bool, int]:
    magnitude = code & LARGEST
    return code >= PRESENT, -magnitude if code & NEGATIVE else magnitude


def code_at(bits: Array, gene: int) -> int:
    code = 0
    for at in range(gene * GENE_BITS, (gene + 1) * GENE_BITS):
        code = 2 * code + int(bits[at]["on"])
    return code


def genes_in_row(place: int, size: int, full: bool) -> int:
    """The bias of the node at that place, then a link from each earlier node or from every one."""
    return 1 + (size if full else place)


class Gene(NamedTuple):
    present: bool
    weight: int  # in units of the scale

    @property
    def bits(self) -> str:
        return f"{pack(self.present, self.weight):0{GENE_BITS}b}"

    def value(self, scale: float) -> float:
        """A negative zero keeps its sign bit as -0.0."""
        return math.copysign(self.weight * scale, -1 if self.bits[1] == "1" else 1)


class _NegativeZero(Gene):
    """Flipping bits makes these. The weight is 0, but the sign bit is set."""

    @property
    def bits(self) -> str:
        return f"{pack(self.present, 0) + NEGATIVE:0{GENE_BITS}b}"


def gene_of(code: int) -> Gene:
    return (_NegativeZero if code % PRESENT == NEGATIVE else Gene)(*unpack(code))


class Bitstring:
    """A row of genes for each non-input node. Genes are worked out on request, as most are 0."""

    def __init__(
        self,
        named: NamedNetwork,
        chromosome: Chromosome | None = None,
        least_scale: float = FINEST_SCALE,
        dormant: Mapping[int, float] | None = None,
    ) -> None:
        """With the network's own chromosome, `named` must have that one's order.

        `dormant` has the values of bias genes that are switched off.
        """
        self._dormant = dormant or {}
        self.named, self._chromosome = named, chromosome
        self.rows = named.order[len(named.inputs) :]
        if chromosome:
            self.full, self.scale = chromosome.frame.loops, chromosome.frame.scale
            self.rounding = 0.0
            starts = accumulate(map(self.row_length, self.rows), initial=0)
            self._first_genes = dict(zip(self.rows, starts, strict=False))
            return
        self.full = named.network.recurrent or any(map(named.is_backward, named.links))
        values = [node.bias for node in named.nodes.values()]
        values += [link.weight for link in named.links.values()]
        largest = max(map(abs, [*values, *self._dormant.values()]))
        self.scale = least_scale
        while largest > LARGEST * self.scale:
            self.scale *= 2
        self.rounding = max(abs(value - self._units(value) * self.scale) for value in values)

    def row_length(self, node: int) -> int:
        return genes_in_row(self.named.position[node], len(self.named.order), self.full)

    def __len__(self) -> int:
        return sum(map(self.row_length, self.rows))

    def source(self, column: int) -> int | None:
        """Column 0 is the bias."""
        return self.named.order[column - 1] if column else None

    def gene(self, node: int, column: int) -> Gene:
        if self._chromosome:
            return gene_of(code_at(self._chromosome.genes, self._first_genes[node] + column))
        if column == 0 and node in self._dormant:
            return self._gene(False, self._dormant[node])
        if (source := self.source(column)) is None:
            return self._gene(True, self.named.nodes[node].bias)
        link = self.named.links.get((source, node))
        return self._gene(link.enabled, link.weight) if link else Gene(False, 0)

    def rounded(self) -> Network:
        """The network with the weights and biases that the bits hold."""
        network = self.named.network
        nodes, links = network.nodes.copy(), network.links.copy()
        for values in (nodes["bias"], links["weight"]):
            values[:] = [self._units(value) * self.scale for value in values.tolist()]
        return network._replace(nodes=nodes, links=links)

    def losses(self) -> list[str]:
        return ["precision"] * (self.rounding > 0) + lost_functions(self.named)

    def text(self) -> str:
        sources = "every" if self.full else "each earlier"
        lines = [
            order_header(self.named),
            f"# scale: {self.scale!r}",
            f"# rows: {' '.join(self.named.names[node] for node in self.rows)}",
            f"# A row is its node's bias, then a link from {sources} node.",
        ]
        for node in self.rows:
            genes = (self.gene(node, column) for column in range(self.row_length(node)))
            lines.append(" ".join(gene.bits for gene in genes))
        return "\n".join(lines)

    def _gene(self, present: bool, value: float) -> Gene:
        is_negative_zero = value == 0 and math.copysign(1, value) < 0
        return (_NegativeZero if is_negative_zero else Gene)(present, self._units(value))

    def _units(self, value: float) -> int:
        return round(value / self.scale)


def read_genes(text: str) -> list[Gene]:
    groups = [group for line in bit_lines(text) for group in line]
    count, extra = divmod(sum(map(len, groups)), GENE_BITS)
    if extra:
        place, group = next((p, g) for p, g in enumerate(groups, 1) if len(g) % GENE_BITS)
        raise InputError(
            f"A gene has {GENE_BITS} bits, but group {place} ({group[:40]}) has {len(group):,}."
        )
    genes = cut(groups, [GENE_BITS] * count, "gene")
    meaning = {bits: gene_of(int(bits, 2)) for bits in set(genes)}  # at most 512
    return [meaning[bits] for bits in genes]


def read_scale(text: str) -> float:
    words = header(text, "scale") or ["1"]
    try:
        if 0 < (scale := float(words[0])) < math.inf:
            return scale
    except ValueError:
        pass
    raise InputError(f"The scale must be a positive number, not {words[0]!r}.")
