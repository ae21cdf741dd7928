"""What one cell holds, however people spell it."""

import math
import re
import unicodedata
from typing import NamedTuple

from neatgui.files.sheets import Cell

_MISSING = re.compile(r"|n/?a|n\.a\.?|nan|null|[-–—?.]+|[-+]?(inf|infinity|∞)|#[a-z/0]+[!?]|#n/a")
_DATE = re.compile(
    r"(\d{4}([-/.])\d\d?\2\d\d?|\d\d?([-/.])\d\d?\3(\d\d){1,2}|\d\d?[ -][^\W\d]{3,9}[ -]\d{2,4})"
    r"([ T].*)?|\d\d?:\d\d(:\d\d.*)?"
)
_PLAIN = re.compile(r"-?\d{1,30}(?:([.,])(?:\d\d?|\d{4,30}))?")  # three decimals may be thousands
_MONEY = "[$€£¥₹₩₽]"
_AMOUNT = re.compile(
    rf"([-+]?)({_MONEY}?) ?([-+]?)([.,]?\d[\d.,' ]*?)([eE][-+]?\d+)? ?([^\d\s.,+<>-][^\s+]{{0,7}})?"
)
_UNSEEN = "\ufeff\u200b" + "".join(sign for sign in map(chr, range(32)) if not sign.isspace())
_SIGNS = str.maketrans("−–\u2019", "--'", _UNSEEN)


def _digits(decimal: str, thousands: str) -> re.Pattern[str]:
    whole = rf"(\d*|[1-9]\d{{0,2}}([{thousands}' ])\d{{3}}(\2\d{{3}})*)"
    return re.compile(rf"{whole}([{decimal}]\d*)?")


_WITH_POINT, _WITH_COMMA = _digits(".", ","), _digits(",", ".")


class Amount(NamedTuple):
    """A number as read with each decimal mark. It is NaN with a mark that cannot be meant."""

    with_point: float
    with_comma: float
    unit: str = ""


def text_of(cell: Cell) -> str:
    if isinstance(cell, str):
        return " ".join(unicodedata.normalize("NFKC", cell).translate(_SIGNS).split())
    return f"{cell:.15g}"


def is_missing(text: str) -> bool:
    return bool(_MISSING.fullmatch(text.lower()))


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text))


def amount_of(cell: Cell) -> Amount | None:
    if not isinstance(cell, str):
        return Amount(cell, cell)
    if plain := _PLAIN.fullmatch(cell):  # nearly every number, and far quicker
        value, mark = float(cell.replace(",", ".")), plain[1]
        return Amount(math.nan if mark == "," else value, math.nan if mark == "." else value)
    if len(cell) > 100 or not (found := _AMOUNT.fullmatch(text_of(cell))):
        return None
    sign, money, late_sign, digits, exponent, unit = found.groups("")
    values = [
        float(f"{sign or late_sign}{re.sub(others, '', digits).replace(',', '.')}{exponent}")
        if pattern.fullmatch(digits)
        else math.nan
        for pattern, others in ((_WITH_POINT, "[,' ]"), (_WITH_COMMA, "[.' ]"))
    ]
    return Amount(values[0], values[1], money + unit) if any(map(math.isfinite, values)) else None


def category_key(text: str) -> str:
    """The same for spellings of one word. Case counts in short codes, such as Aa and aa."""
    text = text.removesuffix(".")
    return text.casefold() if len(text) > 2 or text.lower() == "no" else text
