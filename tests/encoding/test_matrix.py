import pytest

from neatgui.encoding.matrix import Matrix, length, read_cells
from neatgui.encoding.text import header
from neatgui.model.errors import InputError
from tests.encoding.networks import (
    MATRIX,
    assert_losses,
    by_name,
    enabled_pairs,
    for_many_networks,
    linked,
)

SQUARE, TRIANGLE = "00110 00010 00001 00001 00000", "0110 010 01 1"
CELLS = 5, [(0, 2), (0, 3), (1, 3), (2, 4), (3, 4)]


@pytest.mark.parametrize(("bits", "triangle"), [(SQUARE, False), (TRIANGLE, True)])
def test_the_worked_example(bits, triangle):
    assert Matrix(linked(MATRIX)).text(triangle).splitlines()[-1] == bits
    rows = bits.split()
    assert length(5, triangle) == len("".join(rows))
    for text in (
        bits,
        "".join(rows),
        "\r\n".join(" ".join(row) for row in rows),
        str([list(map(int, row)) for row in rows]),
    ):
        assert read_cells(text, triangle) == CELLS


@pytest.mark.parametrize(
    ("text", "triangle", "cause"),
    [
        (TRIANGLE, False, "10 bits make no square"),
        (SQUARE, True, "25 bits make no triangle"),
        ("011000 001000 000100 000010 000001 000000", True, "Group 2"),  # 36 bits make both
        ("0110 01 000", False, "Group 1"),
        ("# rows\n0 1 1 0\n0 0\n1 0 0", False, "Line 2"),
    ],
)
def test_bits_of_another_shape_are_refused(text, triangle, cause):
    with pytest.raises(InputError, match=cause):
        read_cells(text, triangle)


def test_a_loop_has_no_triangle():
    matrix = Matrix(linked([(-1, 0), (0, 0)], recurrent=True))
    assert matrix.text(triangle=False).endswith("001 000 001")
    with pytest.raises(InputError, match="out -> out"):
        matrix.text(triangle=True)


@for_many_networks
def test_the_text_gives_back_the_enabled_links(named):
    matrix = Matrix(named)
    for triangle in {False, not matrix.backward}:
        text = matrix.text(triangle)
        names, (size, cells) = header(text, "nodes"), read_cells(text, triangle)
        assert size == len(names) == named.network.inputs + len(named.network.nodes)
        assert {(names[r], names[c]) for r, c in cells} == by_name(named, enabled_pairs(named))
        assert bool(matrix.backward) == any(row >= column for row, column in cells)
    assert_losses(matrix.losses(), named, weights=True, functions=True, disabled=True)
