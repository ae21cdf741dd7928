import copy
import math
import pickle
import random
import statistics
import subprocess
import sys
import tarfile
import zipfile

import neat
import pytest

from neatgui.files.config import config_text
from neatgui.files.run_file import read_run
from neatgui.model.errors import InputError
from neatgui.model.events import describe
from neatgui.model.setup import Setup
from neatgui.recorder import Recorder
from neatgui.run.run import Run
from tests import oracle
from tests.files.runs import records
from tests.recording import population_of, record, score
from tests.support import GROWING, TURNOVER, assert_same, check_network, genomes


class Witness(neat.reporting.BaseReporter):
    def __init__(self):
        self.seen = []

    def post_evaluate(self, config, population, species, best):
        self.seen.append((copy.deepcopy(population), dict(species.genome_to_species), best.key))


@pytest.mark.parametrize("feed_forward", [True, False])
def test_a_recording_holds_what_neat_python_had(tmp_path, feed_forward):
    population = population_of(feed_forward=feed_forward, **GROWING | TURNOVER)
    population.add_reporter(witness := Witness())
    population.add_reporter(recorder := Recorder(population, path := tmp_path / "a.neatrun"))
    population.run(score, 8)
    population.config.pop_size = 45
    population.run(score, 8)
    unpacked = records(read_run(path).experiment)
    assert tarfile.is_tarfile(path)
    recorder.close()
    assert "run.json" in zipfile.ZipFile(path).namelist()
    history = read_run(path).experiment.history
    assert_same(list(map(history.__getitem__, range(16))), unpacked)
    assert {len(each.ids) for each in unpacked} == {30, 45}

    numbers, theirs_by_pair = {}, {}
    for generation, (theirs, homes, best) in zip(unpacked, witness.seen, strict=True):
        fitness = [genome.fitness for genome in theirs.values()]
        assert generation.champion.fitness == theirs[best].fitness
        assert generation.summary.mean == pytest.approx(statistics.fmean(fitness))
        assert generation.summary.stdev == pytest.approx(statistics.pstdev(fitness))
        assert {genome.id: genome.species["id"] for genome in genomes(generation)} == homes
        for genome in genomes(generation):
            network, original = genome.network, theirs[genome.id]
            check_network(network)
            assert {(k.source, k.target): (k.weight, k.enabled) for k in network.link_genes()} == {
                pair: (gene.weight, gene.enabled) for pair, gene in original.connections.items()
            }
            assert {n.id: n.bias for n in network.node_genes()} == {
                node: gene.bias for node, gene in original.nodes.items()
            }
            for link in network.link_genes():
                pair = link.source, link.target
                assert numbers.setdefault(pair, link.innovation) == link.innovation
                theirs_by_pair.setdefault(pair, set()).add(original.connections[pair].innovation)
            parent, mate = history.parents_of(genome)
            if generation.index and parent.id != genome.id:
                assert {parent.id, (mate or parent).id} == {
                    *population.reproduction.ancestors[genome.id]
                }
                assert parent.fitness >= (mate or parent).fitness
    assert max(map(len, theirs_by_pair.values())) > 1
    assert "no improvement" in " ".join(s for at in range(16) for s in describe(history, at))


def test_it_cannot_be_continued(tmp_path):
    experiment = read_run(record(tmp_path / "a.neatrun", 2)).experiment
    for go_on in (lambda: Run(experiment.setup), lambda: experiment.branch(0, experiment.setup)):
        with pytest.raises(InputError, match="can seed a new run"):
            go_on()


SCRIPT = """
import os, sys, neat
from neatgui.recorder import Recorder
kinds = neat.DefaultGenome, neat.DefaultReproduction, neat.DefaultSpeciesSet, neat.DefaultStagnation
population = neat.Population(neat.Config(*kinds, "config"))
population.add_reporter(Recorder(population, "a.neatrun"))
assert not {"numba", "PySide6"} & sys.modules.keys()
def score(genomes, config):
    if population.generation == 5:
        %s
    for number, genome in genomes:
        genome.fitness = number
population.run(score, 9)
"""


