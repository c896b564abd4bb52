"""The counters behind the ids that a database assigns."""

from typing import Any

from sqlalchemy import ColumnElement, Connection, Table, column, delete, func, insert, select, table
from sqlalchemy.dialects.postgresql import REGCLASS

_SQLITE_COUNTERS = table("sqlite_sequence", column("name"), column("seq"))


def last_id(connection: Connection, of: Table) -> int | None:
    if (key := of.autoincrement_column) is None:
        return None
    if connection.dialect.name == "sqlite":
        counter = select(_SQLITE_COUNTERS.c.seq).filter_by(name=of.name)
    else:
        counter = select(func.pg_sequence_last_value(_sequence(of, key.name)))
    # SQLite keeps no counter for a table that may reuse its ids.
    last: int | None = connection.scalar(counter) or connection.scalar(select(func.max(key)))
    return last


def carry_on_from(connection: Connection, of: Table, last: int) -> None:
    if (key := of.autoincrement_column) is None:
        return
    if connection.dialect.name == "sqlite":
        connection.execute(delete(_SQLITE_COUNTERS).filter_by(name=of.name))
        connection.execute(insert(_SQLITE_COUNTERS).values(name=of.name, seq=last))
    else:
        sequence = _sequence(of, key.name)
        connection.execute(select(func.setval(sequence, last)))


def _sequence(of: Table, key: str) -> ColumnElement[Any]:
    return func.pg_get_serial_sequence(of.name, key).cast(REGCLASS)
