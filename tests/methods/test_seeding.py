import pytest

from neatgui.files.run_file import read_run
from neatgui.model.errors import InputError
from neatgui.model.experiment import Experiment
from neatgui.model.founder import Founder
from neatgui.model.setup import PRESETS, Setup
from tests.files.runs import grown, records, save
from tests.support import GROWING, assert_same, check_generation, genomes, network_of

LINKS = {(-1, 500): 2.0, (-2, 500): -1.0, (500, 7): 0.5, (7, 0): 1.5, (7, 500): 1.0}


def founder(recurrent=False):
    network = network_of({0: 0.1, 7: 0.2, 500: 0.3}, LINKS, recurrent=recurrent)
    network.nodes["letter"][2], network.links["enabled"][-1] = 1, False
    return Founder.of(network, "Mine")


@pytest.mark.parametrize("recurrent", [False, True])
@pytest.mark.parametrize("preset", PRESETS)
def test_a_population_descends_from_its_founder_with_new_ids_above_all(preset, recurrent, tmp_path):
    changes = GROWING | {"pop_size": 25, "no_fitness_termination": True, "enabled_mutate_rate": 0.5}
    setup = Setup.of(preset=preset, **changes).seeded(founder(recurrent))
    experiment = grown(Experiment(setup), 6)
    first = experiment.history[0].genome(1).network
    assert (first.recurrent, first.nodes["bias"].tolist()) == (recurrent, [0.1, 0.2, 0.3])
    assert first.links["weight"].tolist() == list(LINKS.values())[: 4 + recurrent]
    assert len({genome.fitness for genome in genomes(experiment.history[0])}) > 3
    seen = set()
    for generation in records(experiment):
        check_generation(generation)
        seen |= set(generation.networks.nodes["id"].tolist())
    assert min(seen - {0, 7, 500}) == 501
    opened = read_run(save(tmp_path / "a.neatrun", experiment)).experiment
    assert opened.setup == setup
    assert_same(records(grown(opened, 2)), records(grown(Experiment(opened.setup), 8)))


def test_a_founder_must_fit():
    with pytest.raises(InputError, match="Mine has 2 inputs and 1 output, but Flappy needs 4"):
        Setup.of("flappy").seeded(founder())
    with pytest.raises(InputError, match="Only NEAT"):
        Setup.of(method="node").seeded(founder())
    with pytest.raises(InputError, match="feed_forward must be off"):
        Setup.of().seeded(founder(True)).changed({"feed_forward": True})
