"""A recording that is still being made: a tar archive of run files, each going on from the last.

Adding to its end touches nothing that is already there, so a kill can tear only the last part.
"""

import io
import tarfile
from collections.abc import Iterator
from contextlib import suppress
from typing import IO

from neatgui.files.archive import Reader

_MAGIC = slice(257, 262)


def is_journal(opening: bytes) -> bool:
    return opening[_MAGIC] == b"ustar"


def entry(first: int, run_file: bytes) -> bytes:
    """To append. `first` is the first generation that the part holds."""
    header = tarfile.TarInfo(f"{first:06}.neatrun")
    header.size = len(run_file)
    return header.tobuf() + run_file + bytes(-len(run_file) % tarfile.BLOCKSIZE)


def parts(file: IO[bytes], size: int) -> Iterator[tuple[Reader, float]]:
    """Each whole part, with the share of the file that has been read by its end."""
    file.seek(0)
    with suppress(tarfile.ReadError), tarfile.open(fileobj=file, mode="r:") as archive:
        for member in archive:
            if not member.isreg() or member.issparse() or member.offset_data + member.size > size:
                return
            file.seek(member.offset_data)
            yield Reader(io.BytesIO(file.read(member.size)), member.size), file.tell() / size
