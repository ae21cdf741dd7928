"""`neatgui encode` and `neatgui decode`."""

import sys
from pathlib import Path
from typing import Any

import click

from neatgui.cli.options import FILE, json_option, print_json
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
        click.echo(Matrix(named).text(triangle=form == "triangle"))
    else:
        encoding: Any = {"bitstring": Bitstring, "nodes": NodeList, "paths": Paths}[form]
        click.echo(encoding(named).text())


@click.command(context_settings={"ignore_unknown_options": True})  # a path may start "-1 ->"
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
        click.echo("\n".join(lines or ["no links"]))


def _standard_input() -> str:
    data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"The text is over the limit of {MAX_FILE_BYTES // 10**6} MB.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("Standard input is not UTF-8 text.") from None


def _genes(text: str) -> tuple[dict[str, Any], list[str]]:
    genes, scale = read_genes(text), read_scale(text)
    lines = [
        f"{gene.bits}  {'present' if gene.present else 'absent '}  {gene.weight:4}"
        + (f"  = {gene.weight * scale:g}" if scale != 1 else "")
        for gene in genes
    ]
    return {"genes": [gene._asdict() for gene in genes], "scale": scale}, lines


def _links(text: str, form: str) -> tuple[dict[str, Any], list[str]]:
    if form == "paths":
        links = links_of(read_paths(text))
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
