"""The export dialog's choices. It shows only those that apply."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFormLayout,
    QGridLayout,
    QSpinBox,
    QWidget,
)

from neatgui.figures.sheets import look
from neatgui.figures.sheets.look import CM, LABELS, PAPERS, Look, own_paper
from neatgui.figures.sheets.order import BLANKS, FORMATS, SECONDS, SERIES, Order, formats_of
from neatgui.model.limits import MAX_GENERATIONS
from neatgui.ui.widgets import named

_OWN_SIZE = "own"
_RESOLUTIONS = {"": "Usual", "pixels": "Pixels across", "dpi": "Dots per inch"}
_GENOMES = {"": "The selected genome", **SERIES}
_NUMBERS = {None: "If they are few", True: "Always", False: "Never"}
_TEXT_SIZES = (6, 7, 8, 9, 10, 11, 12, 14, 16, 18, 20, 24, 28, 36)
_WITH_GRAPHS = ("genome", "sheet", "growth")


class Form(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._has_run = self._is_replayed = False
        self._wanted_suffix = ""  # the user's choice, kept while a view that lacks it is shown
        self.view = self._choice("Figure", {})
        self.format = self._choice("Format", {})
        self.each = self._choice("Genomes", _GENOMES)
        self.every = self._number("Generations apart", (1, MAX_GENERATIONS), 1, " apart")
        self.seconds = self._number("Length", SECONDS, Order.seconds, " s")
        sizes = {name: paper.title for name, paper in PAPERS.items()}
        self.paper = self._choice("Size", {"": "Usual", **sizes, _OWN_SIZE: "Another size"})
        self.across = self._length("Width", look.SIDE_CM[0], 16, " cm wide")
        self.down = self._length("Height", look.SIDE_CM[0] - 0.1, 0, " cm high")
        self.down.setSpecialValueText("Any height")
        self.text = self._choice("Text size", {0: "Usual"} | {n: f"{n} pt" for n in _TEXT_SIZES})
        self.resolution = self._choice("Resolution", _RESOLUTIONS)
        self.pixels = self._number("Pixels across", look.PIXELS, 1600, " px")
        self.dpi = self._number("Dots per inch", look.DPI, 300, " dpi")
        self.theme = self._choice("Theme", {"light": "Light", "dark": "Dark"})
        self.transparent = self._tick("Transparent", False)
        self.labels = {name: self._tick(title, True) for name, title in LABELS.items()}
        self.numbers = self._choice("Weights and biases", _NUMBERS)
        self.blanks = {
            view: {name: self._tick(title, name in usual) for name, title in parts.items()}
            for view, (parts, usual) in BLANKS.items()
        }
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setVerticalSpacing(7)
        self._rows: dict[str, QWidget] = {}
        rows: tuple[tuple[Any, ...], ...] = (
            ("view", "Figure", self.view),
            ("format", "Format", self.format),
            ("each", "Genomes", self.each),
            ("every", "Generations", self.every),
            *((view, "Blank", *ticks.values()) for view, ticks in self.blanks.items()),
            ("seconds", "Length", self.seconds),
            ("paper", "Size", self.paper),
            ("sides", "", self.across, self.down),
            ("text", "Text size", self.text),
            ("resolution", "Resolution", self.resolution, self.pixels, self.dpi),
            ("theme", "Theme", self.theme, self.transparent),
            ("labels", "Labels", *self.labels.values()),
            ("numbers", "Weights", self.numbers),
        )
        for name, title, *widgets in rows:
            self._add_row(name, title, widgets)
        self.format.activated.connect(self._prefer_format)

    def offer(self, views: Mapping[str, str], view: str, has_run: bool, is_replayed: bool) -> None:
        self._has_run, self._is_replayed = has_run, is_replayed
        _fill(self.view, views, view)
        _fill(self.each, _GENOMES, "")
        self._refresh()

    @property
    def order(self) -> Order:
        view, suffix, size = (c.currentData() for c in (self.view, self.format, self.paper))
        paper, resolution = PAPERS.get(size), self.resolution.currentData()
        if size == _OWN_SIZE:
            height = self.down.value() * (self.down.value() > self.down.minimum())
            paper = own_paper(self.across.value() * CM, height * CM)
        page = Look(
            paper,
            self.pixels.value() * (resolution == "pixels"),
            self.dpi.value() * (resolution == "dpi"),
            self.text.currentData(),
            self.theme.currentData(),
            self.transparent.isChecked() and suffix != ".gif",
            frozenset(self.labels.keys() - _ticked(self.labels)),
            self.numbers.currentData() if view in _WITH_GRAPHS else None,
        )
        each = self.each.currentData() if self._has_run and Order(view, suffix).can_repeat else ""
        blanks = _ticked(self.blanks[view]) if view in BLANKS else None
        return Order(view, suffix, page, each, self.every.value(), blanks, self.seconds.value())

    def _prefer_format(self) -> None:
        self._wanted_suffix = self.format.currentData()

    def _refresh(self) -> None:
        view = self.view.currentData()
        if self.sender() is not self.format:
            suffixes = [s for s in formats_of(view) if self._has_run or s != ".gif"]
            usual = ".pdf" if view in ("sheet", *BLANKS) else ".png"
            _fill(self.format, {s: FORMATS[s] for s in suffixes}, self._wanted_suffix or usual)
        order = self.order
        drawn, is_gif = order.is_drawn, order.suffix == ".gif"
        for name, applies in {
            "each": self._has_run and order.can_repeat,
            "every": order.each == "generation",
            **{each: each == view for each in BLANKS},
            "seconds": is_gif and view == "task" and self._is_replayed,
            **dict.fromkeys(("paper", "text", "theme", "labels"), drawn),
            "sides": drawn and self.paper.currentData() == _OWN_SIZE,
            "resolution": order.suffix in (".png", ".gif"),
            "numbers": drawn and view in _WITH_GRAPHS,
        }.items():
            self._form.setRowVisible(self._rows[name], applies)
        self.pixels.setVisible(bool(order.look.pixels))
        self.dpi.setVisible(bool(order.look.dpi))
        self.transparent.setVisible(not is_gif)
        self.changed.emit()

    def _add_row(self, name: str, title: str, widgets: list[QWidget]) -> None:
        self._rows[name] = row = QWidget()
        grid = QGridLayout(row)
        grid.setContentsMargins(0, 0, 0, 0)
        for place, widget in enumerate(widgets):
            grid.addWidget(widget, *((0, place) if name == "resolution" else divmod(place, 2)))
        self._form.addRow(title, row)

    def _choice(self, name: str, items: Mapping[Any, str]) -> QComboBox:
        box = named(QComboBox(maxVisibleItems=30), name)
        _fill(box, items, next(iter(items), None))
        box.currentIndexChanged.connect(self._refresh)
        return box

    def _number(self, name: str, limits: tuple[int, int], value: int, unit: str) -> QSpinBox:
        box = QSpinBox(minimum=limits[0], maximum=limits[1], value=value, suffix=unit)
        self._adopt(box, name)
        return box

    def _length(self, name: str, least: float, value: float, unit: str) -> QDoubleSpinBox:
        box = QDoubleSpinBox(decimals=1, minimum=least, maximum=look.SIDE_CM[1], suffix=unit)
        box.setValue(value)
        self._adopt(box, name)
        return box

    def _adopt(self, box: QSpinBox | QDoubleSpinBox, name: str) -> None:
        named(box, name).setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
        box.valueChanged.connect(self._refresh)

    def _tick(self, title: str, ticked: bool) -> QCheckBox:
        box = named(QCheckBox(title), title)
        box.setChecked(ticked)
        box.toggled.connect(self._refresh)
        return box


def _fill(box: QComboBox, items: Mapping[Any, str], chosen: object) -> None:
    with QSignalBlocker(box):
        box.clear()
        for key, title in items.items():
            box.addItem(title, key)
        box.setCurrentIndex(list(items).index(chosen) if chosen in items else 0)


def _ticked(boxes: Mapping[str, QCheckBox]) -> frozenset[str]:
    return frozenset(name for name, box in boxes.items() if box.isChecked())
