"""Reading and writing many rows without holding up the event loop."""

from collections.abc import AsyncIterator, Sequence
from typing import Any

from sqlalchemy import Executable, Row, insert
from sqlmodel import SQLModel

from dialogue.core.values import Json
from storage.database.connection import Session

ROWS_AT_ONCE = 100


async def in_batches(
    session: Session, query: Executable
) -> AsyncIterator[Sequence[Row[*tuple[Any, ...]]]]:
    """Other tasks get their turn while each batch is fetched."""
    connection = await session.connection()
    async with connection.stream(query, execution_options={"yield_per": ROWS_AT_ONCE}) as rows:
        async for batch in rows.partitions():
            yield batch


async def insert_many(session: Session, table: type[SQLModel], rows: Sequence[Json]) -> None:
    """In one statement. Adding them to the session would cost one each."""
    if rows:
        await session.flush()  # so that ids keep the order in which things happened
        await (await session.connection()).execute(insert(table), rows)
