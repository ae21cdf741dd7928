"""One network at work on a task, as the task's own kernel recorded it."""

from typing import NamedTuple

from neatgui.model.network import Array


class RowTrace(NamedTuple):
    values: Array  # (inputs then nodes, rows)
    targets: Array  # (outputs, rows)
    max_error: float
    steps: int  # that the network was given to settle
