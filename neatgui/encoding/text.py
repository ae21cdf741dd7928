"""What the text forms share: spelling, names, `#` lines and rows of bits."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import accumulate, count, pairwise

from neatgui.encoding.named import NamedNetwork
from neatgui.model.errors import InputError
from neatgui.model.limits import MAX_GRID_NODES

_LETTER = r"[^\s,:;|<>=#\\\x00-\x1f\x7f\ud800-\udfff-]"
# No opening quote, bracket or bullet: one pasted with the text must not become part of a name.
WORD = re.compile(rf"""-?(?!["'`\u2018“(\[{{•*]){_LETTER}+(?:-{_LETTER}+)*""")
_LONGEST_NAME = 24

# What slides, word processors and East Asian keyboards put in place of the plain characters.
_STAND_INS = {
    "-": "−–—\u2010\u2011\uff0d",
    "->": "→⟶⇒⟹➔➜➝➞⭢\uf0e0",  # the last is Word's and PowerPoint's own arrow
    "<-": "←⟵⇐⟸⭠\uf0df",
    ",": "\uff0c、",
    ":": "\uff1a",
    ";": "\uff1b",
    "|": "\uff5c",
    "": "\ufeff\u200b\u200e\u200f\u2060\u00ad",  # invisible
}
_PLAIN = {ord(sign): plain for plain, signs in _STAND_INS.items() for sign in signs}


def tidy(text: str) -> str:
    """One spelling for whatever looks alike, so that a name is the same name each time."""
    lines = unicodedata.normalize("NFC", text.translate(_PLAIN)).splitlines()
    return "\n".join(line.rstrip().removesuffix(".") for line in lines)


def is_name(word: str) -> bool:
    """Whether every text form can hold it as a node's name."""
    return bool(word.isprintable() and WORD.fullmatch(word) and word == tidy(word))


def as_name(text: str, taken: set[str]) -> str:
    """The nearest name to someone's own words that is not yet taken. It is then taken."""
    kept = (sign if unicodedata.category(sign)[0] in "LMN" else " " for sign in tidy(text))
    name = stem = tidy("_".join("".join(kept).split())[:_LONGEST_NAME].rstrip("_")) or "x"
    for number in count(2):
        if name not in taken:
            break
        name = f"{stem}_{number}"
    taken.add(name)
    return name


def body(text: str) -> str:
    """Tidied, and with its comments emptied, so that lines keep their numbers."""
    return re.sub("#.*", "", tidy(text))


def unreadable(number: int, piece: str, example: str) -> InputError:
    return InputError(
        f"Line {number} cannot be read at {piece.strip()[:60]!r}. It should look like {example!r}."
    )


def header(text: str, name: str) -> list[str]:
    """The words of a line such as `# nodes: x1 x2 out`."""
    gap = r"[^\S\n]*"
    found = re.search(rf"^{gap}#{gap}{name}{gap}:(.*)", tidy(text), re.MULTILINE | re.IGNORECASE)
    return found[1].split() if found else []


def order_header(named: NamedNetwork) -> str:
    if len(named.order) > MAX_GRID_NODES:
        raise InputError(
            f"This network has {len(named.order):,} nodes. A bitstring or a matrix grows with the "
            f"square of that, and is written for at most {MAX_GRID_NODES:,}."
        )
    lines = {"nodes": named.order} | ({"outputs": named.outputs} if named.outputs[1:] else {})
    return "\n".join(
        f"# {key}: {' '.join(named.names[node] for node in nodes)}" for key, nodes in lines.items()
    )


def bit_lines(text: str) -> list[list[str]]:
    """For each line, its runs of bits between spaces and punctuation."""
    text = body(text)
    if stray := re.search(r"[^01\s,;|\[\]()]", text):
        line = text.count("\n", 0, stray.start()) + 1
        raise InputError(f"Line {line} has {stray[0]!r}, but a bit is 0 or 1.")
    if not any(lines := [re.findall("[01]+", line) for line in text.split("\n")]):
        raise InputError("The text has no bits.")
    return lines


def cut(groups: list[str], lengths: Iterable[int], piece: str, kind: str = "Group") -> list[str]:
    """Regroup bits into pieces. Groups may join pieces or split them, but not straddle them."""
    ends = list(accumulate(lengths, initial=0))
    boundaries, start = set(ends), 0
    for place, group in enumerate(groups, 1):
        stop = start + len(group)
        whole = start in boundaries and stop in boundaries
        if not whole and any(inner in boundaries for inner in range(start + 1, stop)):
            raise InputError(
                f"{kind} {place} ({group[:40]}) runs over the end of a {piece}: "
                "a bit there or before it is missing or extra."
            )
        start = stop
    bits = "".join(groups)
    return [bits[start:stop] for start, stop in pairwise(ends)]
