"""One page of the manual at a time, with its links, pictures and history."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, QTimer, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QResizeEvent, QTextDocument
from PySide6.QtWidgets import QTextBrowser

from neatgui.figures.theme import Style, font, mix
from neatgui.ui.manual.pages import ManualPage
from neatgui.ui.shield import shielded

_LONGEST_LINE = 62  # ems


@shielded
class Reader(QTextBrowser):
    def __init__(self, pages: list[ManualPage]) -> None:
        super().__init__(openLinks=False)
        self.setFrameShape(QTextBrowser.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # widths hold still
        self._pages = {page.path: page for page in pages}
        self.path = pages[0].path  # source() still gives the last page while the next one loads
        self._em = self._fitted = 0
        self._settling = QTimer(self, singleShot=True, interval=60)
        self._settling.timeout.connect(self._fit_pictures)
        self.anchorClicked.connect(self.follow)

    def follow(self, link: QUrl) -> None:
        url = self._resolved(link)
        if Path(url.toLocalFile()) in self._pages:
            self.setSource(url, QTextDocument.ResourceType.HtmlResource)
        else:  # the web, or a file such as a licence
            QDesktopServices.openUrl(url)

    def restyle(self, style: Style) -> None:
        theme, self._em = style.theme, style.em + 2
        em, well, rule = self._em, theme.well.name(), mix(theme.panel, theme.faint, 0.7).name()
        self.setStyleSheet(
            f"QTextBrowser {{ font-size: {em}px; background: {theme.panel.name()}; }}"
        )
        self.document().setDefaultFont(font(em))
        self.document().setDocumentMargin(1.5 * em)
        self.document().setDefaultStyleSheet(f"""
            h1, h2, h3 {{ margin-top: {1.5 * em:.0f}px; margin-bottom: {em // 2}px; }}
            h1 {{ margin-top: 0; }}
            p, li {{ margin-top: {em // 4}px; margin-bottom: {em // 2}px; }}
            a {{ color: {theme.accent.name()}; }}
            code {{ font-family: monospace; font-size: {em - 2}px; background: {well}; }}
            pre {{ white-space: pre-wrap; margin: 0; }}
            table {{ border-collapse: collapse; margin-top: 4px; margin-bottom: {em // 2}px; }}
            th {{ text-align: left; }}
            th, td {{ border-bottom: 1px solid {rule}; }}
            td.code {{ background: {well}; border: none; }}
        """)
        self._lay_out_again()

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        path = Path(self._resolved(QUrl(name)).toLocalFile())
        if kind != QTextDocument.ResourceType.ImageResource.value:
            self.path = path
            return self._pages[path].html
        image, ratio = QImage(str(path)), self.devicePixelRatioF()
        self._fitted = self._room
        if not image.isNull():
            width = round(min(image.width(), self._fitted) * ratio)
            image = image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
            image.setDevicePixelRatio(ratio)
        return image

    def _resolved(self, link: QUrl) -> QUrl:
        return QUrl.fromLocalFile(self.path).resolved(link)

    @property
    def _room(self) -> int:
        return max(50, self.viewport().width() - 3 * self._em - 2)

    def resizeEvent(self, event: QResizeEvent) -> None:
        spare = max(0, self.width() - _LONGEST_LINE * self._em) // 2
        if spare != self.viewportMargins().left():
            self.setViewportMargins(spare, 0, spare, 0)
        super().resizeEvent(event)
        self._settling.start()

    def _fit_pictures(self) -> None:
        if self._fitted != self._room and "<img" in self._pages[self.path].html:
            self._lay_out_again()

    def _lay_out_again(self) -> None:
        if not self.source().isEmpty():
            bar = self.verticalScrollBar()
            share = bar.value() / max(1, bar.maximum())
            self.document().clear()  # which forgets the pictures at their old size
            self.reload()
            bar.setValue(round(share * bar.maximum()))
