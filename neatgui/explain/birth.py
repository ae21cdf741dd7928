"""One genome's birth, read from the marks that the breeding kernel left on its genes."""

from bisect import bisect_left
from enum import Enum, auto
from typing import NamedTuple

from neatgui.encoding.edits import concerned, describe, unit_labels, unit_texts
from neatgui.encoding.named import NamedNetwork
from neatgui.explain.genes import (
    Column,
    Gene,
    gene_names,
    is_disabled,
    line_up,
    named_alike,
    value_of,
)
from neatgui.model.chromosome import NUDGED
from neatgui.model.generation import Genome
from neatgui.model.heredity import FIRST_REPAIR, same_cuts
from neatgui.model.history import History
from neatgui.model.network import Change, LinkGene, Origin
from neatgui.model.wording import counted, listed
from neatgui.workbench.findings import Operation, Strand

_PERTURBED = Change.VALUE_PERTURBED | Change.RESPONSE_PERTURBED
_REPLACED = Change.VALUE_REPLACED | Change.RESPONSE_REPLACED


class Family(NamedTuple):
    """The parents, the fitter first, and then the child as it was born."""

    genomes: list[Genome]
    networks: list[NamedNetwork]
    missing: str = ""  # why its parents cannot be shown


class Donor(Enum):
    PARENT = auto()
    MATE = auto()
    BOTH = auto()  # the mean of their values


class Inherited(NamedTuple):
    """A gene as crossover left it, before any mutation."""

    donor: Donor
    value: float
    disabled: bool


def as_born(history: History, genome: Genome) -> Genome:
    """An elite lives through many generations. This is its first."""
    if genome.birth["parent"] != genome.id:
        return genome
    lives = range(genome.generation.index)
    first = bisect_left(lives, True, key=lambda index: bool(history[index].genome(genome.id)))
    return history[first].genome(genome.id) or genome


def family_of(history: History, genome: Genome, named: NamedNetwork) -> Family:
    child = as_born(history, genome)
    parent, mate = history.parents_of(child)
    if not child.birth["parent"]:
        genomes, missing = [child], "It was drawn at random, so it has no parents."
    elif child.generation.index == 0:
        genomes, missing = [child], "It was not drawn at random, but the run begins with it."
    elif parent is None or parent.id == child.id or (child.birth["mate"] and mate is None):
        genomes, missing = [child], "A parent was thinned away, to save memory."
    else:
        genomes, missing = [parent, *filter(None, [mate]), child], ""
    return Family(genomes, named_alike(genomes, named), missing)


def columns_of(family: Family) -> list[Column]:
    """Each with three genes: the fitter parent's, the mate's and the child's."""
    *parents, child = family.networks
    columns = line_up(*(parents or [child])[:1], *(parents or [child])[-1:], child)
    if family.genomes[-1].generation.settings.bias_links:  # then a node has no value of its own
        return [column for column in columns if column.is_link] or columns
    return columns


def inherited(column: Column) -> Inherited | None:
    """None for a gene that the child lacks, or that is new."""
    parent, mate, child = column.genes
    if parent is None or child is None or child.origin & Origin.NEW:
        return None
    disabled = is_disabled(child) != bool(child.changes & Change.TOGGLED)
    if mate and child.origin & Origin.AVERAGED:
        return Inherited(Donor.BOTH, (value_of(parent) + value_of(mate)) / 2, disabled)
    if mate and child.origin & Origin.VALUE_FROM_MATE:
        return Inherited(Donor.MATE, value_of(mate), disabled)
    return Inherited(Donor.PARENT, value_of(parent), disabled)


def mutations(family: Family, columns: list[Column]) -> list[str]:
    """In the order that they were made."""
    birth, names = family.genomes[-1].birth, gene_names(*family.networks)
    links = {column.marking: column.nodes for column in columns if column.is_link}

    def link(innovation: int) -> str:
        ends = links.get(innovation)
        return f"the link from {names[ends[0]]} to {names[ends[1]]}" if ends else "a new link"

    def node(number: int) -> str:
        return f"node {names[number]}" if number in names else "a new node"

    done = []
    if birth["added_node"]:
        done.append(f"Split {link(birth['split_link'])} with {node(birth['added_node'])}.")
    if birth["deleted_node"]:
        done.append(f"Deleted {node(birth['deleted_node'])}, with its links.")
    if birth["added_link"]:
        done.append(f"Added {link(birth['added_link'])}.")
    if birth["deleted_link"]:
        done.append(f"Deleted {link(birth['deleted_link'])}.")
    genes: list[Gene] = [gene for column in columns if (gene := column.genes[-1])]
    for gene in genes:
        toggled = isinstance(gene, LinkGene) and gene.changes & Change.TOGGLED
        if toggled and isinstance(gene, LinkGene) and gene.innovation != birth["split_link"]:
            done.append(f"{'Enabled' if gene.enabled else 'Disabled'} {link(gene.innovation)}.")
    for verb, bits, noun in (
        ("Nudged", _PERTURBED, "value"),
        ("Redrew", _REPLACED, "value"),
        ("Redrew", Change.ACTIVATION | Change.AGGREGATION, "function"),
    ):
        if count := sum((gene.changes & bits).bit_count() for gene in genes):
            done.append(f"{verb} {counted(count, noun)}.")
    return done or ["No mutation."]


def operation_of(family: Family) -> Operation:
    """Under a direct method: the chromosomes, their cuts, and the edits that followed."""
    child, names = family.genomes[-1], family.networks[-1].names
    descent, chromosome = child.descent, child.chromosome
    assert descent
    assert chromosome

    def strand(place: int, cuts: tuple[int, ...]) -> Strand:
        own, named = family.genomes[place].chromosome, family.networks[place]
        assert own
        units = unit_texts(own, names)
        labels = unit_labels(own, [names[node] for node in named.order])
        return Strand(named, units, [max(place, 0)] * len(units), cuts=cuts, labels=labels)

    cuts = (descent.cuts, descent.mate_cuts)
    parents = [strand(place, cuts[place]) for place in range(len(family.genomes) - 1)]
    born = strand(-1, ())._replace(sources=chromosome.sources(), changed=chromosome.changed())
    words = [
        f"{'Repair: ' * (edit.kind >= FIRST_REPAIR)}{describe(edit, chromosome, names)}."
        for edit in descent.edits
    ]
    if nudged := int((chromosome.genes["flags"] & NUDGED > 0).sum()):
        words.append(f"Nudged {counted(nudged, 'value')}.")
    if descent.cuts:
        words.insert(0, f"Cut at {listed([str(cut) for cut in descent.cuts])}.")
    marked = {concerned(edit, chromosome) for edit in descent.edits}
    encoding = chromosome.encoding
    text = family.missing or " ".join(words) or "Copied with no mutation."
    if parents and child.training is not None and not chromosome.is_grid:
        text += " Training then changed its weights."
    return Operation(encoding, parents, born, text, [], marked, [], same_cuts(encoding))
