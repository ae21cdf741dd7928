"""Networks at work on a task, as the task's own kernel recorded them."""

from typing import NamedTuple

from neatgui.model.network import Array


class Signals(NamedTuple):
    """Slots are the inputs, then every node by row. A lane is a row of examples or a time step."""

    values: Array  # (slots, lanes)
    read: Array  # (slots, lanes): what the nodes read when they last fired
    sums: Array  # (node rows, lanes): each node's aggregated input; 0 if it never fires


class RowTrace(NamedTuple):
    signals: Signals
    targets: Array  # (outputs, lanes), or (outputs, 0) for inputs that are not the task's
    max_error: float
    steps: int  # that the network was given to settle


class PoleTrace(NamedTuple):
    signals: Signals
    states: Array  # (lanes + 1, 6): x, x', a1, a1', a2, a2' before each step, and after the last
    forces: Array  # (lanes,): the network's own, in newtons, without any push
    poles: int
    failed: bool  # in the last step, which then does not count as survived


class FlappyTrace(NamedTuple):
    signals: Signals
    heights: Array  # (lanes + 1,): before each step, and after the last
    flaps: Array  # (lanes,)
    gaps: Array  # the height of the centre of each pipe's gap
    crashed: bool


class Flock(NamedTuple):
    heights: Array  # (birds, the most steps + 1): as in a trace, then staying where the bird ended
    steps: Array  # (birds,): the lanes of each one's trace; COURSE_STEPS if it flew to the end


class GymTrace(NamedTuple):
    signals: Signals
    rewards: Array  # (lanes,)
    frames: list[bytes]  # RGB, compressed by zlib: before each step, and after the last; or none
    shape: tuple[int, int]  # a frame's height and width
    rate: int  # steps a second
    ending: str  # in words


Trace = RowTrace | PoleTrace | FlappyTrace | GymTrace
