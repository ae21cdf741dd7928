"""Networks to draw."""

import random

from neatgui.model.network import LinkGene, Network, NodeGene


def network(pairs, hidden=(), inputs=2, outputs=1, recurrent=False, disabled=()):
    nodes = [NodeGene(-1.5, 1.0, n, max(0, n - outputs)) for n in (*range(outputs), *hidden)]
    links = [
        LinkGene((-1) ** number * (1.1 + number % 3), number, *pair, pair not in disabled)
        for number, pair in enumerate(pairs, 1)
    ]
    return Network.of(inputs, outputs, nodes, links, recurrent)


def tangle(hidden, links, seed=0, recurrent=False):
    order, rng, pairs = [-1, -2, *range(1, hidden + 1), 0], random.Random(seed), {}
    while len(pairs) < links:
        a, b = rng.randrange(len(order)), rng.randrange(2, len(order))
        if recurrent or a < b:
            pairs[order[a], order[b]] = None
    return network(pairs, range(1, hidden + 1), recurrent=recurrent)


# 2 inputs, 3 hidden nodes, 1 output, 9 links and 7 paths, with the longest path possible.
TEST_GENOME = network(
    [(-1, 1), (-2, 1), (1, 2), (-2, 2), (2, 3), (-1, 3), (3, 0), (1, 0), (-2, 0)], (1, 2, 3)
)
AWKWARD = {
    "no links": network([]),
    "only disabled": network([(-1, 0)], disabled=[(-1, 0)]),
    "stranded": network([(1, 0), (-1, 2)], (1, 2, 3)),
    "loops": network([(-1, 1), (1, 1), (1, 0), (0, 1), (0, 0)], (1,), recurrent=True),
    "output to output": network([(-1, 0), (0, 1), (1, 2), (2, 0)], (2,), outputs=2, recurrent=True),
    "wide": network([(-n, 0) for n in range(1, 41)], inputs=40),
    "tangled": tangle(12, 60, recurrent=True),
    "large": tangle(60, 500),
}
