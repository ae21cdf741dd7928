"""networkx, imported at its first use, so that the window need not wait for it."""

from typing import TYPE_CHECKING

__all__ = ["nx"]

if TYPE_CHECKING:
    import networkx as nx
else:

    class _Deferred:
        """importlib's LazyLoader would do, but it is not safe among threads."""

        def __getattr__(self, name: str) -> object:
            import networkx

            return getattr(networkx, name)

    nx = _Deferred()
