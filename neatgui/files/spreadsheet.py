"""Statistics and genes as CSV."""

import csv
import io
import math
from collections.abc import Iterable, Sequence

import numpy as np

from neatgui.encoding.named import NamedNetwork
from neatgui.model.history import Chronicle
from neatgui.model.settings import ACTIVATIONS, AGGREGATIONS

_FORMULA_STARTS = tuple("=+-@\t\r")
_SUMMARY = (
    "evaluations best mean stdev worst champion champion_fitness solved threshold mean_links "
    "mean_hidden"
)


def csv_text(header: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    """A number that is not finite is an empty cell, and no text can be taken for a formula."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_cell, header))
    writer.writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, float):
        return value if math.isfinite(value) else ""
    if isinstance(value, str):
        return "'" + value if value.lstrip(" ").startswith(_FORMULA_STARTS) else value
    return int(value) if isinstance(value, bool) else value


def statistics_csv(chronicle: Chronicle) -> str:
    """A row a generation."""
    statistics = chronicle.statistics
    columns = {"generation": np.arange(len(statistics))}
    columns |= {name: statistics[name] for name in _SUMMARY.split()}
    columns["species"] = np.diff(chronicle.species_start)
    return csv_text(list(columns), zip(*(c.tolist() for c in columns.values()), strict=True))


def species_csv(chronicle: Chronicle) -> str:
    """A row for each species in each generation."""
    species, counts = chronicle.species, np.diff(chronicle.species_start)
    columns = {"generation": np.repeat(np.arange(len(counts)), counts), "species": species["id"]}
    for name in ("size", "best", "mean", "representative", "created", "last_improved"):
        columns[name] = species[name]
    return csv_text(list(columns), zip(*(c.tolist() for c in columns.values()), strict=True))


def genes_csv(named: NamedNetwork) -> str:
    """A row a gene: the nodes, and then the links."""
    header = "gene number source target weight enabled bias response activation aggregation"
    names = named.names
    rows: list[list[object]] = []
    for node in named.nodes.values():
        functions = ACTIVATIONS[node.activation], AGGREGATIONS[node.aggregation]
        rows.append(
            ["node", node.id, "", names[node.id], "", "", node.bias, node.response, *functions]
        )
    for link in named.links.values():
        ends = names[link.source], names[link.target]
        rows.append(["link", link.innovation, *ends, link.weight, link.enabled, "", "", "", ""])
    return csv_text(header.split(), rows)
