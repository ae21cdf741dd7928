"""How a page is to look: its size, resolution, theme and labels. It imports no Qt."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from neatgui.model.errors import InputError

INCH, CM = 72.0, 72 / 2.54  # in points
LABELS = {"title": "Title", "caption": "Caption", "legend": "Legend", "note": "Notes"}
PIXELS, DPI, TEXT_POINTS, SIDE_CM = (100, 10_000), (30, 2_400), (4, 72), (3, 200)
_UNITS = {"cm": CM, "mm": CM / 10, "in": INCH, "pt": 1.0}
_NUMBER = r"(\d+(?:\.\d+)?)"


class Paper(NamedTuple):
    """Lengths are in points. One that is 0 follows from the figure."""

    title: str
    width: float
    height: float
    text: float
    margin: float = 0.5  # ems
    dpi: int = 300
    growth: float = 1.0  # how far the type of a small table may grow, to use the room


PAPERS = {
    "fit": Paper("Fitted to the figure", 0, 0, 12, 1.25, 0),
    "slide": Paper("Slide, 16:9", 960, 540, 18, 1.25, 144, 1.6),
    "slide-4:3": Paper("Slide, 4:3", 720, 540, 18, 1.25, 144, 1.6),
    "column": Paper("One column, 8.5 cm", 8.5 * CM, 0, 8, dpi=600),
    "two-columns": Paper("Two columns, 17.5 cm", 17.5 * CM, 0, 9),
    "a4": Paper("A4", 21 * CM, 29.7 * CM, 11, 3.5, growth=1.1),
    "letter": Paper("US Letter", 8.5 * INCH, 11 * INCH, 11, 3.5, growth=1.1),
}


def own_paper(width: float, height: float) -> Paper:
    """Its type grows with it, from a journal's to a slide's."""
    return Paper("Another size", width, height, max(8, round(width / 54)))


def read_paper(text: str) -> Paper:
    """A name, or a size such as 12cm or 6x4in."""
    text = "".join(text.lower().split())
    if text in PAPERS:
        return PAPERS[text]
    found = re.fullmatch(rf"{_NUMBER}(?:[x×]{_NUMBER})?({'|'.join(_UNITS)})", text)
    if not found:
        raise InputError(
            f"--size takes one of {', '.join(PAPERS)}, or a size such as 12cm or 6x4in, "
            f"not {text!r}."
        )
    width, height = (float(side or 0) * _UNITS[found[3]] for side in found.group(1, 2))
    least, most = SIDE_CM
    if not all(least <= round(side / CM, 6) <= most for side in (width, height or width)):
        raise InputError(f"--size must be from {least} to {most} cm each way, not {text}.")
    return own_paper(width, height)


@dataclass(frozen=True)
class Look:
    """A resolution or a text size of 0 is the paper's own."""

    paper: Paper | None = None  # None leaves it to the figure
    pixels: int = 0  # across; it comes before `dpi`
    dpi: int = 0
    text: float = 0
    theme: str = "light"
    transparent: bool = False
    without: frozenset[str] = frozenset()  # of LABELS
    numbers: bool | None = None  # a graph's weights and biases; None prints them if they are few
