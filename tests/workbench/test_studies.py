import numpy as np
import pytest

from neatgui.model.protocols import Halt
from neatgui.model.setup import Setup
from neatgui.run.run import Run
from neatgui.run.studies import compare_conventions, operate, search_cost, task_for
from neatgui.workbench.examples import examples
from neatgui.workbench.findings import CROSSOVER, Parent
from neatgui.workbench.lengths import lengths
from neatgui.workbench.shuffling import shuffled
from tests import oracle
from tests.workbench.test_edits import example, random_sketch


@pytest.mark.parametrize("seed", range(20))
def test_a_shuffled_network_computes_the_same(seed):
    named = random_sketch(seed).named
    if other := shuffled(named, seed):
        config = oracle.config_for(Setup.of().settings)
        for inputs, _ in oracle.XOR:
            ours, theirs = (
                oracle.settled(oracle.network_for(each.network, config), inputs, 3)
                for each in (named, other)
            )
            assert ours == pytest.approx(theirs)
        assert sum(map(other.is_backward, other.links)) <= sum(map(named.is_backward, named.links))


def test_aligned_parents_have_better_children_than_shuffled_ones():
    sketch = example("conventions")
    other, task = shuffled(sketch.named, 0), task_for(sketch, Halt())
    found = compare_conventions("", sketch.named, other, task, 0, Halt())
    assert found.outputs[0] == pytest.approx(found.outputs[1])
    assert found.outputs[0] == pytest.approx([0, 1, 1, 0], abs=0.25)
    for encoding, (aligned, crossed) in found.litters.items():
        assert found.strands[encoding][0].units != found.strands[encoding][1].units
        assert crossed.solved.mean() < aligned.solved.mean()
        if encoding != "paths":  # whose parents are cut at different places
            assert aligned.solved.all()


@pytest.mark.parametrize(
    ("name", "repaired"), [("clean-crossover", False), ("repaired-crossover", True)]
)
def test_the_crossover_examples(name, repaired):
    _, sketch, (mate, encoding, cut) = examples()[name]
    parents = [Parent(sketch.named, ""), Parent(example(mate).named, "")]
    done = operate(encoding, parents, CROSSOVER, None, [[cut], [cut]], 0, None, Halt())
    assert bool(done.repairs) == repaired
    assert list(done.child.sources[:4]) == [0, 0, 0, 1]
    if not repaired:
        assert list(done.child.units) == [*done.parents[0].units[:3], *done.parents[1].units[3:]]


def test_lengths_by_hand():
    """Five neurons: 6 links, 3 genes, 4 paths of 3 nodes, and 3 bits a name."""
    assert lengths(5) == {
        "bitstring": 9 * (3 + 4 + 5),
        "matrix": 25,
        "triangle": 10,
        "node list": (3 + 6) * (3 + 8),
        "all paths": 4 * 3 * 3,
    }


def test_a_search_cost_is_that_of_the_real_run():
    cost, run = search_cost(8, 3, 150, Halt()), Run(Setup.of("xor", "matrix", seed=3, max_hidden=5))
    run.evolve(150)
    assert (cost.evaluations, cost.solved) == (run.history[-1].summary.evaluations, True)
    assert np.isfinite(cost.seconds)
