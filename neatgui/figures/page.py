"""A figure laid out as a page: PNG, or SVG and PDF with real text."""

import math
import re
from collections.abc import Iterable

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from neatgui.figures.activity import NO_CUE, Cue
from neatgui.figures.canvas import Canvas
from neatgui.figures.figure import Figure
from neatgui.figures.marks import NO_MARK, Mark
from neatgui.figures.panel import Panel
from neatgui.figures.sheets.look import INCH, PAPERS, Look
from neatgui.figures.theme import FAMILY, THEMES, Style
from neatgui.model.errors import InputError

EM = 16  # a page is laid out in units that make its text this large, and then scaled
_PIXELS = 1600  # across a page that has no size of its own
_NARROWEST = 28 * EM
_MOST_SQUEEZE = 0.6  # of a figure that stretches; past this, its type shrinks too
_MOST_AREA = 60_000_000  # past this, nothing on the page could be read
_MOST_PIXELS = 150_000_000
_LONGEST_PDF = 14_400  # points; readers refuse more
_PLAIN = Look()


def start_off_screen() -> None:
    if not QApplication.instance():
        QApplication(["neatgui", "-platform", "offscreen"])


class Page:
    def __init__(
        self, figure: Figure, mark: Mark = NO_MARK, cue: Cue = NO_CUE, look: Look = _PLAIN
    ) -> None:
        self.figure, self._mark, self._cue, self._look = figure, mark, cue, look
        self._style = Style(
            THEMES[look.theme], EM, on_page=True, without=look.without, numbers=look.numbers
        )
        self.paper = paper = look.paper or PAPERS[figure.paper]
        extent = figure.extent(self._style, figure.page_wrap * EM)
        natural = extent or QSizeF(*figure.page_shape) * EM
        if natural.width() * natural.height() > _MOST_AREA:
            raise InputError(
                f"This network's {figure.title.lower()} is too large for a page. "
                "`neatgui encode` gives it as text."
            )
        self._scale = (look.text or paper.text) / EM  # points a unit
        if paper.width:
            if extent and not look.text:
                self._scale *= paper.growth
            while not self._fit_paper(natural):
                self._scale /= 1.04
        else:
            self._margin = paper.margin * EM
            self._panel = Panel(figure, self._style, max(natural.width(), _NARROWEST), cue)
            self._place(natural, max(natural.width(), _NARROWEST), 0)
        self.size = QSize(math.ceil(self._whole.width()), math.ceil(self._whole.height()))
        self.points = self._whole * self._scale
        self.text_points = EM * self._scale

    def _fit_paper(self, natural: QSizeF) -> bool:
        """False if the type must be smaller."""
        paper, figure = self.paper, self.figure
        self._margin = paper.margin * paper.text / self._scale
        width = paper.width / self._scale - 2 * self._margin
        height = paper.height and paper.height / self._scale - 2 * self._margin
        if width < 16 * EM:
            return False
        self._panel = Panel(figure, self._style, width, self._cue)
        room = height - self._panel.head - self._panel.tail if paper.height else math.inf
        extent = figure.extent(self._style, width)
        least = extent or natural * _MOST_SQUEEZE
        if least.width() > width + 0.01 or least.height() > room:
            return False
        if extent is None:
            shaped = width * natural.height() / natural.width()
            extent = QSizeF(width, min(room, 1.3 * shaped if paper.height else shaped))
        elif figure.fills_page:
            extent = QSizeF(width, room if paper.height else extent.height())
        self._place(extent, width, height)
        return True

    def _place(self, body: QSizeF, width: float, height: float) -> None:
        """On upright paper, the figure stays at the top. On a slide, it is centred."""
        margin, panel = self._margin, self._panel
        needed = panel.head + body.height() + panel.tail
        self._whole = QSizeF(width + 2 * margin, (height or needed) + 2 * margin)
        self._rect = QRectF(margin, margin, width, height if 0 < height < width else needed)
        self._body = QRectF(margin, margin + panel.head, width, body.height())
        if self._rect.height() > needed:
            self._body.setSize(body)
            self._body.translate((width - body.width()) / 2, (height - needed) / 2)

    @property
    def pixels(self) -> QSize:
        dpi = self._look.dpi or self.paper.dpi
        return self._pixels(self._look.pixels or round(self.points.width() * dpi / INCH) or _PIXELS)

    def _pixels(self, width: int) -> QSize:
        # From the paper where it has a shape, so that the frames of an animation agree.
        shape = QSizeF(*self.paper[1:3]) if self.paper.height else self._whole
        return QSize(width, max(1, round(width * shape.height() / shape.width())))

    def image(self, width: int = 0) -> QImage:
        size = self._pixels(width) if width else self.pixels
        if size.width() * size.height() > _MOST_PIXELS:
            raise InputError(
                f"{size.width():,} by {size.height():,} pixels is too large for a PNG. "
                "Choose a lower resolution, or SVG or PDF."
            )
        image = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(
            Qt.GlobalColor.transparent if self._look.transparent else self._style.theme.panel
        )
        with QPainter(image) as painter:
            self.paint(painter, size.width())
        dots = round(size.width() / self.points.width() * INCH / 0.0254)  # a metre
        image.setDotsPerMeterX(dots)
        image.setDotsPerMeterY(dots)
        return image

    def data(self, suffix: str) -> bytes:
        if suffix == ".pdf":
            return pdf_of([self])
        buffer = _open_buffer()
        if suffix == ".svg":
            return self._svg(buffer)
        self.image().save(buffer, "PNG")  # type: ignore[call-overload]
        return bytes(buffer.data().data())

    def paint(self, painter: QPainter, width: float) -> None:
        """That wide, in the painter's own units."""
        painter.save()
        painter.scale(width / self._whole.width(), width / self._whole.width())
        canvas = Canvas(painter, self._style, self._rect, mark=self._mark, cue=self._cue)
        if not self._look.transparent:
            canvas.box(QRectF(0, 0, self.size.width(), self.size.height()), canvas.theme.panel)
        self._panel.paint(canvas, self._rect, self._body)
        painter.restore()

    def _svg(self, buffer: QBuffer) -> bytes:
        svg = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
        svg.setOutputDevice(buffer)
        svg.setResolution(96)
        svg.setViewBox(QRectF(0, 0, self._whole.width(), self._whole.height()))
        svg.setTitle(self.figure.title)
        svg.setDescription(self.figure.caption)
        with QPainter(svg) as painter:
            self.paint(painter, self._whole.width())
        size = f'<svg width="{self.points.width():.2f}pt" height="{self.points.height():.2f}pt"'
        data = bytes(buffer.data().data()).replace(b"<svg", size.encode(), 1)
        data = re.sub(rb"<g [^>]*>\s*</g>\s*|[\x00-\x08\x0b\x0c\x0e-\x1f]", b"", data)
        data = re.sub(rb"\nfont-family=[^>]*>", b">", data)  # of a group; each text has its own
        # A viewer without our font would otherwise fall back to a serif.
        named = f'(<[^<>]*font-family="{FAMILY})"'.encode()
        return re.sub(named, rb'\1, Helvetica, Arial, sans-serif"', data)


def pdf_of(pages: Iterable[Page]) -> bytes:
    buffer, painter = _open_buffer(), QPainter()
    pdf = QPdfWriter(buffer)
    pdf.setResolution(int(INCH))
    pdf.setCreator("neatgui")
    try:
        for page in pages:
            size = page.points * min(
                1, _LONGEST_PDF / max(page.points.width(), page.points.height())
            )
            exactly = QPageSize.SizeMatchPolicy.ExactMatch
            pdf.setPageSize(QPageSize(size, QPageSize.Unit.Point, "", exactly))
            pdf.setPageMargins(QMarginsF())
            if painter.isActive():
                pdf.newPage()
            else:
                pdf.setTitle(page.figure.title)
                painter.begin(pdf)
            page.paint(painter, size.width())
    finally:
        if painter.isActive():
            painter.end()
    return bytes(buffer.data().data())


def _open_buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    return buffer
