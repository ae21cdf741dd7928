"""The container of a run file: a zip archive of `run.json` and `.npy` tables."""

import io
import json
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

import numpy as np
from numpy.lib.recfunctions import repack_fields

from neatgui.files.run_tables import converted
from neatgui.model.errors import InputError
from neatgui.model.network import Array

VERSION = 1
MAX_RUN_BYTES = 8 * 10**9
_MAX_MANIFEST_BYTES = 200 * 10**6
_MOST_PACKING = 20  # times smaller, if another program has zipped it again; runs pack about 3 to 1
_MANIFEST = "run.json"


class Refused(InputError):
    """Said of a file, after its name, as against a fault that is found in it."""


class Writer:
    def __init__(self, archive: ZipFile) -> None:
        self._archive, self._bytes = archive, 0

    def table(self, name: str, table: Array) -> None:
        data = io.BytesIO()
        np.save(data, repack_fields(table), allow_pickle=False)  # padding holds stray memory
        self._add(f"{name}.npy", data.getbuffer(), MAX_RUN_BYTES)

    def manifest(self, text: str) -> None:
        self._add(_MANIFEST, text.encode(), _MAX_MANIFEST_BYTES)

    def _add(self, name: str, data: bytes | memoryview, most: int) -> None:
        self._bytes += len(data)
        if len(data) > most or self._bytes > MAX_RUN_BYTES:
            raise InputError(f"The run is over the limit of {MAX_RUN_BYTES // 10**9} GB a file.")
        self._archive.writestr(ZipInfo(name), data)


class Reader:
    def __init__(self, file: IO[bytes], size: int) -> None:
        self._archive = ZipFile(file)
        members = self._archive.infolist()
        unpacked = sum(member.file_size for member in members)
        if unpacked > min(MAX_RUN_BYTES, _MOST_PACKING * size):
            raise Refused(
                f"unpacks to {unpacked / 10**6:,.0f} MB. The limit is {_MOST_PACKING} times a run "
                f"file's own size, and {MAX_RUN_BYTES // 10**9} GB"
            )
        if _MANIFEST not in self._archive.namelist() or any(
            member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members
        ):
            raise Refused("is not a run file")

    def manifest(self) -> dict[str, Any]:
        document = json.loads(self._read(_MANIFEST, _MAX_MANIFEST_BYTES))
        if not isinstance(document, dict) or document.get("format") != "neatrun":
            raise Refused("is not a run file")
        if isinstance(found := document.get("version"), int) and found > VERSION:
            raise Refused(
                f"has format {found}, and this version of neatgui knows up to {VERSION}. "
                "Open it with a newer one"
            )
        return document

    def array(self, name: str) -> Array:
        data = io.BytesIO(self._read(f"{name}.npy", MAX_RUN_BYTES))
        return np.lib.format.read_array(data, allow_pickle=False)

    def table(self, name: str, dtype: np.dtype[Any]) -> Array:
        return converted(self.array(name), dtype)

    def _read(self, name: str, most: int) -> bytes:
        """No more than the archive declares, whatever it would unpack to."""
        member = self._archive.getinfo(name)
        if member.file_size > most:
            raise Refused(f"has a {name} over the limit of {most // 10**6:,} MB")
        with self._archive.open(member) as file:
            return file.read(member.file_size)
