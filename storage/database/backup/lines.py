"""What writing and reading a backup agree on."""

from pydantic import BaseModel
from sqlalchemy import Column, Connection, LargeBinary, MetaData, Table

FORMAT = 1
END = "end"


class Heading(BaseModel):
    rebut_backup: int
    database_format: str = ""


class Section(BaseModel):
    table: str
    columns: list[str]
    last_id: int | None = None
    """The highest ever given out. Old buttons may still name a row that is gone."""


def tables_in(connection: Connection) -> dict[str, Table]:
    """Each after those that it refers to."""
    found = MetaData()
    found.reflect(connection, only=lambda name, _: name != "alembic_version")
    return {table.name: table for table in found.sorted_tables}


def is_binary(column: Column[object]) -> bool:
    return isinstance(column.type, LargeBinary)
