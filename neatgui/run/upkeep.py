"""Keeping the user's cache folder from growing for ever."""

import shutil
import time
from contextlib import suppress
from pathlib import Path

from neatgui.model.errors import InputError

KEPT = 3  # of one installation: an older version of it may still be running
UNUSED_DAYS = 180  # longer than a term's break


def claim(folder: Path) -> None:
    """Mark a kernel folder as in use, and remove those that have fallen out of use.

    Another installation's folders go only by age, since nothing here tells whether it is in use.
    """
    try:
        folder.mkdir(parents=True, exist_ok=True)
        folder.touch()
    except OSError as error:
        raise InputError(
            f"The compiled engine cannot be kept in {folder.parent}: {error.strerror}. "
            "Make that folder writable, or on Linux name another in XDG_CACHE_HOME."
        ) from None
    with suppress(OSError):  # another process may be tidying too
        others = set(folder.parent.glob("kernels-*")) - {folder}
        used = {each: each.stat().st_mtime for each in others}
        own = [each for each in used if each.name.startswith(folder.name.rpartition("-")[0] + "-")]
        outdated = sorted(own, key=lambda each: -used[each])[KEPT - 1 :]
        for each, when in used.items():
            if each in outdated or time.time() - when > UNUSED_DAYS * 86_400:
                shutil.rmtree(each, ignore_errors=True)
