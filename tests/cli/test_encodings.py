import pytest

from tests.cli.commands import answer, invoke, output, refusal
from tests.encoding.networks import MATRIX, chain
from tests.files.documents import document, saved

NUMBERED = [["1", "3"], ["1", "4"], ["2", "4"], ["3", "5"], ["4", "5"]]
NAMED = [["é", "A"], ["é", "B"], ["速度", "B"], ["A", "out"], ["B", "out"]]


def net(folder, pairs, **changes):
    return saved(folder / "net.json", document(dict.fromkeys(pairs, 1.5), **changes))


@pytest.mark.parametrize(
    ("form", "links"),
    [("matrix", NUMBERED), ("triangle", NUMBERED), ("nodes", NAMED), ("paths", NAMED)],
)
def test_encode_pipes_into_decode(tmp_path, form, links):
    path = net(tmp_path, MATRIX, metadata={"node_names": {-1: "é", -2: "速度"}})
    text = output("encode", path, "--as", form)
    from_windows = text.replace("\n", "\r\n").encode("utf-8-sig")
    assert sorted(answer("decode", "-", "--from", form, stdin=from_windows)["links"]) == sorted(
        links
    )
    assert "速度 -> B" in output("decode", text, "--from", form)


def test_a_bitstring_carries_its_scale(tmp_path):
    text = output("encode", net(tmp_path, [(-2, 0)]), "--as", "bitstring")
    assert text.splitlines()[-1] == "100000000 000000000 100011000"
    assert output("decode", text, "--from", "bitstring").endswith("present    24  = 1.5\n")


def test_the_json_of_genes():
    assert answer("decode", "110010000 000000010", "--from", "bitstring") == {
        "genes": [{"present": True, "weight": -16}, {"present": False, "weight": 2}],
        "scale": 1,
    }


@pytest.mark.parametrize(("text", "form"), [("-1->h1", "paths"), ("h1 <- -1", "nodes")])
def test_a_text_may_start_like_an_option(text, form):
    assert answer("decode", text, "--from", form)["links"] == [["-1", "h1"]]


@pytest.mark.parametrize("form", ["matrix", "triangle", "nodes", "paths"])
def test_a_network_without_links(tmp_path, form):
    text = output("encode", net(tmp_path, []), "--as", form)
    assert output("decode", "-", "--from", form, stdin=text) == "no links\n"


def test_a_deep_chain_has_paths_and_nodes_but_no_grid(tmp_path):
    path = net(tmp_path, chain(2000))
    for form in ("paths", "nodes"):
        text = output("encode", path, "--as", form)
        assert len(answer("decode", "-", "--from", form, stdin=text)["links"]) == 2001
    for form in ("bitstring", "matrix"):
        assert "at most 2,000" in refusal("encode", path, "--as", form)


def test_decoding_a_cut_list_says_so():
    result = invoke("decode", "# paths: 2\n# cut after: 1\n1 -> 3", "--from", "paths")
    assert result.stdout == "1 -> 3\n"
    assert "cut short" in result.stderr


@pytest.mark.parametrize(
    ("args", "stdin", "cause"),
    [
        ("encode missing.json --as paths", None, "missing.json"),
        ("decode 0110", None, "--from"),
        ("decode 0110 --from grid", None, "grid"),
        ("decode 0110 --from matrix --jsno", None, "--jsno"),
        ("decode - --from matrix", "# nodes: a b c\n01 00", "names 3 nodes"),
        ("decode - --from paths", b"\xe9 -> A", "not UTF-8"),
        ("decode - --from nodes", "", "no node genes"),
        ("frobnicate", None, "frobnicate"),
    ],
)
def test_bad_input(args, stdin, cause):
    assert cause in refusal(*args.split(), stdin=stdin)


def test_a_text_over_the_limit_is_refused():
    assert "50 MB" in refusal("decode", "-", "--from", "matrix", stdin=bytes(50_000_001))
