"""The one reader of users' tables: CSV, TSV, xlsx and Orange's .tab, as people really save them."""

from reasoning.authoring.numbers import read_numbers
from storage.sheets.reader import parse_sheet, pick_columns, read_sheet

__all__ = ["parse_sheet", "pick_columns", "read_numbers", "read_sheet"]
