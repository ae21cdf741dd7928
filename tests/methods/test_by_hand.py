from collections import Counter
from contextlib import suppress
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings

from neatgui.encoding.bitstring import Bitstring
from neatgui.encoding.named import NamedNetwork
from neatgui.methods.by_hand import cross, mutate, places, specimens, units
from neatgui.model.errors import InputError
from neatgui.model.heredity import MUTATIONS, cut_count, same_cuts
from neatgui.model.network import LinkGene, Network, NodeGene
from neatgui.model.protocols import Halt
from neatgui.model.specimens import Specimen
from tests.direct import DIRECT, check_chromosome, restless_run, stranded
from tests.encoding.networks import (
    FIVE_PATHS,
    MATRIX,
    PATH_NAMES,
    PATHS,
    chain,
    evolved,
    linked,
    random_networks,
)
from tests.support import contents, genomes, row_task

each_encoding = pytest.mark.parametrize("encoding", MUTATIONS)
IDS = {"x1": -1, "x2": -2, "out": 0, "A": 7, "B": 3, "C": 12, "D": 40}
NAMES = {node: name for name, node in IDS.items()}


def drawn(text, first_weight=2):
    """From links like x1>A, with weights that count up. Every bias is the first weight."""
    pairs = [tuple(IDS[name] for name in link.split(">")) for link in text.split()]
    ids = {0} | {node for pair in pairs for node in pair if node > 0}
    nodes = [NodeGene(first_weight, 1, node, max(0, "ABCD".find(NAMES[node]))) for node in ids]
    links = [LinkGene(first_weight + at, 1 + at, *pair) for at, pair in enumerate(pairs)]
    names = {node: NAMES[node] for node in (-1, -2, *ids)}
    return NamedNetwork(Network.of(2, 1, nodes, links), names)


def weights(specimen):
    names, links = specimen.names, specimen.network.link_genes()
    return {f"{names[link.source]}>{names[link.target]}": link.weight for link in links}


def mutated(specimen, mutation, words):
    [place] = [place for place in places(specimen, mutation, NAMES) if place.words == words]
    return mutate(specimen, mutation, place, 1)


def check(specimen):
    network = specimen.network
    check_chromosome(specimen.chromosome, network)
    ids = [*range(-network.inputs, 0), *network.nodes["id"]]
    assert sorted(specimen.names) == ids
    assert len(set(specimen.names.values())) == len(ids)


def test_the_textbooks_examples_as_units():
    [matrix] = specimens("matrix", linked(MATRIX))
    assert units(matrix) == ["0110", "010", "01", "1"]
    [paths] = specimens("paths", linked(PATHS, PATH_NAMES, outputs=2))
    assert sorted(units(paths, PATH_NAMES)) == sorted(FIVE_PATHS)
    [bits] = specimens("bitstring", drawn("x2>out", -1))
    assert "".join(units(bits)) == "110010000" + "000000000" + "110010000"


@each_encoding
@pytest.mark.parametrize("feed_forward", [True, False])
def test_a_specimen_behaves_as_its_source_does(encoding, feed_forward):
    task, compared = row_task(3, 2, settle_steps=4), 0
    for network in evolved(feed_forward)[:20]:
        named = NamedNetwork(network)
        enabled = network._replace(links=network.links[network.links["enabled"]])
        if encoding == "paths" and stranded(enabled):
            continue
        [specimen] = specimens(encoding, named)
        check(specimen)
        source = Bitstring(named).rounded() if encoding == "bitstring" else network
        ours, theirs = (task.evaluate(n.alone(), Halt())[0] for n in (specimen.network, source))
        assert ours == pytest.approx(theirs, nan_ok=True)
        compared += 1
    assert compared


