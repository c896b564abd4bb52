import io
import zipfile

import pytest
from openpyxl import Workbook

from reasoning.authoring.cells import clues
from reasoning.authoring.numbers import off_scale, read_numbers, scan_numbers
from reasoning.errors import InputError
from storage.sheets import parse_sheet


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


@pytest.fixture
def book():
    book = Workbook()
    book.active.title = "Read me"
    book.active.append(["Figures are in euros."])
    sheet = book.create_sheet("Data")
    sheet["B2"] = "Survey"
    rows = [["code", "sales", "growth", "class"], ["007", 12.0, 0.07, "good"], ["008", 1.234, -0.5]]
    for number, row in enumerate(rows, start=4):
        for column, value in enumerate(row, start=2):
            sheet.cell(number, column, value)
    sheet["D5"].number_format, sheet["D6"].number_format = "0%", "0.0%"
    sheet.merge_cells("E5:E6")
    return book


def shown(*cells):
    """A column of a workbook, from values and their formats."""
    book = Workbook()
    book.active.append(["growth", "class"])
    for row, (value, number_format) in enumerate(cells, start=2):
        book.active.append([value, "good"])
        book.active.cell(row, 1).number_format = number_format
    return parse_sheet(saved(book), "mixed.xlsx")["growth"]


def test_a_cell_formatted_unlike_its_column_is_read_as_it_looks():
    assert read_numbers(shown((0.1, "0%"), (15, "0"), (0.2, "0%"))).tolist() == [10, 15, 20]
    assert read_numbers(shown((10, "0"), (0.15, "0%"), (20, "0"))).tolist() == [10, 15, 20]


def test_a_format_that_changes_far_down_a_sheet_counts():
    column = shown(*[(0.15, "0%")] * 12_000, (15, "0"), (0.15, "0%"))
    assert set(read_numbers(column)) == {15}


@pytest.mark.parametrize(
    "cells",
    [
        [(0.8, "0.0"), (1.2, "0%"), (2.3, "0.0")],
        [(0.004, "0.0%"), (0.005, "General"), (0.006, "0.0%")],
    ],
)
def test_a_format_that_puts_a_cell_off_its_columns_scale_is_noticed(cells):
    column = shown(*cells)
    assert off_scale(column, scan_numbers(column), "").tolist() == [False, True, False]


def test_a_workbook_is_read_as_it_looks(book):
    table = parse_sheet(saved(book), "survey.xlsx")
    assert table.to_dict("index") == {
        5: {"code": "007", "sales": "12", "growth": "7%", "class": "good"},
        6: {"code": "008", "sales": "1.234", "growth": "-50%", "class": "good"},
    }
    assert "The table is from the sheet “Data”, not “Read me”." in clues(table).remarks


def test_a_sheet_can_be_named(book):
    book["Read me"].append(["second line"])
    assert parse_sheet(saved(book), "a.xlsx", "read me").columns[0] == "Figures are in euros."
    with pytest.raises(InputError, match="It has “Read me” and “Data”"):
        parse_sheet(saved(book), "a.xlsx", "Results")


@pytest.mark.parametrize("place", ["XFD1048576", "CA1000000"])
def test_a_stray_cell_far_away_is_refused_not_fatal(book, place):
    book["Data"][place] = 1
    with pytest.raises(InputError, match="stray cells"):
        parse_sheet(saved(book), "a.xlsx")


def test_a_small_file_that_unpacks_past_the_limit_is_refused():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(51 * 2**20))
    with pytest.raises(InputError, match="over 50 MB"):
        parse_sheet(file.getvalue(), "a.xlsx")


def test_a_damaged_workbook_is_refused(book):
    with pytest.raises(InputError, match="damaged"):
        parse_sheet(saved(book)[:2000], "a.xlsx")
