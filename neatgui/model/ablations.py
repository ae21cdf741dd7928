"""The four parts of NEAT that Stanley and Miikkulainen (2002) took away, one at a time."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Ablation(NamedTuple):
    title: str
    changes: Mapping[str, Any]  # to any NEAT run
    paper_changes: Mapping[str, Any]  # to the preset `paper`, for the published experiment


_ONE_SPECIES = {"speciation": False}
_ONE_PARENT = {"crossover_prob": 0.0}
# Deleting stops too, or networks would only wither.
_FIXED_SHAPE = dict.fromkeys(
    ("node_add_prob", "conn_add_prob", "node_delete_prob", "conn_delete_prob"), 0.0
)
_RANDOM_START = {"random_hidden": 10}

ABLATIONS = {
    "no-speciation": Ablation("No speciation", _ONE_SPECIES, _ONE_SPECIES | _RANDOM_START),
    "no-crossover": Ablation("No crossover", _ONE_PARENT, _ONE_PARENT),
    "no-growth": Ablation("No growth", _FIXED_SHAPE, _FIXED_SHAPE | {"num_hidden": 10}),
    "random-start": Ablation("Random start", _RANDOM_START, _RANDOM_START),
}
