"""A backup on disk: its lines, gzipped."""

import gzip
import os
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory

from reasoning.errors import InputError
from storage.database.backup.reading import DAMAGED, read_backup
from storage.database.backup.writing import write_backup
from storage.database.connection import OWNER_ONLY, Database

COMPRESSION = 3


async def back_up(database: Database, path: Path) -> int:
    """The file appears only once it is whole, and never in another's place."""
    _check_free(path)
    if database.is_missing:
        raise InputError(f"There is no database at {database}. Check REBUT_DATABASE_URL.")
    with TemporaryDirectory(dir=path.parent, prefix=".rebut-backup-") as folder:
        draft = Path(folder, path.name)
        async with database.opened():
            with gzip.open(draft, "wt", COMPRESSION, encoding="utf-8") as out:
                rows = await write_backup(database, out)
        _put_in_place(draft, path)
    return rows


async def restore(database: Database, path: Path) -> int:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        try:
            async with database.opened():
                return await read_backup(database, lines)
        except (gzip.BadGzipFile, UnicodeDecodeError):
            raise InputError(f"{path} is damaged, or `rebut backup` did not make it.") from None
        except (EOFError, zlib.error):
            raise InputError(DAMAGED) from None


def _check_free(path: Path) -> None:
    if os.path.lexists(path):
        raise InputError(f"{path} already exists. Choose another name.")
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent}.")


def _put_in_place(draft: Path, path: Path) -> None:
    draft.chmod(OWNER_ONLY)
    with draft.open("ab") as written:
        os.fsync(written.fileno())
    path.touch(OWNER_ONLY, exist_ok=False)  # fails if the name has been taken meanwhile
    draft.replace(path)
