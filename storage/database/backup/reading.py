import json
from base64 import b64decode
from collections.abc import Iterable, Iterator
from typing import Any

from sqlalchemy import Connection, Table, insert, inspect, update
from sqlalchemy.exc import IntegrityError

from reasoning.errors import InputError
from storage.database.backup import counters
from storage.database.backup.lines import END, FORMAT, Heading, Section, is_binary, tables_in
from storage.database.connection import Database
from storage.database.migrations import check_references, formats, upgrade

CHARACTERS_AT_ONCE = 1_000_000
DAMAGED = "The backup is damaged or incomplete. Nothing was restored."

Row = dict[str, Any]


async def read_backup(database: Database, lines: Iterable[str]) -> int:
    """Fill an empty database, wholly or not at all, and migrate it. Returns the number of rows."""
    lines = iter(lines)
    heading = _heading(next(lines, ""))
    async with database.reshaping() as connection:
        if await connection.run_sync(lambda plain: inspect(plain).get_table_names()):
            raise InputError(
                f"The database {database} is not empty, and was not changed. "
                "Set REBUT_DATABASE_URL to a new one."
            )
        await connection.run_sync(upgrade, heading.database_format)
        try:
            rows = await connection.run_sync(_fill, lines)
        except (ValueError, KeyError, IntegrityError):
            raise InputError(DAMAGED) from None
        await connection.run_sync(check_references)
        await connection.run_sync(upgrade)
    return rows


def _heading(line: str) -> Heading:
    try:
        heading = Heading.model_validate_json(line)
    except ValueError:
        raise InputError("That is not a file that `rebut backup` made.") from None
    if heading.rebut_backup > FORMAT or heading.database_format not in formats():
        raise InputError("A newer Rebut made that backup. Upgrade Rebut to restore it.")
    return heading


def _fill(connection: Connection, lines: Iterator[str]) -> int:
    unfilled, rows = tables_in(connection), 0
    following = next(lines, "")
    while (value := json.loads(following)) != END:
        section = Section.model_validate(value)
        filling = _Filling(connection, unfilled.pop(section.table), section)
        while (following := next(lines, "")).startswith("["):
            filling.add(following)
            rows += 1
        filling.finish()
    if unfilled or any(lines):  # reading to the very end also has a checksum checked
        raise InputError(DAMAGED)
    return rows


class _Filling:
    def __init__(self, connection: Connection, table: Table, section: Section) -> None:
        self._connection, self._table, self._section = connection, table, section
        self._binary = [column.name for column in table.columns if is_binary(column)]
        # A row may refer to a later one of its own table, so such references go in last.
        self._inward = [key.parent.name for key in table.foreign_keys if key.column.table is table]
        self._postponed: list[tuple[Row, Row]] = []
        self._batch: list[Row] = []
        self._characters = 0

    def add(self, line: str) -> None:
        row = dict(zip(self._section.columns, json.loads(line), strict=True))
        row |= {name: b64decode(row[name]) for name in self._binary if row[name] is not None}
        if references := {name: row[name] for name in self._inward if row[name] is not None}:
            key = {column.name: row[column.name] for column in self._table.primary_key}
            self._postponed.append((key, references))
        self._batch.append(row | dict.fromkeys(references))
        self._characters += len(line)
        if self._characters >= CHARACTERS_AT_ONCE:
            self._flush()

    def finish(self) -> None:
        self._flush()
        for key, references in self._postponed:
            self._connection.execute(update(self._table).filter_by(**key).values(references))
        if self._section.last_id:
            counters.carry_on_from(self._connection, self._table, self._section.last_id)

    def _flush(self) -> None:
        if self._batch:
            self._connection.execute(insert(self._table), self._batch)
        self._batch, self._characters = [], 0
