"""Colours, and the type that everything is measured in."""

import re
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from importlib.resources import files

from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetricsF

# Mostly from Paul Tol's colour-blind-safe schemes, ordered so that neighbours differ in lightness.
_TINTS = (
    "#4477aa #ddaa33 #2f9e8f #cc6677 #88ccee #aa4499 "
    "#999933 #ee8866 #117733 #bbaaee #993366 #aab4c0"
)
TINT_COLOURS = tuple(QColor(name) for name in _TINTS.split())
FAMILY = "Roboto"


@dataclass(frozen=True, eq=False)
class Theme:
    name: str
    window: QColor
    panel: QColor
    well: QColor  # an empty cell
    faint: QColor  # rules and outlines
    muted: QColor  # secondary text
    ink: QColor
    accent: QColor  # the selection and the highlight
    positive: QColor  # darker than `negative`, so that sign reads in greyscale
    negative: QColor
    negative_ink: QColor
    good: QColor

    @property
    def wash(self) -> QColor:
        return mix(self.panel, self.accent, 0.22)

    def sign(self, value: float) -> QColor:
        return self.negative if value < 0 else self.positive

    def sign_ink(self, value: float) -> QColor:
        return self.negative_ink if value < 0 else self.positive


def _theme(name: str, colours: str) -> Theme:
    return Theme(name, *map(QColor, colours.split()))


LIGHT = _theme(
    "light",
    "#e7eaf0 #ffffff #f1f3f7 #c9d0da #5b6678 #19202d #6236d8 #15599f #f09a24 #a65200 #00805e",
)
DARK = _theme(
    "dark",
    "#0d1015 #1a1f29 #252c39 #414b5c #9da8ba #eaeef5 #b9a3ff #5aa5f0 #ffcb7d #ffcb7d #3fd0a4",
)
THEMES = {theme.name: theme for theme in (LIGHT, DARK)}


def mix(a: QColor, b: QColor, share: float) -> QColor:
    """`a`, moved that share of the way to `b`."""
    parts = (a.red(), b.red()), (a.green(), b.green()), (a.blue(), b.blue())
    return QColor(*(round(low + (high - low) * share) for low, high in parts))


def translucent(colour: QColor, alpha: float) -> QColor:
    return QColor(colour.red(), colour.green(), colour.blue(), round(255 * alpha))


def ink_on(background: QColor) -> QColor:
    luminance = 0.3 * background.redF() + 0.59 * background.greenF() + 0.11 * background.blueF()
    return LIGHT.ink if luminance > 0.56 else LIGHT.panel


@cache
def _load_fonts() -> None:
    """Our own font, so that what fits on one machine fits on all."""
    for weight in ("Regular", "Bold"):
        data = (files("neatgui_resources") / "fonts" / f"{FAMILY}-{weight}.ttf").read_bytes()
        QFontDatabase.addApplicationFontFromData(data)


@cache
def font(pixels: int, bold: bool = False) -> QFont:
    _load_fonts()
    result = QFont(FAMILY)
    result.setPixelSize(pixels)
    result.setBold(bold)
    # Without hinting, text has the same width on the screen and on a scaled page.
    result.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    result.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    result.setFeature(QFont.Tag("liga"), 0)  # ligatures spoil searching a PDF
    return result


@lru_cache(maxsize=20_000)
def _width(text: str, pixels: int, bold: bool) -> float:
    return QFontMetricsF(font(pixels, bold)).horizontalAdvance(text)


@dataclass(frozen=True)
class Style:
    theme: Theme
    em: int  # the size of ordinary text, in pixels
    smallest: int = 11
    presenting: bool = False
    on_page: bool = False
    without: frozenset[str] = frozenset()  # the labels that a page leaves out
    numbers: bool | None = None  # whether a graph prints its weights; None if they are few

    @property
    def small(self) -> int:
        return max(self.smallest, round(0.88 * self.em))

    @property
    def stroke(self) -> float:
        """The width of a thin line."""
        return max(1.0, self.em / 13)

    def sized(self, em: int) -> "Style":
        return replace(self, em=max(self.smallest, em))

    def pixels(self, small: bool) -> int:
        return self.small if small else self.em

    def width(self, text: str, *, small: bool = False, bold: bool = False) -> float:
        return _width(text, self.pixels(small), bold)

    def wrap(self, text: str, width: float) -> list[str]:
        """Small text, broken into lines."""
        lines: list[str] = []
        for word in re.split(r"(?<!\d) | (?![a-z])", text) if text else []:  # "3 links" is one
            if lines and self.width(f"{lines[-1]} {word}", small=True) <= width:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return lines

    def elide(self, text: str, width: float, *, small: bool = False, bold: bool = False) -> str:
        """A name such as District_North keeps its end, which tells it from its neighbours."""
        is_name = "_" in text and " " not in text
        short, kept = text, len(text) - 1
        while kept > 0 and self.width(short, small=small, bold=bold) > width:
            kept = min(kept - 1, (kept + 1) * 9 // 10)
            tail = (kept + 1) // 2 if is_name else 0
            short = f"{text[: kept - tail]}…{text[len(text) - tail :]}"
        return short
