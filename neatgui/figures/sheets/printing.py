"""A plan's leaves, written to their files."""

import shutil
import tempfile
from collections.abc import Callable, Iterator
from itertools import groupby
from pathlib import Path

import numpy as np

from neatgui.figures.page import Page, pdf_of
from neatgui.figures.sheets.plan import Leaf
from neatgui.files.disk import check_writable, write_bytes
from neatgui.model.errors import InputError
from neatgui.model.network import Array
from neatgui.model.protocols import Halt

Progress = Callable[[int, int], object]  # leaves done, and in all
_MOST_GIF_PIXELS = 1_000_000_000  # all its frames are in memory at once
_SAMPLES = 4


def files_of(leaves: list[Leaf], path: Path) -> list[Path]:
    return [path.with_stem(path.stem + tag) for tag in dict.fromkeys(leaf.tag for leaf in leaves)]


def write(leaves: list[Leaf], path: Path, halt: Halt, progress: Progress) -> list[Path]:
    """No file changes until all are made, so a failure or a halt leaves the folder as it was."""
    paths = files_of(leaves, path)
    for each in paths:
        check_writable(each)
    contents = _contents(leaves, path.suffix.lower(), halt, progress)
    if len(paths) == 1:
        [data] = contents
        write_bytes(paths[0], data)
        return paths
    try:
        with tempfile.TemporaryDirectory(prefix=".neatgui-", dir=path.parent) as folder:
            for each, data in zip(paths, contents, strict=True):
                Path(folder, each.name).write_bytes(data)
            for each in paths:
                shutil.move(Path(folder, each.name), each.resolve())
    except OSError as error:
        raise InputError(f"{paths[0]} cannot be written: {error.strerror}.") from None
    return paths


def _contents(leaves: list[Leaf], suffix: str, halt: Halt, progress: Progress) -> Iterator[bytes]:
    def made(numbered: Iterator[tuple[int, Leaf]]) -> Iterator[Page | str]:
        for done, leaf in numbered:
            halt.check()
            progress(done, len(leaves))
            yield leaf.make()

    for _, numbered in groupby(enumerate(leaves), lambda item: item[1].tag):
        things = made(numbered)
        pages = (page for page in things if isinstance(page, Page))
        if suffix == ".gif":
            data = _gif(leaves, pages)
        elif suffix == ".pdf":
            data = pdf_of(pages)
        else:
            [thing] = things
            data = thing.data(suffix) if isinstance(thing, Page) else thing.encode(errors="replace")
        halt.check()
        yield data


def _gif(leaves: list[Leaf], pages: Iterator[Page]) -> bytes:
    from neatgui.files.gif import gif_bytes

    samples = []
    for place in sorted({(len(leaves) - 1) * n // (_SAMPLES - 1) for n in range(_SAMPLES)}):
        page = leaves[place].make()
        assert isinstance(page, Page)
        width, height = page.pixels.width(), page.pixels.height()
        if width * height * max(len(leaves), 100) > _MOST_GIF_PIXELS:
            raise InputError(
                f"{len(leaves):,} frames of {width:,} by {height:,} pixels are too much for a GIF. "
                "Choose a lower resolution, or fewer seconds."
            )
        samples.append(_colours(page))
    return gif_bytes(map(_colours, pages), [leaf.milliseconds for leaf in leaves], samples)


def _colours(page: Page) -> Array:
    image = page.image()
    return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1) & 0xFFFFFF
