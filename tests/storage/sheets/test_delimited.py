import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reasoning.authoring.cells import clues
from reasoning.errors import InputError
from storage.sheets import limits, parse_sheet, pick_columns, read_numbers, read_sheet
from tests.shared import shared_file

CLEAN = "city,size,class\nMünchen,12,good\nGraz,7,bad\nSão Paulo,30,good\n"


def read(text, name="table.csv"):
    return parse_sheet(text.encode() if isinstance(text, str) else text, name)


def cells(table):
    return [table.columns.tolist(), *table.to_numpy().tolist()]


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(CLEAN.replace(",", ";"), id="semicolons"),
        pytest.param(CLEAN.replace(",", "\t"), id="tabs"),
        pytest.param(CLEAN.replace(",", " , "), id="spaces"),
        pytest.param(CLEAN.replace("\n", "\r"), id="old Mac line ends"),
        pytest.param(CLEAN.replace("\n", ",,\n") + ",,,,\n", id="empty columns"),
        pytest.param(CLEAN.replace("\n", "\n\n"), id="empty rows"),
        pytest.param(CLEAN.replace("Graz", '"Graz" '), id="space after a quote"),
        pytest.param(CLEAN.replace("ü", "u\u0308"), id="decomposed accent"),
        pytest.param(CLEAN.encode("utf-8-sig"), id="byte-order mark"),
        pytest.param(CLEAN.encode("cp1252"), id="Windows"),
        pytest.param(CLEAN.replace(",", "\t").encode("utf-16"), id="Excel's Unicode text"),
        pytest.param("sep=;\n" + CLEAN.replace(",", ";"), id="declared separator"),
        pytest.param("Cities, 2024\nExported:,today\n\n" + CLEAN, id="titles"),
        pytest.param("Place,,Result\n" + CLEAN, id="group names"),
        pytest.param(CLEAN.replace("class\n", "class\n,(km),\n"), id="units"),
        pytest.param(CLEAN + "Total,49,\n\nSource: census\n", id="total and footnote"),
        pytest.param(CLEAN.replace("Graz", "city,size,class\nGraz"), id="repeated header"),
    ],
)
def test_a_table_as_people_save_it_is_the_clean_table(saved):
    assert cells(read(saved)) == list(csv.reader(CLEAN.splitlines()))


def test_rows_keep_the_numbers_that_a_spreadsheet_shows():
    table = read("Title\n\na,b,c\n1,2,x\n\n3,oops,y\n")
    assert table.index.tolist() == [4, 6]
    with pytest.raises(InputError, match="Row 6, column “b”: “oops” is not a number"):
        read_numbers(table["b"])


def test_cells_stay_text():
    assert cells(read("id,odor\n007,none\n1e5,NA\n"))[1:] == [["007", "none"], ["1e5", "NA"]]


def test_a_first_row_with_gaps_is_data():
    assert len(read("name,mark\nAnn,absent\nBo,3\nCy,4\n")) == 3
    assert len(read("a,b,c\nunknown,n/a,\n1,2,x\n3,4,y\n")) == 3


def test_an_accent_far_into_a_large_file_is_read():
    text = "name,n\n" + "Bob Smith of somewhere far away,1\n" * 10_000 + "René,2\n"
    for encoding in ("utf-8", "cp1252"):
        assert read(text.encode(encoding))["name"].iloc[-1] == "René"


@pytest.mark.parametrize("sign", "€£$")
def test_currency_in_a_windows_file(sign):
    table = read(f"price;class\n{sign}5,50;a\n{sign}1.200;b\n".encode("cp1252"))
    assert read_numbers(table["price"]).tolist() == [5.5, 1200]


@pytest.mark.parametrize(
    "texts",
    [['"Never," she said', "fine"], ['"unclosed', "fine"], ['"opens here', 'and closes here"']],
)
def test_quotes_are_text_in_a_tsv_that_a_script_wrote(texts):
    table = read("id\ttext\n" + "".join(f"{i}\t{text}\n" for i, text in enumerate(texts)))
    assert table["text"].tolist() == texts


@given(
    st.lists(st.text('ab ,;|"\n', min_size=1).map(lambda t: f"x{t}y"), min_size=1, max_size=5),
    st.sampled_from(",;\t"),
)
def test_whatever_the_csv_module_writes_is_read_back(texts, separator):
    rows = [["id", "text", "class"], *([str(i), text, "good"] for i, text in enumerate(texts))]
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(rows)
    assert cells(read(file.getvalue())) == rows


def test_the_dagstuhl_corpus_is_read_whole():
    path = shared_file("data/writing/dagstuhl.tsv")
    with path.open(encoding="utf-8", newline="") as file:
        expected = [[cell.strip() for cell in row] for row in csv.reader(file, delimiter="\t")]
    assert cells(read_sheet(path)) == expected


@pytest.mark.parametrize(
    "header",
    [
        "name\tlegs\tmass\tkind\nstring\td\tcontinuous\tbird fish\nmeta\t\t\tclass\n",
        "mS#name\tD#legs\tC#mass\tcD#kind\n",
    ],
)
def test_orange_declares_the_target_and_kinds(header):
    table = read(header + "tit\t2\t0.02\tbird\ncod\t0\t?\tfish\n", "zoo.tab")
    assert cells(table)[:2] == [["name", "legs", "mass", "kind"], ["tit", "2", "0.02", "bird"]]
    found = clues(table)
    assert (found.target, found.ignored, list(found.kinds)) == ("kind", ("name",), ["legs", "kind"])


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ("", "empty"),
        ("a,b\n", "no rows"),
        ("a,b,a\n1,2,3\n", "Several columns are called “a”"),
        ("a,b\n1,x\n2,y\n3,z\n4,Smith, John\n5,w\n", "Row 5 has 3 cells"),
        ("name\nAnn Lee\nDoe, Jane\nBo\n", "Row 3 has 2 cells"),
        ('a,b\n1,"open\n2,y\n', "Row 2 has a quotation mark"),
        ("5.1,3.5,setosa\n4.9,3.0,setosa\n6.3,3.3,virginica\n", "Row 1 looks like data"),
        (b"%PDF-1.7 ...", "not a table"),
        (",".join(f"c{i}" for i in range(201)) + "\n" + "1," * 200 + "1", "201 columns"),
        ("c," * 5000 + "d\n1", "5,001 columns"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_refused_with_its_cause(saved, cause):
    with pytest.raises(InputError, match=cause):
        read(saved)


def test_the_limits_are_exact(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 50)
    assert len(read("Title\na,b\n" + "1,2\n" * 50)) == 50
    with pytest.raises(InputError, match="over 50 rows"):
        read("a,b\n" + "1,2\n" * 51)
    with pytest.raises(InputError, match="over 50 MB"):
        read(bytes(limits.MAX_BYTES + 1))


def test_columns_are_picked_whatever_their_spelling():
    table = read("Student ID,Extra,CORRECT\n1,x,0\n")
    picked = pick_columns(table, ["correct", "student_id"], optional=["hints"])
    assert cells(picked) == [["correct", "student_id"], ["0", "1"]]
    with pytest.raises(InputError, match=r"no column “item”\. It has “Student ID”"):
        pick_columns(table, ["item"])
