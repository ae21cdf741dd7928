import numpy as np

from neatgui.model.own import Column, Table


def table(last=7.0):
    size = Column("size (cm)", ("size",), (), 2.0, 4.0)
    colour = Column("colour", ("colour_red",), ("red", "blue"))
    cells = np.array([[2.0, 6.0, 10.0], [0, 1, 0], [5.0, 6.0, last]])
    price = Column("price", ("price",), (), 4.0, 3.0)
    return Table("shop", (size, colour), price, cells, np.array([False, False, True]), ("A note.",))
