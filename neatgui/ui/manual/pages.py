"""The manual's Markdown pages, as the HTML that Qt's text engine understands."""

import re
from collections import Counter
from functools import cache
from importlib.resources import files
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

_RESOURCES = Path(str(files("neatgui_resources"))).resolve()
_TABLE = '<table width="100%" cellspacing="0" cellpadding="6">'


class ManualPage(NamedTuple):
    path: Path
    title: str
    html: str


def manual_folder() -> Path:
    """An installation has its own copy. An editable one reads the checkout's."""
    shipped = _RESOURCES / "manual"
    return shipped if shipped.is_dir() else _RESOURCES.parents[1]


@cache
def manual_pages() -> list[ManualPage]:
    """The README, and then the rest in the order of its table."""
    readme = manual_folder() / "README.md"
    text = readme.read_text("utf-8")
    others = sorted((manual_folder() / "docs").glob("*.md"))
    others.sort(key=lambda path: text.rfind(f"(docs/{path.name})") % (len(text) + 1))
    return [_page(path) for path in (readme, *others)]


def _page(path: Path) -> ManualPage:
    from markdown_it import MarkdownIt  # here, to keep it out of the start-up

    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens, titles = markdown.parse(path.read_text("utf-8")), []
    seen: Counter[str] = Counter()
    for opening, inline in pairwise(tokens):
        if opening.type == "heading_open":
            titles.append("".join(part.content for part in inline.children or ()))
            name = re.sub(r"[^\w\- ]", "", titles[-1].lower()).replace(" ", "-")  # as on the web
            opening.attrSet("id", f"{name}-{seen[name]}" if seen[name] else name)
            seen[name] += 1
    html = markdown.renderer.render(tokens, markdown.options, {}).replace("<table>", _TABLE)
    html = re.sub(r'(?<=href=")(\.\./)?resources/neatgui_resources', _RESOURCES.as_uri(), html)
    # Only a table's cell can have padding.
    html = html.replace("<pre>", f'{_TABLE}<tr><td class="code"><pre>')
    html = html.replace("\n</code></pre>", "</code></pre></td></tr></table>")
    return ManualPage(path, titles[0] if titles else path.stem, html)
