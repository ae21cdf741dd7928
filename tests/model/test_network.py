import numpy as np

from neatgui.model.network import Network, network_at
from tests.support import contents, varied_run


def test_rows_can_be_copied_or_viewed():
    networks = varied_run()[-1].networks
    taken, between = networks.take(np.array([7, 8, 9])), networks.between(7, 10)
    assert taken.size == between.size == 3
    assert not np.shares_memory(taken.links, networks.links)
    for row in range(3):
        expected = contents(network_at(networks, 7 + row))
        assert contents(network_at(taken, row)) == contents(network_at(between, row)) == expected


def test_a_network_is_rebuilt_from_its_genes_in_any_order():
    network = varied_run()[-1].champion.network
    rebuilt = Network.of(3, 2, network.node_genes()[::-1], network.link_genes()[::-1])
    assert contents(network_at(rebuilt.alone(), 0)) == contents(network)
