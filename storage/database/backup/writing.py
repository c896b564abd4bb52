import json
from base64 import b64encode
from typing import TextIO

from sqlalchemy import Connection, Table, select

from reasoning.errors import InputError
from storage.database.backup import counters
from storage.database.backup.lines import END, FORMAT, Heading, Section, is_binary, tables_in
from storage.database.connection import Database
from storage.database.migrations import format_of

ROWS_AT_ONCE = 500
FILES_AT_ONCE = 2

_encode = json.JSONEncoder(separators=(",", ":"), default=lambda b: b64encode(b).decode()).encode


async def write_backup(database: Database, out: TextIO) -> int:
    """The database as it is at one moment, in the format it has. Returns the number of rows."""
    async with database.snapshot() as connection:
        return await connection.run_sync(_write, out)


def _write(connection: Connection, out: TextIO) -> int:
    if (database_format := format_of(connection)) is None:
        raise InputError("Rebut has never used this database. Check REBUT_DATABASE_URL.")
    print(Heading(rebut_backup=FORMAT, database_format=database_format).model_dump_json(), file=out)
    rows = sum(_write_table(connection, table, out) for table in tables_in(connection).values())
    print(_encode(END), file=out)
    return rows


def _write_table(connection: Connection, table: Table, out: TextIO) -> int:
    last_id = counters.last_id(connection, table)
    section = Section(table=table.name, columns=table.columns.keys(), last_id=last_id)
    print(section.model_dump_json(), file=out)
    at_once = FILES_AT_ONCE if any(map(is_binary, table.columns)) else ROWS_AT_ONCE
    query = select(table).order_by(*table.primary_key).execution_options(yield_per=at_once)
    count = 0
    with connection.execute(query) as found:
        for rows in found.partitions():
            out.write("".join(_encode(tuple(row)) + "\n" for row in rows))
            count += len(rows)
    return count
