"""A chromosome's units, and the mutations and repairs made to it, in words."""

from collections.abc import Mapping
from functools import lru_cache

from neatgui.encoding.bitstring import GENE_BITS, genes_in_row
from neatgui.encoding.matrix import columns
from neatgui.model.chromosome import Chromosome, Frame, node_at
from neatgui.model.heredity import NO_NODE, Edit, Operation
from neatgui.model.network import Array
from neatgui.model.wording import counted, number

Names = Mapping[int, str]

_LINK = "the link from {source} to {target}"
_GAP = "between {source} and {target} in path {unit}"
_PAST = {"Flip": "Flipped", "Add": "Added", "Delete": "Deleted", "Insert": "Inserted"}
_PAST |= {"Drop": "Dropped", "Restore": "Restored"}
_WORDS = {
    Operation.FLIP_BIT: "Flip {bit} of {subject}",
    Operation.FLIP_CELL: "Flip the cell of {subject}",
    Operation.ADD_LINK: "Add a link from {source} to {target}",
    Operation.DELETE_LINK: f"Delete {_LINK}",
    Operation.ADD_NODE: "Add {node} between {source} and {target}",
    Operation.DELETE_NODE: "Delete {node}",
    Operation.INSERT_PATH: "Insert a path from {source} to {target}",
    Operation.DELETE_STRETCH: f"Delete {{genes}} {_GAP}",
    Operation.INSERT_NEURON: f"Insert {{node}} {_GAP}",
    Operation.DELETE_NEURON: f"Delete {{node}} from {_GAP}",
    Operation.DROP_REPEATED_GENE: "Drop a second gene for {node}",
    Operation.RESTORE_OUTPUT: "Restore the gene for {node}, an output that the cut left out",
    Operation.DROP_LOOSE_LINK: "Drop the link to {target} from {source}, which is missing",
    Operation.GIVE_INPUT: "Add a link from {source} to {node}, which no input reached",
    Operation.GIVE_OUTPUT: "Add a link to {target} from {node}, which reached no output",
    Operation.DROP_STRANDED: "Drop {node}, which was stranded",
    Operation.DROP_REPEATED_PATH: "Drop a repeated path from {source} to {target}",
    Operation.DROP_EXTRA_PATH: "Drop a path from {source} to {target}, as there were too many",
}
_BITS = ("the present bit", "the sign bit", *(f"the {64 >> n}s bit" for n in range(7)))


@lru_cache(maxsize=4)
def loci(encoding: str, frame: Frame) -> list[tuple[int, ...]]:
    """What each gene of a bitstring or each cell of a matrix stands for: a link, or a bias."""
    nodes = [node_at(frame, place) for place in range(frame.size)]
    if encoding == "matrix":
        cells = (columns(row, frame.size, not frame.loops) for row in range(frame.size))
        return [(nodes[row], nodes[column]) for row, span in enumerate(cells) for column in span]
    return [
        (nodes[column - 1], nodes[place]) if column else (nodes[place],)
        for place in range(frame.inputs, frame.size)
        for column in range(genes_in_row(place, frame.size, frame.loops))
    ]


def concerned(edit: Edit, chromosome: Chromosome) -> tuple[int, ...]:
    """The node or the link that an edit is about; for a new path, its ends."""
    if chromosome.is_grid:
        frame, slots = chromosome.frame, chromosome.slots
        gene = edit.at // GENE_BITS if edit.kind == Operation.FLIP_BIT else edit.at
        return tuple(
            slots[node - frame.outputs] if slots and node >= frame.outputs else node
            for node in loci(chromosome.encoding, frame)[gene]
        )
    if edit.source == NO_NODE or (edit.kind == Operation.DELETE_NEURON):
        return (edit.node,)
    return edit.source, edit.target


def describe(edit: Edit, chromosome: Chromosome, names: Names, done: bool = True) -> str:
    """Without a full stop: what was done, or else what a menu would offer to do."""
    source, target, node = (
        names.get(each, "a new neuron") for each in (edit.source, edit.target, edit.node)
    )
    template, subject = _WORDS[Operation(edit.kind)], ""
    if chromosome.is_grid:
        *ends, last = (names[each] for each in concerned(edit, chromosome))
        subject = _LINK.format(source=ends[0], target=last) if ends else f"the bias of {last}"
    elif edit.kind == Operation.DELETE_STRETCH and edit.node == NO_NODE:
        template = "Delete all of path {unit}"
    verb, rest = template.split(" ", 1)
    return f"{_PAST[verb] if done else verb} " + rest.format(
        source=source,
        target=target,
        node=node,
        unit=edit.unit + 1,
        genes=counted(edit.genes, "neuron"),
        bit=_BITS[edit.at % GENE_BITS],
        subject=subject,
    )


def unit_texts(chromosome: Chromosome, names: Names) -> list[str]:
    if chromosome.encoding == "bitstring":
        return ["01"[on] for on in chromosome.genes["on"].tolist()]
    if chromosome.encoding == "matrix":
        return ["".join("01"[on] for on in row["on"].tolist()) for row in chromosome.units()]
    if chromosome.encoding == "paths":
        return [" -> ".join(names[node] for node in path) for path in chromosome.routes()]
    return [_gene_text(gene, names) for gene in chromosome.units()]


def unit_labels(chromosome: Chromosome, names: list[str]) -> dict[int, str]:
    """For the units that start a gene or a row of bits. The names are in the nodes' order."""
    if chromosome.encoding == "matrix":
        return dict(enumerate(names))
    if chromosome.encoding != "bitstring":
        return {}
    genes = (
        f"{source} to {names[row]}"
        for row in range(chromosome.frame.inputs, len(names))
        for source in ["bias", *names[: None if chromosome.frame.loops else row]]
    )
    return {GENE_BITS * gene: label for gene, label in enumerate(genes)}


def _gene_text(gene: Array, names: Names) -> str:
    (node, _), *links = gene[["node", "weight"]].tolist()
    sources = ", ".join(f"{names[source]}:{number(weight)}" for source, weight in links)
    bias = f" | bias {number(gene['bias'][0])}" if gene["bias"][0] else ""
    return f"{names[node]} <- {sources}".rstrip() + bias
