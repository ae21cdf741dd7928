"""The figures that Stanley and Miikkulainen published, for showing beside our own."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from neatgui.model.ablations import ABLATIONS

SOURCE = "Stanley and Miikkulainen, 2002"
GENERATIONS = 1_000  # a run that takes more is unsolved


class Published(NamedTuple):
    """One experiment: the preset `paper` on a task, with `changes`. None was not published."""

    title: str
    task: str
    changes: Mapping[str, Any]
    runs: int
    mean_evaluations: int  # of the solved runs
    stdev_evaluations: int | None = None
    unsolved_share: float = 0.0
    hidden_nodes: float | None = None  # the solvers' mean
    generalisation: int | None = None  # the solvers' mean, of 625 starts


def _ablated(key: str, runs: int, mean: int, unsolved: float) -> tuple[str, Published]:
    title, _, changes = ABLATIONS[key]
    return key, Published(title, "double-pole", changes, runs, mean, unsolved_share=unsolved)


_BLIND = "double-pole-no-velocity"
BENCHMARKS = {
    "xor": Published("XOR", "xor", {}, 100, 4_755, 2_553, hidden_nodes=2.35),
    "double-pole": Published("Double pole", "double-pole", {}, 120, 3_600, 2_704),
    _BLIND: Published(
        "Double pole, no velocities", _BLIND, {}, 20, 33_184, 21_790, generalisation=286
    ),
}
ABLATED = dict(
    (
        _ablated("no-growth", 20, 30_239, 0.8),
        _ablated("no-speciation", 20, 25_600, 0.25),
        _ablated("random-start", 20, 23_033, 0.05),
        _ablated("no-crossover", 120, 5_557, 0.0),
    )
)
PUBLISHED = BENCHMARKS | ABLATED
