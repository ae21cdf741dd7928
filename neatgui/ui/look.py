"""The theme, applied to Qt's own widgets."""

from importlib.resources import files

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer

from neatgui.figures.theme import FAMILY, LIGHT, Style, Theme, font, mix

_ICONS = files("neatgui_resources") / "icons"
_ICON_GREY = b"#7c8798"


def icon(name: str, colour: QColor | None = None) -> QIcon:
    drawing = (_ICONS / f"{name}.svg").read_bytes()
    if colour:
        drawing = drawing.replace(_ICON_GREY, colour.name().encode())
    pixmap = QPixmap(96, 96)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(drawing).render(painter)
    return QIcon(pixmap)


def palette(theme: Theme) -> QPalette:
    result = QPalette(theme.panel, theme.window)
    role = QPalette.ColorRole
    for colour, roles in (
        (theme.ink, (role.WindowText, role.Text, role.ButtonText)),
        (theme.panel, (role.Base, role.HighlightedText)),
        (theme.accent, (role.Highlight, role.Accent, role.Link)),
        (theme.muted, (role.PlaceholderText,)),
    ):
        for each in roles:
            result.setColor(each, colour)
    return result


def style_sheet(style: Style) -> str:
    font(style.em)  # loads the family
    theme, em = style.theme, style.em
    window, panel, well, faint, muted, ink, accent, wash = (
        getattr(theme, name).name()
        for name in ("window", "panel", "well", "faint", "muted", "ink", "accent", "wash")
    )
    hover, off = (
        mix(theme.window, theme.faint, 0.5).name(),
        mix(theme.faint, theme.muted, 0.4).name(),
    )
    images = {name: str(_ICONS / f"{name}.svg").replace("\\", "/") for name in ("down", "tick")}
    return f"""
    * {{ font-family: {FAMILY}; font-size: {em}px; color: {ink}; }}
    *:disabled {{ color: {off}; }}
    QMainWindow, QMenuBar, QToolBar, QDialog {{ background: {window}; border: none; }}
    QMainWindow::separator {{ background: {window}; width: 5px; height: 5px; }}
    QMainWindow::separator:hover {{ background: {accent}; }}
    QToolBar {{ spacing: 2px; padding: 1px 4px 4px 4px; }}
    QToolBar::separator {{ background: {faint}; width: 1px; margin: 6px 5px; }}
    QMenuBar::item {{ padding: 3px 9px; background: transparent; border-radius: 4px; }}
    QMenuBar::item:selected, QMenu::item:selected {{ background: {wash}; }}
    QMenu {{ background: {panel}; border: 1px solid {faint}; padding: 4px; }}
    QMenu::item {{ padding: 4px 22px 4px 10px; border-radius: 4px; }}
    QMenu::separator {{ height: 1px; background: {faint}; margin: 4px 8px; }}
    QToolTip {{ background: {ink}; color: {panel}; border: none; padding: 4px 6px; }}
    QToolButton {{ border: 1px solid transparent; border-radius: 5px; padding: 3px; }}
    QToolButton:hover {{ background: {hover}; }}
    QToolButton:checked {{ background: {wash}; }}
    QToolButton::menu-indicator {{ image: none; }}
    QToolButton[small=true] {{ padding: 0; font-size: {style.small}px; color: {muted}; }}
    QToolButton[small=true]:checked {{ color: {accent}; }}
    QToolButton[tab=true] {{ padding: 1px 6px; }}
    QToolButton[heading=true] {{ font-weight: bold; background: transparent; }}
    QPushButton, QComboBox, QLineEdit, QAbstractSpinBox {{
        background: {panel}; border: 1px solid {faint}; border-radius: 5px; padding: 3px 6px;
        selection-background-color: {accent}; selection-color: {panel}; }}
    QPushButton {{ padding: 5px 12px; }}
    QPushButton:hover, QComboBox:hover {{ border-color: {muted}; }}
    QLineEdit:focus, QAbstractSpinBox:focus, QComboBox:focus, QPushButton:focus,
    QToolButton:focus {{ border-color: {accent}; }}
    *[primary=true] {{ background: {accent}; color: {panel}; border-color: {accent};
        font-weight: bold; }}
    *[primary=true]:hover, *[primary=true]:focus {{ background: {accent}; border-color: {ink}; }}
    *[primary=true]:disabled {{ background: {well}; color: {off}; border-color: {well}; }}
    QComboBox {{ combobox-popup: 0; }}
    QComboBox::drop-down {{ border: none; width: {1.4 * em:.0f}px; }}
    QComboBox::down-arrow {{ image: url("{images["down"]}");
        width: {em + 3}px; height: {em + 3}px; }}
    QComboBox QAbstractItemView {{ background: {panel}; selection-background-color: {wash};
        selection-color: {ink}; }}
    QTreeView::item {{ padding: 3px 0; }}
    QTreeView::indicator:disabled {{ border-color: transparent; }}
    QTreeView::item:disabled {{ color: {muted}; }}
    QTreeView::indicator, QCheckBox::indicator {{
        width: {em + 1}px; height: {em + 1}px; border: 1px solid {muted};
        border-radius: 4px; background: {panel}; }}
    QTreeView::indicator:checked, QCheckBox::indicator:checked {{
        background: {LIGHT.accent.name()}; border-color: {accent};
        image: url("{images["tick"]}"); }}
    QSlider::groove:horizontal {{ height: 4px; background: {faint}; border-radius: 2px; }}
    QSlider::sub-page:horizontal {{ background: {accent}; border-radius: 2px; }}
    QSlider::handle:horizontal {{ background: {accent}; width: 14px; margin: -5px 0;
        border-radius: 7px; }}
    QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
    QFileDialog QToolButton {{ background: {LIGHT.well.name()}; }} /* Qt's arrows are black */
    QProgressBar {{ background: {faint}; border: none; border-radius: 3px; max-height: 6px; }}
    QProgressBar::chunk {{ background: {accent}; border-radius: 3px; }}
    QScrollBar {{ background: {panel}; border: none; }}
    QScrollBar:vertical {{ width: 9px; }}
    QScrollBar:horizontal {{ height: 9px; }}
    QScrollBar::handle {{ background: {off}; border-radius: 2px; margin: 2px; }}
    QScrollBar::handle:vertical {{ min-height: 24px; }}
    QScrollBar::handle:horizontal {{ min-width: 24px; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
    QAbstractScrollArea::corner, *[card=true] {{ background: {panel}; border: none; }}
    *[field=true] {{ min-width: {13 * em}px; }}
    *[tone=quiet] {{ color: {muted}; }}
    *[tone=strong] {{ font-weight: bold; }}
    *[tone=help] {{ background: {wash}; padding: 5px 9px; font-size: {style.small}px; }}
    *[tone=problem] {{ background: {mix(theme.panel, theme.negative, 0.3).name()};
        border-radius: 5px; padding: 6px; }}
    """
