"""Whether a block's tables hold generations that a run could have made. Kernels check no bounds."""

import numpy as np

from neatgui.files.gene_checks import (
    check_chromosomes,
    check_networks,
    keyed,
    owners,
    require,
    rises,
    within,
)
from neatgui.files.run_tables import Form, Tables, offsets
from neatgui.model.generation import TINTS, Fate, Generation
from neatgui.model.heredity import OPERATIONS, UNCUT, Operation
from neatgui.model.limits import MAX_GENES, MAX_GENOMES, MAX_HIDDEN
from neatgui.model.network import Array, Networks, Ragged

_MOST_IDS = 2**53
_MOST_NODES = 2**31 - MAX_GENOMES  # so that one more generation's ids fit


def check_block(tables: Tables, form: Form, previous: Generation | None) -> Networks:
    _check_counts(tables, form)
    genomes = tables["genomes"]
    starts = offsets(genomes["nodes"]), offsets(genomes["links"])
    networks = Networks(*form[:3], tables["nodes"], tables["links"], *starts)
    check_networks(networks)
    _check_species(tables, previous)
    _check_members(tables)
    if form.encoding:
        require(0 <= form.hidden <= MAX_HIDDEN and 0 < form.scale < 1e9, "its frame is impossible")
        chromosomes = Ragged(tables["genes"], offsets(genomes["genes"]))
        check_chromosomes(form.encoding, form.frame, chromosomes, networks)
        _check_descents(tables, form.encoding)
    return networks


def _check_descents(tables: Tables, encoding: str) -> None:
    edits, fault = tables["edits"], "a mutation is impossible"
    if encoding in ("bitstring", "matrix"):
        require(np.isin(edits["kind"], list(OPERATIONS[encoding].values())), fault)
        require(within(edits["at"], 0, tables["genomes"]["genes"][0]), fault)
    else:
        require(within(edits["kind"], Operation.ADD_LINK, len(Operation)), fault)
    for name in ("cut", "end", "mate_cut", "mate_end"):
        require(tables["matings"][name] >= UNCUT, "a cut is impossible")


def _check_counts(tables: Tables, form: Form) -> None:
    rows, genomes, fault = tables["generations"], tables["genomes"], "its tables differ in length"
    require(len(rows), "a block has no generation")
    require(within(rows["genomes"], 1, 10 * MAX_GENOMES), "a generation's size is impossible")
    require(within(rows["departed"], 0, MAX_GENOMES * form.steady + 1), fault)
    require(rows["species"] > 0, "a generation has no species")
    lengths = dict.fromkeys(("genomes", "births", "matings"), rows["genomes"] + rows["departed"])
    lengths |= {name: rows[name] for name in ("species", "allotments")}
    lengths |= {name: genomes[name] for name in ("nodes", "links", "genes", "edits")}
    lengths |= {"start_biases": genomes["nodes"], "start_weights": genomes["links"]}
    lengths["curves"] = np.full(len(genomes), len(form.steps))
    for name in lengths.keys() & tables.keys():
        counts = lengths[name]
        require(within(counts, 0, 2**31) and counts.sum(dtype=np.int64) == len(tables[name]), fault)
    if form.measure:
        steps = np.array(form.steps, float)
        require(len(steps) and within(steps, 0, _MOST_IDS), "a training curve is impossible")
        require(np.diff(steps) > 0, "a training curve is impossible")
        for name in ("start_biases", "start_weights"):
            require(np.isfinite(tables[name]), "a gene's value is not a finite number")


