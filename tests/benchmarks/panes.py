"""Opening, scrolling, editing and exporting, on small and large inputs. It needs a display.

python -m tests.benchmarks.panes
"""

import os
import tempfile
from functools import partial

from neatgui.encoding.named import NamedNetwork
from neatgui.figures.page import Page
from neatgui.model.errors import InputError
from neatgui.model.setup import Setup
from neatgui.ui.app import Application
from neatgui.workbench import edits
from neatgui.workbench.findings import ENCODINGS
from neatgui.workbench.sketch import Sketch
from tests.benchmarks import clock
from tests.figures.samples import tangle


def main():
    app = Application(Setup.of())
    window, session = app.window, app.window.session

    timed, settle = partial(clock.timed, app), clock.settle

    def scroll(name):
        bar = window.panes[name].view.verticalScrollBar()
        return max(timed(lambda n=n: bar.setValue(bar.maximum() * n // 20)) for n in range(1, 21))

    def export(name, suffix):
        try:
            return timed(lambda: Page(window.panes[name].source.figure(True)).data(suffix))
        except InputError:
            return 0

    settle(lambda: session.selection)
    window.action["encodings"].trigger()
    window.action["edit"].trigger()
    print("milliseconds            open all five  one edit  slowest scroll frame  slowest PNG, SVG")
    for hidden, links, loops in (
        (3, 9, False),
        (30, 110, False),
        (197, 2000, False),
        (197, 2000, True),
    ):
        settle()
        sketch = Sketch.of(NamedNetwork(tangle(hidden, links, 5, loops)), "Sample")
        opening = timed(lambda sketch=sketch: session.bench.open(sketch))
        settle()
        edit = timed(lambda: session.bench.edit(partial(edits.toggle_link, pair=(-1, 0))))
        scrolling = max(map(scroll, ENCODINGS))
        png, svg = (max(export(n, s) for n in ("genome", *ENCODINGS)) for s in (".png", ".svg"))
        name = f"{hidden + 3} nodes, {links} links{'*' * loops}"
        print(f"{name:24}{opening:13.0f}{edit:10.0f}{scrolling:22.0f}{png:13.0f}{svg:6.0f}")
    print("* with loops")
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["XDG_CONFIG_HOME"]:
        main()
