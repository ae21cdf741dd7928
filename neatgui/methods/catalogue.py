"""From a method's name to the method. A direct one is imported only when it is asked for."""

from importlib import import_module
from typing import TYPE_CHECKING

from neatgui.methods.neat.method import Neat
from neatgui.model.methods import METHODS
from neatgui.model.protocols import Method

if TYPE_CHECKING:
    from neatgui.methods.direct.operators import Operators

_MODULES = {"genitor": "genitor", "matrix": "matrix", "node": "node.method", "path": "path.method"}


def make_method(name: str, inputs: int, outputs: int) -> Method:
    if METHODS[name].encoding is None:
        return Neat(inputs, outputs)
    from neatgui.methods.direct.generational import Generational
    from neatgui.methods.direct.steady import SteadyState

    operators = operators_of(name)
    return (SteadyState if operators.steady else Generational)(operators, inputs, outputs)


def operators_of(name: str) -> "Operators":
    operators: Operators = import_module(f"neatgui.methods.{_MODULES[name]}").OPERATORS
    return operators
