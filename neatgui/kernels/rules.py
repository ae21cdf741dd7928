"""Settings in the form that kernels read: one record of numbers, the rules.

It travels as an array of one, the rulebook, which numba takes in 0.2 µs. The bare record takes 7.
"""

from functools import lru_cache
from typing import Any

import numpy as np

from neatgui.model.fields import Number, Switch
from neatgui.model.network import Array, record_type
from neatgui.model.settings import (
    ACTIVATIONS,
    AGGREGATIONS,
    ATTRIBUTE_PARTS,
    ATTRIBUTES,
    DECLARED,
    SPECIES_FITNESS,
    Settings,
)

MAX, MIN, MEAN, MEDIAN, MEDIAN2 = range(len(SPECIES_FITNESS))
RANDOM = -1

_NUMERIC_PARTS = [part for part in ATTRIBUTE_PARTS if part != "init_type"]
_ATTRIBUTE = record_type(
    **dict.fromkeys(_NUMERIC_PARTS, "f8"), uniform="?", uniform_nudge="?", one_decimal="?"
)
_FUNCTION = record_type(default="i8", options="i8", count="i8", mutate_rate="f8")
_NESTED = {f"{name}_{part}" for name in ATTRIBUTES for part in ATTRIBUTE_PARTS}
_PLAIN = {
    key: type(Settings()[key])
    for key, declared in DECLARED.items()
    if isinstance(declared.kind, Number | Switch) and key not in _NESTED
}
_RULES = record_type(
    **_PLAIN,
    **dict.fromkeys(ATTRIBUTES, _ATTRIBUTE),
    activation=_FUNCTION,
    aggregation=_FUNCTION,
    paper="?",
    surer="?",
    species_fitness="i8",
    enabled_prob="f8",
)
_latest: list[tuple[Settings | None, Array]] = [(None, np.empty(0, _RULES))]


def rulebook_of(settings: Settings) -> Array:
    """The last answer is found by identity: hashing and comparing every setting slows a run."""
    asked, rulebook = _latest[0]
    if asked is not settings:
        rulebook = _make_rules(settings)
        _latest[0] = settings, rulebook
    return rulebook


@lru_cache(maxsize=16)
def _make_rules(settings: Settings) -> Array:
    surer = settings.structural_mutation_surer
    values = (
        *(settings[key] for key in _PLAIN),
        *(_attribute(settings, name) for name in ATTRIBUTES),
        _function(settings, "activation", ACTIVATIONS),
        _function(settings, "aggregation", AGGREGATIONS),
        settings.speciation_rule == "paper",
        settings.single_structural_mutation if surer == "default" else surer == "true",
        SPECIES_FITNESS.index(settings.species_fitness_func),
        {"true": 1.0, "false": 0.0, "random": 0.5}[settings.enabled_default],
    )
    return np.array([values], _RULES)


def _attribute(settings: Settings, name: str) -> tuple[Any, ...]:
    numbers = (settings[f"{name}_{part}"] for part in _NUMERIC_PARTS)
    shapes = settings[f"{name}_init_type"], settings.perturbation_type
    rounded = settings.one_decimal and name != "response"
    return (*numbers, *(shape == "uniform" for shape in shapes), rounded)


def _function(settings: Settings, name: str, known: tuple[str, ...]) -> tuple[Any, ...]:
    """The options are a set of bits."""
    default = settings[f"{name}_default"]
    options = {known.index(option) for option in settings[f"{name}_options"] or [default]}
    return (
        RANDOM if default == "random" else known.index(default),
        sum(1 << option for option in options),
        len(options),
        settings[f"{name}_mutate_rate"],
    )
