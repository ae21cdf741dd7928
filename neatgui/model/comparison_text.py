"""A comparison's results in words and cells, for the window and the command line alike."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from neatgui.model.comparison import NO_GENERATION, OUT_OF_BUDGET, Comparison, Trial
from neatgui.model.evidence import Tally
from neatgui.model.intervals import Estimate
from neatgui.model.published import SOURCE, Published
from neatgui.model.wording import counted, listed, number, score

INTERVALS = "Ranges are 95% confidence intervals."
PUBLISHED = f"published by {SOURCE}"


class Cell(NamedTuple):
    value: str
    spread: str = ""


class Column(NamedTuple):
    heading: Cell
    cells: list[Cell]  # one an arm
    rank: int  # where room is short, the highest goes first
    typical: Cell = Cell("")


AS_PUBLISHED = Cell("Published in 2002", "mean evaluations")


def columns_of(tallies: Sequence[Tally]) -> list[Column]:
    published = [tally.arm.published for tally in tallies]
    count = Cell("00,000", "00,000 to 00,000")
    columns = [
        Column(
            Cell("Solved", "of all runs"),
            [_solved(tally) for tally in tallies],
            0,
            Cell("00 of 00", "00 to 100%"),
        ),
        Column(
            Cell("Median evaluations", "of all runs"),
            [_cell(tally.median) for tally in tallies],
            3 if any(published) else 1,
            count,
        ),
        Column(
            Cell("Mean evaluations", "of solved runs"),
            [_cell(tally.mean) for tally in tallies],
            1 if any(published) else 3,
            count,
        ),
        Column(
            Cell("Hidden nodes", "mean of solvers"),
            [_cell(tally.hidden_nodes, 2) for tally in tallies],
            5,
            Cell("0.00", "0.00 to 0.00"),
        ),
    ]
    if any(math.isfinite(tally.generalisation.value) for tally in tallies):
        cells = [_cell(tally.generalisation) for tally in tallies]
        columns.append(Column(Cell("Generalisation", "of 625 starts"), cells, 4))
    if any(published):
        cells = [_published(each) if each else Cell("–") for each in published]
        columns.append(Column(AS_PUBLISHED, cells, 2))
    return columns


def _cell(estimate: Estimate, decimals: int = 0) -> Cell:
    value, low, high = ("unsolved" if math.isinf(x) else number(x, decimals) for x in estimate)
    return Cell(value, f"{low} to {high}" if math.isfinite(estimate.low) else "")


def _solved(tally: Tally) -> Cell:
    if not tally.trials:
        return Cell("–")
    # Rounded outwards, so that no interval claims more than it has.
    low, high = math.floor(100 * tally.share.low), math.ceil(100 * tally.share.high)
    return Cell(f"{len(tally.solved):,} of {len(tally.trials):,}", f"{low} to {high}%")


def _published(published: Published) -> Cell:
    facts = [f"{1 - published.unsolved_share:.0%} solved"]
    if published.hidden_nodes:
        facts.append(f"{published.hidden_nodes} hidden nodes")
    if published.generalisation:
        facts.append(f"generalisation {published.generalisation}")
    return Cell(f"{published.mean_evaluations:,}", ", ".join(facts))


def caveats(comparison: Comparison, tallies: Sequence[Tally]) -> list[str]:
    """What a reader must know, to read the results fairly."""
    setups = [arm.setup for arm in comparison.arms]
    keys = [key for key in setups[0].spec.settings if len({s.settings[key] for s in setups}) > 1]
    notes = [f"The arms set the task differently, in {listed(keys)}."] if keys else []
    if starved := [t.arm.label for t in tallies if any(r.ended == NO_GENERATION for r in t.trials)]:
        notes.append(f"The budget does not cover one generation of {listed(starved)}.")
    reasons = [trial.ended for tally in tallies for trial in tally.trials]
    if early := sum(reason not in (None, OUT_OF_BUDGET, NO_GENERATION) for reason in reasons):
        notes.append(f"{counted(early, 'unsolved run')} could not go on to the end of the budget.")
    return notes


def outcome(trial: Trial) -> str:
    if not trial.generations:
        return NO_GENERATION
    return (
        f"{'Solved' if trial.solved else 'Unsolved'} after "
        f"{counted(trial.evaluations, 'evaluation')}, in generation {trial.generations - 1:,}. "
        f"{trial.ended or ''}\nChampion: fitness {score(trial.fitness)}, "
        f"{counted(int(trial.hidden_nodes), 'hidden node')}, {counted(int(trial.links), 'link')}."
    )
