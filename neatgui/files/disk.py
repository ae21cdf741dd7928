"""Reading and writing whole files."""

import os
import secrets
from pathlib import Path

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
    if path.is_dir():
        raise InputError(f"{path} cannot be written: it is a folder.")
    if not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
        raise InputError(f"{path} cannot be written: {path.parent} is not a writable folder.")


def write_bytes(path: Path, data: bytes) -> None:
    """All or nothing: a failure leaves an earlier file as it was."""
    target = path.resolve()
    draft = target.with_name(f".neatgui-{secrets.token_hex(4)}.part")
    try:
        if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
            path.write_bytes(data)
            return
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        if draft.exists():
            draft.unlink()
        raise InputError(f"{path} cannot be written: {error.strerror}.") from None
