"""How kernels are compiled and cached.

Kernels never allocate: their callers pass every array in. That lets numba leave out reference
counting, which otherwise costs more than the work done on a small genome.
"""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.extending import intrinsic

from neatgui.model.cache import kernel_folder
from neatgui.model.network import Array

F = TypeVar("F", bound=Callable[..., Any])

KERNELS: list[Any] = []
HELPERS: list[Any] = []
# Whether this thread is making the same calls as it just made, on what those calls produced.
REPEATING = ContextVar("REPEATING", default=False)
_FOLDER = kernel_folder()
_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}


@dataclass
class Locator:
    """Tells numba where a kernel is cached. Its own choices depend on where the source lies."""

    function: Any
    _py_file: str  # numba names it in a warning

    @classmethod
    def from_function(cls, function: Any, source: str) -> "Locator":
        return cls(function, source)

    def get_cache_path(self) -> str:
        return str(_FOLDER / self.function.__module__)

    def ensure_cache_path(self) -> None:
        Path(self.get_cache_path()).mkdir(parents=True, exist_ok=True)

    def get_disambiguator(self) -> str:
        return str(self.function.__code__.co_firstlineno)

    def get_source_stamp(self) -> str:
        return _FOLDER.name


def kernel(function: F) -> F:
    """Compile a function that Python calls."""
    config = numba.config
    theirs, config.CACHE_LOCATOR_CLASSES = config.CACHE_LOCATOR_CLASSES, f"{__name__}.Locator"
    KERNELS.append(numba.njit(function, cache=True, **_OPTIONS))
    config.CACHE_LOCATOR_CLASSES = theirs
    return cast(F, KERNELS[-1])


def frequent(function: F) -> F:
    """A kernel that every generation calls. Typing its arguments is nine tenths of a call's cost.

    That is left out on a REPEATING thread, unless the kernel has ever been given other types.
    """
    dispatcher: Any = kernel(function)
    versions, repeating, entry = dispatcher.overloads, REPEATING.get, None

    @wraps(function)
    def call(*arguments: Any) -> Any:
        nonlocal entry
        if repeating() and len(versions) == 1:
            entry = entry or dispatcher.get_overload(*versions)
            return entry(*arguments)
        return dispatcher(*arguments)

    # With bounds checking, a test sees that the types never vary.
    return cast(F, dispatcher if numba.config.BOUNDSCHECK else call)


def helper(function: F, **options: Any) -> F:
    """Compile a function that only kernels call."""
    options |= _OPTIONS
    HELPERS.append(numba.njit(function, no_cpython_wrapper=True, forceinline=True, **options))
    return cast(F, HELPERS[-1])


def fused(function: F) -> F:
    """A helper that may multiply and add in one step, which changes the last bit."""
    return helper(function, fastmath={"contract"})


def macro(function: F) -> F:
    """A helper pasted into its caller, for results that a return would copy or refuse: views."""
    return cast(F, numba.njit(function, inline="always", **_OPTIONS))


def _read_flag(_: Any, flag: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array = context.make_array(flag)(context, builder, arguments[0])
        return builder.load_atomic(array.data, "monotonic", 1)

    return numba.uint8(flag), generate


# An atomic load, because the optimiser may move an ordinary one out of the loop that polls it.
halted: Callable[[Array], bool] = intrinsic(_read_flag)


def _count_up(_: Any, counter: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array = context.make_array(counter)(context, builder, arguments[0])
        one = context.get_constant(numba.int64, 1)
        return builder.atomic_rmw("add", array.data, one, "monotonic")

    return numba.int64(counter), generate


# Adds one to a counter and gives what it held, as one step that no other thread can split.
count_up: Callable[[Array], int] = intrinsic(_count_up)
