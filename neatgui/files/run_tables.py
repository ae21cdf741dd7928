"""A stretch of generations as a few tables, and back.

The generations of one block share their settings, and the kind of network that they hold.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from typing import Any, NamedTuple

import numpy as np

from neatgui.model.chromosome import BIT, ENTRY, Frame
from neatgui.model.errors import InputError
from neatgui.model.generation import (
    ALLOTMENT,
    BIRTH,
    SPECIES,
    Counters,
    Generation,
    Scores,
    Summary,
)
from neatgui.model.heredity import EDIT, MATING, Heredity, Trainings
from neatgui.model.history import STATISTICS
from neatgui.model.network import LINK, NODE, Array, Networks, Ragged, record_type
from neatgui.model.settings import Settings

_BLOCK_BYTES = 8_000_000  # no step of saving takes long, and thinning can free a whole block
_NO_SPECIES = np.zeros(1, SPECIES)
NO_KEYS = np.empty(0, np.int64)

# After the summary come the generation's numbers of rows in other tables, then its counters.
GENERATION = record_type(
    **{name: STATISTICS[name] for name in Summary._fields},
    genomes="i8",
    departed="i8",
    species="i8",
    allotments="i8",
    whole="?",
    next_genome="i8",
    first_split_node="i8",
    innovations="i8",
    splits="i8",
)
# The last four are its numbers of rows in those tables.
GENOME = record_type(
    id="i8",
    fitness="f8",
    solved="?",
    membership="i4",
    ranking="i4",
    penalty="f8",
    score="f8",
    nodes="i4",
    links="i4",
    genes="i4",
    edits="i4",
)

Tables = dict[str, Array]


class Form(NamedTuple):
    """What all the generations of a block have in common, but for their settings."""

    inputs: int
    outputs: int
    recurrent: bool
    encoding: str | None = None  # under a direct method
    hidden: int = 0
    scale: float = 1.0
    steady: bool = False
    measure: str | None = None  # where weights are trained
    steps: tuple[int, ...] = ()

    @property
    def frame(self) -> Frame:
        return Frame(self.inputs, self.outputs, self.hidden, self.recurrent, self.scale)

    def types(self) -> dict[str, np.dtype[Any]]:
        """The tables that such a block has."""
        types: dict[str, np.dtype[Any]] = {"generations": GENERATION, "genomes": GENOME}
        types |= {"species": SPECIES, "allotments": ALLOTMENT, "births": BIRTH}
        types |= {"nodes": NODE, "links": LINK}
        if self.encoding:
            genes = BIT if self.encoding in ("bitstring", "matrix") else ENTRY
            types |= {"genes": genes, "matings": MATING, "edits": EDIT}
        if self.measure:
            types |= dict.fromkeys(("curves", "start_biases", "start_weights"), np.dtype("f8"))
        return types


def form_of(generation: Generation) -> Form:
    networks = generation.networks
    form = Form(int(networks.inputs), int(networks.outputs), bool(networks.recurrent))
    if heredity := generation.heredity:
        frame, steady = heredity.frame, generation.departed is not None
        form = form._replace(
            encoding=heredity.encoding, hidden=frame.hidden, scale=frame.scale, steady=steady
        )
    if trainings := generation.trainings:
        form = form._replace(measure=trainings.measure, steps=tuple(trainings.steps.tolist()))
    return form


def blocks_of(generations: Sequence[Generation]) -> Iterator[list[Generation]]:
    sized = zip(accumulate(each.nbytes for each in generations), generations, strict=True)
    for _, block in groupby(
        sized, lambda pair: (pair[0] // _BLOCK_BYTES, form_of(pair[1]), pair[1].settings)
    ):
        yield [generation for _, generation in block]


def tabulate(block: list[Generation]) -> Tables:
    parts = [part for each in block for part in (each, each.departed) if part]
    genomes = np.zeros(sum(len(part.ids) for part in parts), GENOME)

    def joined(column: Callable[[Any], Array], of: Sequence[Any] = parts) -> Array:
        arrays = [np.ascontiguousarray(column(each)).reshape(-1) for each in of]
        # As bytes, since numpy would compare and copy records field by field.
        return np.concatenate([each.view(np.uint8) for each in arrays]).view(arrays[0].dtype)

    def ragged(name: str, rows: Callable[[Any], tuple[Array, Array]]) -> None:
        tables[name] = joined(lambda part: rows(part)[0])
        genomes[name] = joined(lambda part: rows(part)[1][1:] - rows(part)[1][:-1])

    tables = {
        "generations": np.array([_row_of(each) for each in block], GENERATION),
        "genomes": genomes,
        "species": joined(lambda each: each.species, block),
        "allotments": joined(lambda each: each.allotments, block),
        "births": joined(lambda part: part.births),
    }
    genomes["id"] = joined(lambda part: part.ids)
    genomes["fitness"] = joined(lambda part: part.scores.fitness)
    genomes["solved"] = joined(lambda part: part.scores.solved)
    genomes["membership"] = joined(lambda part: part.membership)
    genomes["ranking"] = joined(lambda part: part.ranking)
    ragged("nodes", lambda part: (part.networks.nodes, part.networks.node_start))
    ragged("links", lambda part: (part.networks.links, part.networks.link_start))
    if block[0].heredity:
        ragged("genes", lambda part: part.heredity.chromosomes)
        ragged("edits", lambda part: part.heredity.edits)
        tables["matings"] = joined(lambda part: part.heredity.matings)
        genomes["penalty"] = joined(lambda part: part.heredity.penalties)
    if block[0].trainings:
        genomes["score"] = joined(lambda part: part.trainings.scores)
        tables["curves"] = joined(lambda part: part.trainings.curves)
        tables["start_biases"] = joined(lambda part: part.trainings.biases.items)
        tables["start_weights"] = joined(lambda part: part.trainings.weights.items)
    return tables


def _row_of(generation: Generation) -> tuple[Any, ...]:
    counters = generation.counters or Counters(0, 0, NO_KEYS, NO_KEYS)
    return (
        *generation.summary,
        len(generation.ids),
        len(generation.departed.ids) if generation.departed else 0,
        len(generation.species),
        len(generation.allotments),
        generation.whole,
        counters.next_genome,
        counters.first_split_node,
        len(counters.links),
        len(counters.splits),
    )


def converted(stored: Array, dtype: np.dtype[Any]) -> Array:
    """Field by field, by name. A field that was not stored is 0, and an unknown one is left out."""
    if stored.ndim != 1 or (stored.dtype.names is None) != (dtype.names is None):
        raise InputError("a table has the wrong shape")
    table = np.zeros(len(stored), dtype)
    known = set(dtype.names or ()) & set(stored.dtype.names or ())
    for old, new in [(stored[n], table[n]) for n in known] if dtype.names else [(stored, table)]:
        if old.shape != new.shape or not np.can_cast(old.dtype, new.dtype):
            raise InputError("a table's column has the wrong type")
        new[:] = old.view(np.uint8) != 0 if old.dtype == bool else old
    return table


def offsets(counts: Array) -> Array:
    return np.concatenate(([0], np.cumsum(counts, dtype=np.int64)))


def generations_of(
    tables: Tables, form: Form, settings: Settings, first: int, links: Array, splits: Array
) -> Iterator[Generation]:
    """From tables that have been checked. `links` and `splits` are the line's markings."""
    rows, genomes = tables["generations"], tables["genomes"]
    # Kernels are compiled for contiguous arrays.
    column = {name: genomes[name].copy() for name in GENOME.names or ()}
    column["ranking"] = column["ranking"].astype(np.int64)
    starts = {name: offsets(genomes[name]) for name in ("nodes", "links", "genes", "edits")}
    steps = np.array(form.steps, np.int64)

    def ragged(name: str, like: str, own: slice) -> Ragged:
        start = starts[like][own.start : own.stop + 1]
        return Ragged(tables[name][start[0] : start[-1]], start - start[0])

    def part(own: slice, species: Array, **common: Any) -> Generation:
        nodes, links = ragged("nodes", "nodes", own), ragged("links", "links", own)
        heredity = trainings = None
        if form.encoding:
            genes, edits = ragged("genes", "genes", own), ragged("edits", "edits", own)
            matings, penalties = tables["matings"][own], column["penalty"][own]
            heredity = Heredity(form.encoding, form.frame, genes, matings, edits, penalties)
        if form.measure:
            trainings = Trainings(
                form.measure,
                steps,
                tables["curves"].reshape(-1, len(steps))[own],
                column["score"][own],
                ragged("start_biases", "nodes", own),
                ragged("start_weights", "links", own),
            )
        return Generation(
            settings=settings,
            ids=column["id"][own],
            networks=Networks(*form[:3], nodes.items, links.items, nodes.start, links.start),
            scores=Scores(column["fitness"][own], column["solved"][own]),
            membership=column["membership"][own],
            births=tables["births"][own],
            species=species,
            ranking=column["ranking"][own],
            heredity=heredity,
            trainings=trainings,
            **common,
        )

    counts = rows["genomes"] + rows["departed"], rows["species"], rows["allotments"]
    spans = zip(rows.tolist(), *(pairwise(offsets(each).tolist()) for each in counts), strict=True)
    for index, (row, (start, stop), species, allotments) in enumerate(spans, first):
        *summary, living, _, _, _, whole, next_genome, first_node, innovations, split = row
        counters = Counters(next_genome, first_node, links[:innovations], splits[:split])
        common = {
            "index": index,
            "summary": Summary(*summary),
            "allotments": tables["allotments"][slice(*allotments)],
            "counters": counters if whole else None,
        }
        departed = part(slice(start + living, stop), _NO_SPECIES, **common) if form.steady else None
        own = slice(start, start + living)
        yield part(own, tables["species"][slice(*species)], departed=departed, **common)
