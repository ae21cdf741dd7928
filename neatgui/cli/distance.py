"""`neatgui distance`."""

from pathlib import Path

import click

from neatgui.cli.options import FILE, json_option, preset_option, read_assignments, set_option
from neatgui.cli.output import plain, print_json, print_result
from neatgui.encoding.named import NamedNetwork
from neatgui.files.network_json import read_network
from neatgui.model.errors import InputError
from neatgui.model.network import Network
from neatgui.model.setup import Setup


@click.command()
@click.argument("a", type=FILE, metavar="A.json")
@click.argument("b", type=FILE, metavar="B.json")
@preset_option("neat-python")
@set_option
@json_option
def distance(a: Path, b: Path, preset: str, assignments: list[str], as_json: bool) -> None:
    """Print the compatibility distance between two networks."""
    settings = Setup.of(preset=preset).changed(read_assignments(assignments)).settings
    first, second = (named.network for named in read_pair(a, b))

    from neatgui.kernels.distance import explain_distance
    from neatgui.kernels.rules import rulebook_of

    total, nodes, links = explain_distance(first, second, rulebook_of(settings))[0]
    if as_json:
        print_json({"distance": plain(total), "nodes": plain(nodes), "links": plain(links)})
    else:
        print_result(f"distance {total:g} = nodes {nodes:g} + links {links:g}")


def read_pair(a: Path, b: Path) -> tuple[NamedNetwork, NamedNetwork]:
    """With one set of markings and of names."""
    one, other = (read_network(path).named for path in (a, b))
    first, second = one.network, other.network
    if first[:2] != second[:2]:
        raise InputError(
            f"{a} has {first.inputs} inputs and {first.outputs} outputs, but {b} has "
            f"{second.inputs} and {second.outputs}, so their genes cannot be lined up."
        )
    names = dict(one.names)
    taken = set(names.values())
    for node, name in other.names.items():
        while node not in names and name in taken:
            name += "'"
        taken.add(names.setdefault(node, name))
    first, second = _marked_alike(first, second)
    return NamedNetwork(first, names), NamedNetwork(second, names)


def _marked_alike(a: Network, b: Network) -> tuple[Network, Network]:
    """Files hold no innovation numbers, so number the links of both by their newer end."""
    pairs = {(link.source, link.target) for link in a.link_genes() + b.link_genes()}
    order = sorted(pairs, key=lambda pair: (max(pair), pair[1], -pair[0]))
    number = {pair: innovation for innovation, pair in enumerate(order, 1)}

    def marked(network: Network) -> Network:
        links = [k._replace(innovation=number[k.source, k.target]) for k in network.link_genes()]
        return Network.of(*network[:2], network.node_genes(), links, network.recurrent)

    return marked(a), marked(b)
