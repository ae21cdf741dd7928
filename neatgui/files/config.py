"""neat-python's config files."""

import configparser
import re
from pathlib import Path
from typing import Any, NamedTuple

from neatgui.files.disk import read_bytes
from neatgui.model.errors import InputError
from neatgui.model.fields import as_text
from neatgui.model.methods import METHODS
from neatgui.model.settings import ATTRIBUTE_PARTS, ATTRIBUTES, DECLARED, Settings, read
from neatgui.model.setup import Setup
from neatgui.model.wording import listed

MAX_CONFIG_BYTES = 1_000_000
_FUNCTIONS = ("activation", "aggregation")
_OURS = "neatgui"  # neat-python passes over a section that it does not know

# fmt: off
SECTIONS = {
    "NEAT": ("pop_size", "reset_on_extinction", "no_fitness_termination", "seed"),
    "DefaultGenome": (
        "num_hidden", "feed_forward", "initial_connection",
        "compatibility_disjoint_coefficient", "compatibility_weight_coefficient",
        "conn_add_prob", "conn_delete_prob", "node_add_prob", "node_delete_prob",
        "single_structural_mutation", "structural_mutation_surer",
        "enabled_default", "enabled_mutate_rate",
        "enabled_rate_to_true_add", "enabled_rate_to_false_add",
        *(f"{n}_{part}" for n in _FUNCTIONS for part in ("default", "options", "mutate_rate")),
        *(f"{name}_{part}" for name in ATTRIBUTES for part in ATTRIBUTE_PARTS),
    ),
    "DefaultSpeciesSet": ("compatibility_threshold",),
    "DefaultStagnation": ("species_fitness_func", "max_stagnation", "species_elitism"),
    "DefaultReproduction": ("elitism", "survival_threshold", "min_species_size"),
}
_THEIR_DEFAULTS = {
    "no_fitness_termination": False, "initial_connection": "unconnected",
    "single_structural_mutation": False, "structural_mutation_surer": "default",
    "enabled_rate_to_true_add": 0.0, "enabled_rate_to_false_add": 0.0,
    "species_fitness_func": "mean", "max_stagnation": 15, "species_elitism": 0,
    "elitism": 0, "survival_threshold": 0.2, "min_species_size": 1,
    **{f"{name}_init_type": "gaussian" for name in ATTRIBUTES},
    **{f"{name}_options": () for name in _FUNCTIONS},
}
# fmt: on
_HOME = {key: section for section, keys in SECTIONS.items() for key in keys}
FIXED_BY_TASK = ("num_inputs", "num_outputs", "fitness_threshold", "fitness_criterion")
_STARTS_AN_ENTRY = re.compile(r"\s*(\w+\s*[=:]|\[\s*\w+\s*\]\s*$)")


class Config(NamedTuple):
    path: Path
    changes: dict[str, Any]  # with neat-python's defaults for what the file leaves out
    note: str  # what was not used, if anything

    def applied(self, setup: Setup, later: dict[str, Any] | None = None) -> Setup:
        """`later` wins over the file, and is applied with it, since it may settle a conflict."""
        try:
            return setup.changed(self.changes | (later or {}))
        except InputError as error:
            if any(key in str(error) for key in later or ()):
                raise
            raise InputError(f"{self.path}: {error}") from None


def read_config(path: Path) -> Config:
    """Nothing in it is evaluated."""
    parser = _parsed(path)
    roles = _roles(parser.sections())
    if not {"NEAT", "DefaultGenome"} & set(roles.values()):
        raise InputError(
            f"{path} has neither a [NEAT] nor a [DefaultGenome] section, so it is not a config "
            "file of neat-python 0.9 or later."
        )
    given: dict[str, Any] = {}
    fixed, unused = [], [f"[{name}]" for name in parser.sections() if name not in roles]
    entries = [(key, name) for name in roles for key in parser[name]]
    # A key counts in any known section, but first in its own.
    for key, name in sorted(entries, key=lambda entry: _HOME.get(entry[0]) != roles[entry[1]]):
        value = " ".join(parser[name][key].replace("−", "-").split()).strip("\"'")
        if key in FIXED_BY_TASK:
            fixed.append(key)
        elif key in given or key not in (DECLARED if roles[name] == _OURS else _HOME):
            unused.append(f"{key} in [{name}]" if key in given else key)
        elif key != "seed" or value.lower() not in ("", "none"):
            try:
                given[key] = read(key, _with_semicolons(key, value))
            except InputError as error:
                raise InputError(f"{path}: {error}") from None
    drawn = {f"{name}_default": "random" for name in _FUNCTIONS if given.get(f"{name}_options")}
    return Config(path, _THEIR_DEFAULTS | drawn | given, _note(path, fixed, unused))


