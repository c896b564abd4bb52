"""Index messages by conversation, which merging accounts and moving a group both change."""

from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_index("ix_message_conversation", "message", ["conversation"])
