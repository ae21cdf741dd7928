import re
import runpy
from pathlib import Path

from neatgui.ui.actions import MENUS, Spec

ROOT = Path(__file__).parent.parent


def test_the_settings_page_is_current():
    script = runpy.run_path(str(ROOT / "packaging" / "settings_page.py"))
    assert script["PAGE"].read_text("utf-8") == script["page"]()


def test_the_manual_gives_every_shortcut():
    manual = (ROOT / "docs" / "window.md").read_text("utf-8")
    specs = [entry for menu in MENUS.values() for entry in menu if isinstance(entry, Spec)]
    keys = [key for spec in specs for key in spec.keys.split()]
    assert len(set(keys)) == len(keys)
    assert [key for key in keys if f"`{key}`" not in manual] == []


def test_links_lead_to_files():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for target in re.findall(r"\]\(([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
