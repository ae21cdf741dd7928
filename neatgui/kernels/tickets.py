"""How threads divide a kernel's jobs. Each takes the next as it comes free, without the GIL."""

from typing import NamedTuple

import numpy as np

from neatgui.kernels.jit import count_up, halted, helper
from neatgui.model.network import Array
from neatgui.model.protocols import Halt

NONE_LEFT = -1


class Tickets(NamedTuple):
    jobs: int
    taken: Array
    halt: Array


def tickets_for(jobs: int, halt: Halt) -> Tickets:
    return Tickets(jobs, np.zeros(1, np.int64), halt.flag)


@helper
def take(tickets: Tickets) -> int:
    """The number of a job that no other thread has."""
    job = count_up(tickets.taken)
    return job if job < tickets.jobs and not halted(tickets.halt) else NONE_LEFT