@each_encoding
@settings(max_examples=25, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(network=random_networks())
def test_any_chain_of_operators_on_any_network_leaves_valid_chromosomes(encoding, network):
    try:
        a, b = specimens(encoding, NamedNetwork(network), NamedNetwork(network))
    except InputError:
        assert encoding == "paths"
        return
    for seed, mutation in enumerate(MUTATIONS[encoding] * 2):
        before = contents(a.network), contents(a.chromosome)
        if places(a, mutation):
            outcome = mutate(a, mutation, None, seed)
            assert (contents(a.network), contents(a.chromosome)) == before
            check(a := outcome.specimen)
        outcome = cross(b, a, None, None, seed)
        check(b := outcome.specimen)
        assert len(outcome.sources) == len(units(b))
        assert b.chromosome.is_grid or not stranded(b.network)


@pytest.mark.parametrize("method", DIRECT)
def test_the_recorded_cuts_give_by_hand_the_child_that_the_method_made(method):
    run, compared = restless_run(method, False), 0
    for before, after in pairwise(run):
        for child in genomes(after):
            parents = [before.genome(child.birth[who]) for who in ("parent", "mate")]
            if all(parents) and len(child.descent.edits) <= 20 * child.chromosome.is_grid:
                a, b = (Specimen(each.network, each.chromosome) for each in parents)
                outcome = cross(a, b, *child.descent[:2], 0)
                genes = outcome.specimen.chromosome.genes
                field = "on" if child.chromosome.is_grid else "node"
                differing = np.flatnonzero(genes[field] != child.chromosome.genes[field])
                assert differing.tolist() == [edit.at for edit in child.descent.edits]
                assert outcome.sources == child.chromosome.sources()
                compared += 1
    assert compared


@each_encoding
def test_every_place_can_be_mutated_and_is_as_likely_as_the_others(encoding):
    [specimen] = specimens(encoding, drawn("x1>A A>B B>out x2>out"))
    for mutation in MUTATIONS[encoding]:
        offered = places(specimen, mutation, NAMES)
        assert len({place.words for place in offered}) == len(offered) > 0
        outcomes = [mutate(specimen, mutation, place, 0) for place in offered]
        for outcome in outcomes:
            check(outcome.specimen)
            assert units(outcome.specimen) != units(specimen) or outcome.repairs
        if len(offered) <= 4:
            seen = Counter(mutate(specimen, mutation, None, seed).words for seed in range(200))
            assert set(seen) == {outcome.words for outcome in outcomes}
            assert min(seen.values()) > 0.7 * 200 / len(offered)


def test_flipping_a_sign_bit_negates_a_weight():
    [specimen] = specimens("bitstring", drawn("x1>A A>out"))
    outcome = mutated(specimen, "Flip a bit", "Flip the sign bit of the link from A to out")
    assert weights(outcome.specimen) == {"x1>A": 2, "A>out": -3}
    assert outcome.changed == [9 * 6 + 1]


def test_a_matrix_keeps_its_weights_and_a_new_link_gets_1():
    [specimen] = specimens("matrix", drawn("x1>A A>out"))
    assert len(places(specimen, "Flip a cell")) == 5  # none leads into an input
    outcome = mutated(specimen, "Flip a cell", "Flip the cell of the link from x2 to A")
    assert weights(outcome.specimen) == {"x1>A": 2, "A>out": 3, "x2>A": 1}
    assert (outcome.changed, outcome.words) == ([1], "Flipped the cell of the link from x2 to A.")


def test_matrix_rows_bring_their_weights_and_line_up_by_place():
    a, b = specimens("matrix", drawn("x1>A x2>A A>out"), drawn("x2>C C>D D>out x2>out", 10))
    outcome = cross(a, b, [1, 2], [1, 2], 0)
    assert weights(outcome.specimen) == {"x1>A": 2, "x2>A": 10, "x2>out": 13, "A>out": 4}
    assert outcome.sources == [0, 1, 0, 0]


def test_a_node_mutation_drops_what_it_strands():
    [specimen] = specimens("nodes", drawn("x1>A A>B B>out x2>out"))
    outcome = mutated(specimen, "Delete a link", "Delete the link from x1 to A")
    assert weights(outcome.specimen) == {"x2>out": 5}
    assert [repair[:2] for repair in outcome.repairs] == [
        ((7,), False),
        ((3,), False),
        ((3, 0), False),
    ]
    outcome = mutated(specimen, "Add a node", "Add a new neuron between x2 and out")
    assert weights(outcome.specimen) == weights(specimen) | {"x2>C": 1, "C>out": 1}


def test_node_crossover_repairs_a_missing_source_and_stranded_neurons():
    a, b = specimens("nodes", drawn("x1>A A>B B>out"), drawn("x2>C C>D D>out", 10))
    outcome = cross(a, b, [1], [1], 0)
    [feeder] = [link for link in weights(outcome.specimen) if link.endswith(">D")]
    assert weights(outcome.specimen) == {"x1>A": 2, "A>out": 1, feeder: 1, "D>out": 12}
    assert [repair[:2] for repair in outcome.repairs] == [
        ((12, 40), False),
        ((IDS[feeder[:2]], 40), True),
        ((7, 0), True),
    ]
    assert (outcome.sources, outcome.changed) == ([0, 1, 1], [1, 2])


def test_a_clean_node_crossover_needs_no_repair():
    a, b = specimens("nodes", drawn("x1>A A>out"), drawn("x2>A A>out x1>out", 10))
    outcome = cross(a, b, [1], [1], 0)
    assert weights(outcome.specimen) == {"x1>A": 2, "A>out": 11, "x1>out": 12}
    assert (outcome.repairs, outcome.changed) == ([], [])


def test_paths_share_weights_and_may_make_a_loop():
    a, b = specimens("paths", drawn("x1>A A>out"), drawn("x2>A A>out", 10))
    child = cross(a, b, [1, 1], [0, 1], 0).specimen
    assert units(child) == ["x1 -> A -> out", "x2 -> A -> out"]
    assert (weights(child), child.network.recurrent) == ({"x1>A": 2, "x2>A": 10, "A>out": 3}, False)
    looped = mutated(child, "Insert a neuron", "Insert A between A and out in path 2").specimen
    assert (weights(looped), looped.network.recurrent) == (weights(child) | {"A>A": 1}, True)


@each_encoding
def test_any_cuts_give_a_valid_child_or_a_reason(encoding):
    a, b = specimens(encoding, drawn("x1>A x2>A A>out"), drawn("x1>C C>A A>D D>out x2>out", 10))
    some = list(product([0, 1, 2, len(units(a)), len(units(b))], repeat=cut_count(encoding)))
    made = 0
    for mine, theirs in zip(some, some if same_cuts(encoding) else some[::-1], strict=True):
        with suppress(InputError):
            check(cross(a, b, mine, theirs, 0).specimen)
            made += 1
    assert made > len(some) / 2


@pytest.mark.parametrize(
    ("encoding", "networks", "reason"),
    [
        ("paths", [drawn("x1>A")], "no path"),
        (
            "paths",
            [linked([*chain(12), *((n, m) for m in range(13) for n in range(1, m - 1))])],
            "500",
        ),
        ("nodes", [drawn("x1>out"), linked([(-3, 0)], inputs=3)], "2 inputs and 1 output, and"),
        ("matrix", [linked(chain(1001))], "at most 1,000"),
    ],
)
def test_a_network_that_cannot_be_a_chromosome_is_refused(encoding, networks, reason):
    with pytest.raises(InputError, match=reason):
        specimens(encoding, *networks)


def test_operators_that_cannot_be_applied_say_why():
    small, large = drawn("x1>out"), drawn("x1>A A>out")
    [nodes], [paths] = specimens("nodes", small), specimens("paths", small)
    with pytest.raises(InputError, match="no place to delete a node"):
        mutate(nodes, "Delete a node", None, 0)
    for a, b, cuts_a, cuts_b, reason in [
        (nodes, paths, None, None, "laid out differently"),
        (*specimens("matrix", small), *specimens("matrix", large), None, None, "differently"),
        (nodes, nodes, [0], [1], "the same places"),
        (nodes, nodes, [2], [2], "1 cut, from 0 to 1"),
        (paths, paths, [0], [0, 1], "2 cuts"),
        (paths, paths, [0, 1], [1, 1], "nothing from either"),
    ]:
        with pytest.raises(InputError, match=reason):
            cross(a, b, cuts_a, cuts_b, 0)
