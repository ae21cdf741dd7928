"""A figure laid out as a page: PNG, or SVG and PDF with real text."""

import math
import re

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from neatgui.figures.activity import NO_CUE, Cue
from neatgui.figures.canvas import Canvas
from neatgui.figures.catalogue import PNG_WIDTH
from neatgui.figures.figure import Figure, Foot
from neatgui.figures.marks import NO_MARK, Mark
from neatgui.figures.theme import FAMILY, LIGHT, Style
from neatgui.model.errors import InputError

_STYLE = Style(LIGHT, 16, on_page=True)
_TITLE = _STYLE.sized(20)
_MARGIN = 1.25 * _STYLE.em
_NARROWEST, _WRAP_AT = 28 * _STYLE.em, 90 * _STYLE.em
_MOST_AREA = 60_000_000  # past this, nothing on the page could be read
_MOST_PIXELS = 150_000_000


def start_off_screen() -> None:
    if not QApplication.instance():
        QApplication(["neatgui", "-platform", "offscreen"])


class Page:
    def __init__(self, figure: Figure, mark: Mark = NO_MARK, cue: Cue = NO_CUE) -> None:
        self._figure, self._mark, self._cue = figure, mark, cue
        em = _STYLE.em
        body = figure.extent(_STYLE, _WRAP_AT) or QSizeF(*figure.page_shape) * em
        if body.width() * body.height() > _MOST_AREA:
            raise InputError(
                f"This network's {figure.title.lower()} is too large for a page. "
                "`neatgui encode` gives it as text."
            )
        self._details = " · ".join(figure.page_details())
        self.title = _TITLE.elide(figure.title, _NARROWEST, bold=True)
        heading = _TITLE.width(self.title, bold=True) + 0.6 * em + _STYLE.width(self._details)
        width = max(body.width(), heading, _NARROWEST)
        caption = figure.caption.removeprefix(figure.title).removeprefix(" · ")
        self._subtitle = _STYLE.wrap(caption, width)
        self._foot = Foot(figure, _STYLE, width, cue)
        top = _MARGIN + (2.4 + 1.2 * len(self._subtitle)) * em
        self._body = QRectF(_MARGIN, top, width, body.height())
        height = self._body.bottom() + 0.8 * em + self._foot.height + _MARGIN
        self.size = QSize(math.ceil(width + 2 * _MARGIN), math.ceil(height))

    def height_at(self, width: int) -> int:
        return max(1, round(width * self.size.height() / self.size.width()))

    def image(self, width: int = PNG_WIDTH, transparent: bool = False) -> QImage:
        if width * self.height_at(width) > _MOST_PIXELS:
            raise InputError(
                f"{width:,} by {self.height_at(width):,} pixels is too large for a PNG. "
                "Choose a smaller width, or SVG or PDF."
            )
        image = QImage(width, self.height_at(width), QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(Qt.GlobalColor.transparent if transparent else LIGHT.panel)
        self._paint(image, width / self.size.width(), transparent)
        return image

    def data(self, suffix: str, width: int = PNG_WIDTH, transparent: bool = False) -> bytes:
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        if suffix == ".png":
            self.image(width, transparent).save(buffer, "PNG")  # type: ignore[call-overload]
        else:
            self._paint(
                self._svg(buffer) if suffix == ".svg" else self._pdf(buffer), 1, transparent
            )
        data = bytes(buffer.data().data())
        if suffix == ".svg":  # a viewer without our font would otherwise fall back to a serif
            named = f'(<[^<>]*font-family="{FAMILY})"'.encode()
            return re.sub(named, rb'\1, Helvetica, Arial, sans-serif"', data)
        return data

    def _svg(self, buffer: QBuffer) -> QSvgGenerator:
        svg = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
        svg.setOutputDevice(buffer)
        svg.setResolution(96)
        svg.setSize(self.size)
        svg.setViewBox(QRectF(0, 0, self.size.width(), self.size.height()))
        svg.setTitle(self._figure.title)
        svg.setDescription(self._figure.caption)
        return svg

    def _pdf(self, buffer: QBuffer) -> QPdfWriter:
        pdf = QPdfWriter(buffer)
        pdf.setResolution(72)
        pdf.setPageSize(QPageSize(self.size, "", QPageSize.SizeMatchPolicy.ExactMatch))
        pdf.setPageMargins(QMarginsF())
        pdf.setTitle(self._figure.title)
        pdf.setCreator("neatgui")
        return pdf

    def _paint(self, device: QPaintDevice, scale: float, transparent: bool) -> None:
        em, body = _STYLE.em, self._body
        with QPainter(device) as painter:
            painter.scale(scale, scale)
            canvas = Canvas(painter, _TITLE, body, mark=self._mark, cue=self._cue)
            if not transparent:
                canvas.box(QRectF(0, 0, self.size.width(), self.size.height()), LIGHT.panel)
            used = canvas.text(_MARGIN, _MARGIN + 0.6 * em, self.title, bold=True)
            canvas.restyle(_STYLE)
            canvas.text(_MARGIN + used + 0.6 * em, _MARGIN + 0.69 * em, self._details)
            for row, line in enumerate(self._subtitle):
                canvas.text(
                    _MARGIN, _MARGIN + (2.1 + 1.2 * row) * em, line, LIGHT.muted, small=True
                )
            self._foot.paint(canvas, body.translated(0, body.height() + 0.8 * em))
            self._figure.paint(canvas)
