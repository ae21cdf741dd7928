"""A comparison as data: its arms, and what is kept of each of their runs."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np

from neatgui.model.errors import InputError
from neatgui.model.fields import Number, as_text
from neatgui.model.limits import MAX_SEED
from neatgui.model.methods import METHODS
from neatgui.model.network import Array
from neatgui.model.published import Published
from neatgui.model.settings import DECLARED, read
from neatgui.model.setup import Setup
from neatgui.model.wording import counted, listed

MAX_ARMS = 12  # a colour each
MAX_RUNS = 10_000  # of an arm
MAX_BUDGET = 10**12
RUNS = 20
BUDGET = 150_000  # as far as `neatgui run` goes with the usual 150 genomes
# A comparison sets the first two itself and keeps no history, and other points are another task.
_FIXED = ("seed", "no_fitness_termination", "history_budget_mb", "drawn_points")
VARIABLE = tuple(key for key in DECLARED if key not in _FIXED)
OUT_OF_BUDGET = "The budget ran out."
NO_GENERATION = "The budget does not cover one generation."
_CHECKPOINTS_A_DECADE = 30


class Arm(NamedTuple):
    label: str
    setup: Setup
    published: Published | None = None


@dataclass(frozen=True)
class Comparison:
    title: str
    arms: tuple[Arm, ...]
    runs: int = RUNS  # of each arm, on the seeds that follow from the first arm's
    budget: int = BUDGET  # evaluations a run

    def __post_init__(self) -> None:
        check_arm_count(len(self.arms))
        if any(arm.setup.recording for arm in self.arms):
            raise InputError("A recording cannot be run again. Choose a task to compare on.")
        if not 1 <= self.runs <= MAX_RUNS:
            raise InputError(f"An arm has from 1 to {MAX_RUNS:,} runs, not {self.runs:,}.")
        if not 1 <= self.budget <= MAX_BUDGET:
            raise InputError(f"The budget is from 1 to {MAX_BUDGET:,} evaluations.")
        if self.seeds[-1] > MAX_SEED:
            raise InputError(f"The last seed would pass the limit of {MAX_SEED:,}.")

    @property
    def seeds(self) -> range:
        first = self.arms[0].setup.settings.seed
        return range(first, first + self.runs)

    @property
    def terms(self) -> str:
        first, last = self.seeds[0], self.seeds[-1]
        seeds = f"seeds {first} to {last}" if self.runs > 1 else f"seed {first}"
        return f"{seeds} · at most {counted(self.budget, 'evaluation')} a run"

    def setup_of(self, arm: int, seed: int) -> Setup:
        return self.arms[arm].setup.changed({"seed": seed, "no_fitness_termination": False})


class Trial(NamedTuple):
    """One run, up to its first solution or to its last generation within the budget."""

    seed: int
    solved: bool
    generations: int
    evaluations: int
    fitness: float  # these three are its champion's, and NaN if it has no generation
    hidden_nodes: float
    links: float
    generalisation: float  # NaN but for a solver of the task that measures it
    ended: str | None  # why it stopped unsolved
    # The champion so far at each checkpoint: NaN before generation 0, and level after the end.
    fitness_curve: Array
    links_curve: Array


def checkpoints(budget: int) -> Array:
    """Numbers of evaluations that rise by a constant ratio, up to the budget."""
    count = int(math.log10(budget) * _CHECKPOINTS_A_DECADE)
    return budget / 10 ** (np.arange(count, -1, -1) / _CHECKPOINTS_A_DECADE)


def check_arm_count(count: int) -> None:
    if not 1 <= count <= MAX_ARMS:
        raise InputError(f"A comparison has from 1 to {MAX_ARMS} arms, not {count:,}.")


def read_values(key: str, text: str) -> list[str]:
    """The values of a setting, between commas or semicolons."""
    if key in _FIXED:
        raise InputError(f"{key} cannot differ between the arms of a comparison.")
    values = [part.strip().replace("−", "-") for part in re.split("[;,]", text) if part.strip()]
    # Semicolons suggest decimal commas, and a part like 000 suggests a thousands separator.
    if re.search(r"\d,\d", text) and re.search(r"[;\s]|,0\d", text.strip()):
        raise InputError(
            f"The commas in {text.strip()!r} are ambiguous. Write numbers like 1000 and 0.5, "
            "with a comma and a space between them."
        )
    if not values:
        raise InputError(f"Give the values of {key} to compare, between commas.")
    if len(values) == 1 and key in DECLARED and isinstance(DECLARED[key].kind, Number):
        values = values[0].split()
    check_arm_count(len(values))
    for value in values:
        read(key, value)
    return values


def arms_of(setups: Sequence[Setup], key: str = "", values: Iterable[str] = ()) -> tuple[Arm, ...]:
    """Each setup, with each value of a setting if one is given, named by what sets it apart."""
    if key:
        setups = [setup.changed({key: value}) for setup, value in product(setups, values)]
    check_arm_count(len(setups))
    if key and not any(setup.applies(key) for setup in setups):
        raise InputError(f"{key} is not used by this method and task, so it would change nothing.")
    methods, presets = ({getattr(s, name) for s in setups} for name in ("method", "preset"))
    arms: list[Arm] = []
    for setup in setups:
        words = [METHODS[setup.method].title] * (len(methods) > 1 or not (key or len(presets) > 1))
        words += [setup.preset] * (len(presets) > 1)
        words += [as_text(setup.settings[key]).removesuffix(".0")] if key else []
        if (label := ", ".join(words)) in (arm.label for arm in arms):
            raise InputError(f"The arm {label} is given twice.")
        arms.append(Arm(label, setup))
    return tuple(arms)


def title_of(arms: Sequence[Arm], key: str = "") -> str:
    varied = [
        name for name in ("method", "preset") if len({getattr(a.setup, name) for a in arms}) > 1
    ]
    varied += [key] if key else []
    return arms[0].setup.spec.title + (f", by {listed(varied)}" if varied else "")
