import re

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QTextDocument
from PySide6.QtTest import QTest

from neatgui.ui.manual.pages import manual_folder, manual_pages


@pytest.fixture
def manual(app):
    app.press("Shift+F1")
    manual = app.window.manual
    app.until(manual.isActiveWindow)
    return manual


def test_every_page_is_listed_and_every_anchor_is_a_heading():
    pages = {page.path: page for page in manual_pages()}
    assert set(pages) == {manual_folder() / "README.md", *manual_folder().glob("docs/*.md")}
    for path, page in pages.items():
        for target, anchor in re.findall(r'href="([^":#]*)#([^"]*)"', page.html):
            there = pages[(path.parent / target).resolve()] if target else page
            assert f'id="{anchor}"' in there.html, f"{path.name}: {target}#{anchor}"


def test_a_link_leads_to_its_heading_and_back(manual):
    reader = manual.reader
    reader.anchorClicked.emit(QUrl("docs/compare.md#ready-made-comparisons"))
    assert manual.contents.currentItem().text() == "Comparing"
    top = reader.cursorForPosition(reader.viewport().rect().topLeft())
    assert top.block().text() == "Ready-made comparisons"
    reader.anchorClicked.emit(QUrl("settings.md"))
    assert manual.contents.currentItem().text() == "Settings"
    for _ in range(2):
        manual.action["back"].trigger()
    assert (manual.contents.currentRow(), manual.action["back"].isEnabled()) == (0, False)


def test_pictures_fit_the_page(app, manual):
    def fits():
        kind = QTextDocument.ResourceType.ImageResource
        picture = manual.reader.document().resource(kind, QUrl(name))
        return 0.8 < picture.width() / manual.reader.viewport().width() < 1

    name = re.search(r'<img src="([^"]*)', manual.pages[0].html)[1]
    for width in (1000, 640):
        manual.resize(width, 600)
        app.until(fits)
        assert manual.reader.horizontalScrollBar().maximum() == 0


def test_finding_goes_through_the_pages_and_plays_nothing(app, manual):
    manual.words.setFocus()
    QTest.keyClicks(manual.words, "chance to TOGGLE")
    assert manual.reader.textCursor().selectedText().lower() == "chance to toggle"
    assert manual.contents.currentItem().text() == "Settings"
    first = manual.reader.textCursor().position()
    QTest.keyClick(manual.words, Qt.Key.Key_Return)
    assert manual.reader.textCursor().position() > first
    QTest.keyClicks(manual.words, "zzz")
    assert manual.verdict.text() == "Not in the manual"
    manual.reader.setFocus()
    QTest.keyClick(manual.windowHandle(), Qt.Key.Key_Space)
    assert not app.playback.playing


def test_it_follows_the_theme(app, manual):
    def lightness():
        return manual.reader.viewport().grab().toImage().pixelColor(2, 2).lightness()

    assert lightness() > 200
    app.window.action["dark"].trigger()
    assert lightness() < 60