def _with_semicolons(key: str, value: str) -> str:
    """A semicolon starts a comment here, so points are separated by a bar."""
    return value.replace("|", ";") if key == "drawn_points" else value


def _parsed(path: Path) -> configparser.ConfigParser:
    data = read_bytes(path)
    if len(data) > MAX_CONFIG_BYTES:
        raise InputError(f"{path} is over the limit of 1 MB for a config file.")
    # A comment may be in any encoding. An indented key is a key, and not more of the last value.
    lines = (re.split("[#;]", line)[0] for line in data.decode("utf-8-sig", "replace").splitlines())
    tidied = [line.strip() if _STARTS_AN_ENTRY.match(line) else line for line in lines]
    parser = configparser.ConfigParser(interpolation=None)
    try:
        parser.read_file(tidied)
    except configparser.DuplicateOptionError as error:
        reason = f"line {error.lineno} sets {error.option} a second time"
    except configparser.DuplicateSectionError as error:
        reason = f"line {error.lineno} starts [{error.section}] a second time"
    except configparser.MissingSectionHeaderError as error:
        reason = f"line {error.lineno} comes before any [NEAT] or [DefaultGenome] section"
    except configparser.ParsingError as error:
        number = error.errors[0][0]
        reason = f"line {number} is not KEY = VALUE: {tidied[number - 1][:60]!r}"
    else:
        return parser
    raise InputError(f"{path} cannot be read as a neat-python config file in UTF-8: {reason}.")


def _roles(sections: list[str]) -> dict[str, str]:
    """What each section is read as. A user's own class, such as LanderGenome, names its section."""
    roles: dict[str, str] = {}
    for role in (*SECTIONS, _OURS):
        exact = [name for name in sections if name.strip().lower() == role.lower()]
        kind = role.removeprefix("Default")
        own = [name for name in sections if kind != role and name.endswith(kind)]
        roles |= dict.fromkeys(exact or own[:1], role)
    return roles


def _note(path: Path, fixed: list[str], unused: list[str]) -> str:
    parts = []
    if unused:
        parts.append(listed(unused[:30] + ["more"] * (len(unused) > 30)))
    if fixed:
        parts.append(f"{listed(fixed)}, since the task's own inputs, outputs and solved test apply")
    return f"Not used from {path.name}: {'; '.join(parts)}." if parts else ""


def inexpressible(setup: Setup) -> list[str]:
    """The settings in which the run differs from anything that neat-python can be told."""
    return [
        key
        for key, value in vars(setup.settings).items()
        if key not in _HOME and setup.applies(key) and value != Settings()[key]
    ]


def shortfall(setup: Setup) -> str:
    """What `config_text` cannot pass on, in words."""
    parts = [f"the method {METHODS[setup.method].title}"] * (setup.method != "neat")
    parts += ["a seed network"] * bool(setup.founder) + inexpressible(setup)
    return f"neat-python cannot express {listed(parts)}." if parts else ""


def config_text(setup: Setup) -> str:
    """For neat-python 2.0. Its last section has what only this program reads."""
    values = {key: as_text(value) for key, value in vars(setup.settings).items()}
    for name in _FUNCTIONS:
        values[f"{name}_options"] = values[f"{name}_options"] or values[f"{name}_default"]
    values["drawn_points"] = values["drawn_points"].replace(";", " |")
    inputs, outputs = setup.ends
    openings = {
        "NEAT": [
            "fitness_criterion = max",
            "# Set this to the fitness at which your own fitness function counts as solved.",
            "fitness_threshold = inf",
        ],
        "DefaultGenome": [f"num_inputs = {inputs}", f"num_outputs = {outputs}"],
        _OURS: [f"# {shortfall(setup)}"],
    }
    sections = SECTIONS | ({_OURS: tuple(inexpressible(setup))} if shortfall(setup) else {})
    return "\n".join(
        "\n".join([f"[{name}]", *openings.get(name, ()), *(f"{k} = {values[k]}" for k in keys), ""])
        for name, keys in sections.items()
    )
