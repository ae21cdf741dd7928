"""Making room for a population, and closing its record."""

import numpy as np

from neatgui.kernels.rules import rulebook_of
from neatgui.methods.direct.draft import ANYWHERE, BY_CHANCE, NOBODY, ORDER, STATE, Nursery
from neatgui.methods.direct.operators import Operators
from neatgui.model.chromosome import Frame
from neatgui.model.heredity import EDIT, MATING, UNCUT
from neatgui.model.network import Array, Ragged, empty_networks
from neatgui.model.protocols import Halt
from neatgui.model.settings import Settings


def empty_rows(dtype: np.dtype[np.void], count: int, room: int) -> Ragged:
    return Ragged(np.empty(count * room, dtype), np.zeros(count + 1, np.int64))


def open_nursery(
    operators: Operators,
    frame: Frame,
    settings: Settings,
    parents: Ragged,
    count: int,
    rng: Array,
    halt: Halt,
) -> Nursery:
    """With orders for that many random genomes. Memory that is never written costs nothing."""
    room = operators.room(frame, settings, int(np.diff(parents.start).max(initial=0)))
    nodes = frame.outputs + frame.hidden
    most_nodes = min(nodes, frame.outputs + room)
    like = frame.inputs, frame.outputs, frame.loops
    return Nursery(
        np.full(count, np.array((NOBODY, NOBODY, BY_CHANCE, ANYWHERE), ORDER)),
        empty_rows(operators.gene, count, room),
        np.full(count, np.array((0, UNCUT, UNCUT, UNCUT, UNCUT), MATING)),
        empty_rows(EDIT, count, room),
        empty_networks(like, count, count * most_nodes, count * min(room, nodes * frame.size)),
        frame,
        rulebook_of(settings),
        rng,
        np.zeros(1, STATE),
        np.empty(nodes, np.int64),
        np.empty(0, EDIT),
        halt.flag,
    )


def trim(nursery: Nursery) -> None:
    """Give back the room that was not needed."""
    networks = nursery.networks
    nodes, links = (networks.nodes, networks.node_start), (networks.links, networks.link_start)
    for items, start in (nursery.chromosomes, nursery.edits, nodes, links):
        items.resize(start[-1], refcheck=False)
