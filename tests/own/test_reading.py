"""Tables as people save them."""

import numpy as np
import openpyxl
import pytest

from neatgui.files.sheets import read_sheet
from neatgui.files.tables import prepare, survey
from neatgui.model.errors import InputError
from neatgui.model.limits import MAX_TABLE_ROWS
from neatgui.model.own import IRIS
from neatgui.model.protocols import Halt

HEADER = ["area", "district", "price"]
ROWS = [[f"{50 + 7.25 * n}", ("north", "süd")[n % 2], f"{1000.5 + 310 * n}"] for n in range(12)]
CELLS = [[50 + 7.25 * n, 1 - n % 2, 1000.5 + 310 * n] for n in range(12)]


def text(rows=(HEADER, *ROWS), separator=",", number=str):
    def spelt(cell):
        return number(cell) if cell[:1].isdigit() else cell

    return "".join(separator.join(map(spelt, row)) + "\n" for row in rows)


def european(cell):
    return f"{float(cell):,}".translate(str.maketrans(",.", ".,"))


def read(folder, content, **options):
    path = folder / "table.csv"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return prepare(survey(path, **options))


def with_column(name, value):
    return text([[name, *HEADER], *([value(n), *row] for n, row in enumerate(ROWS))])


SAME = {
    "clean": (text(), ""),
    "tabs in UTF-16": (text(separator="\t").encode("utf-16"), ""),
    "byte-order mark and CRLF": (text().replace("\n", "\r\n").encode("utf-8-sig"), ""),
    "Windows code page": (text().encode("cp1252"), "Read as"),
    "decimal commas": (text(separator=";", number=european), ""),
    "quoted thousands": (text(number=lambda cell: f'"{float(cell):,}"'), ""),
    "money": (text(number=lambda cell: f"${cell}"), "its unit is $"),
    "title": ("Homes, sold in 2024\nExported,today\n\n" + text(), "lines 1, 2, above"),
    "groups": ("home,,money\n" + text(), "line 1, above"),
    "units": (text([HEADER, ["m2", "", "EUR"], *ROWS]), "line 2, which looks like units"),
    "blank rows": (text().replace("\n", "\n,,\n\n"), ""),
    "total": (text() + f",Summe,{sum(row[2] for row in CELLS)}\n", "line 14, which looks like tot"),
    "footnote": (text() + "Source: the town hall\n", "line 14, with only one cell"),
    "missing cell": (text() + "70,NA,900\n,north,800\n", "2 rows with a missing cell"),
    "stray word": (text() + "about 70,north,900\n", "'about 70' on line 14 is not a number"),
    "letter case": (text().replace("north", "North ", 1), "'North' is read as 'north'"),
    "identifier": (with_column("homeId", lambda n: str(n * n + 7)), "it is an identifier"),
    "index": (with_column("", str), "only numbers the rows"),
    "R's row names": (with_column("", lambda n: str(n + 1))[1:], "only numbers the rows"),
    "names": (with_column("owner", lambda n: "abcdefghijkl"[n] * 3), "every text in it is diff"),
    "dates": (with_column("sold", lambda n: f"{n + 1}.01.2024"), "holds dates"),
    "serial dates": (with_column("date", lambda n: str(45000 + 9 * n)), "seems to hold dates"),
    "constant": (with_column("town", lambda _: "Ulm"), "never changes"),
}


@pytest.mark.parametrize("case", SAME)
def test_it_gives_the_clean_table_and_says_what_it_left_out(tmp_path, case):
    content, note = SAME[case]
    table = read(tmp_path, content)
    assert [column.name for column in (*table.inputs, table.target)] == HEADER
    assert table.inputs[1].categories == ("süd", "north")
    assert table.cells.T.tolist() == CELLS
    assert note in " ".join(table.notes) if note else not table.notes


@pytest.mark.parametrize("sign", "£€")
def test_prices_as_excel_saves_them_on_windows(tmp_path, sign):
    rents = [400 + 37 * n % 500 for n in range(60)]
    content = "rooms,rent\n" + "".join(f"{n % 5},{sign}{rent}\n" for n, rent in enumerate(rents))
    table = read(tmp_path, content.encode("cp1252"))
    assert (table.target.name, table.cells[-1].tolist()) == ("rent", rents)


@pytest.mark.parametrize("title", ["", "Homes\n"])
def test_without_a_header_no_row_is_lost(tmp_path, title):
    table = read(tmp_path, title + text(ROWS, ";", european))
    assert (table.target.name, table.cells.T.tolist()) == ("column 3", CELLS)


