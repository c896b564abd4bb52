"""A course's folder as a zip file, to download and to upload again."""

import io
import zlib
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from reasoning.course import Course
from reasoning.errors import InputError
from storage.courses.files import DICTIONARY, TABLE, read_files, write_files
from storage.sheets.limits import MAX_BYTES, check_bytes

READABLE_FILE = 0o100644 << 16


def zip_course(course: Course) -> bytes:
    data = io.BytesIO()
    with ZipFile(data, "w") as archive:
        for name, content in write_files(course).items():
            member = ZipInfo(name)
            member.external_attr = READABLE_FILE
            archive.writestr(member, content, ZIP_DEFLATED, compresslevel=3)
    return data.getvalue()


def is_zipped_course(data: bytes) -> bool:
    """Tells an uploaded course from a workbook, which is a zip file too."""
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            return bool(_dictionaries(archive))
    except BadZipFile:
        return False


def unzip_course(data: bytes) -> Course:
    """The course in a zip file, at its top or in a folder. Nothing is written to disk."""
    check_bytes(len(data))
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            found = _dictionaries(archive)
            if len(found) != 1:
                raise InputError(f"The zip file must hold one {DICTIONARY}; it has {len(found)}.")
            table = found[0].removesuffix(DICTIONARY) + TABLE
            if table not in archive.namelist():
                raise InputError(f"The zip file has no {TABLE} beside its {DICTIONARY}.")
            return read_files(_read(archive, found[0]), _read(archive, table))
    except (BadZipFile, zlib.error, EOFError, RuntimeError):
        raise InputError("The zip file is damaged or has a password.") from None


def _dictionaries(archive: ZipFile) -> list[str]:
    return [name for name in archive.namelist() if PurePosixPath(name).name == DICTIONARY]


def _read(archive: ZipFile, name: str) -> bytes:
    check_bytes(archive.getinfo(name).file_size)
    with archive.open(name) as member:
        return member.read(MAX_BYTES + 1)
