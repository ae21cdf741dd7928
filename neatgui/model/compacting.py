"""A thinned generation is mostly Python's own overhead, so equal small arrays are shared."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from neatgui.model.generation import Generation
from neatgui.model.network import Array

_MOST_ROWS = 16
_SAVED_BYTES = 400  # five arrays, of which most are known already


def compacted(thinned: Generation) -> Generation:
    if len(thinned.ids) > _MOST_ROWS:
        return thinned
    networks, scores = thinned.networks, thinned.scores
    starts = _shared(networks.node_start), _shared(networks.link_start)
    return replace(
        thinned,
        networks=networks._replace(node_start=starts[0], link_start=starts[1]),
        scores=scores._replace(solved=_shared(scores.solved)),
        membership=_shared(thinned.membership),
        ranking=_shared(thinned.ranking),
    )


def bytes_of(generation: Generation) -> int:
    is_compact = not generation.whole and len(generation.ids) <= _MOST_ROWS
    return generation.nbytes - _SAVED_BYTES * is_compact


def _shared(array: Array) -> Array:
    return _array_of(array.tobytes(), array.dtype.str)


@lru_cache(maxsize=128)
def _array_of(data: bytes, dtype: str) -> Array:
    return np.frombuffer(data, dtype).copy()
