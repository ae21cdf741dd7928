"""The controls that say which comparison is wanted."""

import re
from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QWidget

from neatgui.figures.theme import Style
from neatgui.model.comparison import (
    BUDGET,
    RUNS,
    VARIABLE,
    Comparison,
    arms_of,
    read_values,
    title_of,
)
from neatgui.model.errors import InputError
from neatgui.model.fields import Choice, Number, Scheme, Switch, Whole, as_text
from neatgui.model.methods import METHODS, main_settings
from neatgui.model.ready_comparisons import READY, ready_comparison
from neatgui.model.settings import DECLARED
from neatgui.model.setup import PRESETS, Setup
from neatgui.ui.studies.study import Controlled
from neatgui.ui.widgets import Chooser, NumberEdit, label, named

OWN = "own"
_NAMES = {"method": tuple(METHODS), "preset": PRESETS}


class Form:
    def __init__(self, bar: Controlled, edited: Callable[[], object]) -> None:
        self._bar, self._edited = bar, edited
        titles = {name: ready.title for name, ready in READY.items()}
        self.choice = bar.add_chooser(
            "Compare", titles | {OWN: "Variants of this run"}, self._chosen
        )
        self.choice.insertSeparator(len(titles))
        self.varied, self.values = named(Chooser(), "Vary"), named(QLineEdit(), "Values")
        self.varied.setMaxVisibleItems(16)
        self.varied.activated.connect(lambda _: self._suggest())
        self._variants = QWidget()
        row = QHBoxLayout(self._variants)
        row.setContentsMargins(8, 0, 8, 6)
        for widget in (
            label(" Vary", "quiet"),
            self.varied,
            label(" Values", "quiet"),
            self.values,
        ):
            row.addWidget(widget)
        row.addStretch()
        bar.rows.addWidget(self._variants)
        self.runs = bar.add_labelled("Seeds", NumberEdit())
        self.budget = bar.add_labelled("Budget", NumberEdit())
        self.values.setToolTip("One for each arm, between commas")
        self.runs.setToolTip("The runs of each arm. All arms use the same seeds.")
        self.budget.setToolTip("The most evaluations that a run may use")
        for edit in (self.values, self.runs, self.budget):
            edit.editingFinished.connect(edited)
        self.values.returnPressed.connect(self.values.clearFocus)
        self._is_presenting = False
        self.rebase(bar.session.playback.original)

    @property
    def is_own(self) -> bool:
        return bool(self.choice.currentData() == OWN)

    def choose(self, name: str) -> None:
        if name not in (*READY, OWN):
            raise InputError(f"There is no comparison called {name!r}. Try {', '.join(READY)}.")
        self.choice.setCurrentIndex(self.choice.findData(name))
        self._chosen()

    def restyle(self, style: Style) -> None:
        self._is_presenting = style.presenting
        self.choice.view().setMinimumWidth(23 * style.em)
        self.varied.setFixedWidth(20 * style.em)
        self.values.setFixedWidth(24 * style.em)
        self.runs.setFixedWidth(round(3.6 * style.em))
        self.budget.setFixedWidth(round(5.6 * style.em))
        self._show_controls()

    def read(self) -> Comparison:
        runs, budget = _count(self.runs), _count(self.budget)
        if not self.is_own:
            return replace(ready_comparison(self.choice.currentData()), runs=runs, budget=budget)
        setup, key, text = self.base, self.varied.currentData(), self.values.text()
        if key in _NAMES:
            names = re.findall(r"[^\s,;]+", text.lower())
            if wrong := [name for name in names if name not in _NAMES[key]]:
                raise InputError(f"{wrong[0]!r} is not one of {', '.join(_NAMES[key])}.")
            arms, key = arms_of([_variant(setup, key, name) for name in names]), ""
        else:
            arms = arms_of([setup], key, read_values(key, text))
        return Comparison(title_of(arms, key), arms, runs, budget)

    def rebase(self, setup: Setup) -> None:
        """Vary this setup from now on. The settings that mean most to it are listed first."""
        self.base, chosen = setup, self.varied.currentData()
        keys = dict.fromkeys([*main_settings(setup.method), *VARIABLE])
        self.varied.clear()
        for key in [*_NAMES, *(key for key in keys if setup.applies(key) or key == chosen)]:
            self.varied.addItem(key, key)
        self.varied.setCurrentIndex(max(0, self.varied.findData(chosen)))
        if chosen is None:
            self.values.setText(", ".join(_NAMES["method"]))

    def _chosen(self) -> None:
        ready = None if self.is_own else ready_comparison(self.choice.currentData())
        self.runs.setText(f"{ready.runs if ready else RUNS:,}")
        self.budget.setText(f"{ready.budget if ready else BUDGET:,}")
        self._show_controls()
        self._edited()

    def _show_controls(self) -> None:
        self._variants.setVisible(self.is_own and not self._is_presenting)
        for control in (self.runs, self.budget):
            self._bar.show_control(control, not self._is_presenting)

    def _suggest(self) -> None:
        key = self.varied.currentData()
        self.values.setText(", ".join(_NAMES.get(key) or _values_to_try(self.base, key)))
        self.values.setCursorPosition(0)
        self._edited()


def _count(edit: QLineEdit) -> int:
    """With or without separators between the thousands."""
    if not re.fullmatch(r"\d{1,15}|\d{1,3}([,. ]\d{3}){1,5}", text := edit.text().strip()):
        raise InputError(f"{edit.accessibleName()} must be a whole number, not {text[:20]!r}.")
    return int(re.sub(r"\D", "", text))


def _variant(setup: Setup, key: str, name: str) -> Setup:
    if key == "method":
        return setup.switched(setup.task, name)
    variant = Setup.of(setup.own or setup.task, setup.method, name, seed=setup.settings.seed)
    return variant.seeded(setup.founder) if setup.founder else variant


def _values_to_try(setup: Setup, key: str) -> list[str]:
    kind, now = DECLARED[key].kind, setup.settings[key]
    if isinstance(kind, Switch):
        return ["True", "False"]
    if isinstance(kind, Number):
        around = (
            (now / 2, now, now * 2)
            if now
            else (0, 1, 3)
            if isinstance(kind, Whole)
            else (0, 0.1, 0.5)
        )
        within = (min(max(value, kind.low), kind.high) for value in around)
        return list(
            dict.fromkeys(f"{int(v)}" if isinstance(kind, Whole) else f"{v:g}" for v in within)
        )
    if isinstance(kind, Scheme):
        return ["unconnected", "partial 0.5", "full"]
    return list(kind.options[:5]) if isinstance(kind, Choice) else [as_text(now)]
