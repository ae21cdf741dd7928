import pytest

from neatgui.figures.theme import LIGHT, Style

pytestmark = pytest.mark.usefixtures("qapp")


def test_shortened_names_of_one_column_stay_distinct():
    style = Style(LIGHT, 13)
    room = style.width("District")
    names = [style.elide(f"District_{part}", room) for part in ("North", "Centre", "West")]
    assert len(set(names)) == 3
    assert all(style.width(name) <= room for name in names)


def test_a_sentence_is_cut_at_its_end_and_only_if_it_must_be():
    style, text = Style(LIGHT, 13), "Variants of pop_size on XOR"
    assert style.elide(text, style.width(text)) == text
    short = style.elide(text, style.width(text) / 2)
    assert short.endswith("…")
    assert text.startswith(short[:-1])
    assert style.elide(text, 0) == "…"
