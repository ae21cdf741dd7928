import pytest

from neatgui.encoding.bitstring import Bitstring, Gene, read_genes, read_scale
from neatgui.encoding.named import NamedNetwork
from neatgui.encoding.text import header
from neatgui.model.errors import InputError
from tests.encoding.networks import assert_losses, for_many_networks
from tests.support import network_of

GENITOR = {
    "110010000": (True, -16),
    "000000010": (False, 2),
    "101000011": (True, 67),
    "000000101": (False, 5),
    "110000011": (True, -3),
}


@pytest.mark.parametrize("gap", ["", " ", "\r\n", ", ", ";", " | ", "\t", "\u00a0", " # note\r"])
def test_the_five_genitor_genes(gap):
    genes = read_genes("\ufeff" + gap.join(GENITOR) + gap)
    assert genes == list(GENITOR.values())
    assert [gene.bits for gene in genes] == list(GENITOR)


def test_the_misprinted_35_is_another_gene():
    assert Gene(True, 35).bits == "100100011"
    assert read_genes("101000011 1 0 0100011") == [(True, 67), (True, 35)]


def test_negative_zero_is_zero():
    assert read_genes("110000000") == [(True, 0)]


@pytest.mark.parametrize(
    ("weight", "scale"), [(0, 1 / 16), (-127 / 16, 1 / 16), (7.94, 1 / 8), (30, 1 / 4), (127, 1)]
)
def test_the_unit_doubles_until_the_largest_weight_fits(weight, scale):
    assert Bitstring(NamedNetwork(network_of({0: 0}, {(-1, 0): weight}))).scale == scale


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("110010000 00000001", "group 2"),
        ("11001000 0000000101", "Group 2"),
        ("110010000\r\n1100I0000", "Line 2 has 'I'"),
        ("# only a comment", "no bits"),
    ],
)
def test_bad_bits_are_pointed_out(text, cause):
    with pytest.raises(InputError, match=cause):
        read_genes(text)


@pytest.mark.parametrize("scale", ["0", "-1", "nan", "inf", "0,5"])
def test_a_bad_scale_is_refused(scale):
    with pytest.raises(InputError, match=scale):
        read_scale(f"# Scale : {scale}")


@for_many_networks
def test_the_text_alone_gives_back_the_rounded_network(named):
    bitstring = Bitstring(named)
    text, rounded = bitstring.text(), bitstring.rounded()
    scale, ids = read_scale(text), {name: node for node, name in named.names.items()}
    order = [ids[name] for name in header(text, "nodes")]
    rows = [read_genes(line) for line in text.splitlines() if not line.startswith("#")]
    biases, links = {}, {}
    for name, (bias, *genes) in zip(header(text, "rows"), rows, strict=True):
        node = ids[name]
        assert len(genes) == (len(order) if bitstring.full else order.index(node))
        biases[node] = bias.weight * scale
        links |= {
            (s, node): (g.present, g.weight * scale) for s, g in zip(order, genes, strict=False)
        }

    absent = dict.fromkeys(links, (False, 0))
    held = {(k.source, k.target): (k.enabled, k.weight) for k in rounded.link_genes()}
    assert links == absent | held
    assert biases == {node.id: node.bias for node in rounded.node_genes()}
    assert len(bitstring) == len(read_genes(text))
    assert bitstring.full or not named.network.recurrent

    error = max(
        abs(rounded.links["weight"] - named.network.links["weight"]).max(initial=0),
        abs(rounded.nodes["bias"] - named.network.nodes["bias"]).max(),
    )
    assert bitstring.rounding == error <= scale / 2
    losses = bitstring.losses()
    assert ("precision" in losses) == (error > 0)
    assert_losses(set(losses) - {"precision"}, named, weights=False, functions=True, disabled=False)