@pytest.mark.parametrize("ending", ["raise KeyboardInterrupt", "os._exit(9)"])
def test_an_interrupted_script_keeps_every_generation(tmp_path, ending):
    (tmp_path / "config").write_text(config_text(Setup.of(pop_size=10)))
    (tmp_path / "script.py").write_text(SCRIPT % ending)
    command = [sys.executable, "-c", f"import os; os.chdir({str(tmp_path)!r}); import script"]
    subprocess.run(command, capture_output=True, timeout=120, check=False)
    assert len(read_run(tmp_path / "a.neatrun").experiment.history) == 5


def test_a_torn_end_costs_only_the_last_generation(tmp_path):
    data = record(tmp_path / "a.neatrun", 3, close=False).read_bytes()
    with tarfile.open(tmp_path / "a.neatrun") as archive:
        ends = [member.offset_data + member.size for member in archive]
    for length in (*random.Random(1).sample(range(ends[0], len(data)), 20), *ends):
        (tmp_path / "b.neatrun").write_bytes(data[:length])
        history = read_run(tmp_path / "b.neatrun").experiment.history
        assert len(history) == sum(end <= length for end in ends)


def test_a_generation_adds_only_its_own_bytes(tmp_path):
    population, path, earlier = population_of(), tmp_path / "a.neatrun", b""
    population.add_reporter(recorder := Recorder(population, path))
    for _ in range(4):
        population.run(score, 1)
        assert path.read_bytes().startswith(earlier)
        earlier = path.read_bytes()
    path.unlink()
    population.run(score, 1)
    assert len(read_run(path).experiment.history) == 5
    record(path, 2)
    recorder.close()
    assert len(read_run(path).experiment.history) == 2


def test_odd_fitness_solving_and_extinction_are_recorded(tmp_path):
    def odd(members, config):
        for number, genome in members:
            genome.fitness = (
                [1, -1e308, math.nan][number % 3] if population.generation < 6 else 9e300
            )

    population = population_of(max_stagnation=2, species_elitism=0, reset_on_extinction=True)
    population.add_reporter(Recorder(population, tmp_path / "a.neatrun"))
    population.reproduction.compute_spawn = lambda _, sizes, *__: sizes  # its own fails on NaN
    population.run(odd, 9)
    population.run(odd, 1)
    history = read_run(tmp_path / "a.neatrun").experiment.history
    assert (len(history), history.solved_at, history[0].summary.best) == (7, 6, 1)
    assert any("reseeded" in " ".join(describe(history, at)) for at in range(7))


def test_going_on_from_a_checkpoint_keeps_the_earlier_recording(tmp_path):
    population, path = population_of(), tmp_path / "a.neatrun"
    population.add_reporter(recorder := Recorder(population, path))
    population.run(score, 3)
    pickle.loads(pickle.dumps(recorder)).post_evaluate(None, None, None, None)
    state = population.population, population.species, population.generation
    later = neat.Population(population.config, state)
    later.add_reporter(Recorder(later, path))
    later.run(score, 2)
    opened = read_run(path).experiment
    assert (len(opened.history), opened.setup.recording.first_generation) == (2, 3)
    assert len(read_run(tmp_path / "a-1.neatrun").experiment.history) == 3


def test_what_cannot_be_recorded_is_refused_at_once_and_a_failure_stops_nothing(tmp_path, capsys):
    population = population_of()
    with pytest.raises(InputError, match="not a writable folder"):
        Recorder(population, tmp_path / "missing" / "a.neatrun")
    (folder := tmp_path / "drive").mkdir()
    population.add_reporter(recorder := Recorder(population, folder / "a.neatrun"))
    folder.rmdir()
    population.run(score, 3)
    assert capsys.readouterr().err.count("neatgui:") == 1
    folder.mkdir()
    recorder.close()
    assert len(read_run(folder / "a.neatrun").experiment.history) == 3
    population.config.genome_config.activation_options = ["my_step"]
    with pytest.raises(InputError, match="my_step"):
        Recorder(population, tmp_path / "a.neatrun")


def test_a_recorded_genome_scores_here_as_it_did_there(tmp_path):
    generation = read_run(record(tmp_path / "a.neatrun", 8)).experiment.history[-1]
    config = oracle.config_for(generation.settings)
    for genome in genomes(generation):
        assert oracle.xor_fitness(oracle.network_for(genome.network, config)) == pytest.approx(
            genome.fitness, abs=1e-9
        )