@pytest.mark.parametrize("header", [[], [["outlook", "wind", "play"]]])
def test_a_table_of_only_words(tmp_path, header):
    rows = [
        [("sun", "rain", "fog")[n % 3], "Aa" if n % 2 else "aa", "ny"[n > 5]] for n in range(14)
    ]
    table = read(tmp_path, text(header + rows))
    assert (table.task, table.cells.shape) == ("classification", (3, 14))
    assert [len(column.nodes) for column in (*table.inputs, table.target)] == [3, 1, 2]


def test_an_x_that_counts_up_is_an_input_if_it_is_the_only_one(tmp_path):
    table = read(
        tmp_path, "Squares, by hand\n\nx,y\n" + "".join(f"{n},{n * n}\n" for n in range(20))
    )
    assert ([c.name for c in table.inputs], table.task) == (["x"], "regression")
    assert table.cells.shape == (2, 20)


def test_any_script_makes_distinct_node_names(tmp_path):
    table = read(tmp_path, text([["面积 (m²)", "район", "面积: m²"], *ROWS]))
    assert table.spec.inputs(None) + table.spec.outputs == ("面积_m2", "район_süd", "面积_m2_2")


def test_a_workbook_gives_its_largest_sheet(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "homes.XLSX"
    book.active["A1"] = "Notes"
    sheet = book.create_sheet("Data")
    for row in [[], [None, *HEADER], *([None, float(a), b, float(c)] for a, b, c in ROWS)]:
        sheet.append(row)
    sheet.append([None, "#DIV/0!", "north", 5])
    book.save(path)
    table = prepare(survey(path))
    assert table.cells.T.tolist() == CELLS
    assert "'Data'" in table.notes[0]
    assert table.notes[-1].endswith("line 15.")
    with pytest.raises(InputError, match="Its sheets are Sheet, Data"):
        survey(path, "Other")


def test_an_unclear_decimal_mark_is_asked_for(tmp_path):
    content = "x;y\n" + "".join(f"{n % 3};{n + 1}.250\n" for n in range(9))
    with pytest.raises(InputError, match=r"'1.250' on line 2 could have decimals or thousands"):
        read(tmp_path, content)
    firsts = [read(tmp_path, content, decimal=mark).cells[1, 0] for mark in ("point", "comma")]
    assert firsts == [1.25, 1250]
    assert read(tmp_path, content.replace("0;", "0,5;")).cells[1, 0] == 1250


REFUSED = {
    "empty": ("", "holds no table"),
    "one column": ("a\n1\n2\n", "holds no table"),
    "header only": ("a,b\n", "no rows of data"),
    "few rows": (text([HEADER, *ROWS[:3]]), "3 complete rows"),
    "bare decimal comma": (text() + "70,5,north,900\n", "line 14 has 4 cells"),
    "open quote": (text().replace("süd", '"süd', 1), "line 3 has an unclosed quote"),
    "picture": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9, "not text"),
    "long": ("1,2\n" * (MAX_TABLE_ROWS + 200), "limit of 250,000 rows"),
    "wide": (",".join("1" * 1001), "1,000 columns"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_names_the_file_and_the_cause(tmp_path, case):
    content, cause = REFUSED[case]
    with pytest.raises(InputError, match=rf"table\.csv.*{cause}"):
        read(tmp_path, content)


def test_held_out_rows_do_not_shape_the_scaling(tmp_path):
    table = read(tmp_path, text())
    rows = [
        ["1e6", "new", "9e9"] if out else r for r, out in zip(ROWS, table.held_out, strict=True)
    ]
    other = read(tmp_path, text([HEADER, *rows]))
    assert other.metadata == table.metadata
    assert table.inputs[0].offset == table.cells[0, ~table.held_out].mean()


def test_iris_is_fishers():
    table = prepare(survey(IRIS))
    assert np.bincount(table.cells[-1, table.held_out].astype(int)).tolist() == [10, 10, 10]
    # The means of Iris setosa in the paper. The two errors of a widespread copy would move them.
    assert table.cells[:4, :50].mean(axis=1) == pytest.approx([5.006, 3.428, 1.462, 0.246])
    assert "Fisher (1936)" in table.notes[0]


@pytest.mark.parametrize(
    ("header", "encoding"),
    [
        ("größe;café;préço", "cp1252"),
        ("año;tamaño;precio", "cp1252"),
        ("durée;âge;prix", "cp1252"),
        ("рост;вес;цена", "cp1251"),
        ("身高;体重;价格", "gbk"),
        ("身長;体重;価格", "cp932"),
    ],
)
@pytest.mark.parametrize("rows", [20, 5_000])
def test_a_few_letters_among_many_numbers(tmp_path, header, encoding, rows):
    (path := tmp_path / "a.csv").write_text(header + "\n1,5;2,5;3,1" * rows, encoding)
    assert read_sheet(path, None, Halt()).rows[0] == header.split(";")
