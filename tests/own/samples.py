from textwrap import dedent

import numpy as np

from neatgui.model.own import Column, Table


def table(last=7.0):
    size = Column("size (cm)", ("size",), (), 2.0, 4.0)
    colour = Column("colour", ("colour_red",), ("red", "blue"))
    cells = np.array([[2.0, 6.0, 10.0], [0, 1, 0], [5.0, 6.0, last]])
    price = Column("price", ("price",), (), 4.0, 3.0)
    return Table("shop", (size, colour), price, cells, np.array([False, False, True]), ("A note.",))


def script(folder, body, top=""):
    """A task file with one input and one output. The body starts on line 5."""
    path = folder / "my task.py"
    lines = "".join(f"    {line}\n" for line in dedent(body).strip().splitlines())
    head = f"import os, random, sys, time; {top}\nINPUTS = ['x']\nOUTPUTS = ['y']\n"
    path.write_text(f"{head}def fitness(network):\n{lines}", "utf-8")
    return path


def plane(folder, count=60):
    """A price in the tens of thousands, from an area and a district."""
    rng, path = np.random.default_rng(1), folder / "homes.csv"
    rows = zip(rng.uniform(30, 200, count).round(1), rng.choice(3, count), strict=True)
    lines = [f"{a},{('north', 'south', 'west')[d]},{400 * a + 9000 * d:.0f}" for a, d in rows]
    path.write_text("\n".join(["area,district,price", *lines]))
    return path
