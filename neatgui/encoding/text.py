"""What the text forms share: `#` lines, rows of bits, and the grammar of names and arrows."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import accumulate, pairwise

from lark import Lark, Token, Tree, UnexpectedInput

from neatgui.encoding.named import NamedNetwork
from neatgui.model.errors import InputError
from neatgui.model.limits import MAX_GRID_NODES

_LETTER = r"[^\s,:;|<>=#←→⟵⟶–—−-]"
WORD = re.compile(rf"[-−]?{_LETTER}+(?:-{_LETTER}+)*")

_GRAMMAR = rf"""
paths: path? (_BREAK path?)*
path: NAME (_RIGHT NAME)+

nodes: gene? (_BREAK gene?)*
gene: NAME (_LEFT (input ("," input)* ","?)?)? ("|" attribute ("," attribute)*)*
input: NAME (":" NAME)?
attribute: NAME (":" | "=")? NAME

NAME: /{WORD.pattern}/
_RIGHT.2: /[-=–—−]*>|→|⟶/
_LEFT.2: /<[-=–—−]*(?![0-9])|<[-=]|←|⟵/
_BREAK: /[\n\r;]/
%ignore /[^\S\n\r]+/
%ignore /#[^\n\r]*/
"""


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start=["paths", "nodes"], parser="lalr")


def parse(text: str, form: str, example: str) -> Tree[Token]:
    try:
        return _parser().parse(text, start=form)
    except UnexpectedInput as error:
        line = text.split("\n")[error.line - 1].strip()
        raise InputError(
            f"Line {error.line} cannot be read near column {error.column}: {line[:80]!r}. "
            f"It should look like {example!r}."
        ) from None


def header(text: str, name: str) -> list[str]:
    """The words of a line such as `# nodes: x1 x2 out`."""
    found = re.search(rf"^[ \t]*#[ \t]*{name}[ \t]*:(.*)", text, re.MULTILINE)
    return found[1].split() if found else []


def order_header(named: NamedNetwork) -> str:
    if len(named.order) > MAX_GRID_NODES:
        raise InputError(
            f"This network has {len(named.order):,} nodes. A bitstring or a matrix grows with the "
            f"square of that, and is written for at most {MAX_GRID_NODES:,}."
        )
    return "# nodes: " + " ".join(named.names[node] for node in named.order)


def bit_groups(text: str) -> list[str]:
    """The runs of bits between spaces and punctuation."""
    body = re.sub(r"#[^\n\r]*", "", text)
    if stray := re.search(r"[^01\s,;|\[\]()]", body):
        line = body.count("\n", 0, stray.start()) + 1
        raise InputError(f"Line {line} has {stray[0]!r}, but a bit is 0 or 1.")
    if not (groups := re.findall("[01]+", body)):
        raise InputError("The text has no bits.")
    return groups


def cut(groups: list[str], lengths: Iterable[int], piece: str) -> list[str]:
    """Regroup bits into pieces. Groups may join pieces or split them, but not straddle them."""
    ends = list(accumulate(lengths, initial=0))
    boundaries, start = {end: count for count, end in enumerate(ends)}, 0
    for place, group in enumerate(groups, 1):
        stop = start + len(group)
        whole = start in boundaries and stop in boundaries
        if not whole and any(inner in boundaries for inner in range(start + 1, stop)):
            raise InputError(
                f"Group {place} ({group[:40]}) runs over the end of a {piece}: "
                "a bit there or before it is missing or extra."
            )
        start = stop
    bits = "".join(groups)
    return [bits[start:stop] for start, stop in pairwise(ends)]
