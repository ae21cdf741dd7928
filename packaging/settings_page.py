"""Write docs/settings.md from the declarations: python packaging/settings_page.py"""

from pathlib import Path

from neatgui.model.fields import as_text
from neatgui.model.settings import DECLARED, Settings

PAGE = Path(__file__).resolve().parent.parent / "docs" / "settings.md"
INTRODUCTION = """# Settings

<!-- Written by packaging/settings_page.py. Edit neatgui/model/settings.py instead. -->

Change a setting in the window's panel, or with `--set KEY=VALUE`. Values are written as in a
neat-python config file. A run starts from the defaults below, which are the preset `neat-python`.
The default preset, [`lecture`](../resources/neatgui_resources/presets/lecture.toml), changes some
of them for each task.
"""


def page() -> str:
    parts = [INTRODUCTION]
    for group in dict.fromkeys(declared.group for declared in DECLARED.values()):
        parts += [f"## {group}\n", "| Key | Default | Allowed | Meaning |", "|---|---|---|---|"]
        for key, declared in DECLARED.items():
            if declared.group == group:
                default = as_text(Settings()[key])
                default = default if len(default) < 30 else f"{default[:24]}…"
                parts.append(
                    f"| `{key}` | {default} | {declared.kind.allowed} | {declared.meaning} |"
                )
        parts.append("")
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
