import errno
import os

import pytest

from neatgui.files import disk
from neatgui.model.errors import InputError


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "old.json"
    path.write_bytes(b"old")
    return path


def test_a_file_over_the_limit_is_refused(old):
    os.truncate(old, 50_000_001)
    with pytest.raises(InputError, match="limit of 50 MB"):
        disk.read_bytes(old)


@pytest.mark.parametrize("name", [".", "missing/a.json", "old.json/a.json", "long" * 100])
def test_an_impossible_path_is_refused(old, name):
    with pytest.raises(InputError, match="cannot be read"):
        disk.read_bytes(old.parent / name)
    with pytest.raises(InputError, match="cannot be written"):
        disk.write_bytes(old.parent / name, b"new")


def test_a_read_only_file_is_not_replaced(old, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, _: path != old)  # chmod would not stop root
    with pytest.raises(InputError, match="read-only"):
        disk.write_bytes(old, b"new")


@pytest.mark.parametrize("fault", [OSError(errno.ENOSPC, "Full"), KeyboardInterrupt()])
def test_a_failed_write_leaves_the_folder_as_it_was(old, monkeypatch, fault):
    def fail(_):
        raise fault

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(InputError if isinstance(fault, OSError) else KeyboardInterrupt):
        disk.write_bytes(old, b"new")
    assert {path: path.read_bytes() for path in old.parent.iterdir()} == {old: b"old"}


@pytest.mark.skipif(os.name != "posix", reason="needs links and modes")
def test_writing_follows_a_link_and_keeps_the_mode(old):
    link = old.with_name("link.json")
    link.symlink_to(old)
    old.chmod(0o600)
    disk.write_bytes(link, b"new")
    assert (old.read_bytes(), old.stat().st_mode & 0o777) == (b"new", 0o600)
