"""A network as a Python module that needs only the standard library.

It does the engine's sums in the engine's order. Names reach it only through `repr`.
"""

from collections import defaultdict
from collections.abc import Mapping
from string import Template
from typing import Any

from pydantic import BaseModel, Field, FiniteFloat, ValidationError

from neatgui.encoding.graphs import nx
from neatgui.encoding.named import NamedNetwork
from neatgui.model.errors import InputError
from neatgui.model.settings import ACTIVATIONS, AGGREGATIONS

_ACTIVATIONS = {
    "sigmoid": "1.0 / (1.0 + math.exp(-max(-60.0, min(60.0, 5.0 * z))))",
    "tanh": "math.tanh(2.5 * z)",
    "sin": "math.sin(max(-60.0, min(60.0, 5.0 * z)))",
    "gauss": "math.exp(-5.0 * min(z * z, 3.4 * 3.4))",
    "relu": "max(z, 0.0)",
    "elu": "z if z > 0 else math.expm1(z)",
    "lelu": "z if z > 0 else 0.005 * z",
    "selu": "1.0507009873554805 * (z if z > 0 else 1.6732632423543772 * math.expm1(z))",
    "softplus": "0.2 * math.log1p(math.exp(max(-60.0, min(60.0, 5.0 * z))))",
    "identity": "z",
    "clamped": "max(-1.0, min(1.0, z))",
    "inv": "1.0 / z if z else 0.0",
    "log": "math.log(max(z, 1e-7))",
    "exp": "math.exp(max(-60.0, min(60.0, z)))",
    "abs": "abs(z)",
    "hat": "max(0.0, 1.0 - abs(z))",
    "square": "z * z",
    "cube": "z * z * z",
}
_ADDED = "functools.reduce(operator.add, terms, 0.0)"  # `sum` rounds differently since 3.12
_AGGREGATIONS = {
    "sum": _ADDED,
    "product": "math.prod(terms, start=1.0)",
    "max": "max(terms, default=0.0)",
    "min": "min(terms, default=0.0)",
    "maxabs": "max(terms, key=abs, default=0.0)",
    "median": "statistics.median(terms or [0.0])",
    "mean": f"{_ADDED} / max(1, len(terms))",
}
_FIRE = '''\
def fire(activation, aggregation, bias, response, terms):
    """One node's value. An overflow gives NaN."""
    z = bias + response * aggregation(terms)
    return activation(z) if math.isfinite(z) and not any(map(math.isnan, terms)) else math.nan'''
_FEED_FORWARD = Template('''\
def activate(inputs):
    """The values of OUTPUTS, from those of INPUTS."""
    [$inputs] = map(float, inputs)
$nodes
    return $results''')
_RECURRENT = Template('''\
def reset():
    """Forget the earlier steps."""
    before.clear()


def activate(inputs):
    """One step: the values of OUTPUTS, from those of INPUTS and the nodes' values before."""
    [$inputs] = map(float, inputs)
$nodes
    before.update($memory)
    return $results''')
_SETTLE = '''\
def settle(inputs):
    """The answer to one row, as it was scored: from rest, with the inputs held."""
    reset()
    for _ in range(SETTLE_STEPS):
        outputs = activate(inputs)
    return outputs'''
_PREDICT = Template('''\
def predict(row):
    """TARGET, from the values of COLUMNS: in a dict by name, or in a list."""
    if not hasattr(row, "keys"):
        row = dict(zip(COLUMNS, row, strict=True))
    outputs = $function([
$inputs
    ])
    return $answer''')
_SPELLING = '''\
def spelling(category):
    """The same for spellings of one word, as when the table was read."""
    text = " ".join(str(category).split()).removesuffix(".")
    return text.casefold() if len(text) > 2 or text.lower() == "no" else text'''
_WIDEST_LINE = 100


class _Scaling(BaseModel):
    column: str
    category: str | None = None
    offset: FiniteFloat = 0.0
    scale: FiniteFloat = Field(1.0, gt=0)


class _Table(BaseModel):
    inputs: list[_Scaling]
    outputs: list[_Scaling]


class _Metadata(BaseModel):
    settle_steps: int = Field(0, ge=0)
    table: _Table | None = None


