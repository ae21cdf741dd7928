"""One page, frame or text of an export, as it will be written."""

from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QBrush,
    QFontDatabase,
    QImage,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTransform,
)
from PySide6.QtWidgets import QPlainTextEdit, QStackedWidget, QWidget

from neatgui.figures.page import Page
from neatgui.figures.sheets.look import CM
from neatgui.figures.sheets.order import Order
from neatgui.figures.sheets.plan import Leaf
from neatgui.model.wording import counted
from neatgui.ui.shield import shielded
from neatgui.ui.widgets import named

_MOST_CHARACTERS = 20_000
_HARD_TO_READ = 5  # points


class Proof(NamedTuple):
    leaves: list[Leaf]
    content: QImage | str
    facts: str


def proof_of(leaves: list[Leaf], index: int, order: Order, room: QSize) -> Proof:
    thing = leaves[min(index, len(leaves) - 1)].make()
    files = len({leaf.tag for leaf in leaves})
    facts = [f"{index + 1:,} of {len(leaves):,}"] * (len(leaves) > 1)
    facts += [counted(files, "file")] * (files > 1)
    if order.suffix == ".gif":
        facts.append(f"{sum(leaf.milliseconds for leaf in leaves) / 1000:.1f} s")
    if not isinstance(thing, Page):
        facts.append(counted(thing.count("\n"), "line"))
        shown = thing[:_MOST_CHARACTERS] + "…" * (len(thing) > _MOST_CHARACTERS)
        return Proof(leaves, shown, " · ".join(facts))
    if order.suffix in (".png", ".gif"):
        facts.append(f"{thing.pixels.width():,} × {thing.pixels.height():,} px")
    if order.suffix != ".gif":
        facts.append(f"{thing.points.width() / CM:.1f} × {thing.points.height() / CM:.1f} cm")
        small = ", which is hard to read" * (thing.text_points < _HARD_TO_READ)
        facts.append(f"text {thing.text_points:.1f} pt{small}")
    fitted = thing.size.scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
    return Proof(leaves, thing.image(max(1, fitted.width() - 1)), " · ".join(facts))


@shielded
class _Picture(QWidget):
    image = QImage()
    is_dark = False

    def paintEvent(self, _: QPaintEvent) -> None:
        if self.image.isNull():
            return
        room = self.size() - QSize(2, 2)
        size = self.image.size() / self.devicePixelRatioF()
        place = QRect(
            QPoint(), size.scaled(size.boundedTo(room), Qt.AspectRatioMode.KeepAspectRatio)
        )
        place.moveCenter(self.rect().center())
        squares = QImage(2, 2, QImage.Format.Format_RGB32)  # what shows through a transparent page
        squares.fill(0x2A2A2A if self.is_dark else 0xFFFFFF)
        for corner in (0, 1):
            squares.setPixel(corner, corner, 0xFF3A3A3A if self.is_dark else 0xFFE4E4E4)
        chequers = QBrush(squares)
        chequers.setTransform(QTransform.fromScale(9, 9))
        with QPainter(self) as painter:
            painter.fillRect(place, chequers)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(place, self.image)
            painter.setPen(self.palette().placeholderText().color())
            painter.drawRect(place.adjusted(-1, -1, 0, 0))


@shielded
class Preview(QStackedWidget):
    resized = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumSize(420, 300)
        self.picture = named(_Picture(), "Preview")
        self.text = named(
            QPlainTextEdit(readOnly=True, tabChangesFocus=True), "Preview of the text"
        )
        self.text.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        family = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
        self.text.setStyleSheet(f'font-family: "{family}"; font-size: 12px;')
        self.addWidget(self.picture)
        self.addWidget(self.text)

    @property
    def room(self) -> QSize:
        """In the screen's own pixels, inside the frame."""
        return (self.size() - QSize(2, 2)) * self.devicePixelRatioF()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.resized.emit()

    def show_content(self, content: QImage | str, is_dark: bool = False) -> None:
        if isinstance(content, str):
            self.text.setPlainText(content)
        else:
            self.picture.image, self.picture.is_dark = content, is_dark
            self.picture.update()
        self.setCurrentWidget(self.text if isinstance(content, str) else self.picture)
