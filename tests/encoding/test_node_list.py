import pytest

from neatgui.encoding.named import NamedNetwork
from neatgui.encoding.node_list import NodeList, read_neurons
from neatgui.model.errors import InputError
from neatgui.model.settings import ACTIVATIONS, AGGREGATIONS
from tests.encoding.networks import assert_losses, for_many_networks
from tests.support import network_of

LINE = "C <- A:0.7, B:-1.2 | bias -0.9"


def test_the_worked_example_is_written():
    network = network_of({0: -0.9}, {(-1, 0): 0.7, (-2, 0): -1.2})
    assert NodeList(NamedNetwork(network, {-1: "A", -2: "B", 0: "C"})).text().endswith(f"\n{LINE}")


@pytest.mark.parametrize(
    "text",
    [
        LINE,
        "C<-A:.7,B:-1.2|bias-0.9",
        "\ufeff C ← A : 0.7 , B : −1.2 , | Bias = –0.9 ;\r\n",
        "C <-- A=+7e−1, B=-1.2 | bias: -0.9, | # the output",
        "C ⇐ A\uff1a0.7\uff0cB\uff1a-1.2\u00a0| bias -0.9.",
    ],
)
def test_the_worked_example_is_read_however_it_is_typed(text):
    assert read_neurons(text) == [("C", {"A": 0.7, "B": -1.2}, {"bias": -0.9})]


@pytest.mark.parametrize(
    ("text", "inputs"),
    [
        ("3<-1,2", {"3": {"1": 1, "2": 1}}),
        ("3<-1:2,2:5", {"3": {"1": 2, "2": 5}}),
        ("0<--1:2; 5 <- −2, -1", {"0": {"-1": 2}, "5": {"-2": 1, "-1": 1}}),
        ("A <-\rB; 出力 <- вход, left-eye", {"A": {}, "B": {}, "出力": {"вход": 1, "left-eye": 1}}),
    ],
)
def test_any_word_is_a_name_and_a_missing_weight_is_1(text, inputs):
    assert {neuron.name: neuron.inputs for neuron in read_neurons(text)} == inputs


def test_a_gene_may_give_its_activation_and_learning_rate():
    [neuron] = read_neurons("C <- A | activation TANH, rate 0.1")
    assert neuron.attributes == {"activation": "tanh", "rate": 0.1}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("genes.txt", "no node genes"),
        ("C <- A\r\nD <- A B", "Line 2"),
        ("C <- A:", "Line 1"),
        ("C <- A:0,7, B:1,2", "'0,7'.*point"),
        ("C <- A:nan", "'nan'"),
        ("C <- A, A:2", "A a second time"),
        ("C <- A\nC <- B", "Line 2 gives C"),
        ("C <- A | bias 1 | BIAS 2", "bias a second time"),
        ("C <- A | colour red", "'colour'"),
        ("C <- A | activation my_wave", "my_wave"),
    ],
)
def test_a_mistake_is_pointed_out(text, cause):
    with pytest.raises(InputError, match=cause):
        read_neurons(text)


@for_many_networks
def test_the_text_gives_back_all_but_the_disabled_links(named):
    names, links = named.names, [link for link in named.network.link_genes() if link.enabled]
    usual = {"response": 1, "activation": "sigmoid", "aggregation": "sum"}
    neurons = {neuron.name: neuron for neuron in read_neurons(NodeList(named).text())}
    for node in named.network.node_genes():
        neuron = neurons.pop(names[node.id])
        assert neuron.inputs == {names[k.source]: k.weight for k in links if k.target == node.id}
        assert usual | neuron.attributes == {
            "bias": node.bias,
            "response": node.response,
            "activation": ACTIVATIONS[node.activation],
            "aggregation": AGGREGATIONS[node.aggregation],
        }
    assert not neurons
    assert_losses(NodeList(named).losses(), named, weights=False, functions=False, disabled=True)
