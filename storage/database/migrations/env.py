from typing import Any, Literal

from alembic import context
from sqlalchemy import String, TypeDecorator

from storage.database.migrations import every_table


def _plain_types(kind: str, item: Any, _context: Any) -> str | Literal[False]:
    """Write our string types as plain ones, so that a migration outlives changes to the code."""
    is_string = kind == "type" and isinstance(item, TypeDecorator) and isinstance(item.impl, String)
    return "sa.String()" if is_string else False


context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=every_table(),
    render_as_batch=True,
    render_item=_plain_types,
)
context.run_migrations()
