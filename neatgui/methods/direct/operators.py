"""What a direct method supplies."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from neatgui.methods.direct.draft import Nursery
from neatgui.model.chromosome import Frame
from neatgui.model.methods import MethodSpec
from neatgui.model.network import Array, Networks, Ragged
from neatgui.model.settings import Settings


class Operators(NamedTuple):
    spec: MethodSpec
    gene: np.dtype[np.void]
    # The one kernel. It carries out a range of orders, from the parents' chromosomes: it founds or
    # crosses, mutates, repairs and decodes.
    make: Callable[[Nursery, Ragged, int, int], None]
    # The most genes or edits that a child can come to. It is given the longest parent, or 0.
    room: Callable[[Frame, Settings, int], int]
    steady: bool = False
    # For chromosomes that hold what training reads or changes.
    read_rates: Callable[[Ragged, Networks, Array], None] | None = None
    keep_weights: Callable[[Ragged, Networks], None] | None = None
