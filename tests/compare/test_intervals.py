import math

import numpy as np
import pytest

from neatgui.model.intervals import mean_of, median_of, share_of


@pytest.mark.parametrize(
    ("successes", "count", "low", "high"),
    # The worked examples of Newcombe (1998), Statistics in Medicine 17, for the score method.
    [
        (81, 263, 0.2553, 0.3662),
        (15, 148, 0.0624, 0.1605),
        (0, 20, 0, 0.1611),
        (1, 29, 0.0061, 0.1718),
    ],
)
def test_wilsons_interval(successes, count, low, high):
    assert share_of(successes, count) == pytest.approx((successes / count, low, high), abs=5e-5)
    assert share_of(count - successes, count)[1:] == pytest.approx((1 - high, 1 - low), abs=5e-5)


@pytest.mark.parametrize(
    ("count", "t"),
    [(2, 12.706), (3, 4.303), (5, 2.776), (20, 2.093), (121, 1.980), (10_000, 1.960)],
)
def test_students_interval_agrees_with_printed_tables(count, t):
    values = 1000 + np.arange(count) % 7.0
    mean, low, high = mean_of(values)
    error = values.std(ddof=1) / math.sqrt(count)
    assert (mean, (mean - low) / error, (high - mean) / error) == pytest.approx(
        (values.mean(), t, t), abs=6e-4
    )


@pytest.mark.parametrize("count", [*range(6, 40), 100, 2001])
def test_the_medians_interval_is_the_narrowest_that_covers_95_percent(count):
    def coverage(rank):
        return sum(math.comb(count, below) for below in range(rank, count + 1 - rank)) / 2**count

    median, low, high = median_of(np.arange(count, 0, -1.0))
    assert (median, low + high) == ((count + 1) / 2, count + 1)
    assert coverage(int(low)) >= 0.95 > coverage(int(low) + 1)


def test_an_unsolved_run_counts_as_slower_than_any():
    assert median_of(np.array([1, 2, 3, 4, 5, math.inf, math.inf])) == (4, 1, math.inf)
    assert median_of(np.array([1, math.inf])).value == math.inf


def test_too_few_values_give_no_interval():
    few = [median_of(np.arange(5.0)), mean_of(np.array([2.0]))]
    assert [(each.value, math.isnan(each.low)) for each in few] == [(2, True)] * 2
    assert np.isnan([share_of(0, 0), median_of(np.empty(0)), mean_of(np.empty(0))]).all()
