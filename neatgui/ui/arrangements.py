"""The default arrangement of the panes in each layout."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import Qt


class Split(NamedTuple):
    orientation: Qt.Orientation
    parts: "tuple[tuple[int, Arrangement], ...]"  # each with its weight


Arrangement = Split | str  # a name is one pane


def row(*parts: tuple[int, Arrangement]) -> Split:
    return Split(Qt.Orientation.Horizontal, parts)


def column(*parts: tuple[int, Arrangement]) -> Split:
    return Split(Qt.Orientation.Vertical, parts)


def shares(arrangement: Arrangement, along: Qt.Orientation) -> Iterator[tuple[str, float]]:
    """Each pane, in order, with its share of the width or of the height."""
    if isinstance(arrangement, str):
        yield arrangement, 1.0
        return
    total = sum(weight for weight, _ in arrangement.parts)
    for weight, part in arrangement.parts:
        for name, share in shares(part, along):
            yield name, share * (weight / total if arrangement.orientation == along else 1)


_CHARTS = column((1, "species"), (1, "fitness"))
_ENCODINGS = column(
    (1, row((360, "genome"), (920, "bitstring"))),
    (1, row((400, "matrix"), (560, "nodes"), (320, "paths"))),
)
# For each layout: its ordinary arrangement, and the one for presenter mode.
LAYOUTS: dict[str, tuple[Arrangement, Arrangement]] = {
    "overview": (
        column(
            (
                64,
                row((31, _CHARTS), (44, "genome"), (25, column((55, "population"), (45, "task")))),
            ),
            (36, row((39, "bitstring"), (18, "matrix"), (26, "nodes"), (17, "paths"))),
        ),
        row((44, _CHARTS), (56, column((66, "genome"), (34, "task")))),
    ),
    "encodings": (
        column(
            (1, row((40, "genome"), (60, "bitstring"))),
            (1, row((30, "matrix"), (43, "nodes"), (27, "paths"))),
        ),
        _ENCODINGS,
    ),
    "task": (
        row((56, "task"), (44, column((64, "genome"), (36, "fitness")))),
        row((56, "task"), (44, "genome")),
    ),
}
