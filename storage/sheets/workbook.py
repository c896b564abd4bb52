"""A workbook as CSV, converted in a process of its own.

The workbook library allocates a sheet's whole rectangle, so one stray cell far from the table
can take gigabytes. The converter caps its memory, and only it dies when the cap is hit.
"""

import io
import json
import re
import subprocess
import sys
import zipfile
from dataclasses import dataclass
from pathlib import Path

from reasoning.authoring.cells import listing
from reasoning.errors import InputError
from storage.sheets.limits import MAX_BYTES, MAX_WORKBOOK_XML, check_bytes, too_large

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
CONVERTER = Path(__file__).with_name("workbook_converter.py")
TIMEOUT_SECONDS = 180
OUT_OF_MEMORY = re.compile(rb"MemoryError|limit exceeded|alloc")


@dataclass(frozen=True)
class Worksheet:
    name: str
    others: list[str]
    csv: str


def convert(data: bytes, sheet: str | None) -> Worksheet:
    _check_unpacked_size(data)
    command = [sys.executable, "-P", str(CONVERTER), str(MAX_BYTES), sheet or ""]
    try:
        done = subprocess.run(
            command, input=data, capture_output=True, timeout=TIMEOUT_SECONDS, check=False
        )
    except subprocess.TimeoutExpired:
        raise too_large("the workbook takes minutes to open") from None
    if done.returncode < 0 or OUT_OF_MEMORY.search(done.stderr):
        raise too_large(
            "the workbook does not fit in memory. Look for stray cells far from the table"
        )
    if done.returncode:
        raise InputError(
            "The file cannot be opened as a workbook. It may be damaged or have a password. "
            "Save it again as xlsx or CSV."
        )
    report, _, text = done.stdout.partition(b"\n")
    found = json.loads(report)
    if found["name"] is None:
        raise InputError(f"The workbook has no such sheet. It has {listing(found['others'])}.")
    check_bytes(len(text))
    return Worksheet(found["name"], found["others"], text.decode())


def _check_unpacked_size(data: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            sizes = {member.filename: member.file_size for member in archive.infolist()}
    except zipfile.BadZipFile:
        return  # An old .xls is not compressed, and the converter reports a damaged file.
    if (total := sum(sizes.values())) > MAX_WORKBOOK_XML:
        raise too_large(f"the workbook unpacks to {total >> 20:,} MB")
    check_bytes(sum(size for name, size in sizes.items() if "worksheets/" not in name))
