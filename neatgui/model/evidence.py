"""What the finished runs of a comparison say. No statistic leaves out a run without saying so."""

import math
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from neatgui.model.comparison import Arm, Comparison, Trial
from neatgui.model.intervals import Estimate, mean_of, median_of, share_of
from neatgui.model.network import Array


@dataclass(frozen=True, eq=False)
class Tally:
    """One arm's runs so far, by seed."""

    arm: Arm
    trials: tuple[Trial, ...] = ()

    @cached_property
    def solved(self) -> list[Trial]:
        return [trial for trial in self.trials if trial.solved]

    @cached_property
    def costs(self) -> Array:
        """Evaluations to a solution: infinite for an unsolved run."""
        return np.array([t.evaluations if t.solved else math.inf for t in self.trials], float)

    @cached_property
    def share(self) -> Estimate:
        return share_of(len(self.solved), len(self.trials))

    @cached_property
    def median(self) -> Estimate:
        """Of all runs."""
        return median_of(self.costs)

    @cached_property
    def mean(self) -> Estimate:
        """Of the solved runs."""
        return mean_of(self.costs[np.isfinite(self.costs)])

    @cached_property
    def hidden_nodes(self) -> Estimate:
        """Of the solvers."""
        return mean_of(np.array([trial.hidden_nodes for trial in self.solved], float))

    @cached_property
    def generalisation(self) -> Estimate:
        """Of the solvers."""
        return mean_of(np.array([trial.generalisation for trial in self.solved], float))

    @cached_property
    def fitness_quartiles(self) -> Array:
        return _quartiles([trial.fitness_curve for trial in self.trials])

    @cached_property
    def links_quartiles(self) -> Array:
        return _quartiles([trial.links_curve for trial in self.trials])


def _quartiles(curves: list[Array]) -> Array:
    """Three rows. NaN wherever any run has nothing yet, so that they are always of all runs."""
    return np.quantile(curves, (0.25, 0.5, 0.75), axis=0) if curves else np.empty((3, 0))


@dataclass(eq=False)
class Evidence:
    """One thread adds runs, in any order, while another reads."""

    comparison: Comparison
    _arrived: list[tuple[int, Trial]] = field(default_factory=list)
    _tallies: tuple[Tally, ...] = ()

    @property
    def done(self) -> int:
        return len(self._arrived)

    @property
    def planned(self) -> int:
        return self.comparison.runs * len(self.comparison.arms)

    def add(self, arm: int, trial: Trial) -> None:
        self._arrived.append((arm, trial))

    def missing(self) -> list[tuple[int, int]]:
        """Arms and seeds, seed by seed, so that the arms fill in together."""
        have = {(arm, trial.seed) for arm, trial in self._arrived}
        arms, seeds = range(len(self.comparison.arms)), self.comparison.seeds
        return [(arm, seed) for seed in seeds for arm in arms if (arm, seed) not in have]

    def tallies(self) -> tuple[Tally, ...]:
        if not self._tallies or sum(len(each.trials) for each in self._tallies) != self.done:
            arrived = sorted(self._arrived, key=lambda entry: entry[1].seed)
            self._tallies = tuple(
                Tally(arm, tuple(trial for its, trial in arrived if its == index))
                for index, arm in enumerate(self.comparison.arms)
            )
        return self._tallies
