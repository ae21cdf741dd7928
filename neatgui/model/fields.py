"""The kinds of setting, and how each reads the spellings that config files use."""

import math
from dataclasses import dataclass, field
from typing import Any, NamedTuple

YES = ("true", "yes", "on", "1")
NO = ("false", "no", "off", "0")


@dataclass(frozen=True)
class Kind:
    """Turns text or a plain value into a setting's value, or raises ValueError."""

    def read(self, value: Any) -> Any:
        raise NotImplementedError

    @property
    def allowed(self) -> str:
        raise NotImplementedError


@dataclass(frozen=True)
class Number(Kind):
    low: float
    high: float

    def read(self, value: Any) -> float:
        number = float(value)
        if not self.low <= number <= self.high:
            raise ValueError
        return number

    @property
    def allowed(self) -> str:
        if self.high == math.inf:
            return "a number" if self.low == -math.inf else f"a number of {self.low:,} or more"
        return f"a number of {self.high:,} or less" if self.low == -math.inf else self.span("")

    def span(self, sort: str) -> str:
        return f"a {sort}number from {self.low:,} to {self.high:,}"


@dataclass(frozen=True)
class Whole(Number):
    def read(self, value: Any) -> int:
        number = int(str(value))
        if not self.low <= number <= self.high:
            raise ValueError
        return number

    @property
    def allowed(self) -> str:
        return self.span("whole ")


@dataclass(frozen=True)
class Switch(Kind):
    def read(self, value: Any) -> bool:
        return (*YES, *NO).index(str(value).strip().lower()) < len(YES)

    @property
    def allowed(self) -> str:
        return "True or False"


@dataclass(frozen=True)
class Choice(Kind):
    options: tuple[str, ...]

    def read(self, value: Any) -> str:
        word = str(value).strip().lower()
        if word not in self.options:  # gauss is an activation as well as a synonym
            word = _SYNONYMS.get(word, word)
        return self.options[self.options.index(word)]

    @property
    def allowed(self) -> str:
        return f"one of {', '.join(self.options)}"


@dataclass(frozen=True)
class Choices(Choice):
    def read(self, value: Any) -> Any:
        words = value.replace(",", " ").split() if isinstance(value, str) else value
        return tuple(Choice.read(self, word) for word in words)

    @property
    def allowed(self) -> str:
        return f"a list from {', '.join(self.options)}"


@dataclass(frozen=True)
class Scheme(Choice):
    """An initial connection scheme. The partial ones are followed by a fraction."""

    def read(self, value: Any) -> str:
        name, *rest = str(value).split()
        name = super().read(name)
        if len(rest) != name.startswith("partial"):
            raise ValueError
        return " ".join([name, *(str(CHANCE.read(word)) for word in rest)])

    @property
    def allowed(self) -> str:
        return f"{super().allowed} (a partial scheme is followed by a fraction from 0 to 1)"


Point = tuple[float, float, int]  # x, y and class


@dataclass(frozen=True)
class Points(Kind):
    most: int

    def read(self, value: Any) -> tuple[Point, ...]:
        if isinstance(value, str):
            value = [part.replace(",", " ").split() for part in value.split(";") if part.strip()]
        if len(value) > self.most:
            raise ValueError
        place = Number(-1, 1).read
        return tuple((place(x), place(y), (0, 1).index(float(kind))) for x, y, kind in value)

    @property
    def allowed(self) -> str:
        return (
            f"up to {self.most:,} points like 0.2 -0.5 1; -0.3 0.1 0 "
            "(x and y from -1 to 1, then a class of 0 or 1)"
        )


_SYNONYMS = {
    **dict.fromkeys(YES, "true"),
    **dict.fromkeys(NO, "false"),
    "none": "random",
    "gauss": "gaussian",
    "normal": "gaussian",
}
CHANCE = Number(0, 1)
SWITCH = Switch()


def as_text(value: Any) -> str:
    """A setting's value as a config file would have it."""
    if not isinstance(value, tuple):
        return str(value)
    nested = any(isinstance(part, tuple) for part in value)
    return ("; " if nested else " ").join(map(as_text, value))


class Declaration(NamedTuple):
    kind: Kind
    group: str
    title: str
    meaning: str


def setting(default: Any, kind: Kind, group: str, title: str, meaning: str) -> Any:
    return field(default=default, metadata={Declaration: Declaration(kind, group, title, meaning)})
