"""The default arrangement of the panes in each layout."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from PySide6.QtCore import Qt

from neatgui.figures.catalogue import STUDIES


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


def resolved(arrangement: Arrangement, optional: Mapping[str, str | None]) -> Arrangement | None:
    """With a pane in each optional place, or with that place left out."""
    if isinstance(arrangement, str):
        return optional.get(arrangement, arrangement)
    parts = [
        (weight, kept) for weight, part in arrangement.parts if (kept := resolved(part, optional))
    ]
    return parts[0][1] if len(parts) == 1 else arrangement._replace(parts=tuple(parts))


_CHARTS = column((1, "species"), (1, "fitness"))
_ENCODINGS = column(
    (1, row((360, "genome"), (920, "bitstring"))),
    (1, row((400, "matrix"), (560, "nodes"), (320, "paths"), (360, "outputs"))),
)
_CENSUS = column((52, row((36, "distances"), (64, "champions"))), (48, "table"))
_LINEAGE = column((62, "ancestry"), (38, row((1, "genome"), (1, "gene"))))
# For each layout: its ordinary arrangement, and the one for presenter mode. The places
# "training" and "outputs" are filled only for a trained method, and on the workbench.
# "middle" and "side" hold the genome and the population, which trade places to step by phase.
LAYOUTS: dict[str, tuple[Arrangement, Arrangement]] = {
    "overview": (
        column(
            (
                64,
                row(
                    (30, _CHARTS),
                    (41, column((62, "middle"), (38, "training"))),
                    (29, column((44, "side"), (56, "task"))),
                ),
            ),
            (36, row((39, "bitstring"), (18, "matrix"), (26, "nodes"), (17, "paths"))),
        ),
        row((44, _CHARTS), (56, column((60, "middle"), (40, "task")))),
    ),
    "encodings": (
        column(
            (1, row((40, "genome"), (60, "bitstring"))),
            (1, row((27, "matrix"), (36, "nodes"), (23, "paths"), (26, "outputs"))),
        ),
        _ENCODINGS,
    ),
    "speciation": (
        column(
            (56, row((19, "population"), (25, "placement"), (56, "distance"))),
            (44, row((24, "distances"), (47, "table"), (29, "champions"))),
        ),
        column((37, row((40, "population"), (60, "placement"))), (63, "distance")),
    ),
    "breeding": (
        column(
            (60, row((76, "birth"), (24, "population"))),
            (40, row((76, "ancestry"), (24, "gene"))),
        ),
        "birth",
    ),
    "census": (_CENSUS, _CENSUS),
    "lineage": (_LINEAGE, _LINEAGE),
    **{study: (study, study) for study in STUDIES},
    "task": (
        row((56, "task"), (44, column((64, "genome"), (36, row((1, "fitness"), (1, "training")))))),
        row((56, "task"), (44, "genome")),
    ),
}
