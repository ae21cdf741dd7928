"""What kernels do their own way for speed, against the plain way."""

import math
from contextvars import copy_context

import numba
import numpy as np
import pytest

from neatgui.kernels.activations import sigmoid
from neatgui.kernels.jit import KERNELS, REPEATING, frequent
from neatgui.model.protocols import Purpose, stream
from neatgui.model.setup import Setup
from neatgui.run import run as runs
from neatgui.tasks.cart import _sin_cos


def test_the_series_are_right_to_the_last_bits():
    functions = numba.njit(lambda x: (sigmoid(x), *_sin_cos(x)))
    for x in (np.random.default_rng(0).normal(size=(500, 1)) * (0.01, 0.5, 4)).ravel():
        expected = 1 / (1 + math.exp(-max(-60, min(60, 5 * x)))), math.sin(x), math.cos(x)
        assert functions(x) == pytest.approx(expected, rel=6e-16, abs=0)
    assert all(math.isnan(functions(x)[0]) for x in (math.inf, -math.inf, math.nan))


@pytest.mark.parametrize("seed", [0, 7, 2**32, 2**63 - 1])
def test_a_stream_is_spawned_from_the_seed(seed):
    spawned = np.random.SeedSequence(seed, spawn_key=(12, 1))
    assert stream(seed, 12, Purpose.SPECIATION) == spawned.generate_state(1, np.uint64)


def _second(values):
    return values[1]


def test_typing_is_never_skipped_once_a_kernel_has_seen_two_layouts():
    second, values, context = frequent(_second), np.arange(4.0), copy_context()
    KERNELS.pop()
    context.run(REPEATING.set, True)
    assert [context.run(second, values) for _ in range(2)] == [1, 1]
    assert second(values[::2]) == context.run(second, values[::2]) == 2


def test_a_run_is_repeating_only_on_what_it_has_just_made(monkeypatch):
    def watched(*arguments, advance=runs.advance):
        seen.append(REPEATING.get())
        return advance(*arguments)

    run, seen = runs.Run(Setup.of(pop_size=5)), []
    monkeypatch.setattr(runs, "advance", watched)
    run.evolve(4)
    run.after(run.after(run.after(run.history[1])))
    assert seen == [False, False, True, True, False, False, True]
    assert not REPEATING.get()
