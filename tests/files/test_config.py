import neat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from neatgui.files.config import config_text, inexpressible, read_config, shortfall
from neatgui.files.neat_objects import setup_of
from neatgui.model.errors import InputError
from neatgui.model.setup import PRESETS, Setup
from tests.support import VARIED

PLAIN = """[NEAT]
pop_size = 44
[DefaultGenome]
feed_forward = False
initial_connection = partial_direct 0.5
activation_options = relu tanh
bias_min_value = -3
[DefaultSpeciesSet]
compatibility_threshold = 1.25
"""
KINDS = neat.DefaultGenome, neat.DefaultReproduction, neat.DefaultSpeciesSet, neat.DefaultStagnation


@pytest.fixture
def config(tmp_path):
    def read(text):
        (tmp_path / "config").write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_config(tmp_path / "config")

    return read


def test_what_is_missing_takes_neat_pythons_default_or_else_the_presets(config):
    found = config("[NEAT]\npop_size=9\n[DefaultGenome]\nactivation_default=relu")
    ours = found.applied(Setup.of(preset="neat-python")).settings
    assert (ours.pop_size, ours.initial_connection, ours.elitism) == (9, "unconnected", 0)
    assert (ours.max_stagnation, ours.species_fitness_func, ours.min_species_size) == (
        15,
        "mean",
        1,
    )
    assert (ours.activation_default, ours.activation_options) == ("relu", ())
    assert (ours.weight_mutate_rate, ours.aggregation_default, found.note) == (0.8, "sum", "")
    assert config(PLAIN).changes["activation_default"] == "random"


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff# 設定\n" + PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        ("; café\n" + PLAIN).encode("latin-1"),
        PLAIN.replace("44", "44# more later\n     # or not").replace("1.25", "1.25 ; was 3"),
        PLAIN.replace("bias_min", "    bias_min").replace("[DefaultS", "  [DefaultS"),
        PLAIN.replace("relu tanh", "relu,\n    tanh").replace("False", "0").replace(" 0.5", " .5"),
        PLAIN.replace("DefaultGenome", "LanderGenome").replace("[NEAT]", "[neat]\nseed = None"),
        PLAIN.replace("[DefaultSpeciesSet]\n", "").replace("pop_size =", "POP_SIZE:"),
        PLAIN.replace("-3", "−3").replace("relu tanh", '"relu tanh"'),
    ],
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(config, text):
    assert config(text) == config(PLAIN)


def test_one_note_lists_what_is_not_used_and_nothing_is_evaluated(config, tmp_path):
    extras = f"[Mine]\nwork = open({str(tmp_path / 'ran')!r}, 'w')\nshare = 5%\npop_size = 3\n"
    found = config(PLAIN.replace("44", "44\nverbose = 2\nfitness_threshold = 9") + extras)
    assert found.changes == config(PLAIN).changes
    assert all(word in found.note for word in ("[Mine]", "verbose", "fitness_threshold", "solved"))
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PLAIN.replace("44", "plenty"), "pop_size must be"),
        (PLAIN.replace("tanh", "my_step"), "my_step"),
        (PLAIN.replace("1.25", "1,25"), "compatibility_threshold"),
        (PLAIN.replace("44", "44\npop_size = 5"), "line 3 sets pop_size a second time"),
        (PLAIN + "[NEAT]", "line 10 starts"),
        (PLAIN.replace(" = 44", " 44"), "line 2 is not KEY = VALUE"),
        (PLAIN.replace("-3", "40"), "bias_min_value"),
        ("[phenotype]\ninput_nodes = 2", "neither a .NEAT. nor"),
        ("", "neither"),
        (PLAIN.encode("utf-16"), "UTF-8"),
        ("#" * 1_000_001, "1 MB"),
    ],
    ids=range(11),
)
def test_a_refusal_names_the_file_and_the_cause(config, text, cause):
    with pytest.raises(InputError, match=f"config.*{cause}"):
        config(text).applied(Setup.of())


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(
    st.integers(0, len(PLAIN)), st.integers(0, 12), st.text("[]=:#;% \n\0.-9aN\ufeff", max_size=6)
)
def test_any_edit_is_read_or_refused(tmp_path_factory, at, gone, added):
    path = tmp_path_factory.getbasetemp() / "edited.ini"
    path.write_text(PLAIN[:at] + added + PLAIN[at + gone :], "utf-8")
    try:
        result = read_config(path).applied(Setup.of()).settings.pop_size
    except InputError as error:
        result = str(error).count("edited.ini")
    assert result >= 1


@pytest.mark.parametrize("preset", PRESETS)
def test_neat_python_loads_what_is_written_and_so_do_we(config, preset):
    changes = VARIED | {"initial_connection": "partial_direct 0.25", "drawn_points": "0 0 1; 1 1 0"}
    setup = Setup.of("drawn", preset=preset, seed=8, **changes)
    found = config(config_text(setup))
    theirs = neat.Config(*KINDS, str(found.path))
    assert len(neat.Population(theirs).population) == setup.settings.pop_size
    loaded, again = (
        setup_of(theirs, "", 0).settings,
        found.applied(Setup.of("drawn", preset=PRESETS[2])),
    )
    used = {key: value for key, value in vars(setup.settings).items() if setup.applies(key)}
    assert [key for key in used if loaded[key] != used[key]] == inexpressible(setup)
    assert all(key in shortfall(setup) for key in inexpressible(setup))
    assert {key: again.settings[key] for key in used} == used


def test_another_method_is_named_as_inexpressible():
    assert shortfall(Setup.of(preset="neat-python")) == ""
    assert "the method GENITOR" in config_text(Setup.of(method="genitor"))
