"""The most that a user's table may hold."""

from reasoning.errors import InputError

MAX_ROWS = 200_000
MAX_COLUMNS = 200
MAX_BYTES = 50 * 2**20
# A workbook wraps each cell in about 35 bytes of XML, so its markup has a limit of its own.
MAX_WORKBOOK_XML = 4 * MAX_BYTES
MAX_EXTRA_ROWS = 40
"""Room for titles, the header and footnotes."""
MAX_MARGIN = 20
"""Room for empty columns beside the table."""


def too_large(cause: str) -> InputError:
    return InputError(
        f"The table is too large: {cause}. The limits are {MAX_ROWS:,} rows, "
        f"{MAX_COLUMNS} columns and {MAX_BYTES >> 20} MB unpacked."
    )


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise too_large(f"it holds over {MAX_BYTES >> 20} MB")


def check_rows(count: int, allowance: int = 0) -> None:
    if count > MAX_ROWS + allowance:
        raise too_large(f"it has over {MAX_ROWS:,} rows")


def check_columns(count: int) -> None:
    if count > MAX_COLUMNS:
        raise too_large(f"it has {count:,} columns")
