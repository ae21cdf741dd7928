"""What goes into an operator that is applied by hand, and what comes out."""

from collections.abc import Mapping
from typing import NamedTuple

from neatgui.model.chromosome import Chromosome
from neatgui.model.network import Network


class Specimen(NamedTuple):
    """A chromosome and what it decodes to, with what it cannot hold kept from its source."""

    network: Network
    chromosome: Chromosome
    names: Mapping[int, str] | None = None  # of every node; by default, as if it had no task


class Place(NamedTuple):
    """Somewhere that a mutation can go."""

    words: str
    nodes: tuple[int, ...]
    unit: int  # for a new path, the one that it will be
    number: int  # among that mutation's places in that specimen


class Repair(NamedTuple):
    nodes: tuple[int, ...]
    added: bool  # else it was taken away
    words: str


class Outcome(NamedTuple):
    specimen: Specimen
    sources: list[int]  # for each unit, the parent that it came from: 0 or 1
    changed: list[int]  # the units that a mutation or a repair touched
    repairs: list[Repair]
    words: str
    cuts_a: tuple[int, ...] = ()
    cuts_b: tuple[int, ...] = ()
