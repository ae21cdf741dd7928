"""The direct methods' own operators, applied to any network, one at a time.

Node lists and paths match two parents' neurons by id; bitstrings and matrices, by place.
"""

from collections.abc import Mapping, Sequence

from neatgui.encoding.edits import concerned, describe, unit_texts
from neatgui.encoding.named import NamedNetwork
from neatgui.encoding.translation import translate
from neatgui.methods.direct.bench import Bench, names_of
from neatgui.methods.direct.draft import ANYWHERE
from neatgui.model.errors import InputError
from neatgui.model.heredity import (
    FIRST_REPAIR,
    OPERATIONS,
    Edit,
    Operation,
    cut_count,
    same_cuts,
)
from neatgui.model.specimens import Outcome, Place, Repair, Specimen
from neatgui.model.wording import counted, listed

Cuts = Sequence[int] | None
_ADDING = (Operation.RESTORE_OUTPUT, Operation.GIVE_INPUT, Operation.GIVE_OUTPUT)
_UNITS = {"bitstring": "bit", "matrix": "row", "nodes": "gene", "paths": "path"}


def specimens(encoding: str, *networks: NamedNetwork) -> list[Specimen]:
    """The networks as chromosomes that can be crossed with each other."""
    decoded = []
    for named, chromosome in zip(networks, translate(encoding, networks), strict=True):
        bench = Bench([Specimen(named.network, chromosome, named.names)])
        bench.make()
        decoded.append(bench.child())
    return decoded


def units(specimen: Specimen, names: Mapping[int, str] | None = None) -> list[str]:
    """The short texts between which a cut can fall."""
    return unit_texts(specimen.chromosome, {**names_of(specimen), **(names or {})})


def places(
    specimen: Specimen, mutation: str, names: Mapping[int, str] | None = None
) -> list[Place]:
    chromosome, known = specimen.chromosome, {**names_of(specimen), **(names or {})}
    known = {node: known[node] for node in names_of(specimen)}  # any other id is a new neuron's
    edits = Bench([specimen]).places(OPERATIONS[chromosome.encoding][mutation])
    return [
        Place(describe(edit, chromosome, known, False), concerned(edit, chromosome), edit.unit, at)
        for at, edit in enumerate(edits)
    ]


def mutate(specimen: Specimen, mutation: str, place: Place | None, seed: int) -> Outcome:
    """At one of its `places`, or else at a random one."""
    bench, kind = Bench([specimen], seed), OPERATIONS[specimen.chromosome.encoding][mutation]
    edits = bench.make(kind, place.number if place else ANYWHERE)
    if not edits or edits[0].kind != kind:
        raise InputError(f"This chromosome has no place to {mutation.lower()}.")
    child = bench.child()
    names = {**names_of(specimen), **names_of(child)}
    return _outcome(child, edits, names, f"{describe(edits[0], child.chromosome, names)}.")


def cross(a: Specimen, b: Specimen, cuts_a: Cuts, cuts_b: Cuts, seed: int) -> Outcome:
    """The child has a's units up to its first cut, then b's, then a's from its second cut on."""
    _check_pair(a, b)
    bench, encoding = Bench([a, b], seed), a.chromosome.encoding
    if cuts_a is not None or cuts_b is not None:
        bench.nursery.matings[0] = 0, *_checked_cuts(a, b, cuts_a, cuts_b)
    edits, child = bench.make(), bench.child()
    _, *cuts = bench.nursery.matings[0].tolist()
    mine, theirs = (tuple(cuts[first : first + cut_count(encoding)]) for first in (0, 2))
    given = sum(child.chromosome.sources())
    kept = counted(len(child.chromosome.unit_starts) - given, _UNITS[encoding])
    where = listed([str(cut) for cut in mine])
    if theirs != mine:
        where += f" in the first parent and {listed([str(cut) for cut in theirs])} in the second"
    words = f"Cut at {where}: the child has {kept} of the first parent and {given:,} of the second."
    names = dict(names_of(child))
    for parent, which in ((a, "first"), (b, "second")):  # for neurons that the child lacks
        for node, name in names_of(parent).items():
            namesake = name in names.values()
            names.setdefault(node, f"the {which} parent's {name}" if namesake else name)
    return _outcome(child, edits, names, words)._replace(cuts_a=mine, cuts_b=theirs)


def _outcome(child: Specimen, edits: list[Edit], names: Mapping[int, str], words: str) -> Outcome:
    chromosome = child.chromosome
    repairs = [
        Repair(concerned(e, chromosome), e.kind in _ADDING, f"{describe(e, chromosome, names)}.")
        for e in edits
        if e.kind >= FIRST_REPAIR
    ]
    return Outcome(child, chromosome.sources(), chromosome.changed(), repairs, words)


def _check_pair(a: Specimen, b: Specimen) -> None:
    mine, theirs = a.chromosome, b.chromosome
    fixed = slice(None if mine.is_grid else 2)
    if mine.encoding != theirs.encoding or mine.frame[fixed] != theirs.frame[fixed]:
        raise InputError("These chromosomes are laid out differently, so they cannot cross.")


def _checked_cuts(a: Specimen, b: Specimen, cuts_a: Cuts, cuts_b: Cuts) -> list[int]:
    """Where each parent's stretch begins and ends."""
    encoding, spans = a.chromosome.encoding, []
    count, both = (
        cut_count(encoding),
        [sorted(cuts_a or cuts_b or ()), sorted(cuts_b or cuts_a or ())],
    )
    if same_cuts(encoding) and both[0] != both[1]:
        raise InputError("Under this encoding, both parents must be cut at the same places.")
    for cuts, parent in zip(both, (a, b), strict=True):
        size = len(parent.chromosome.unit_starts)
        if len(cuts) != count or cuts[0] < 0 or cuts[-1] > size:
            raise InputError(f"This parent needs {counted(count, 'cut')}, from 0 to {size:,}.")
        spans += [*cuts, size][:2]
    if both[0] == [0, len(a.chromosome.unit_starts)] and spans[2] == spans[3]:
        raise InputError("These cuts leave the child with nothing from either parent.")
    return spans