def python_text(named: NamedNetwork, title: str, metadata: Mapping[str, Any]) -> str:
    """The metadata is a network file's. It can add `settle`, and `predict` for a table."""
    settle_steps, table = _read(metadata, named)
    recurrent, terms = named.network.recurrent, _terms(named)
    if recurrent:  # a node that nothing feeds stays 0
        firing = [node for node in named.order if node in named.useful and terms[node]]
    else:
        firing = [n for n in nx.topological_sort(named.graph) if n >= 0 and n in named.useful]
    lines = [line for node in firing for line in _firing(named, node, terms[node])]
    lines += [f"{_variable(named, node)} = 0.0" for node in named.outputs if node not in firing]
    outputs = ", ".join(_variable(named, node) for node in named.outputs)
    body = (_RECURRENT if recurrent else _FEED_FORWARD).substitute(
        inputs=", ".join(_variable(named, node) for node in named.inputs),
        nodes="\n".join(f"    {line}" for line in lines),
        memory=", ".join(f"{name}={name}" for name in (_variable(named, n) for n in firing)),
        results=f"[{outputs}]",
    )
    constants = [
        f"TITLE = {title!r}",
        f"INPUTS = {[named.names[node] for node in named.inputs]!r}",
        f"OUTPUTS = {[named.names[node] for node in named.outputs]!r}",
    ]
    functions = [body]
    if recurrent and settle_steps:
        constants.append(f"SETTLE_STEPS = {settle_steps:d}")
        functions.append(_SETTLE)
    usage = "`activate` with a value for each of INPUTS"
    if table:
        columns = list(dict.fromkeys(each.column for each in table.inputs))
        constants += [f"COLUMNS = {columns!r}", f"TARGET = {table.outputs[0].column!r}"]
        functions.insert(0, _predict(table, "settle" if _SETTLE in functions else "activate"))
        functions += [_SPELLING] * any(each.category is not None for each in table.inputs)
        usage = "`predict` with a row of the table, in its own units"
    if recurrent:
        constants.append("\nbefore = collections.defaultdict(float)  # each node's last value")
    helpers = _helpers(named, firing)
    used = " ".join(helpers)
    modules = ["collections"] * recurrent
    modules += [m for m in ("functools", "math", "operator", "statistics") if f"{m}." in used]
    head = [
        f'"""A neural network from neatgui. Call {usage}."""',
        "\n".join(f"import {module}" for module in modules),
        "\n".join(constants),
    ]
    return "\n\n\n".join(["\n\n".join(head), *functions, *helpers]) + "\n"


def _read(metadata: Mapping[str, Any], named: NamedNetwork) -> tuple[int, _Table | None]:
    try:
        found = _Metadata.model_validate(metadata)
    except ValidationError as errors:
        place = ".".join(map(str, errors.errors()[0]["loc"]))
        raise InputError(f"The network's metadata has an unusable {place}.") from None
    if found.table and (len(found.table.inputs), len(found.table.outputs)) != named.network[:2]:
        raise InputError("The table in the network's metadata does not fit its inputs and outputs.")
    return found.settle_steps, found.table


def _predict(table: _Table, function: str) -> str:
    inputs = [
        f"(float(row[{each.column!r}]) - {each.offset!r}) / {each.scale!r}"
        if each.category is None
        else f"spelling(row[{each.column!r}]) == spelling({each.category!r})"
        for each in table.inputs
    ]
    target = table.outputs[0]
    answer = f"outputs[0] * {target.scale!r} + {target.offset!r}"
    if target.category is not None:
        answer = f"{[each.category for each in table.outputs]!r}[outputs.index(max(outputs))]"
    lines = "\n".join(f"        {line}," for line in inputs)
    return _PREDICT.substitute(function=function, inputs=lines, answer=answer)


def _variable(named: NamedNetwork, node: int) -> str:
    return f"x{-node}" if node < 0 else f"y{node + 1}" if node < len(named.outputs) else f"h{node}"


def _terms(named: NamedNetwork) -> dict[int, list[str]]:
    terms = defaultdict(list)
    for link in named.links.values():
        if link.enabled:
            source = _variable(named, link.source)
            if named.network.recurrent and link.source >= 0:
                source = f'before["{source}"]'
            terms[link.target].append(f"{link.weight!r} * {source}")
    return terms


def _firing(named: NamedNetwork, node: int, terms: list[str]) -> list[str]:
    gene = named.nodes[node]
    call = (
        f"{_variable(named, node)} = fire({ACTIVATIONS[gene.activation]}_of, "
        f"{AGGREGATIONS[gene.aggregation]}_of, {gene.bias!r}, {gene.response!r}, ["
    )
    remark = f"  # {named.names[node]!r}"
    if len(line := f"{call}{', '.join(terms)}]){remark}") <= _WIDEST_LINE - 4:
        return [line]
    return [call + remark, *(f"    {term}," for term in terms), "])"]


def _helpers(named: NamedNetwork, firing: list[int]) -> list[str]:
    """Only the functions that these nodes use."""
    genes = [named.nodes[node] for node in firing]
    helpers = [_FIRE]
    for name in sorted({ACTIVATIONS[gene.activation] for gene in genes}):
        helpers.append(f"def {name}_of(z):\n    return {_ACTIVATIONS[name]}")
    for name in sorted({AGGREGATIONS[gene.aggregation] for gene in genes}):
        helpers.append(f"def {name}_of(terms):\n    return {_AGGREGATIONS[name]}")
    return helpers
