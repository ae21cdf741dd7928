"""Reading and writing whole files."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from neatgui.model.errors import InputError
from neatgui.model.limits import MAX_FILE_BYTES


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{path} is over the limit of {MAX_FILE_BYTES // 10**6} MB.")
    return data


def check_writable(path: Path) -> None:
    """For refusing a mistyped path before long work, not after it."""
    try:
        if path.is_dir():
            reason = "it is a folder"
        elif path.exists():
            reason = "" if os.access(path, os.W_OK) else "it is read-only"
        else:
            writable = path.parent.is_dir() and os.access(path.parent, os.W_OK)
            reason = "" if writable else f"{path.parent} is not a writable folder"
    except OSError as error:
        reason = str(error.strerror)
    if reason:
        raise InputError(f"{path} cannot be written: {reason}.")


def write_bytes(path: Path, data: bytes) -> None:
    with writing(path) as file:
        file.write(data)


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """All or nothing: a failure leaves an earlier file as it was."""
    check_writable(path)
    try:
        is_device = path.exists() and not path.is_file()  # or a pipe: it must not be replaced
        with path.open("wb") if is_device else _replacing(Path(os.path.realpath(path))) as file:
            yield file
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from None


@contextmanager
def _replacing(target: Path) -> Iterator[BinaryIO]:
    draft = target.with_name(f".neatgui-{secrets.token_hex(4)}.part")
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # there may be no earlier file, and some drives have no modes
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
