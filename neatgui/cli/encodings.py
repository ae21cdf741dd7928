"""`neatgui encode` and `neatgui decode`."""

import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from neatgui.cli.options import FILE, json_option
from neatgui.cli.output import note, print_json, print_result
from neatgui.encoding.bitstring import Bitstring, read_genes, read_scale
from neatgui.encoding.matrix import Matrix, read_cells
from neatgui.encoding.node_list import NodeList, read_neurons
from neatgui.encoding.paths import Paths, links_of, read_paths
from neatgui.encoding.text import header
from neatgui.files.network_json import read_network
from neatgui.model.errors import InputError
from neatgui.model.limits import MAX_FILE_BYTES

_FORM = click.Choice(["bitstring", "matrix", "triangle", "nodes", "paths"])


@click.command()
@click.argument("network", type=FILE, metavar="NET.json")
@click.option("--as", "form", type=_FORM, required=True)
def encode(network: Path, form: str) -> None:
    """Print a network in one of the direct encodings."""
    named = read_network(network).named
    if form in ("matrix", "triangle"):
        print_result(Matrix(named).text(triangle=form == "triangle"))
    else:
        encoding: Any = {"bitstring": Bitstring, "nodes": NodeList, "paths": Paths}[form]
        print_result(encoding(named).text())


class _TakesText(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """A text such as `-1 -> h1` is no cluster of short options, and a space tells click so."""
        return super().parse_args(ctx, [re.sub(r"\A(?=-\w.)", " ", arg) for arg in args])


@click.command(cls=_TakesText)
@click.argument("text")
@click.option("--from", "form", type=_FORM, required=True)
@json_option
def decode(text: str, form: str, as_json: bool) -> None:
    """Read an encoding, and print its genes or links. TEXT may be - for standard input."""
    text = _standard_input() if text == "-" else text
    result, lines = _genes(text) if form == "bitstring" else _links(text, form)
    if as_json:
        print_json(result)
    else:
        print_result("\n".join(lines) or "no links")


def _standard_input() -> str:
    data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if sys.stdin else b""
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"The text is over the limit of {MAX_FILE_BYTES // 10**6} MB.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("Standard input is not UTF-8 text.") from None


def _genes(text: str) -> tuple[dict[str, Any], Iterable[str]]:
    genes, scale = read_genes(text), read_scale(text)
    # Millions of genes have at most 512 values, so each value is put into words once.
    entries = {gene: gene._asdict() for gene in set(genes)}
    lines = {
        gene: f"{gene.bits}  {'present' if gene.present else 'absent '}  {gene.weight:4}"
        + (f"  = {gene.weight * scale:g}" if scale != 1 else "")
        for gene in entries
    }
    return {"genes": [entries[gene] for gene in genes], "scale": scale}, (lines[g] for g in genes)


def _links(text: str, form: str) -> tuple[dict[str, Any], Iterable[str]]:
    if form == "paths":
        links = links_of(read_paths(text))
        if header(text, "cut after"):
            note("This list of paths was cut short, so its network may have more links.")
        return {"links": links}, [" -> ".join(link) for link in links]
    if form == "nodes":
        neurons = read_neurons(text)
        weights = {(source, n.name): w for n in neurons for source, w in n.inputs.items()}
        result = {"links": list(weights), "nodes": [neuron._asdict() for neuron in neurons]}
        return result, [f"{' -> '.join(link)}  {weight:g}" for link, weight in weights.items()]
    size, cells = read_cells(text, triangle=form == "triangle")
    names = header(text, "nodes") or [str(node + 1) for node in range(size)]
    if len(names) != size:
        raise InputError(f"The # nodes line names {len(names)} nodes, but the bits are for {size}.")
    links = [(str(row + 1), str(column + 1)) for row, column in cells]
    return {"links": links, "names": names}, [f"{names[r]} -> {names[c]}" for r, c in cells]
