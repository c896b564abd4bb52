"""Deleted text lingers in SQLite's log, and in gaps of pages that `secure_delete` misses."""

from storage.database.connection import Database

# Writers wait while a checkpoint waits for readers, so it gives up soon.
PATIENCE_MILLISECONDS = 500


async def rewrite(database: Database) -> None:
    """Writers wait for as long as copying the database takes."""
    async with database.engine.connect() as connection:
        await connection.exec_driver_sql("VACUUM")


async def empty_log(database: Database) -> bool:
    """False if a long read, such as a backup, is in the way."""
    async with database.engine.connect() as connection:
        try:
            await connection.exec_driver_sql(f"PRAGMA busy_timeout={PATIENCE_MILLISECONDS}")
            is_busy = (await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")).scalar()
        finally:
            await connection.invalidate()  # nothing else may use it with so little patience
    return not is_busy
