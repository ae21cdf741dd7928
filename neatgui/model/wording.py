"""Numbers and lists as they appear in sentences and labels."""

import math
from collections.abc import Sequence
from decimal import Decimal


def counted(count: int, one: str, many: str = "") -> str:
    amount = f"{count:,}" if count < 10**12 else f"{Decimal(count):.2e}"
    return f"{amount} {one if count == 1 else many or one + 's'}"


def ends_of(inputs: int, outputs: int) -> str:
    return f"{counted(inputs, 'input')} and {counted(outputs, 'output')}"


def listed(items: Sequence[str]) -> str:
    return " and ".join([", ".join(items[:-1]), items[-1]] if len(items) > 1 else items)


def number(value: float, decimals: int = 2) -> str:
    """With a true minus sign, and a dash for what is not finite."""
    if not math.isfinite(value):
        return "–"
    text = f"{value:z,.{decimals}f}" if abs(value) < 1e7 else f"{value:.1e}"
    return text.replace("-", "−")


def brief(value: float, decimals: int = 2) -> str:
    """As on a blackboard, with no zeros at the end."""
    text = "∞" if value == math.inf else number(value, decimals)
    return text.rstrip("0").rstrip(".") if "." in text and "e" not in text else text


def tidy(value: float) -> str:
    """Exactly, if three decimals are enough, and otherwise to two."""
    return brief(value, 3 if abs(value - round(value, 3)) < 1e-9 else 2)


def score(fitness: float) -> str:
    """A fitness, to about three figures."""
    size = abs(fitness) or 1
    return number(fitness, sum(size < limit for limit in (100, 20, 0.1, 0.01)))
