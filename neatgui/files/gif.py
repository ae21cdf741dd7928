"""Frames as an animated GIF, in one set of colours so that nothing flickers."""

import io
from collections.abc import Iterable, Sequence

import numpy as np
from PIL import Image

from neatgui.model.network import Array

_COLOURS = 255  # the last is for what a frame leaves as it was
_EXACT = 96  # the commonest colours, which fill whole areas


def gif_bytes(frames: Iterable[Array], milliseconds: Sequence[int], samples: list[Array]) -> bytes:
    """A frame is rows of 0xRRGGBB. The colours are chosen from the samples."""
    palette = _palette(samples)
    nearest = np.full(1 << 24, _COLOURS, np.uint8)  # filled in as colours turn up

    def indexed(frame: Array) -> Image.Image:
        places = nearest[frame]
        if len(new := np.unique(frame[places == _COLOURS])):
            gaps = (palette**2).sum(axis=1) - 2 * _channels(new) @ palette.T
            nearest[new] = gaps.argmin(axis=1)
            places = nearest[frame]
        image = Image.fromarray(places)
        image.putpalette(palette.astype(np.uint8).tobytes())
        return image

    images, file = map(indexed, frames), io.BytesIO()
    next(images).save(
        file, "GIF", save_all=True, append_images=images, duration=list(milliseconds), loop=0
    )
    return file.getvalue()


def _channels(colours: Array) -> Array:
    return np.stack([colours >> shift & 255 for shift in (16, 8, 0)], axis=-1).astype(np.int32)


def _palette(samples: list[Array]) -> Array:
    colours, counts = np.unique(np.concatenate(samples, axis=None), return_counts=True)
    ranked = _channels(colours[np.argsort(-counts)])
    if len(ranked) <= _COLOURS:
        return ranked
    blends = Image.fromarray(ranked[None, _EXACT:].astype(np.uint8)).quantize(_COLOURS - _EXACT)
    rest = np.array(blends.getpalette(), np.int32).reshape(-1, 3)[: _COLOURS - _EXACT]
    return np.unique(np.concatenate((ranked[:_EXACT], rest)), axis=0)
