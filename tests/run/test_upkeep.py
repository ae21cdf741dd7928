import os
import time

import pytest

from neatgui.model.errors import InputError
from neatgui.run.upkeep import claim


def fill(cache, days_unused):
    for name, days in days_unused.items():
        (cache / name / "module").mkdir(parents=True)
        os.utime(cache / name, (time.time() - days * 86_400,) * 2)


def test_an_installation_keeps_its_three_latest_folders_and_leaves_others_theirs(tmp_path):
    own = {f"kernels-here-{days}": days for days in range(1, 6)}
    others = {f"kernels-there-{days}": days for days in range(1, 6)}
    fill(tmp_path, own | others)
    claim(tmp_path / "kernels-here-new")
    kept = {"kernels-here-new", "kernels-here-1", "kernels-here-2", *others}
    assert {each.name for each in tmp_path.iterdir()} == kept


def test_only_kernel_folders_go_by_age_and_use_renews_them(tmp_path):
    fill(tmp_path, {"kernels-here-a": 400, "kernels-there-a": 400, "other": 400})
    claim(tmp_path / "kernels-here-a")
    claim(tmp_path / "kernels-third-a")
    kept = {"kernels-here-a", "kernels-third-a", "other"}
    assert {each.name for each in tmp_path.iterdir()} == kept


def test_a_cache_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match=r"file.*XDG_CACHE_HOME"):
        claim(tmp_path / "file" / "kernels-here-a")
