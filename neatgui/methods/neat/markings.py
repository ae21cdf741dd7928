"""Historical markings: run-wide numbers for links, and for the nodes that split them."""

from typing import NamedTuple

import numpy as np

from neatgui.kernels.draws import scramble
from neatgui.kernels.jit import helper, kernel
from neatgui.model.network import Array

_EMPTY = -1


class Register(NamedTuple):
    """Numbers pairs in order of first appearance."""

    keys: Array
    slots: Array  # a hash index into `keys`, never more than half full
    length: Array  # one element


class Markings(NamedTuple):
    links: Register
    splits: Register
    first_split_node: int


class Ledger:
    """Keeps one register between generations.

    Records hold views of its keys, which only grow at the end, so no generation copies them.
    """

    def __init__(self) -> None:
        self._closed: Array | None = None
        self._register: Register | None = None

    def open(self, keys: Array, room: int) -> Register:
        """A register that goes on from `keys`, with room for that many more."""
        register, is_latest = self._register, keys is self._closed
        self._closed = None
        if register is None or not is_latest or len(keys) + room > len(register.keys):
            capacity = 1 << (len(keys) + room).bit_length()
            slots = np.full(2 * capacity, _EMPTY, np.int32)
            register = Register(np.empty(capacity, np.int64), slots, np.zeros(1, np.int64))
            _enter_all(register, keys)
        self._register = register
        return register

    def close(self, register: Register) -> Array:
        self._closed = register.keys[: register.length[0]]
        return self._closed


@kernel
def _enter_all(register: Register, keys: Array) -> None:
    for key in keys:
        _position(register, key)


@helper
def _position(register: Register, key: int) -> int:
    mask = len(register.slots) - 1
    slot = np.int64(scramble(np.uint64(key))) & mask
    while register.slots[slot] != _EMPTY and register.keys[register.slots[slot]] != key:
        slot = (slot + 1) & mask
    if register.slots[slot] == _EMPTY:
        register.slots[slot] = register.length[0]
        register.keys[register.length[0]] = key
        register.length[0] += 1
    return int(register.slots[slot])


@helper
def innovation_of(markings: Markings, source: int, target: int) -> int:
    return 1 + _position(markings.links, source * 2**32 + target)


@helper
def node_splitting(markings: Markings, innovation: int, repeat: int) -> int:
    """The node made for this link; a genome that has it already asks for the next repeat."""
    return markings.first_split_node + _position(markings.splits, innovation * 2**32 + repeat)