def _check_species(tables: Tables, previous: Generation | None) -> None:
    first, last_species = (
        (previous.index + 1, previous.summary.last_species) if previous else (0, 0)
    )
    rows, species = tables["generations"], tables["species"]
    start, fault = offsets(rows["species"]), "its species do not follow on from each other"
    owner = owners(start)
    require(rises(species["id"], owner) and within(species["id"], 1, _MOST_IDS), fault)
    highest = np.maximum.accumulate([last_species, *species["id"][start[1:] - 1].tolist()])
    require(rows["last_species"] == highest[1:], fault)
    require(within(species["created"], 0, first + owner + 1), fault)
    require((species["id"] > highest[owner]) == (species["created"] == first + owner), fault)
    earlier = [len(previous.species) if previous else 0, *rows["species"][:-1].tolist()]
    require((rows["allotments"] == 0) | (rows["allotments"] == earlier), fault)
    require(within(species["tint"], 0, TINTS), "a species has no colour")
    require(within(species["size"], 1, 10 * MAX_GENOMES), "a species' size is impossible")
    require(tables["allotments"]["fate"] < len(Fate), "a species has an unknown fate")
    scores = [rows[name] for name in ("best", "worst", "mean", "stdev", "champion_fitness")]
    for values in (*scores, species["best"], species["mean"], tables["genomes"]["fitness"]):
        require(~np.isinf(values), "a fitness is infinite")
    for name in ("mean_links", "mean_hidden"):
        require(within(rows[name], -1, MAX_GENES + 1), "a mean size is impossible")
    require(within(rows["evaluations"], 0, 2**62) and np.all(rows["threshold"] >= 0), fault)


def _check_members(tables: Tables) -> None:
    rows, genomes, species = tables["generations"], tables["genomes"], tables["species"]
    # Even parts are the generations' members, and odd ones their departed.
    sizes = np.stack((rows["genomes"], rows["departed"]), axis=1).ravel()
    start, species_start = offsets(sizes), offsets(rows["species"])
    part = owners(start)
    owner, living = part // 2, part % 2 == 0
    ids, membership, ranking = genomes["id"], genomes["membership"], genomes["ranking"]
    require(rises(ids, part) and within(ids, 1, _MOST_IDS), "its genomes are out of order")
    for who in ("parent", "mate"):
        require(within(tables["births"][who], 0, ids + 1), "a genome is older than its parent")
    whole = rows["whole"][owner]
    counted = within(rows["next_genome"], 0, _MOST_IDS)
    require(counted and np.all(~whole | (ids < rows["next_genome"][owner])), "an id is used twice")
    champions = np.count_nonzero(living & (ids == rows["champion"][owner]))
    require(champions == len(rows), "a champion is missing")

    fault = "its species do not match their members"
    require(within(membership, 0, np.where(living, rows["species"][owner], 1)), fault)
    require(within(ranking, 0, sizes[part]), fault)
    ranked = start[part] + ranking
    require(np.bincount(ranked, minlength=len(ids)) == 1, fault)
    require(np.diff(keyed(part, membership[ranked])) >= 0, fault)
    home = (species_start[owner] + membership)[living]
    is_whole = rows["whole"][owners(species_start)]
    require(~is_whole | (np.bincount(home, minlength=len(species)) == species["size"]), fault)
    represented = home[ids[living] == species["representative"][home]]
    require(~is_whole | (np.bincount(represented, minlength=len(species)) == 1), fault)


def check_markings(rows: Array, networks: Networks, links: Array, splits: Array) -> None:
    """For NEAT to go on from a whole generation, its genes must bear the run's own numbers."""
    fault = "its genes do not match its innovation numbers"
    require(within(rows["innovations"], 0, len(links) + 1), fault)
    require(within(rows["splits"], 0, len(splits) + 1), fault)
    first_node = rows["first_split_node"]
    require(within(first_node, networks.outputs * rows["whole"], _MOST_NODES - len(splits)), fault)
    start = offsets(rows["genomes"])
    highest = np.maximum.reduceat(networks.nodes["id"], networks.node_start[start[:-1]])
    require(~rows["whole"] | (highest < first_node + rows["splits"]), fault)
    owner = owners(networks.link_start[start])
    innovations, whole = networks.links["innovation"], rows["whole"][owner]
    require(~whole | (innovations <= rows["innovations"][owner]), fault)
    pairs = keyed(networks.links["source"].astype(np.int64), networks.links["target"])
    require(links[innovations[whole] - 1] == pairs[whole], fault)
    owner = owners(networks.node_start[start])
    biased = rows["whole"][owner] & (networks.nodes["bias_link"] != 0)
    nodes = networks.nodes[biased]
    require(within(nodes["bias_link"], 1, rows["innovations"][owner[biased]] + 1), fault)
    require(
        links[nodes["bias_link"] - 1] == keyed(np.array(-networks.inputs - 1), nodes["id"]), fault
    )
