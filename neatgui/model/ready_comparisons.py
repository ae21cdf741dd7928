"""The ready-made comparisons, by name."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from neatgui.model.ablations import ABLATIONS
from neatgui.model.comparison import Arm, Comparison, arms_of
from neatgui.model.methods import METHODS
from neatgui.model.published import ABLATED, BENCHMARKS, GENERATIONS, Published
from neatgui.model.setup import Setup


class Ready(NamedTuple):
    title: str
    arms: Callable[[], tuple[Arm, ...]]
    runs: int
    budget: int | None = None  # else as many generations as the paper allowed


def _methods() -> tuple[Arm, ...]:
    return arms_of([Setup.of("xor", method) for method in METHODS])


def _thresholds() -> tuple[Arm, ...]:
    return arms_of([Setup.of("xor")], "compatibility_threshold", ("0.5", "1", "2", "4", "8"))


def _presets() -> tuple[Arm, ...]:
    return arms_of([Setup.of("xor", preset=preset) for preset in ("paper", "fast")])


def _ablated(task: str, *keys: str) -> tuple[Arm, ...]:
    whole = Setup.of(task)
    parts = (ABLATIONS[key] for key in keys)
    return Arm("NEAT", whole), *(Arm(part.title, whole.changed(part.changes)) for part in parts)


def _repeated(published: Published, label: str = "NEAT") -> Arm:
    return Arm(label, Setup.of(published.task, preset="paper", **published.changes), published)


def _benchmark(published: Published) -> Ready:
    return Ready(
        f"The 2002 paper: {published.title}", lambda: (_repeated(published),), published.runs
    )


def _paper_ablations() -> tuple[Arm, ...]:
    ablated = (_repeated(each, each.title) for each in ABLATED.values())
    return _repeated(BENCHMARKS["double-pole"]), *ablated


READY = {
    "methods": Ready("Five methods on XOR", _methods, 20, 50_000),
    "threshold": Ready("The species threshold on XOR", _thresholds, 30, 100_000),
    # Each of these two is on the task where that part helps; on the other task it does not.
    "speciation": Ready(
        "Speciation on XOR", partial(_ablated, "xor", "no-speciation"), 60, 100_000
    ),
    "starting-small": Ready(
        "Starting small on the double pole",
        partial(_ablated, "double-pole", "random-start"),
        20,
        30_000,
    ),
    "ablations": Ready("Four ablations on XOR", partial(_ablated, "xor", *ABLATIONS), 20, 50_000),
    "fast": Ready("The presets paper and fast on XOR", _presets, 100, 50_000),
    **{f"paper-{task}": _benchmark(published) for task, published in BENCHMARKS.items()},
    "paper-ablations": Ready("The 2002 paper: Ablations on the double pole", _paper_ablations, 20),
}


def ready_comparison(name: str, seed: int = 1) -> Comparison:
    title, make_arms, runs, budget = READY[name]
    arms = tuple(arm._replace(setup=arm.setup.changed({"seed": seed})) for arm in make_arms())
    return Comparison(title, arms, runs, budget or GENERATIONS * arms[0].setup.settings.pop_size)
