import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from neatgui.model.cache import kernel_folder


@pytest.fixture(scope="module")
def exercised():
    return subprocess.run(
        [sys.executable, "-m", "tests.kernels.exercise"],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"NUMBA_BOUNDSCHECK": "1"},
        capture_output=True,
        text=True,
        check=False,
    )


def test_kernels_stay_within_their_arrays(exercised):
    assert exercised.returncode == 0, exercised.stderr
    assert json.loads(exercised.stdout)["checked"]


def test_each_entry_kernel_has_exactly_one_signature(exercised):
    signatures = json.loads(exercised.stdout)["signatures"]
    assert set(signatures.values()) == {1}, signatures


def test_bounds_checked_kernels_are_cached_apart(monkeypatch):
    monkeypatch.delenv("NUMBA_BOUNDSCHECK", raising=False)
    ordinary = kernel_folder()
    assert kernel_folder() == ordinary
    monkeypatch.setenv("NUMBA_BOUNDSCHECK", "1")
    assert kernel_folder() != ordinary
